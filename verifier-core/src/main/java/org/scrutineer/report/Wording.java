package org.scrutineer.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;

/** The words that all forms of a report share, in one language. What it gives is safe to show: see {@link Page#escape}. */
record Wording(Locale locale) {
    String say(Message message) {
        return Page.escape(message.render(locale));
    }

    String say(String key, Object... arguments) {
        return say(Message.of("report." + key, arguments));
    }

    String verdict(Report report) {
        return say("verdict." + report.verdict().id());
    }

    /** For where the headline is not beside it: a {@code verified} that is not about a whole election says so. */
    String verdictWithScope(Report report) {
        boolean whole =
                report.scope().containsAll(report.chain()) && report.scope().contains(Stage.TALLY);
        return report.verdict() == Verdict.VERIFIED && !whole
                ? say("verdict.narrowed", verdict(report), report.scope())
                : verdict(report);
    }

    String name(Stage stage) {
        return say("stage." + stage.id() + ".name");
    }

    /** What the stage has shown if it passed; otherwise the question that it was to answer. */
    String meaning(Report report, StageResult result) {
        return say(report.meaning(result.stage(), result.status() == Status.PASSED));
    }

    /** The file and the record; empty if the finding has neither. */
    String place(Finding finding) {
        List<String> parts = new ArrayList<>();
        finding.file().map(Page::escape).ifPresent(parts::add);
        finding.index().ifPresent(index -> parts.add(say("record", Long.toString(index))));
        return String.join(", ", parts);
    }

    /** The finding on one line. */
    String describe(Finding finding) {
        String place = place(finding);
        String where = place.isEmpty()
                ? finding.stage()
                        .map(stage -> say("stage." + stage.id() + ".word"))
                        .orElse("")
                : place;
        return (where.isEmpty() ? "" : where + ": ")
                + say(finding.message())
                + finding.check().map(id -> " [" + id + "]").orElse("");
    }

    /** The findings by severity, stage and check, in their order. */
    static Collection<List<Finding>> byKind(List<Finding> findings) {
        return findings.stream()
                .collect(Collectors.groupingBy(
                        finding -> List.of(finding.severity(), finding.stage(), finding.check()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }
}
