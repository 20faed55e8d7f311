package org.scrutineer.gui.answer;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Bar;
import org.scrutineer.gui.look.Remarks;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Page;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.Recount;

/** The chain, and beside it the result if that holds, or else the reasons; then what is taken on trust. */
final class OverviewPage {
    private static final int REASONS = 2;
    private static final double BAR_HEIGHT = 6;

    private final Context context;
    private final Words words;
    private final Phase.Answered answer;
    private final Report report;

    OverviewPage(Context context, Phase.Answered answer) {
        this.context = context;
        this.words = context.words();
        this.answer = answer;
        this.report = answer.report();
    }

    Node node() {
        VBox remarks = new VBox(14);
        boolean holds = report.verdict() == Verdict.VERIFIED || report.isPublicPartVerified();
        Recount.lead(report).ifPresent(lead -> remarks.getChildren().add(result(lead)));
        List<Finding> reasons = report.findings().stream()
                .filter(finding -> holds
                        ? finding.severity() == Severity.WARNING
                        : finding.severity().bestVerdict() != Verdict.VERIFIED
                                && finding.cause().isEmpty())
                .sorted(Comparator.comparing(finding -> finding.severity() == Severity.INCOMPLETE
                        && finding.stage()
                                .filter(report.withheldStages()::contains)
                                .isPresent()))
                .toList();
        if (!reasons.isEmpty()) {
            remarks.getChildren().add(reasons(holds ? "warnings" : "why", reasons));
        }
        if (!report.assumptions().isEmpty()) {
            remarks.getChildren().add(assumptions());
        }
        Node content = report.stages().isEmpty()
                ? remarks
                : Widgets.columns(new ChainPicture(context, answer).node(), 50, remarks);
        return Widgets.scrolling(Widgets.styled(content, "page"), words.say("tab.overview"));
    }

    private Node heading(String title, String link, String text, Page page) {
        return Widgets.row(
                12,
                Widgets.line(title, "section"),
                Widgets.link(
                        link, text, () -> context.session().questions().page().set(page)));
    }

    private Node result(Recount.Lead lead) {
        String link = words.say(lead.question().isEmpty() ? "leading.whole" : "leading.all");
        VBox box = new VBox(4, heading(words.shared("leading"), "all-results", link, Page.RECOUNT));
        box.setId("leading");
        List<Node> lines = box.getChildren();
        if (!lead.question().isEmpty()) {
            lines.add(Widgets.text(Words.safe(lead.question()), "muted"));
        }
        for (Recount.Line line : lead.lines()) {
            HBox votes = Widgets.row(
                    8,
                    Widgets.grown(Widgets.text(Words.safe(lead.label(line, words.locale())))),
                    Widgets.whole(Widgets.line(words.number(line.count()), "strong")));
            lines.add(new VBox(1, votes, new Bar(0, lead.share(line), BAR_HEIGHT, "open")));
        }
        lead.rest().ifPresent(rest -> lines.add(Widgets.text(words.say(rest), "muted", "small")));
        lead.notes().forEach(note -> lines.add(Widgets.text(words.say(note.text()), "small", "strong")));
        Recount.caution(report).ifPresent(caution -> lines.add(Widgets.text(words.say(caution), "strong")));
        return box;
    }

    private Node reasons(String title, List<Finding> reasons) {
        VBox box = new VBox(
                6,
                heading(
                        words.say(title),
                        "all-findings",
                        words.say("all-findings", report.findings().size()),
                        Page.FINDINGS));
        box.setId("reasons");
        // One finding that a click can answer is always among them, and the click is offered once.
        List<Finding> answerable = reasons.stream()
                .filter(finding -> finding.remedy().isPresent())
                .limit(1)
                .toList();
        // A second finding of one check, or in the same words, would only repeat the first.
        Set<Object> told = new HashSet<>();
        Stream<Finding> different = reasons.stream()
                .filter(finding -> told.add(finding.check().isPresent() ? finding.check() : finding.message()));
        Stream.concat(different.limit(REASONS), answerable.stream()).distinct().forEach(finding -> {
            Node[] offer = finding.remedy().filter(remedy -> answerable.contains(finding)).stream()
                    .map(remedy -> RemedyButton.of("remedy", context, remedy))
                    .toArray(Node[]::new);
            box.getChildren().add(Remarks.of(words, finding, offer));
        });
        return box;
    }

    private Node assumptions() {
        VBox box = new VBox(3, Widgets.line(words.shared("assumptions"), "section"));
        box.setId("assumptions");
        for (Message assumption : report.assumptions()) {
            box.getChildren()
                    .add(new HBox(
                            8,
                            Widgets.whole(Widgets.line("•", "muted", "small")),
                            Widgets.grown(Widgets.text(words.sayBriefly(assumption), "small"))));
        }
        return box;
    }
}
