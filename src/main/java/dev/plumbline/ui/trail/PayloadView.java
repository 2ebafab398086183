package dev.plumbline.ui.trail;

import dev.plumbline.app.messages.MessageDetail;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.display.Guarded;
import dev.plumbline.ui.kit.display.Nodes;
import java.util.Optional;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;

/** A message's body, or why it is not shown. */
public final class PayloadView extends VBox {

    private static final Words WORDS = Words.beside(PayloadView.class);

    public PayloadView(MessageDetail message) {
        setSpacing(6);
        String payload = message.payload().orElse("");
        Optional<String> denial = message.payloadDenial();
        getChildren().add(Nodes.label(WORDS.get(denial.isPresent() ? "protected" : "payload"), "strong"));
        if (denial.isPresent()) {
            getChildren().add(new Guarded().deny(denial));
        } else if (payload.isEmpty()) {
            getChildren().add(Nodes.paragraph(WORDS.get("payload.none"), "muted"));
        } else {
            TextArea text = Nodes.code(WORDS.get("payload"), payload);
            text.setWrapText(true);
            text.setPrefRowCount(Math.min(10, text.getPrefRowCount() + payload.length() / 44));
            getChildren().add(text);
        }
    }
}
