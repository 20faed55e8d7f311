package org.scrutineer.gui.open;

import java.io.File;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Options;

/** Room for what was published elsewhere: the key's fingerprint, the signers, and the certificates to trust. */
final class OptionsPane {
    private final Context context;
    private final Words words;
    private final Options options;

    OptionsPane(Context context) {
        this.context = context;
        this.words = context.words();
        this.options = context.session().options();
    }

    Node node() {
        TextField key =
                Widgets.styled(Widgets.field("key", words.say("options.key"), words.say("options.key.prompt")), "mono");
        key.textProperty().bindBidirectional(options.key());
        Label garbled = Widgets.text(words.say("options.key.garbled"), "state", "bad");
        garbled.setId("key-garbled");
        garbled.visibleProperty().bind(options.key().map(text -> options.isKeyGarbled()));
        garbled.managedProperty().bind(garbled.visibleProperty());
        TextField signers = Widgets.field("signers", words.say("options.signers"), words.say("options.signers.prompt"));
        signers.textProperty().bindBidirectional(options.signers());
        CheckBox personal = new CheckBox(words.say("options.personal"));
        personal.setId("personal");
        personal.selectedProperty().bindBidirectional(options.personalData());

        VBox pane = new VBox(
                16,
                new VBox(
                        4,
                        Widgets.text(words.say("options"), "section"),
                        Widgets.text(words.say("options.about"), "muted")),
                new VBox(4, Widgets.text(key.getAccessibleText(), "strong"), key, garbled),
                new VBox(4, Widgets.text(signers.getAccessibleText(), "strong"), signers),
                trust(),
                new VBox(4, personal, Widgets.text(words.say("options.personal.about"), "muted")));
        Node panel = Widgets.styled(Widgets.scrolling(Widgets.styled(pane, "inset"), words.say("options")), "panel");
        // Among the election's files, a certificate would be passed over.
        panel.setOnDragDropped(event -> {
            options.addTrust(
                    event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
            event.consume();
        });
        return panel;
    }

    private Node trust() {
        Label names = Widgets.text("", "muted");
        names.setId("trusted");
        names.textProperty()
                .bind(options.trust()
                        .map(paths -> paths.isEmpty()
                                ? words.say("options.trust.none")
                                : Words.safe(paths.stream()
                                        .map(path -> String.valueOf(path.getFileName()))
                                        .collect(Collectors.joining(", ")))));
        Button choose = Widgets.button(
                "trust",
                words.say("options.trust.choose"),
                () -> options.addTrust(context.choosers().files(words.say("options.trust"))));
        Button clear = Widgets.button(
                "trust-clear",
                words.say("options.trust.clear"),
                () -> options.trust().set(List.of()));
        clear.visibleProperty().bind(options.trust().map(paths -> !paths.isEmpty()));
        return new VBox(4, Widgets.line(words.say("options.trust"), "strong"), names, Widgets.row(8, choose, clear));
    }
}
