package org.scrutineer.gui.open;

import atlantafx.base.theme.Styles;
import java.io.File;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Entry;
import org.scrutineer.gui.state.Options;

/** Room for what was published elsewhere: fingerprints, signers and certificates. Below it, what else the user may ask for. */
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
        VBox pane = new VBox(
                10,
                new VBox(
                        2,
                        Widgets.text(words.say("options"), "section"),
                        Widgets.text(words.say("options.about"), "muted")),
                field(options.key(), "mono"),
                field(options.results(), "mono"),
                field(options.signers()),
                trust(),
                Widgets.styled(new Separator(), Styles.SMALL),
                field(options.ignore()),
                box("test-certificates", options.testCertificates()),
                box("personal", options.personalData()));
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

    private Node field(Entry entry, String... classes) {
        String key = "options." + entry.id();
        TextField field =
                Widgets.styled(Widgets.field(entry.id(), words.say(key), words.say(key + ".prompt")), classes);
        field.textProperty().bindBidirectional(entry.text());
        Label garbled = Widgets.text(words.say(key + ".garbled"), "state", "bad");
        garbled.setId(entry.id() + "-garbled");
        return new VBox(
                2,
                Widgets.text(field.getAccessibleText(), "strong"),
                field,
                Widgets.shownWhile(entry.text().map(text -> entry.isGarbled()), garbled));
    }

    /** What follows from ticking it is said once it is ticked. */
    private Node box(String id, BooleanProperty option) {
        CheckBox box = new CheckBox(words.say("options." + id));
        box.setId(id);
        box.selectedProperty().bindBidirectional(option);
        Label about = Widgets.text(words.say("options." + id + ".about"), "muted");
        box.setAccessibleHelp(about.getText());
        return new VBox(2, box, Widgets.shownWhile(option, about));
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
                () -> options.addTrust(context.choosers().files(words.say("options.trust"))),
                Styles.SMALL);
        choose.setAccessibleText(words.say("options.trust") + ": " + choose.getText());
        Button clear = Widgets.button(
                "trust-clear",
                words.say("options.trust.clear"),
                () -> options.trust().set(List.of()),
                Styles.SMALL);
        return new VBox(
                2,
                Widgets.row(
                        6,
                        Widgets.line(words.say("options.trust"), "strong"),
                        Widgets.spacer(),
                        Widgets.shownWhile(options.trust().map(paths -> !paths.isEmpty()), clear),
                        choose),
                names);
    }
}
