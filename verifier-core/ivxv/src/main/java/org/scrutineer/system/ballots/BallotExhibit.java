package org.scrutineer.system.ballots;

import static org.scrutineer.system.ballots.BallotCheck.BALLOT_B1;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_B2;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_CHALLENGE;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_S1;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_S2;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_S3;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_S4;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Group;
import org.scrutineer.math.Point;
import org.scrutineer.proof.range.Bulletproof;
import org.scrutineer.system.shared.Exhibits;

/** Shows an equation of one ballot's proof, for any system that has such proofs. */
public final class BallotExhibit {
    private static final List<BallotCheck> BATCHABLE =
            List.of(BALLOT_B1, BALLOT_B2, BALLOT_S1, BALLOT_S2, BALLOT_S3, BALLOT_S4);
    private static final List<BallotCheck> COMPACT = List.of(BALLOT_B1, BALLOT_B2, BALLOT_CHALLENGE);

    private BallotExhibit() {}

    /** Offers the ballot to the focus: with its equations, or with the fault that kept it from them. */
    public static void offer(Focus focus, Place place, Setup<?> setup, Submission ballot, Judgement judgement) {
        if (!focus.isOn() || judgement.isUnjudged()) {
            return;
        }
        Optional<BallotCheck> early = judgement.faults().stream()
                .map(Fault::check)
                .filter(BallotCheck::isBeforeEquations)
                .findFirst();
        if (early.isPresent()) {
            focus.refute(early.get(), place, sheet -> writeEarlyFault(sheet, place, setup, ballot));
            return;
        }
        for (BallotCheck check : setup.isCompact() ? COMPACT : BATCHABLE) {
            boolean holds = judgement.faults().stream().noneMatch(fault -> fault.check() == check);
            focus.offer(check, place, holds, sheet -> write(sheet.label(ballot.question()), check, setup, ballot));
        }
    }

    private static <E> void writeEarlyFault(Worksheet sheet, Place place, Setup<E> setup, Submission submission) {
        try {
            Exhibits.outsider(
                            place,
                            setup.key().group(),
                            new DecodedBallot<>(setup, submission, Optional.empty()).untested())
                    .accept(sheet);
        } catch (Rejection e) {
            e.show(sheet);
        }
    }

    private static <E> void write(Worksheet sheet, BallotCheck check, Setup<E> setup, Submission submission) {
        DecodedBallot<E> ballot =
                sheet.hashesNameVoter().hashing(() -> new DecodedBallot<>(setup, submission, Optional.empty()));
        Group<E> encryption = setup.key().group();
        Group<Point> points = setup.points().group();
        if (check == BALLOT_B1 || check == BALLOT_B2) {
            Bulletproof.Challenges challenges = ballot.challenges();
            sheet.value("η", challenges.y())
                    .value("ζ", challenges.z())
                    .value("ξ", challenges.x())
                    .value("ω", challenges.omega());
            for (int j = 0; j < challenges.u().size(); j++) {
                sheet.value("u_" + j, challenges.u().get(j));
            }
            sheet.equation(points, ballot.rangeEquations().get(check == BALLOT_B1 ? 0 : 1));
            return;
        }
        sheet.value("c", ballot.linkChallenge());
        List<Equation<E>> first = ballot.ciphertextEquations();
        List<Equation<Point>> second = ballot.commitmentEquations();
        switch (check) {
            case BALLOT_S1 -> sheet.equation(encryption, first.get(0));
            case BALLOT_S2 -> sheet.equation(encryption, first.get(1));
            case BALLOT_S3 -> sheet.equation(points, second.get(0));
            case BALLOT_S4 -> sheet.equation(points, second.get(1));
            default -> {
                // A compact proof has the identity in the place of each commitment.
                List<E> wAndK = List.of(
                        sheet.commitment(encryption, first.get(0), 1), sheet.commitment(encryption, first.get(1), 2));
                List<Point> kaAndKb =
                        List.of(sheet.commitment(points, second.get(0), 2), sheet.commitment(points, second.get(1), 2));
                BigInteger hashed = sheet.hashing(() -> ballot.challengeOf(wAndK, kaAndKb));
                sheet.challenge(hashed, ballot.linkChallenge());
            }
        }
    }
}
