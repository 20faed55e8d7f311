package org.scrutineer.system.belenios;

import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** One ballot in a file of its own, checked against the setup in its election's archive. The archive's other ballots are not checked. */
public final class SingleBallot implements Election {
    private final EvidenceFile ballotFile;
    private final EvidenceFile archiveFile;
    private final Events events;
    private final CastBallots ballot;
    private Optional<Parameters> parameters = Optional.empty();

    public SingleBallot(EvidenceFile ballotFile, EvidenceFile archiveFile) {
        this.ballotFile = ballotFile;
        this.archiveFile = archiveFile;
        this.ballot = CastBallots.saved(ballotFile);
        this.events = new Events(new Archive(archiveFile));
    }

    /** Whether the file has the members of a Belenios ballot. */
    public static boolean looksLikeOne(EvidenceFile file) {
        return JsonKeys.ALL.has(file, "election_uuid", "election_hash", "answers");
    }

    @Override
    public void survey(Audit audit) {
        audit.facts().role(ballotFile, Message.of("belenios.role.ballot"));
        audit.facts().role(archiveFile, Message.of("belenios.role.archive"));
        audit.declare(BeleniosCheck.values(), Stage.SETUP, Stage.BALLOT_BOX, Stage.BALLOT_PROOFS);
        audit.facts().reword("belenios.single.stage.", Stage.BALLOT_BOX);
        audit.facts().reword("belenios.single.stage.", Stage.BALLOT_PROOFS);
        audit.assume(Stage.SETUP, Message.of("belenios.assumed.archive"));
        parameters = events.setup().map(setup -> BeleniosElection.readParameters(audit, events, setup));
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        try (Scratch scratch = new Scratch()) {
            audit.attempt(Stage.SETUP, () -> {
                if (BeleniosElection.isChainSound(audit, events, List.of(), arithmetic)) {
                    verify(SetupStage.of(audit, events, parameters.orElseThrow())
                            .verify(arithmetic, scratch));
                }
            });
        }
    }

    private <E> void verify(Setup<E> setup) {
        setup.audit().facts().addBallots(1);
        var unusedWeights = new BallotBoxStage<>(setup, ballot).verify();
        var unusedSums = new ProofStage<>(setup, ballot).verify(Optional.empty());
    }

    @Override
    public Message claim() {
        Digest tracker = ballot.get(0).name();
        boolean isCast = events.of(Events.Type.BALLOT).stream()
                .flatMap(event -> event.payload().stream())
                .anyMatch(member -> member.name().equals(tracker));
        return Message.of(
                isCast ? "belenios.single.claim.cast" : "belenios.single.claim.absent", Suite.base64(tracker));
    }
}
