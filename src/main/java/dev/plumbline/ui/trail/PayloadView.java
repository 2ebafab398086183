package dev.plumbline.ui.trail;

import dev.plumbline.app.messages.MessageDetail;
import dev.plumbline.app.text.Payloads;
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
        getChildren().add(Nodes.label(WORDS.get(message.errorsHidden() ? "protected" : "payload"), "strong"));
        if (denial.isPresent()) {
            getChildren().add(new Guarded().deny(denial));
        } else if (payload.isEmpty()) {
            getChildren().add(Nodes.paragraph(WORDS.get("payload.none"), "muted"));
        } else {
            getChildren().add(text(WORDS.get("payload"), payload));
        }
        message.original()
                .ifPresent(original -> getChildren()
                        .addAll(Nodes.label(WORDS.get("original"), "strong"), text(WORDS.get("original"), original)));
    }

    private static TextArea text(String name, String payload) {
        String formatted = Payloads.formatted(payload);
        TextArea text = Nodes.code(name, formatted);
        text.setWrapText(true);
        text.setPrefRowCount(Math.min(
                16, formatted.lines().mapToInt(line -> 1 + line.length() / 44).sum() + 1));
        return text;
    }
}
