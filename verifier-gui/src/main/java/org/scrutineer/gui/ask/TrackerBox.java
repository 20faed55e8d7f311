package org.scrutineer.gui.ask;

import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.scrutineer.Verifier;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Session;

/** A box for a ballot's tracker, which a receipt or a saved vote can fill. */
public final class TrackerBox {
    private TrackerBox() {}

    /** The {@code below} stand under the box, and share its place for a dropped receipt. */
    public static VBox of(Context context, Node... below) {
        Words words = context.words();
        Session session = context.session();
        StringProperty tracker = session.questions().tracker();
        TextField field = Widgets.field("hash", words.say("search"), words.say("search.prompt"));
        field.textProperty().bindBidirectional(tracker);
        Button receipt = Widgets.button(
                "receipt",
                words.say("receipt"),
                () -> session.askByReceipt(context.choosers().files(words.say("receipt.title"))));
        Label garbled = Widgets.text(words.say("search.garbled"), "muted");
        garbled.setId("hash-garbled");
        VBox box = new VBox(
                8,
                Widgets.row(8, Widgets.grown(field), receipt),
                Widgets.shownWhile(tracker.map(text -> !text.isBlank() && !Verifier.isBallotHash(text)), garbled));
        box.getChildren().addAll(below);
        return Widgets.receiving(box, session::askByReceipt);
    }

    /** The box with its heading, before there is an answer. The text under {@code next} says what happens to a tracker. */
    public static VBox early(Context context, String next) {
        Words words = context.words();
        Node waiting = Widgets.signed(Icon.NOTE, Widgets.text(words.say(next)));
        waiting.setId("hash-kept");
        VBox box = of(
                context,
                Widgets.shownWhile(context.session().questions().tracker().map(Verifier::isBallotHash), waiting));
        box.getChildren().addFirst(Widgets.text(words.say("tab.ballots"), "section"));
        return box;
    }
}
