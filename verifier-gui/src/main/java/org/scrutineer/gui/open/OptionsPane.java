package org.scrutineer.gui.open;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.ask.CountingChoice;
import org.scrutineer.gui.ask.PublishedBox;
import org.scrutineer.gui.ask.TrackerBox;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Chosen;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Entry;
import org.scrutineer.gui.state.Options;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Stage;

/** Beside the files: the questions that can be asked already, and those options that apply to this election. */
final class OptionsPane {
    private final Context context;
    private final Words words;
    private final Options options;
    private final VBox published = new VBox();
    private final VBox particular = new VBox(10);
    private final BooleanProperty certificates = new SimpleBooleanProperty();
    private final BooleanProperty ofState = new SimpleBooleanProperty();

    OptionsPane(Context context) {
        this.context = context;
        this.words = context.words();
        this.options = context.session().options();
    }

    /** Follows what the files turned out to be. The fields that can be typed in stay, with their focus. */
    void show(Inspection files) {
        boolean focused = published.isFocusWithin();
        published.getChildren().setAll(new PublishedBox(context, files).node());
        if (focused) {
            published.lookup("#published").requestFocus();
        }
        certificates.set(files.takesTrust());
        ofState.set(files.usesCertificates());
        particular.getChildren().clear();
        CountingChoice.of(context, files, options.counting()::set)
                .ifPresent(choice -> particular.getChildren().add(titled("options.counting", choice)));
        if (files.chain().size() > 1) {
            particular.getChildren().add(titled("options.stages", stages(files.chain())));
        }
    }

    Node node() {
        Chosen reports = options.reports();
        BooleanBinding relies = hasAny(reports);
        // A control that holds a value stays in sight, since the value still counts.
        VBox pane = new VBox(
                10,
                new VBox(
                        6,
                        Widgets.text(words.say("tab.election"), "section"),
                        Widgets.text(words.say("published.about.early"), "muted", "small"),
                        published),
                TrackerBox.early(context, "search.kept"),
                Widgets.styled(new Separator(), Styles.SMALL),
                particular,
                files("reports", reports),
                field(options.auditors(), relies),
                Widgets.shownWhile(
                        relies.or(hasAny(options.auditorTrust())), files("auditor-trust", options.auditorTrust())),
                field(options.signers(), certificates),
                Widgets.shownWhile(certificates.or(hasAny(options.trust())), files("trust", options.trust())),
                Widgets.shownWhile(
                        ofState.or(options.testCertificates()), box("test-certificates", options.testCertificates())),
                field(options.ignore(), new SimpleBooleanProperty(true)),
                box("personal", options.personalData()));
        Node panel = Widgets.styled(Widgets.scrolling(Widgets.styled(pane, "inset"), words.say("options")), "panel");
        // Among the election's files, a certificate would be passed over.
        return Widgets.receiving(panel, paths -> {
            if (certificates.get()) {
                options.trust().add(paths);
            } else {
                context.session().drop(paths);
            }
        });
    }

    private static BooleanBinding hasAny(Chosen chosen) {
        return Bindings.createBooleanBinding(() -> !chosen.paths().get().isEmpty(), chosen.paths());
    }

    private Node titled(String key, Node control) {
        return new VBox(3, Widgets.text(words.say(key), "strong"), control);
    }

    private Node stages(List<Stage> chain) {
        FlowPane boxes = new FlowPane(14, 5);
        for (Stage stage : chain) {
            CheckBox box = new CheckBox(words.name(stage));
            box.setId("only-" + stage.id());
            box.selectedProperty().bindBidirectional(options.stage(stage));
            box.setDisable(stage == Stage.SETUP);
            boxes.getChildren().add(box);
        }
        return boxes;
    }

    private Node field(Entry entry, ObservableBooleanValue applies) {
        String key = "options." + entry.id();
        TextField field = Widgets.field(entry.id(), words.say(key), words.say(key + ".prompt"));
        field.textProperty().bindBidirectional(entry.text());
        Label garbled = Widgets.text(words.say(key + ".garbled"), "state", "bad");
        garbled.setId(entry.id() + "-garbled");
        return Widgets.shownWhile(
                entry.text().isNotEmpty().or(applies),
                new VBox(
                        2,
                        titled(key, field),
                        Widgets.shownWhile(entry.text().map(text -> entry.isGarbled()), garbled)));
    }

    /** What follows from ticking it is said once it is ticked. */
    private Node box(String id, BooleanProperty option) {
        CheckBox box = new CheckBox(words.say("options." + id));
        box.setId(id);
        box.selectedProperty().bindBidirectional(option);
        Label about = Widgets.text(words.say("options." + id + ".about"), "muted", "small");
        box.setAccessibleHelp(about.getText());
        return new VBox(2, box, Widgets.shownWhile(option, about));
    }

    private Node files(String id, Chosen chosen) {
        String title = words.say("options." + id);
        ObservableValue<Boolean> any = chosen.paths().map(paths -> !paths.isEmpty());
        Label names = Widgets.text("", "muted");
        names.setId(id + "-chosen");
        names.textProperty()
                .bind(chosen.paths()
                        .map(paths -> Words.safe(paths.stream()
                                .map(path -> String.valueOf(path.getFileName()))
                                .collect(Collectors.joining(", ")))));
        Button choose = Widgets.button(
                id,
                words.say("options.choose"),
                () -> chosen.add(context.choosers().files(title)),
                Styles.SMALL);
        choose.setAccessibleText(title + ": " + choose.getText());
        Button clear = Widgets.button(id + "-clear", words.say("options.clear"), chosen::clear, Styles.SMALL);
        HBox row =
                Widgets.row(6, Widgets.line(title, "strong"), Widgets.spacer(), Widgets.shownWhile(any, clear), choose);
        return Widgets.receiving(new VBox(2, row, Widgets.shownWhile(any, names)), chosen::add);
    }
}
