package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Message;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Verdict;

/** What a strict run holds against {@code verified}: the things that a person would read beside it, and a script does not. */
final class StrictRule {
    private static final String WARNINGS = "audit.strict.warnings";
    private static final String UNPINNED = "audit.strict.unpinned";

    private StrictRule() {}

    /** The outcome, with a finding for each objection. Any verdict but {@code verified} is left as it is. */
    static Outcome apply(Outcome outcome) {
        if (!outcome.request().strict() || outcome.verdict() != Verdict.VERIFIED) {
            return outcome;
        }
        List<Message> objections = new ArrayList<>();
        if (outcome.findings().stream().anyMatch(finding -> finding.severity() == Severity.WARNING)) {
            objections.add(Message.of(WARNINGS));
        }
        if (!outcome.request().ties()) {
            objections.add(Message.of(UNPINNED));
        }
        return outcome.holdingBack(objections);
    }

    /** The objections in this outcome. */
    static List<Message> objections(Outcome outcome) {
        return outcome.findings().stream()
                .map(Finding::message)
                .filter(message -> Set.of(WARNINGS, UNPINNED).contains(message.key()))
                .toList();
    }

    /** Whether a saved finding is such an objection, which says nothing against the package. */
    static boolean isObjection(String text) {
        return SavedReport.says(text, Message.of(WARNINGS)) || SavedReport.says(text, Message.of(UNPINNED));
    }
}
