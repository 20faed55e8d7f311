package org.scrutineer.system.ivxv.ballotbox;

import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_PROOFS_PRESENT;

import java.util.List;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;

/**
 * Requires of every accepted ballot a proof that holds. The proofs were worked out by {@link Ciphertexts} while the export
 * was read, since they decide which records a processor may leave out.
 */
public final class BallotProofStage {
    private BallotProofStage() {}

    public static void verify(Audit audit, VerifiedSetup setup, AcceptedBallots ballots) {
        if (setup.proofs().checker().isEmpty()) {
            return;
        }
        long unjudged = 0;
        for (CastRecord record : ballots.accepted()) {
            Place place = Place.of(ballots.export(), record.ordinal());
            // A proof is bound to the voter's district, so it is called false only if that is certain.
            List<CastRecord.Flaw> flaws = record.eligibility().isCertain() ? record.flawsOfProofs() : List.of();
            if (flaws.stream().anyMatch(flaw -> flaw.check() == BALLOT_PROOFS_PRESENT)) {
                audit.focus()
                        .refute(
                                BALLOT_PROOFS_PRESENT,
                                place,
                                sheet -> new RecordExplainer(setup, ballots.judged())
                                        .write(sheet, BALLOT_PROOFS_PRESENT, record));
            }
            flaws.forEach(flaw -> audit.fail(
                    flaw.check(), place, Message.of("export.proof.accepted", flaw.reason(), record.describe())));
            unjudged += flaws.isEmpty() && !record.content().proofsHold() ? 1 : 0;
        }
        String key = ballots.decisions().areKnown() ? "export.proof.left-out" : "export.proof.bad";
        for (CastRecord record : ballots.rejected()) {
            if (!record.mustBeRejected() && !record.flawsOfProofs().isEmpty()) {
                audit.warn(
                        Stage.BALLOT_PROOFS,
                        Place.of(ballots.export(), record.ordinal()),
                        Message.of(key, record.flawsOfProofs().getFirst().reason(), record.describe()));
            }
        }
        if (unjudged > 0) {
            audit.doubt(Stage.BALLOT_PROOFS, Place.of(ballots.export()), Message.of("export.proof.unjudged", unjudged));
            return;
        }
        audit.completeOrSkip(BALLOT_PROOFS_PRESENT, ballots.accepted().size());
        long count = ballots.accepted().stream()
                .mapToLong(record -> record.votes().size())
                .sum();
        setup.files()
                .proofParameters()
                .checks()
                .orElseThrow()
                .complete(setup.proofs().checker().get().setup(), count);
    }
}
