/**
 * The parts that the console's screens share.
 *
 * <ul>
 *   <li>{@code loading}: work off the FX thread, and its loading, empty and error states.
 *   <li>{@code table}: paged tables that sort, copy and export.
 *   <li>{@code filter}: search fields, menus and the period picker.
 *   <li>{@code dialog}: dialogs, toasts, and {@code ActionDialog} for every change to data.
 *   <li>{@code display}: formats, tones, callouts, tiles and side panels.
 *   <li>{@code navigation}: places, and the history of visits.
 * </ul>
 *
 * <p>A screen is a package {@code ui/<name>} with {@code Name.fxml}, {@code words.properties}, a {@code NameModel} that
 * holds the state, calls the use cases and has no nodes, and a {@code NameController} that implements {@code Screen}
 * and only binds. {@code Fxml.load(this)} builds the view. The shared style classes are in {@code kit.css}.
 *
 * <pre>{@code
 * Loader<Totals> totals = background.loader();     // in the model
 * totals.load(() -> service.totals(filter));
 *
 * state.watch(model.totals, Totals::isEmpty);      // in the controller, for a <StatePane fx:id="state">
 * model.totals.onValue(this::draw);
 * }</pre>
 *
 * <p>A model's test runs on {@code SameThread.background()}, with no window. A screen's test extends {@code UiTest}.
 */
package dev.plumbline.ui.kit;
