package org.scrutineer.system.ballots;

import static org.scrutineer.system.ballots.BallotCheck.BALLOT_B1;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_B2;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_ELEMENT;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_S1;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_S2;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_S3;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_S4;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.EngineFault;
import org.scrutineer.math.Equation;
import org.scrutineer.math.FieldPowers;
import org.scrutineer.math.Point;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.FailureBudget;
import org.scrutineer.system.shared.Outcome;

/**
 * Some ballots on their way through the checks. The outcome for each is what it would be if it were checked alone,
 * unless the budget runs out.
 */
final class Batch<E> {
    /** In a cross-group proof of a 16-bit vote. It only sizes the work. */
    static final int POINTS_PER_BALLOT = 18;

    private final BallotChecker<E> checker;
    private final FailureBudget budget;
    private final Workers workers;
    private final List<List<Fault>> faults;
    private final List<Entry<E>> entries = new ArrayList<>();
    private final ClaimQueue<Equation<Point>> inProofGroup;
    private final ClaimQueue<Equation<E>> inEncryptionGroup;

    private record Entry<E>(DecodedBallot<E> ballot, List<Fault> faults) {}

    /** Reads the ballots, and keeps for the equations those whose values are all proper. */
    Batch(BallotChecker<E> checker, List<Submission> ballots, FailureBudget budget) {
        this.checker = checker;
        this.budget = budget;
        this.workers = checker.encryptionEngine().workers();
        this.faults = Stream.<List<Fault>>generate(ArrayList::new)
                .limit(ballots.size())
                .toList();
        this.inProofGroup = ClaimQueue.ofEquations(checker.proofEngine(), budget);
        this.inEncryptionGroup = ClaimQueue.ofEquations(checker.encryptionEngine(), budget);

        ClaimQueue<E> members = ClaimQueue.ofMembership(checker.encryptionEngine(), budget);
        Optional<FieldPowers> kernel = checker.proofEngine().fieldPowers((long) POINTS_PER_BALLOT * ballots.size());
        workers.map(ballots.size(), i -> decode(ballots.get(i), kernel, faults.get(i))).stream()
                .flatMap(Optional::stream)
                .forEach(entry -> members.add(entry.ballot().untested(), membership -> {
                    if (membership.holds()) {
                        entries.add(entry);
                    } else if (membership.fails()) {
                        entry.faults().add(BALLOT_ELEMENT.fault());
                    }
                }));
        members.settle();
    }

    /** For each equation that is false, adds to {@code faults} that of the check at the same position. */
    static Consumer<Outcome> blaming(List<Fault> faults, BallotCheck... checks) {
        return outcome -> outcome.failures().forEach(i -> faults.add(checks[i].fault()));
    }

    private Optional<Entry<E>> decode(Submission ballot, Optional<FieldPowers> kernel, List<Fault> found) {
        workers.advance(BallotChecker.DECODING_WORK);
        try {
            return Optional.of(new Entry<>(new DecodedBallot<>(checker.setup(), ballot, kernel), found));
        } catch (Rejection e) {
            found.add(e.fault());
            return Optional.empty();
        }
    }

    /**
     * Takes out the ballots whose S3 is false. Nearly any change to a ballot changes its link's challenge, and so breaks most of its
     * equations. Confirming them all with plain arithmetic would take ten times as long as a good ballot does. S3 is short, and once it
     * is confirmed, the ballot is rejected whatever the others are: the engine's word on those only adds to the reasons.
     */
    Batch<E> sift() {
        if (checker.setup().isCompact()) {
            return this;
        }
        for (Entry<E> entry : entries) {
            inProofGroup.add(entry.ballot().commitmentEquations().getFirst(), blaming(entry.faults(), BALLOT_S3));
        }
        inProofGroup.settle();
        List<Entry<E>> rejected =
                entries.stream().filter(entry -> !entry.faults().isEmpty()).toList();
        entries.removeIf(entry -> !entry.faults().isEmpty());
        addReasons(rejected, checker.proofEngine(), DecodedBallot::rangeEquations, BALLOT_B1, BALLOT_B2);
        addReasons(rejected, checker.encryptionEngine(), DecodedBallot::ciphertextEquations, BALLOT_S1, BALLOT_S2);
        addReasons(
                rejected,
                checker.proofEngine(),
                ballot -> List.of(ballot.commitmentEquations().getLast()),
                BALLOT_S4);
        return this;
    }

    private <T> void addReasons(
            List<Entry<E>> rejected,
            Engine<T> engine,
            Function<DecodedBallot<E>, List<Equation<T>>> equations,
            BallotCheck... checks) {
        List<T> residues = engine.residues(gather(rejected, equations));
        for (int i = 0; i < residues.size(); i++) {
            if (!residues.get(i).equals(engine.group().identity())) {
                rejected.get(i / checks.length).faults().add(checks[i % checks.length].fault());
            }
        }
    }

    Batch<E> claimRanges() {
        List<List<Equation<Point>>> equations =
                workers.map(entries.size(), i -> entries.get(i).ballot().rangeEquations());
        for (int i = 0; i < entries.size(); i++) {
            inProofGroup.add(equations.get(i), blaming(entries.get(i).faults(), BALLOT_B1, BALLOT_B2));
        }
        return this;
    }

    Batch<E> claimLinks() {
        if (checker.setup().isCompact()) {
            checkCompactLinks();
            return this;
        }
        for (Entry<E> entry : entries) {
            inEncryptionGroup.add(entry.ballot().ciphertextEquations(), blaming(entry.faults(), BALLOT_S1, BALLOT_S2));
            inProofGroup.add(entry.ballot().commitmentEquations(), blaming(entry.faults(), BALLOT_S3, BALLOT_S4));
        }
        return this;
    }

    /** A compact proof has only the hash of its commitments, so they must be worked out for each ballot. */
    private void checkCompactLinks() {
        List<E> encryption = checker.encryptionEngine().residues(gather(entries, DecodedBallot::ciphertextEquations));
        List<Point> proof = checker.proofEngine().residues(gather(entries, DecodedBallot::commitmentEquations));
        List<Optional<BallotCheck>> outcomes = workers.map(
                entries.size(),
                i -> entries.get(i)
                        .ballot()
                        .judgeRecomputed(encryption.subList(2 * i, 2 * i + 2), proof.subList(2 * i, 2 * i + 2)));
        List<Integer> culprits = budget.spendOn(most -> IntStream.range(0, entries.size())
                .filter(i -> outcomes.get(i).isPresent())
                .limit(most)
                .boxed()
                .toList());
        List<Optional<BallotCheck>> confirmed = workers.map(
                culprits.size(), k -> judgePlainly(entries.get(culprits.get(k)).ballot()));
        if (!confirmed.equals(culprits.stream().map(outcomes::get).toList())) {
            throw new EngineFault("a compact proof fails on the fast engine, and not so with plain arithmetic");
        }
        culprits.forEach(
                i -> entries.get(i).faults().add(outcomes.get(i).orElseThrow().fault()));
    }

    private Optional<BallotCheck> judgePlainly(DecodedBallot<E> ballot) {
        Arithmetic plain = new Arithmetic(true, Workers.callerOnly(), Arithmetic.defaultMemory());
        return ballot.judgeRecomputed(
                plain.engine(checker.encryptionEngine().group()).residues(ballot.ciphertextEquations()),
                plain.engine(checker.proofEngine().group()).residues(ballot.commitmentEquations()));
    }

    private <T> List<Equation<T>> gather(List<Entry<E>> some, Function<DecodedBallot<E>, List<Equation<T>>> equations) {
        return some.stream()
                .flatMap(entry -> equations.apply(entry.ballot()).stream())
                .toList();
    }

    /** Decides what was claimed. If that spends the budget, no ballot of the batch counts as fully judged. */
    List<Judgement> decide() {
        inProofGroup.settle();
        inEncryptionGroup.settle();
        faults.forEach(found -> found.sort(Comparator.comparing(Fault::check)));
        return faults.stream()
                .map(found -> new Judgement(List.copyOf(found), !budget.isSpent()))
                .toList();
    }
}
