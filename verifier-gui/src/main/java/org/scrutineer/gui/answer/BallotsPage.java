package org.scrutineer.gui.answer;

import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.scrutineer.Verifier;
import org.scrutineer.gui.ask.TrackerBox;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.gui.state.Search;
import org.scrutineer.model.BallotSearch;
import org.scrutineer.model.Report;
import org.scrutineer.report.BallotAnswer;

/** What became of one ballot, beside a picture of what became of all. */
final class BallotsPage {
    private static final int LISTED = 20;

    private final Context context;
    private final Words words;
    private final Phase.Answered answer;
    private final Report report;

    BallotsPage(Context context, Phase.Answered answer) {
        this.context = context;
        this.words = context.words();
        this.answer = answer;
        this.report = answer.report();
    }

    Node node() {
        VBox outcome = new VBox(8);
        outcome.setId("sightings");
        Search search = new Search(context.session());
        Widgets.follow(
                outcome,
                context.session().questions().tracker(),
                text -> search.start(
                        () -> Optional.of(text)
                                .filter(Verifier::isBallotHash)
                                .map(hash -> BallotAnswer.of(report, hash)),
                        found -> outcome.getChildren()
                                .setAll(found.map(this::describe).stream().toList())));
        VBox ask = TrackerBox.of(context, outcome);
        ask.getChildren().addFirst(Widgets.text(words.say("search.about")));

        VBox flows = new VBox(18);
        report.flows().forEach(flow -> flows.getChildren().add(FlowPicture.of(words, flow)));
        return Widgets.scrolling(
                Widgets.styled(Widgets.columns(ask, report.flows().isEmpty() ? 75 : 54, flows), "page"),
                words.say("tab.ballots"));
    }

    private Node describe(BallotAnswer found) {
        Icon icon = icon(found);
        Label word = Widgets.text(
                found.isCounted()
                        ? words.say("search.counted")
                        : words.say("search." + found.outcome().id()),
                "state",
                "large");
        word.setId("ballot-answer");
        VBox card = Widgets.styled(new VBox(6, Widgets.row(10, icon.node(30), word)), "card", icon.tone());
        List<Node> lines = card.getChildren();
        List<BallotSearch.Sighting> sightings = found.sightings();
        sightings.stream().limit(LISTED).forEach(sighting -> lines.add(sighting(sighting)));
        if (sightings.size() > LISTED) {
            lines.add(Widgets.line(words.say("more", sightings.size() - LISTED), "muted"));
        }
        found.remarks().forEach(remark -> lines.add(Widgets.text(words.say(remark), "small")));
        context.session()
                .questions()
                .receipt()
                .filter(receipt -> !answer.from().paths().contains(receipt))
                .ifPresent(receipt -> lines.addAll(List.of(
                        Widgets.text(words.say("receipt.unchecked"), "small"),
                        Widgets.button(
                                "add-receipt",
                                words.say("receipt.add"),
                                () -> context.session().add(List.of(receipt))))));
        return card;
    }

    private static Icon icon(BallotAnswer found) {
        return switch (found.outcome()) {
            case FOUND -> found.isCounted() ? Icon.VERIFIED : Icon.NOTE;
            case ABSENT -> Icon.WARNING;
            case UNKNOWN -> Icon.SKIPPED;
        };
    }

    private Node sighting(BallotSearch.Sighting sighting) {
        VBox lines = new VBox(1);
        sighting.standing()
                .ifPresent(standing ->
                        lines.getChildren().add(Widgets.text(words.say(BallotAnswer.fate(standing)), "strong")));
        lines.getChildren().add(Widgets.text(words.title(words.say(sighting.what()))));
        sighting.standing()
                .flatMap(BallotAnswer::grounds)
                .ifPresent(why -> lines.getChildren().add(Widgets.text(words.say(why))));
        lines.getChildren()
                .add(Widgets.text(
                        Words.safe(sighting.file()) + ", " + words.record(sighting.index()), "muted", "small"));
        return lines;
    }
}
