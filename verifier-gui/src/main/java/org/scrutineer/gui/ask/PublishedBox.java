package org.scrutineer.gui.ask;

import atlantafx.base.theme.Styles;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Questions;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Match;

/** One box for whatever was published, and under it what each value matched. */
public final class PublishedBox {
    private final Words words;
    private final Questions questions;
    private final Inspection files;

    public PublishedBox(Context context, Inspection files) {
        this.words = context.words();
        this.questions = context.session().questions();
        this.files = files;
    }

    public Node node() {
        TextField field = Widgets.field("published", words.say("published"), words.say("published.prompt"));
        field.textProperty().bindBidirectional(questions.draft());
        Label objection = Widgets.text("", "state", "bad");
        objection.setId("published-garbled");
        Runnable enter = () -> {
            objection.setText(questions.objection(files).map(words::say).orElse(""));
            questions.enter(files);
        };
        field.setOnAction(event -> {
            // With nothing typed, Enter is for the view's main button.
            if (!field.getText().isBlank()) {
                event.consume();
                enter.run();
            }
        });
        field.textProperty().subscribe((before, after) -> {
            objection.setText("");
            if (after.length() > before.length() + 1 && field.isFocused()) {
                Platform.runLater(enter);
            }
        });
        objection.setText(questions.objection(files).map(words::say).orElse(""));
        Button compare = Widgets.button("compare", words.say("published.compare"), enter);

        VBox matches = new VBox(10);
        matches.setId("matches");
        Widgets.follow(
                matches,
                questions.published(),
                values -> matches.getChildren()
                        .setAll(values.stream().map(this::row).toList()));
        return new VBox(
                8,
                Widgets.row(8, Widgets.grown(field), compare),
                Widgets.shownWhile(objection.textProperty().isNotEmpty(), objection),
                Widgets.shownWhile(questions.published().map(values -> !values.isEmpty()), matches));
    }

    private Node row(String value) {
        Match match = files.match(value);
        Label given = Widgets.line(Words.safe(value), "mono", "muted", "small");
        given.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        Button withdraw = Widgets.button(
                "withdraw", words.say("published.withdraw"), () -> questions.withdraw(value), Styles.SMALL);
        withdraw.setAccessibleText(words.say("remove", value));
        Label what = Widgets.text(words.say(match.what()));
        boolean quotesIt =
                match.kind() == Match.Kind.FINGERPRINT && what.getText().contains(value);
        Node[] lines = quotesIt ? new Node[] {what} : new Node[] {what, given};
        return new HBox(8, Widgets.grown(Widgets.signed(Icon.of(match.kind()), lines)), withdraw);
    }
}
