package org.scrutineer.system.ballots;

import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.scrutineer.encoding.elgamal.Ciphertext;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;
import org.scrutineer.math.FieldPowers;
import org.scrutineer.math.Group;
import org.scrutineer.math.Point;
import org.scrutineer.proof.link.CrossGroupLink;
import org.scrutineer.proof.range.Bulletproof;

/**
 * Has a checker build its tables, and Java compile its code, before the first real ballot comes. The library has no prover, so
 * this works on made-up ballots of the right form, whose equations are false.
 */
public final class WarmUp<E> {
    private static final int LONE_BALLOTS = 100;
    private static final int FALSE_BALLOTS = 30;
    private static final int BATCH = 128;
    private static final int BATCHES = 3;

    private final BallotChecker<E> checker;
    private final Setup<E> setup;
    private final Random random = new Random(0);
    private final Supplier<E> elements;
    private final Supplier<Point> points;

    public WarmUp(BallotChecker<E> checker) {
        this.checker = checker;
        this.setup = checker.setup();
        this.elements = walk(setup.key().group(), setup.pk());
        this.points = walk(setup.points().group(), setup.generators().h());
    }

    private static <T> Supplier<T> walk(Group<T> group, T step) {
        return Stream.iterate(group.multiply(step, group.generator()), last -> group.multiply(last, step))
                .iterator()::next;
    }

    public void run() {
        for (int i = 0; i < BATCHES; i++) {
            multiplyOut(BATCH);
        }
        for (int i = 0; i < LONE_BALLOTS; i++) {
            multiplyOut(1);
        }
        for (int i = 0; i < FALSE_BALLOTS; i++) {
            var unused = checker.checkArriving(List.of(madeUp()));
        }
    }

    /** The work that so many good ballots take. Finding their equations false would take far longer. */
    private void multiplyOut(int count) {
        List<Submission> made = Stream.generate(this::madeUp).limit(count).toList();
        Optional<FieldPowers> kernel = checker.proofEngine().fieldPowers((long) Batch.POINTS_PER_BALLOT * count);
        List<DecodedBallot<E>> ballots =
                checker.proofEngine().workers().map(count, i -> new DecodedBallot<>(setup, made.get(i), kernel));
        var unused = checker.encryptionEngine()
                .nonMembers(
                        ballots.stream()
                                .flatMap(ballot -> ballot.untested().stream())
                                .toList(),
                        1);
        multiplyOut(checker.encryptionEngine(), ballots.stream().map(DecodedBallot::ciphertextEquations));
        multiplyOut(
                checker.proofEngine(),
                ballots.stream().flatMap(ballot -> Stream.of(ballot.rangeEquations(), ballot.commitmentEquations())));
    }

    private static <T> void multiplyOut(Engine<T> engine, Stream<List<Equation<T>>> equations) {
        var unused = engine.product(equations
                .flatMap(List::stream)
                .flatMap(equation -> equation.terms().stream())
                .toList());
    }

    /** A ballot that passes every check but its equations. */
    Submission madeUp() {
        Supplier<byte[]> point = () -> setup.points().encode(points.get());
        Supplier<byte[]> element = () -> setup.linkElements().encode(elements.get());
        Supplier<BigInteger> scalar =
                () -> number(setup.points().group().order().bitLength() - 1);
        var range = new Bulletproof.Proof<>(
                List.of(point.get(), point.get()),
                point.get(),
                point.get(),
                point.get(),
                point.get(),
                scalar.get(),
                scalar.get(),
                scalar.get(),
                Stream.generate(() -> new Bulletproof.Round<>(point.get(), point.get()))
                        .limit(BallotProof.ROUNDS)
                        .toList(),
                scalar.get(),
                scalar.get());
        int challengeBits = setup.suite().challengeBits();
        var link = new CrossGroupLink(
                setup.isCompact() ? number(challengeBits) : ZERO,
                number(Suite.VALUE_BITS + challengeBits + 1),
                number(setup.key().group().order().bitLength() - 1),
                scalar.get(),
                scalar.get());
        List<byte[]> commitments =
                setup.isCompact() ? List.of() : List.of(element.get(), element.get(), point.get(), point.get());
        ParameterFile parameters = setup.parameters();
        return new Submission(
                "nobody",
                parameters.lists().keySet().iterator().next(),
                parameters.questions().getFirst(),
                new Ciphertext<>(elements.get(), elements.get())
                        .encode(setup.key().elements()),
                new BallotProof(range, commitments, link).encode());
    }

    private BigInteger number(int bits) {
        return new BigInteger(bits, random).setBit(bits - 1);
    }
}
