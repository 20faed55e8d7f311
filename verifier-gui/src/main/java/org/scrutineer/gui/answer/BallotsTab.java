package org.scrutineer.gui.answer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Bar;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.model.BallotSearch;
import org.scrutineer.model.Flow;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;

/** A picture of what became of the ballots, and the search for one of them. */
final class BallotsTab {
    private static final double BAR_HEIGHT = 20;
    private static final int LISTED = 20;

    private final Context context;
    private final Words words;
    private final Report report;

    BallotsTab(Context context, Report report) {
        this.context = context;
        this.words = context.words();
        this.report = report;
    }

    Node node() {
        VBox flows = new VBox(22);
        report.flows().forEach(flow -> flows.getChildren().add(picture(flow)));
        Node search = report.ballotSearch().map(this::search).orElseGet(Region::new);
        Node content = report.flows().isEmpty() ? search : Widgets.columns(flows, 60, search);
        return Widgets.scrolling(Widgets.styled(content, "page"), words.say("tab.ballots"));
    }

    /** A waterfall: each part that is taken out hangs from the right end of what was left before it. */
    private Node picture(Flow flow) {
        GridPane grid = Widgets.styled(new GridPane(14, 9), "flow");
        ColumnConstraints figures = new ColumnConstraints(76);
        figures.setHalignment(HPos.RIGHT);
        grid.getColumnConstraints().addAll(new ColumnConstraints(230), figures);
        double whole = Math.max(1, flow.whole().count());
        row(grid, flow.whole(), "", new Bar(0, flow.whole().count() / whole, BAR_HEIGHT, "quiet"), "strong");
        long left = flow.whole().count();
        for (Flow.Part part : flow.removed()) {
            Bar bar = new Bar((left - part.count()) / whole, left / whole, BAR_HEIGHT, "damaged");
            row(grid, part, part.count() == 0 ? "" : "−", bar, "muted");
            left -= part.count();
        }
        row(grid, flow.remaining(), "", new Bar(0, flow.remaining().count() / whole, BAR_HEIGHT, "open"), "strong");
        return new VBox(10, Widgets.line(words.say(flow.title()), "section"), grid);
    }

    private void row(GridPane grid, Flow.Part part, String sign, Bar bar, String style) {
        GridPane.setHgrow(bar, Priority.ALWAYS);
        grid.addRow(
                grid.getRowCount(),
                Widgets.line(words.say(part.name()), style),
                Widgets.line(sign + words.number(part.count()), style),
                bar);
    }

    private Node search(BallotSearch search) {
        TextField hash = Widgets.styled(Widgets.field("hash", words.say("search"), words.say("search.prompt")), "mono");
        VBox outcome = new VBox(10);
        outcome.setId("sightings");
        hash.textProperty()
                .subscribe(text -> context.session().inBackground(() -> find(search, text), sightings -> {
                    outcome.getChildren().clear();
                    if (!text.isBlank()) {
                        outcome.getChildren()
                                .addAll(sightings
                                        .map(this::describe)
                                        .orElseGet(() -> List.of(Widgets.text(words.say("search.garbled"), "muted"))));
                    }
                }));
        VBox pane = new VBox(
                8,
                Widgets.line(words.say("search"), "section"),
                Widgets.text(words.say("search.about"), "muted"),
                hash,
                outcome);
        return Widgets.styled(pane, "panel", "inset");
    }

    /** Empty if the text is no hash. */
    private static Optional<List<BallotSearch.Sighting>> find(BallotSearch search, String text) {
        try {
            return Optional.of(search.find(text));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private List<Node> describe(List<BallotSearch.Sighting> sightings) {
        if (sightings.isEmpty()) {
            return List.of(Widgets.signed(Icon.SKIPPED, Widgets.text(words.say("search.none"))));
        }
        List<Node> lines = new ArrayList<>();
        sightings.stream()
                .limit(LISTED)
                .forEach(sighting -> lines.add(Widgets.signed(
                        Icon.NOTE,
                        Widgets.text(words.say(sighting.what())),
                        Widgets.text(Words.safe(sighting.file()) + ", " + words.record(sighting.index()), "muted"))));
        if (sightings.size() > LISTED) {
            lines.add(Widgets.line(words.say("more", sightings.size() - LISTED), "muted"));
        }
        if (report.verdict() != Verdict.VERIFIED) {
            lines.add(Widgets.text(words.say("search.unverified"), "strong"));
        }
        return lines;
    }
}
