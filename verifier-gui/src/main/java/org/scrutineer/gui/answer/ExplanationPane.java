package org.scrutineer.gui.answer;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Finding;
import org.scrutineer.report.FindingGroup;
import org.scrutineer.report.JsonReport;
import org.scrutineer.report.TextReport;

/** The values behind one finding, as {@code explain} prints them, ready to copy. */
final class ExplanationPane {
    /** A text area slows down on more. What is copied is always whole. */
    private static final int MOST_SHOWN = 60_000;

    private final Context context;
    private final Words words;
    private final Phase.Answered answer;
    private final Finding finding;

    ExplanationPane(Context context, Phase.Answered answer, Finding finding) {
        this.context = context;
        this.words = context.words();
        this.answer = answer;
        this.finding = finding;
    }

    Node node(Runnable back) {
        TextArea values =
                Widgets.grown(Widgets.styled(Widgets.details("values", words.say("explain.waiting")), "mono"));
        Button close = Widgets.button("close-values", words.say("explain.back"), back);
        HBox actions = Widgets.row(8, close, Widgets.spacer());
        VBox box = Widgets.styled(new VBox(8, actions, values), "page");
        AtomicBoolean stopped = new AtomicBoolean();
        Runnable stop = context.session().explain(answer, finding, explanation -> {
            if (stopped.get()) {
                return;
            }
            String text = TextReport.plain(words.locale()).fitting(110).render(explanation);
            values.setAccessibleText(words.say("explain"));
            values.setText(
                    text.length() > MOST_SHOWN
                            ? text.substring(0, MOST_SHOWN) + "\n" + words.say("explain.cut")
                            : text);
            firstFalse(explanation.exhibit(), values)
                    .ifPresent(lead -> box.getChildren().add(1, lead));
            FindingGroup.command(finding)
                    .map(Words::safe)
                    .ifPresent(command -> actions.getChildren()
                            .add(Widgets.button(
                                    "copy-command", words.say("copy.command"), () -> Widgets.copy(command))));
            actions.getChildren()
                    .addAll(
                            Widgets.button(
                                    "copy-json",
                                    words.say("copy.json"),
                                    () -> Widgets.copy(
                                            JsonReport.indented(words.locale()).render(explanation))),
                            Widgets.button("copy-values", words.say("copy"), () -> Widgets.copy(text), Styles.ACCENT));
        });
        // It reads the election again, and must not keep the next verification waiting.
        box.sceneProperty().subscribe((before, scene) -> {
            if (scene == null && values.getText().isEmpty() && !stopped.getAndSet(true)) {
                stop.run();
                Platform.runLater(back);
            }
        });
        Platform.runLater(close::requestFocus);
        return box;
    }

    /** The text has the order in which one would redo the check, so what fails may come after pages of what holds. */
    private Optional<Node> firstFalse(Exhibit exhibit, TextArea values) {
        List<String> untrue = Stream.concat(
                        exhibit.equations().stream()
                                .filter(equation -> !equation.holds())
                                .map(equation -> Words.safe(equation.name())),
                        exhibit.comparisons().stream()
                                .filter(comparison -> !comparison.holds())
                                .map(comparison -> words.say(comparison.what())))
                .toList();
        int all = exhibit.equations().size() + exhibit.comparisons().size();
        return untrue.stream().findFirst().map(name -> {
            HBox heading = Widgets.row(12, Widgets.line(words.say("explain.false", untrue.size(), all), "strong"));
            int place = values.getText().lastIndexOf(name);
            if (place >= 0 && place == values.getText().indexOf(name)) {
                heading.getChildren().add(Widgets.link("to-false", words.say("explain.go"), () -> {
                    values.requestFocus();
                    showFrom(values, place, name.length());
                }));
            }
            Node lead = Widgets.signed(Icon.FAILED, heading, Widgets.text(name));
            lead.setId("first-false");
            return lead;
        });
    }

    /** A text area scrolls as little as it must, so coming from the end leaves the place at the top. */
    private static void showFrom(TextArea values, int place, int length) {
        values.end();
        values.layout();
        values.selectRange(place + length, place);
    }
}
