package org.scrutineer.gui.answer;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.ask.CountingChoice;
import org.scrutineer.gui.look.Bar;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Listing;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Page;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.ResultNote;
import org.scrutineer.report.Recount;

/** The recount, one question at a time: its totals first, and any district on demand. */
final class RecountPage {
    private static final int FILTERED_FROM = 12;
    private static final double BAR_HEIGHT = 12;

    private final Context context;
    private final Words words;
    private final Report report;

    RecountPage(Context context, Report report) {
        this.context = context;
        this.words = context.words();
        this.report = report;
    }

    Node node() {
        List<Recount.Question> questions = Recount.of(report);
        HBox controls = Widgets.row(10);
        VBox page = Widgets.styled(new VBox(8), "page");
        StackPane shown = Widgets.grown(new StackPane());
        if (questions.size() > 1) {
            ComboBox<Integer> choice = Widgets.choice(
                    "question",
                    words.column("question"),
                    IntStream.range(0, questions.size()).boxed().toList(),
                    i -> marked(
                            Words.safe(questions.get(i).title()),
                            questions.get(i).differs()));
            choice.setMaxWidth(420);
            IntStream.range(0, questions.size())
                    .filter(i -> questions.get(i).differs())
                    .findFirst()
                    .ifPresent(choice::setValue);
            choice.valueProperty().subscribe(i -> shown.getChildren().setAll(question(questions.get(i))));
            Button next = Widgets.button(
                    "next-question",
                    words.say("questions.next"),
                    () -> choice.setValue((choice.getValue() + 1) % questions.size()));
            controls.getChildren()
                    .addAll(
                            Widgets.whole(Widgets.line(words.say("questions", questions.size()), "muted")),
                            choice,
                            next);
        } else {
            questions.forEach(question -> shown.getChildren().add(question(question)));
        }
        CountingChoice.of(
                        context,
                        report,
                        kind -> Platform.runLater(() -> context.session()
                                .verifyAgain(options -> options.counting().set(kind), Page.RECOUNT)))
                .ifPresent(choice -> controls.getChildren()
                        .addAll(Widgets.whole(Widgets.line(words.say("options.counting"), "muted")), choice));
        if (!controls.getChildren().isEmpty()) {
            page.getChildren().add(controls);
        }
        if (questions.isEmpty()) {
            page.getChildren().add(Widgets.signed(Icon.NOTE, Widgets.text(words.say("recount.none"))));
        }
        page.getChildren().add(shown);
        return page;
    }

    private String marked(String name, boolean differs) {
        return differs ? name + " · " + words.shared("differs") : name;
    }

    private Node question(Recount.Question question) {
        Recount.District totals = new Recount.District("", question.totals());
        List<Recount.District> districts =
                Stream.concat(Stream.of(totals), question.districts().stream()).toList();
        ComboBox<Integer> district = Widgets.choice(
                "district",
                words.column("district"),
                IntStream.range(0, districts.size()).boxed().toList(),
                i -> i == 0
                        ? words.shared("results.totals")
                        : marked(
                                words.shared(
                                        "results.district", districts.get(i).id()),
                                districts.get(i).differs()));
        district.setMaxWidth(300);
        TextField filter = Widgets.field("name-filter", words.say("filter"), words.say("filter.names"));
        Label title = Widgets.text(Words.safe(question.title()), "section");
        title.setId("question-title");
        HBox top = Widgets.row(10, Widgets.grown(title));
        if (districts.size() > 1) {
            top.getChildren().add(Widgets.whole(district));
        }
        if (question.totals().size() > FILTERED_FROM) {
            top.getChildren().add(Widgets.whole(filter));
        }

        top.setManaged(!title.getText().isEmpty() || top.getChildren().size() > 1);

        VBox box = new VBox(8, top, new Region(), new Region());
        district.valueProperty().subscribe(i -> {
            List<Recount.Line> lines = districts.get(i).lines();
            Listing<Recount.Line> table = table(question, lines, i == 0 && districts.size() > 1);
            Runnable narrow = () -> table.show(
                    lines.stream().filter(line -> fits(line, filter.getText())).toList());
            Widgets.follow(table.node(), filter.textProperty(), text -> narrow.run());
            box.getChildren().set(1, summary(question, lines));
            box.getChildren().set(2, table.node());
        });
        return box;
    }

    private boolean fits(Recount.Line line, String text) {
        return (line.name(words.locale()) + " " + line.id())
                .toLowerCase(words.locale())
                .contains(text.strip().toLowerCase(words.locale()));
    }

    /** Equal figures get no tick: they prove nothing unless the verdict says that the ballots were the right ones. */
    private Node summary(Recount.Question question, List<Recount.Line> lines) {
        long differing = lines.stream().filter(Recount.Line::differs).count();
        long unpublished =
                lines.stream().filter(line -> line.published().isEmpty()).count();
        String sentence;
        if (differing > 0) {
            sentence = words.say("recount.differ", differing);
        } else if (unpublished == lines.size()) {
            sentence = words.say("recount.alone");
        } else {
            sentence = unpublished > 0 ? words.say("recount.unpublished", unpublished) : words.say("recount.equal");
        }
        Optional<Message> caution = Recount.caution(report);
        Label label = Widgets.text(sentence
                + Stream.concat(caution.stream(), question.notes().stream().map(ResultNote::text))
                        .map(remark -> " " + words.say(remark))
                        .collect(Collectors.joining()));
        label.setId("recount-summary");
        boolean doubted = caution.isPresent() || question.notes().stream().anyMatch(ResultNote::doubtsNames);
        return Widgets.signed(differing > 0 ? Icon.FAILED : doubted ? Icon.WARNING : Icon.NOTE, label);
    }

    private Listing<Recount.Line> table(Recount.Question question, List<Recount.Line> lines, boolean isTotal) {
        double most =
                Math.max(1, lines.stream().mapToLong(Recount.Line::count).max().orElse(0));
        Listing<Recount.Line> table = new Listing<Recount.Line>("recount", words.shared("results"), words, List.of())
                .wrapped(words.column("name"), 340, line -> Words.safe(line.name(words.locale())));
        if (question.hasIds()) {
            table.wrapped(words.column("choice"), 130, line -> Words.safe(line.id()));
        }
        if (isTotal && lines.stream().anyMatch(line -> !line.sum().district().isEmpty())) {
            table.text(
                    words.column("district"), 110, line -> Words.safe(line.sum().district()));
        }
        table.number(words.column("count"), 105, line -> OptionalLong.of(line.count()));
        if (question.hasPublished()) {
            table.number(words.column("published"), 110, Recount.Line::published);
        }
        if (lines.stream().anyMatch(Recount.Line::differs)) {
            table.column(
                    "",
                    130,
                    line -> line.differs() ? words.shared("differs") : "",
                    Comparator.comparing(Recount.Line::differs),
                    "alarm");
        }
        return table.pictures(
                170,
                line -> new Bar(
                        0,
                        line.count() / most,
                        BAR_HEIGHT,
                        line.differs() ? "bad" : line.isCandidate() ? "open" : "quiet"),
                Comparator.comparingLong(Recount.Line::count));
    }
}
