package org.scrutineer.gui.answer;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.View;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Page;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.Caption;

/** The verdict, and under it a page for each question. */
public final class AnswerView {
    private final Context context;
    private final Words words;
    private final Phase.Answered answer;
    private final Report report;
    private final ObjectProperty<Page> page;
    private final Map<Page, Node> built = new EnumMap<>(Page.class);
    private final LedgerPage ledger;

    public AnswerView(Context context, Phase.Answered answer) {
        this.context = context;
        this.words = context.words();
        this.answer = answer;
        this.report = answer.report();
        this.page = context.session().questions().page();
        this.ledger = new LedgerPage(context, answer);
    }

    public View view() {
        List<Page> pages = Stream.of(Page.values()).filter(this::hasContent).toList();
        StackPane shown = Widgets.grown(new StackPane());
        shown.setId("page");
        shown.setMinSize(0, 0);
        Widgets.follow(
                shown,
                page,
                wanted -> shown.getChildren()
                        .setAll(built.computeIfAbsent(pages.contains(wanted) ? wanted : Page.OVERVIEW, this::build)));
        HBox body = new HBox(new Navigation(words, report, page).node(pages), shown);
        body.setMinHeight(0);

        SaveMenu save = new SaveMenu(context, answer);
        Node banner = new Banner(words, report).node(() -> page.set(Page.ELECTION));
        boolean lacksFiles =
                report.verdict() == Verdict.INCOMPLETE && !report.missing().isEmpty() && !report.isPublicPartVerified();
        return new View(
                new VBox(banner, Widgets.grown(body)),
                words.say(Caption.brief(report)) + " – " + words.identity(report),
                banner,
                Map.of(View.shortcut(KeyCode.S), save::open),
                List.of(
                        save.node(),
                        Widgets.button("back", words.say(lacksFiles ? "back.add" : "back"), context.session()::back),
                        Widgets.button("reset", words.say("reset"), context.session()::reset)));
    }

    private boolean hasContent(Page one) {
        return switch (one) {
            case OVERVIEW, FILES -> true;
            case ELECTION ->
                report.system().isPresent()
                        || !context.session().questions().published().get().isEmpty();
            case BALLOTS, CHECKS -> !report.stages().isEmpty();
            case RECOUNT -> !report.results().isEmpty() || report.countings().size() > 1;
            case FINDINGS -> !report.findings().isEmpty();
            case LEDGER -> !answer.run().ledger().fates().isEmpty();
            case TABLES -> !report.tables().isEmpty();
        };
    }

    private Node build(Page one) {
        return switch (one) {
            case OVERVIEW -> new OverviewPage(context, answer).node();
            case ELECTION -> new ElectionPage(context, answer).node();
            case RECOUNT -> new RecountPage(context, report).node();
            case BALLOTS -> new BallotsPage(context, answer).node();
            case FINDINGS ->
                new FindingsPage(context, answer, findings -> {
                            ledger.narrowTo(findings);
                            page.set(Page.LEDGER);
                        })
                        .node();
            case LEDGER -> ledger.node();
            case CHECKS -> new ChecksPage(words, report).node();
            case FILES -> new FilesPage(words, report).node();
            case TABLES -> new TablesPage(words, report.tables()).node();
        };
    }
}
