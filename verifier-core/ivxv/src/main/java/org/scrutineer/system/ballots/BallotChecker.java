package org.scrutineer.system.ballots;

import java.util.Collections;
import java.util.List;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Group;
import org.scrutineer.math.Point;
import org.scrutineer.system.shared.FailureBudget;

/** Checks ballots against one setup. Thread-safe if its workers are. */
public record BallotChecker<E>(Setup<E> setup, Engine<E> encryptionEngine, Engine<Point> proofEngine) {
    /** Taking the square roots of a ballot's points costs about as much as this many terms. */
    static final int DECODING_WORK = 70;

    private static final int TERMS = 110;

    /** The work that one ballot reports to the progress meter. */
    public static final int WORK = DECODING_WORK + TERMS;

    public static <E> BallotChecker<E> of(Setup<E> setup, Arithmetic arithmetic) {
        Group<E> group = setup.key().group();
        return new BallotChecker<>(
                setup,
                arithmetic.engine(group, List.of(group.generator(), setup.pk())),
                arithmetic.engine(setup.points().group(), setup.generators().all()));
    }

    /** How many ballots to check at once, as memory allows. */
    public int batchSize() {
        return proofEngine.chunkSize(TERMS);
    }

    /** For each ballot, the checks that it fails. A ballot is good if there are none. */
    public List<List<Fault>> check(List<Submission> ballots) {
        return check(ballots, FailureBudget.unlimited()).stream()
                .map(Judgement::faults)
                .toList();
    }

    /** The same answers for ballots as they arrive, where a flood of false ones must not hold up the rest. */
    public List<List<Fault>> checkArriving(List<Submission> ballots) {
        return new Batch<>(this, ballots, FailureBudget.unlimited())
                .sift().claimRanges().claimLinks().decide().stream()
                        .map(Judgement::faults)
                        .toList();
    }

    /** Like {@link #check(List)}, as far as the budget goes. One budget may serve many calls. */
    public List<Judgement> check(List<Submission> ballots, FailureBudget budget) {
        if (budget.isSpent()) {
            return Collections.nCopies(ballots.size(), new Judgement(List.of(), false));
        }
        return new Batch<>(this, ballots, budget).claimRanges().claimLinks().decide();
    }
}
