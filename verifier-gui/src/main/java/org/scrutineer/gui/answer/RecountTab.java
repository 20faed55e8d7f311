package org.scrutineer.gui.answer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Bar;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Listing;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.model.Result;

/** The verifier's own count beside the published one, by district, as a chart and as a table. */
final class RecountTab {
    private static final int CHARTED = 8;
    private static final double BAR_HEIGHT = 8;
    private static final Comparator<Result> MOST_TELLING = Comparator.comparing(Result::differs)
            .thenComparingLong(Result::count)
            .reversed();

    private final Words words;
    private final List<Result> results;
    private final boolean severalQuestions;

    private record District(String name, List<Result> results) {}

    RecountTab(Words words, List<Result> results) {
        this.words = words;
        this.results = results;
        this.severalQuestions =
                results.stream().map(Result::question).distinct().count() > 1;
    }

    Node node() {
        ComboBox<District> choice = new ComboBox<>(FXCollections.observableArrayList(districts()));
        choice.setId("district");
        choice.setAccessibleText(words.column("district"));
        choice.setConverter(Widgets.naming(District::name));
        choice.setMaxWidth(420);
        choice.getSelectionModel().selectFirst();

        StackPane summary = new StackPane();
        VBox chart = new VBox(9);
        chart.setId("chart");
        Listing<Result> table = table();
        choice.valueProperty().subscribe(district -> {
            List<Result> sorted =
                    district.results().stream().sorted(MOST_TELLING).toList();
            summary.getChildren().setAll(summary(sorted));
            draw(
                    chart,
                    sorted.stream()
                            .filter(result -> result.count() > 0 || result.differs())
                            .limit(CHARTED)
                            .toList());
            table.show(sorted);
        });
        Node body = Widgets.columns(Widgets.scrolling(chart, words.say("chart")), 34, table.node());
        return Widgets.styled(new VBox(12, Widgets.row(18, choice, summary), Widgets.grown(body)), "page");
    }

    private List<District> districts() {
        List<District> districts = new ArrayList<>(List.of(new District(words.say("district.all"), results)));
        results.stream()
                .collect(Collectors.groupingBy(
                        result -> List.of(result.district(), result.question()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((key, own) -> {
                    String name = words.say("district", key.getFirst())
                            + (severalQuestions ? " · " + Words.safe(key.getLast()) : "");
                    districts.add(new District(
                            own.stream().anyMatch(Result::differs) ? name + " · " + words.shared("differs") : name,
                            own));
                });
        return districts;
    }

    /** Equal figures get no tick: they prove nothing unless the verdict says that the ballots were the right ones. */
    private Node summary(List<Result> shown) {
        long differing = shown.stream().filter(Result::differs).count();
        long unpublished =
                shown.stream().filter(result -> result.published().isEmpty()).count();
        Label sentence = Widgets.line(
                differing > 0
                        ? words.say("recount.differ", differing)
                        : unpublished > 0 ? words.say("recount.unpublished", unpublished) : words.say("recount.equal"));
        sentence.setId("recount-summary");
        return Widgets.row(8, (differing > 0 ? Icon.FAILED : Icon.NOTE).node(20), sentence);
    }

    private void draw(VBox chart, List<Result> leading) {
        double most = Math.max(
                1,
                leading.stream()
                        .mapToLong(result ->
                                Math.max(result.count(), result.published().orElse(0)))
                        .max()
                        .orElse(0));
        chart.getChildren()
                .setAll(Widgets.row(
                        6,
                        swatch("open"),
                        Widgets.line(words.column("count"), "muted"),
                        new Region(),
                        swatch("quiet"),
                        Widgets.line(words.column("published"), "muted")));
        for (Result result : leading) {
            Label name = Widgets.line(words.say(result.label()));
            Label district = Widgets.line(Words.safe(result.district()), "muted");
            Label figures = Widgets.line(
                    words.number(result.count())
                            + (result.differs()
                                    ? " ≠ " + words.number(result.published().getAsLong())
                                    : ""),
                    "state",
                    result.differs() ? "bad" : "quiet");
            figures.setMinWidth(Region.USE_PREF_SIZE);
            chart.getChildren()
                    .add(new VBox(
                            1,
                            Widgets.row(8, name, district, Widgets.spacer(), figures),
                            new Bar(0, result.count() / most, BAR_HEIGHT, "open"),
                            new Bar(
                                    0,
                                    result.published().orElse(0) / most,
                                    BAR_HEIGHT,
                                    result.differs() ? "bad" : "quiet")));
        }
    }

    private static Node swatch(String tone) {
        Bar swatch = new Bar(0, 1, 10, tone);
        swatch.setMinWidth(16);
        return swatch;
    }

    private Listing<Result> table() {
        Listing<Result> table = new Listing<>("recount", words.shared("results"), words, List.of());
        if (severalQuestions) {
            table.text(words.column("question"), 130, result -> Words.safe(result.question()), "path");
        }
        return table.text(words.column("district"), 95, result -> Words.safe(result.district()))
                .text(words.column("choice"), 100, result -> Words.safe(result.choice()))
                .text(words.column("name"), 250, result -> words.say(result.label()))
                .number(words.column("count"), 100, result -> OptionalLong.of(result.count()))
                .number(words.column("published"), 110, Result::published)
                .column(
                        "",
                        100,
                        result -> result.differs() ? words.shared("differs") : "",
                        Comparator.comparing(Result::differs),
                        "alarm");
    }
}
