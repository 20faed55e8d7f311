package org.scrutineer.gui.open;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.ask.TrackerBox;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.View;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Sample;

/** The empty window: a place to drop files, one for a voter's tracker, and the samples. */
public final class StartView {
    private static final int IN_FIRST_ROW = 3;

    private final Context context;
    private final Words words;

    public StartView(Context context) {
        this.context = context;
        this.words = context.words();
    }

    public View view() {
        Button folder = Widgets.button(
                "choose-folder", words.say("choose.folder"), context::chooseFolder, Styles.ACCENT, Styles.LARGE);
        HBox buttons = new HBox(
                12,
                folder,
                Widgets.button("choose-files", words.say("choose.files"), context::chooseFiles, Styles.LARGE));
        buttons.setAlignment(Pos.CENTER);
        VBox zone = new VBox(
                14,
                Icon.FOLDER.node(64),
                Widgets.line(words.say("start.drop"), Styles.TITLE_3),
                Widgets.line(words.say("start.promise"), "muted"),
                buttons);

        VBox voter = TrackerBox.early(context, "search.kept.start");
        voter.getChildren().add(1, Widgets.text(words.say("search.about"), "muted"));
        Node top = Widgets.columns(
                Widgets.styled(zone, "drop-zone"), 62, Widgets.styled(voter, "panel", "inset", "centred"));

        List<Node> cards = Stream.of(Sample.values()).map(this::card).toList();
        VBox samples =
                new VBox(10, row(cards.subList(0, IN_FIRST_ROW)), row(cards.subList(IN_FIRST_ROW, cards.size())));
        VBox page = new VBox(12, Widgets.grown(top), Widgets.line(words.say("start.samples"), "section"), samples);
        return new View(
                Widgets.styled(page, "page", "start"),
                "",
                folder,
                Map.of(View.shortcut(KeyCode.O), context::chooseFolder));
    }

    private static Node row(List<Node> cards) {
        return new HBox(10, cards.toArray(Node[]::new));
    }

    private Node card(Sample sample) {
        String name = words.say("sample." + sample.id());
        String about = words.say("sample." + sample.id() + ".about");
        Button card = Widgets.button(
                "sample-" + sample.id(), "", () -> context.session().open(sample), "sample");
        card.setGraphic(Widgets.signed(
                Icon.of(sample.verdict()), Widgets.line(name, "strong"), Widgets.text(about, "muted", "small")));
        card.setAccessibleText(name + ". " + about);
        card.setMinWidth(0);
        card.setPrefSize(1, 78);
        card.setMaxWidth(Double.MAX_VALUE);
        return Widgets.grown(card);
    }
}
