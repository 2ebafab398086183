/**
 * The parts that every screen of the console is made of.
 *
 * <h2>A screen</h2>
 *
 * A package {@code ui/<name>} with {@code Name.fxml}, {@code words.properties}, a {@code NameController} that
 * implements {@link dev.plumbline.ui.kit.navigation.Screen} and only binds, and a {@code NameModel} that has no nodes and alone
 * calls the service layer. {@code Fxml.load(this)} builds the view; the FXML names no controller. A stylesheet of the
 * screen's own goes on its root: {@code stylesheets="@name.css"}. {@link dev.plumbline.ui.kit.Kit} holds the rest.
 *
 * <pre>{@code
 * // The model
 * Loader<Totals> totals = background.loader();
 * totals.load(() -> service.totals(filter));       // refresh() keeps the old value; loadInParts() streams
 *
 * // The controller
 * state.watch(model.totals, Totals::isEmpty);      // <StatePane fx:id="state"> content </StatePane>
 * model.totals.onValue(this::draw);
 *
 * table.setUp(kit, "Ledger", Entry::id);           // <DataTable fx:id="table" VBox.vgrow="ALWAYS"/>
 * table.column(AMOUNT).money(Entry::currency).sortable(descending -> table.show(model.byAmount(descending)));
 * table.column(ACCOUNT).width(200).link(entry -> kit.go(new Place.Account(entry.account())));
 * table.exportOnly(CURRENCY);
 * table.show(model.rows());                        // refresh() keeps selection and scroll position
 *
 * new ActionDialog<>(kit, title, verb, model.action(), this::drawPreview)
 *         .result(this::drawResult)
 *         .afterwards(this::refresh)
 *         .open();
 * }</pre>
 *
 * <h2>Parts</h2>
 *
 * <ul>
 *   <li>Loading: {@code Background}, {@code Loader}, {@code StatePane}.
 *   <li>Tables and files: {@code DataTable}, {@code DataColumn}, {@code Exports}, {@code FileChoice}.
 *   <li>Changing data: {@code Action}, {@code ActionDialog}, and {@code Guarded} for what a role may not do.
 *   <li>Other dialogs and toasts: {@code Modal}, {@code Meter}, {@code Overlay}.
 *   <li>Showing: {@code Formats}, {@code Tone}, {@code Callout}, {@code StatTile}, {@code Lines}, {@code SidePanel},
 *       {@code PeriodPicker}, and {@code Nodes} for badges, links and paragraphs.
 *   <li>Moving: {@code Place}, {@code Navigator}.
 * </ul>
 *
 * <h2>Style classes</h2>
 *
 * Boxes: {@code page}, {@code bar-row}, {@code tiles}, {@code panel}. Labels: {@code page-title}, {@code
 * section-title}, {@code field-name}, {@code strong}, {@code muted}, {@code hint}. Buttons: {@code accent}, {@code
 * danger}, {@code flat}.
 *
 * <p>Tests extend {@code dev.plumbline.ui.UiTest}.
 */
package dev.plumbline.ui.kit;
