package org.scrutineer.gui.answer;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.scrutineer.LedgerRows;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Listing;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Page;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.gui.state.Search;
import org.scrutineer.model.BallotLedger;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.report.BallotAnswer;

/** Every ballot that was received, with its fate. A ledger that is confidential is shown only with personal data, as the search's answers are. */
final class LedgerPage {
    private final Context context;
    private final Words words;
    private final Report report;
    private final LedgerRows ledger;
    private final ObjectProperty<List<Finding>> about = new SimpleObjectProperty<>(List.of());

    LedgerPage(Context context, Phase.Answered answer) {
        this.context = context;
        this.words = context.words();
        this.report = answer.report();
        this.ledger = answer.run().ledger();
    }

    /** Shows only the ballots of these findings. */
    void narrowTo(List<Finding> findings) {
        about.set(findings);
    }

    Node node() {
        VBox page = Widgets.styled(new VBox(8), "page");
        if (report.confidentialStages().isEmpty() || report.isConfidential()) {
            fill(page);
        } else {
            page.getChildren()
                    .add(Widgets.signed(
                            Icon.LOCKED,
                            Widgets.text(words.say("ledger.confidential"), "section"),
                            Widgets.text(words.say("ledger.confidential.about")),
                            new Region(),
                            Widgets.button("reveal", words.say("ledger.reveal"), this::reveal)));
        }
        return page;
    }

    private void reveal() {
        context.session().verifyAgain(options -> options.personalData().set(true), Page.LEDGER);
    }

    private void fill(VBox page) {
        List<Set<Fate>> sets = Stream.concat(
                        Stream.of(Set.of(Fate.values())),
                        ledger.fates().stream().map(Set::of))
                .toList();
        ComboBox<Set<Fate>> fates = Widgets.choice(
                "fate",
                words.say("column.fate"),
                sets,
                set -> set.size() > 1
                        ? words.say("ledger.any")
                        : name(set.iterator().next()));
        TextField filter = Widgets.field("ledger-filter", words.say("filter"), words.say("filter.ledger"));
        Button widen = Widgets.button(
                "all-ballots", words.say("ledger.narrowed"), () -> about.set(List.of()), Styles.SMALL, Styles.ROUNDED);
        Label count = Widgets.whole(Widgets.line("", "muted"));
        count.setId("ledger-count");
        TextArea details = Widgets.details("ballot", words.say("details"));
        details.setPrefRowCount(3);
        Listing<BallotLedger.Row> table =
                table().onSelect(row -> details.setText(row.map(this::describe).orElse("")));

        int all = ledger.all().size();
        Search search = new Search(context.session());
        Runnable update = () -> {
            Set<Fate> wanted = fates.getValue();
            String text = filter.getText();
            List<Finding> findings = about.get();
            search.start(() -> ledger.matching(wanted, text, findings), rows -> {
                table.browse(rows);
                count.setText(words.say("shown", rows.size(), all));
            });
        };
        fates.valueProperty().subscribe(update);
        filter.textProperty().subscribe(update);
        about.subscribe(findings -> {
            filter.clear();
            fates.getSelectionModel().selectFirst();
            update.run();
        });
        page.getChildren()
                .setAll(
                        Widgets.row(
                                10,
                                fates,
                                Widgets.grown(filter),
                                Widgets.shownWhile(about.map(findings -> !findings.isEmpty()), widen),
                                count),
                        table.node(),
                        details);
        if (!ledger.isWhole()) {
            page.getChildren().addFirst(Widgets.signed(Icon.WARNING, Widgets.text(words.say("ledger.cut-short"))));
        }
    }

    private String name(Fate fate) {
        return words.title(words.say(Message.of("ledger.fate." + fate.id())));
    }

    private Listing<BallotLedger.Row> table() {
        Listing<BallotLedger.Row> table = new Listing<BallotLedger.Row>(
                        "ledger", words.say("tab.ledger"), words, List.of())
                .text(words.say("column.record"), 90, row -> Long.toString(row.record()), "number")
                .text(
                        words.say("column.fate"),
                        265,
                        row -> row.standing().provisional()
                                ? words.say(Message.of(
                                        "ledger.answer.provisional",
                                        name(row.standing().fate())))
                                : name(row.standing().fate()))
                .text(
                        "SHA-256",
                        ledger.hasGrounds() ? 200 : 640,
                        row -> row.sha256().orElse(""),
                        "mono");
        return ledger.hasGrounds()
                ? table.text(
                        words.say("column.reason"),
                        440,
                        row -> row.standing().reason().map(words::say).orElse(""))
                : table;
    }

    /** The further columns have the names that they have in the ledger's file. */
    private String describe(BallotLedger.Row row) {
        String further = ledger.columns().stream()
                .filter(row.details()::containsKey)
                .map(column -> " · " + column + ": " + row.details().get(column))
                .collect(Collectors.joining());
        return Stream.of(
                        row.sha256(),
                        Optional.of(Words.safe(row.file() + further)),
                        BallotAnswer.grounds(row.standing()).map(words::say))
                .flatMap(Optional::stream)
                .collect(Collectors.joining("\n"));
    }
}
