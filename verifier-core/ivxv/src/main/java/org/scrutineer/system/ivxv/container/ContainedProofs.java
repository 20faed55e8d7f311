package org.scrutineer.system.ivxv.container;

import static java.util.Objects.requireNonNull;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_PROOFS_PRESENT;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.signed.Container;
import org.scrutineer.system.ballots.BallotChecker;
import org.scrutineer.system.ballots.ParameterFile;
import org.scrutineer.system.ballots.ProofStages;
import org.scrutineer.system.ballots.Setup;
import org.scrutineer.system.ballots.Submission;

/** The ballot proofs inside one vote's container. They are bound to its signer, and to a list that the user names. */
public final class ContainedProofs {
    private final EvidenceFile keyFile;
    private final EvidenceFile parameterFile;
    private final Optional<String> list;
    private Optional<Setup<?>> setup = Optional.empty();
    private @Nullable ProofStages stages;

    public ContainedProofs(EvidenceFile keyFile, EvidenceFile parameterFile, Optional<String> list) {
        this.keyFile = keyFile;
        this.parameterFile = parameterFile;
        this.list = list;
    }

    void survey(Audit audit) {
        stages = new ProofStages(audit);
        audit.declare(List.of(BALLOT_PROOFS_PRESENT));
        audit.facts().role(keyFile, Message.of("ballot-proofs.role.key"));
        stages.show(parameterFile);
        byte[] key = ProofStages.keyDer(keyFile);
        ParameterFile parameters = ProofStages.parameters(parameterFile);
        audit.pins().key(Place.of(keyFile), Digest.of(key), List.of(keyFile));
        audit.pins().election(Place.of(parameterFile), parameters.election());
        setup = stages.verifySetup(parameterFile, parameters, keyFile, key);
    }

    Optional<Setup<?>> setup() {
        return setup;
    }

    void verify(Audit audit, Arithmetic arithmetic, EvidenceFile file, Container container) {
        if (setup.isEmpty()) {
            return;
        }
        ParameterFile parameters = setup.get().parameters();
        String own = parameters
                .listOrOnly(list)
                .orElseThrow(() -> file.unreadable(Message.of("ballot-proofs.no-context", "list")));
        parameters.mistakeInList(own).ifPresent(mistake -> {
            throw file.unreadable(mistake);
        });
        VoteContent content = VoteContent.of(container, parameters, own);
        List<Submission> ballots = content.ballots();
        audit.require(content.isWhole(), BALLOT_PROOFS_PRESENT, Place.of(file), VoteContent.NOT_WHOLE);
        audit.complete(BALLOT_PROOFS_PRESENT, ballots.size());
        ProofStages declared = requireNonNull(stages);
        BallotChecker.of(setup.get(), arithmetic)
                .check(ballots)
                .forEach(faults -> declared.fail(Place.of(file), faults));
        declared.complete(setup.get(), ballots.size());
    }
}
