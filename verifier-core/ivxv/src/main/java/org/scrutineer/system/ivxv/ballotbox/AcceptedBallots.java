package org.scrutineer.system.ivxv.ballotbox;

import java.util.List;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;

/** The records that go on to be processed, and those that do not. Only {@link BallotBoxStage} makes it. */
public final class AcceptedBallots {
    private final JudgedRecords judged;
    private final Acceptance acceptance;
    private final ProcessorDecisions decisions;
    private final boolean established;
    private final List<Message> objections;

    AcceptedBallots(
            JudgedRecords judged,
            Acceptance acceptance,
            ProcessorDecisions decisions,
            boolean established,
            List<Message> objections) {
        this.judged = judged;
        this.acceptance = acceptance;
        this.decisions = decisions;
        this.established = established;
        this.objections = List.copyOf(objections);
    }

    public EvidenceFile export() {
        return judged.export();
    }

    public List<CastRecord> accepted() {
        return acceptance.accepted();
    }

    public List<CastRecord> rejected() {
        return acceptance.rejected();
    }

    /** The records, accepted or rejected, that the rules and the processor's boxes both leave open. */
    public List<CastRecord> unsettled() {
        return acceptance.unsettled();
    }

    public ProcessorDecisions decisions() {
        return decisions;
    }

    /** Whether each accepted record is known to be signed, registered and an eligible voter's. */
    public boolean areAuthenticated() {
        return judged.areAuthenticated();
    }

    /** Whether every rule was applied to every record, under inputs that are all validly signed, and the processor's box was compared. */
    public boolean isEstablished() {
        return established;
    }

    /** Why these may not be the ballots that the processor should have accepted. */
    public List<Message> objections() {
        return objections;
    }

    JudgedRecords judged() {
        return judged;
    }
}
