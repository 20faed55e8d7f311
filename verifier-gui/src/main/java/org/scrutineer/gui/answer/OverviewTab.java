package org.scrutineer.gui.answer;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Link;
import org.scrutineer.gui.look.Remarks;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;

/** The chain as it ended, the reasons for any verdict but {@code verified}, and what is taken on trust. */
final class OverviewTab {
    private static final int LISTED = 2;

    private final Context context;
    private final Words words;
    private final Report report;
    private final Runnable showFindings;

    OverviewTab(Context context, Report report, Runnable showFindings) {
        this.context = context;
        this.words = context.words();
        this.report = report;
        this.showFindings = showFindings;
    }

    Node node() {
        VBox remarks = new VBox(18);
        List<Finding> reasons = report.findings().stream()
                .filter(finding -> finding.severity() != Severity.NOTE)
                .toList();
        if (!reasons.isEmpty()) {
            remarks.getChildren().add(reasons(reasons));
        }
        if (!report.assumptions().isEmpty()) {
            remarks.getChildren().add(assumptions());
        }
        Node content = report.stages().isEmpty() ? remarks : Widgets.columns(chain(), 46, remarks);
        return Widgets.scrolling(Widgets.styled(content, "page"), words.say("tab.overview"));
    }

    private Node chain() {
        VBox chain = new VBox();
        for (StageResult result : report.stages()) {
            String sentence = words.say(report.meaning(result.stage(), result.status() == Status.PASSED));
            Link link = new Link(
                    words,
                    result.stage(),
                    sentence,
                    result.equals(report.stages().getLast()));
            link.show(Icon.of(result.status()), words.name(result.status()));
            chain.getChildren().add(link.node());
        }
        return new VBox(8, Widgets.line(words.shared("stages"), "section"), chain);
    }

    private Node reasons(List<Finding> findings) {
        boolean verified = report.verdict() == Verdict.VERIFIED;
        List<Finding> reasons = findings.stream()
                .filter(finding -> verified || finding.severity().bestVerdict() != Verdict.VERIFIED)
                .toList();
        HBox heading = Widgets.row(12, Widgets.line(words.say(verified ? "warnings" : "why"), "section"));
        if (report.findings().size() > Math.min(LISTED, reasons.size())) {
            Hyperlink all =
                    new Hyperlink(words.say("all-findings", report.findings().size()));
            all.setId("all-findings");
            all.setOnAction(event -> showFindings.run());
            heading.getChildren().add(all);
        }
        VBox box = new VBox(8, heading);
        box.setId("reasons");
        // One finding that a click can answer is always among them, and the click is offered once.
        List<Finding> answerable = reasons.stream()
                .filter(finding -> finding.remedy().isPresent())
                .limit(1)
                .toList();
        Stream.concat(reasons.stream().limit(LISTED), answerable.stream())
                .distinct()
                .forEach(finding -> {
                    Node[] offer = finding.remedy().filter(remedy -> answerable.contains(finding)).stream()
                            .map(remedy -> RemedyButton.of("remedy", context, remedy))
                            .toArray(Node[]::new);
                    box.getChildren().add(Remarks.of(words, finding, offer));
                });
        return box;
    }

    private Node assumptions() {
        VBox box = new VBox(5, Widgets.line(words.shared("assumptions"), "section"));
        box.setId("assumptions");
        for (Message assumption : report.assumptions()) {
            Label dot = Widgets.line("•", "muted");
            dot.setMinWidth(Region.USE_PREF_SIZE);
            box.getChildren().add(new HBox(8, dot, Widgets.grown(Widgets.text(words.sayBriefly(assumption)))));
        }
        return box;
    }
}
