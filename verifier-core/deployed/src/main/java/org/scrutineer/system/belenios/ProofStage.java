package org.scrutineer.system.belenios;

import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_BLANK;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_CHOICE;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_ELEMENTS;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_LIST;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_NONZERO;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_OVERALL;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_RANDOMNESS;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_SHAPE;
import static org.scrutineer.system.shared.Outcome.reportedAs;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks the proofs of every ballot, replaced ones too, and adds up those that count. */
record ProofStage<E>(Setup<E> setup, CastBallots ballots) {
    /** About how many bytes of a ballot make one term for the engine, besides its elements. */
    private static final int BYTES_PER_TERM = 40;

    /** Empty unless every ballot could be read, and it is known which count. */
    Optional<Sums<E>> verify(Optional<Map<Integer, Long>> counted) {
        Audit audit = setup.audit();
        double bytes =
                ballots.members().stream().mapToLong(Archive.Member::size).sum();
        setup.audit()
                .begin(
                        Stage.BALLOT_PROOFS,
                        ballots.size(),
                        bytes / (BYTES_PER_TERM + setup.group().elementBytes() / 3.0));
        ClaimQueue<ChallengeProof<E>> proofs = ClaimQueue.ofProofs(setup.engine());
        RecordAdmission<E>.Queue queue = setup.admission().lenient(BALLOT_PROOFS_ELEMENTS);
        Sums<E> sums = new Sums<>(setup.group(), setup.questions());
        audit.count(BALLOT_PROOFS_SHAPE, 0);
        Set<Digest> seen = new HashSet<>();
        for (int i = 0; i < ballots.size(); i++) {
            Archive.Member ballot = ballots.get(i);
            if (!seen.add(ballot.name())) {
                continue;
            }
            Place place = ballots.place(i);
            Long weight = counted.orElse(Map.of()).get(i);
            queue.add(place, 2 * ballot.size(), decoder -> read(ballot, decoder), answers -> {
                audit.count(BALLOT_PROOFS_SHAPE, 1);
                if (setup.audit().covers(Stage.BALLOT_PROOFS)) {
                    answers.claims()
                            .forEach(claim -> proofs.add(
                                    claim.proof(), reportedAs(audit, claim.check(), place, claim.question())));
                }
                if (weight != null) {
                    sums.add(answers.ciphers(), weight);
                }
            });
        }
        boolean admitted = queue.finish();
        proofs.settle();
        audit.close(
                Stage.BALLOT_PROOFS,
                BALLOT_PROOFS_CHOICE,
                BALLOT_PROOFS_OVERALL,
                BALLOT_PROOFS_BLANK,
                BALLOT_PROOFS_LIST,
                BALLOT_PROOFS_NONZERO,
                BALLOT_PROOFS_RANDOMNESS);
        return counted.filter(known -> admitted).map(known -> sums);
    }

    private AnswerReader.Answers<E> read(Archive.Member ballot, Decoder<E> decoder) {
        return BallotBoxStage.read(
                setup,
                ballots,
                ballot,
                BALLOT_PROOFS_SHAPE,
                decoder,
                json -> new AnswerReader<>(setup, decoder, json.string("credential")).read(json.get("answers")));
    }
}
