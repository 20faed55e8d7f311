package org.scrutineer.audit;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.scrutineer.model.Message;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;

/** What speaks against the stages outside the scope. The report leaves it out, but it may explain a gap in another stage. */
final class DroppedFindings {
    private static final Comparator<Objection> WORST_FIRST = Comparator.comparing(Objection::severity);

    private final Audit audit;
    private final Map<Stage, Objection> worst = new EnumMap<>(Stage.class);

    private record Objection(Severity severity, Stage stage, Message message) {}

    DroppedFindings(Audit audit) {
        this.audit = audit;
    }

    void add(Severity severity, Stage stage, Message message) {
        if (severity.bestVerdict() != Verdict.VERIFIED) {
            worst.merge(stage, new Objection(severity, stage, message), BinaryOperator.minBy(WORST_FIRST));
        }
    }

    /** Why a stage that has no finding of its own did not get to its end. */
    Message whyUnfinished(Stage stage) {
        return worstNear(stage)
                .filter(cause -> !audit.findings().holdBack())
                .map(cause -> Message.of("audit.not-finished.skipped", cause.stage(), cause.message()))
                .orElse(Message.of("audit.not-finished"));
    }

    /** A system shows no recount that rests on a failed check, even if that check's stage was left out. Says so. */
    void explainAbsentRecount() {
        if (audit.facts().results().isEmpty()
                && !audit.findings().holdBack()
                && audit.covers(Stage.TALLY)
                && audit.ledger().stages().contains(Stage.TALLY)) {
            worstNear(Stage.TALLY)
                    .filter(cause -> cause.severity() == Severity.FAILURE)
                    .ifPresent(cause ->
                            audit.facts().notice(Message.of("audit.no-recount", cause.stage(), cause.message())));
        }
    }

    /** Of equally bad ones, that of the nearest earlier stage is the likeliest cause. */
    private Optional<Objection> worstNear(Stage stage) {
        return worst.values().stream()
                .min(WORST_FIRST
                        .thenComparing(cause -> cause.stage().compareTo(stage) > 0)
                        .thenComparing(Objection::stage, Comparator.reverseOrder()));
    }
}
