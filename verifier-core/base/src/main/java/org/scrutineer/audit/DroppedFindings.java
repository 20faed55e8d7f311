package org.scrutineer.audit;

import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Message;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;

/** What speaks against the stages outside the scope. The report leaves it out, but it may explain a gap in another stage. */
final class DroppedFindings {
    private final Audit audit;
    private @Nullable Objection worst;

    private record Objection(Severity severity, Stage stage, Message message) {}

    DroppedFindings(Audit audit) {
        this.audit = audit;
    }

    void add(Severity severity, Stage stage, Message message) {
        if (severity.bestVerdict() != Verdict.VERIFIED && (worst == null || severity.compareTo(worst.severity()) < 0)) {
            worst = new Objection(severity, stage, message);
        }
    }

    /** Why a stage that has no finding of its own did not get to its end. */
    Message whyUnfinished() {
        return worst == null || audit.findings().holdBack()
                ? Message.of("audit.not-finished")
                : Message.of("audit.not-finished.skipped", worst.stage(), worst.message());
    }

    /** A system shows no recount that rests on a failed check, even if that check's stage was left out. Says so. */
    void explainAbsentRecount() {
        if (worst != null
                && worst.severity() == Severity.FAILURE
                && audit.facts().results().isEmpty()
                && !audit.findings().holdBack()
                && audit.covers(Stage.TALLY)
                && audit.ledger().stages().contains(Stage.TALLY)) {
            audit.facts().notice(Message.of("audit.no-recount", worst.stage(), worst.message()));
        }
    }
}
