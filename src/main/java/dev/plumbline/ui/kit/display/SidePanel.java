package dev.plumbline.ui.kit.display;

import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.StatePane;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The detail of one row, hidden until it is opened. Beside a table, it is the detail node of a MasterDetailPane. */
public final class SidePanel extends VBox {

    private final Label title = Nodes.label("", "section-title");
    private final ScrollPane scroll = new ScrollPane();
    private final StatePane state = new StatePane();
    private Runnable onClose = () -> {};

    public SidePanel() {
        getStyleClass().add("side-panel");
        Button close = Nodes.iconButton(Feather.X, Kit.WORDS.get("panel.close"), this::close);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        state.setContent(scroll);
        VBox.setVgrow(state, Priority.ALWAYS);
        getChildren().addAll(Nodes.styled(new HBox(title, Nodes.spacer(), close), "side-panel-head"), state);
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                close();
            }
        });
        Nodes.show(this, false);
    }

    /** Shows content that is at hand. */
    public void open(String title, Node... content) {
        this.title.setText(title);
        fill(List.of(content));
        Nodes.show(this, true);
    }

    /** Follows a loader instead: open while it is loading or has a result, and closing clears it. */
    public <T> void watch(String title, Loader<T> loader, Function<T, List<Node>> content) {
        this.title.setText(title);
        state.watch(loader);
        loader.onValue(value -> fill(content.apply(value)));
        loader.loadingProperty().subscribe(loading -> {
            if (loading && loader.value().isEmpty()) {
                scroll.setVvalue(0);
            }
        });
        Nodes.showWhen(
                this,
                loader.loadingProperty()
                        .or(loader.valueProperty().isNotNull())
                        .or(loader.errorProperty().isNotNull()));
        onClose = loader::clear;
    }

    public void close() {
        onClose.run();
        if (!visibleProperty().isBound()) {
            Nodes.show(this, false);
        }
    }

    private void fill(List<Node> content) {
        VBox body = Nodes.styled(new VBox(), "side-panel-body");
        body.getChildren().setAll(content);
        scroll.setContent(body);
    }
}
