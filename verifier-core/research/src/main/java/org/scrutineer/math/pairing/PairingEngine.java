package org.scrutineer.math.pairing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.EngineFault;
import org.scrutineer.parallel.Workers;

/**
 * Decides membership in G2 and equations between pairings. The fast and the plain engine give the same answers, and
 * nothing is refused unless plain arithmetic refuses it. Thread-safe.
 *
 * <p>Every point of an equation must already be known to be a member. Outside G2 the pairing is not bilinear.
 */
public final class PairingEngine {
    /** What a factor costs in memory, with its points and its entries in a batch's tables. */
    private static final int FACTOR_BYTES = 2_048;

    private static final int FEWEST_FACTORS = 256;
    private static final int MOST_FACTORS = 1 << 15;

    /** How many equations the plain engine tries before it looks at how many have failed. */
    private static final int PLAIN_AT_ONCE = 128;

    private final Ate<FastFp> fast = new Ate<>(FastFp.ONE);
    private final Ate<PlainFp> plain = new Ate<>(PlainFp.ONE);
    private final boolean isPlain;
    private final Workers workers;
    private final int capacity;

    public PairingEngine(Arithmetic arithmetic) {
        this.isPlain = arithmetic.plain();
        this.workers = arithmetic.workers();
        this.capacity = Math.clamp(arithmetic.memory() / FACTOR_BYTES, FEWEST_FACTORS, MOST_FACTORS);
    }

    public Workers workers() {
        return workers;
    }

    /** How many factors to gather for one call of {@link #failures}. */
    public int capacity() {
        return capacity;
    }

    /** Whether a point of the twist has the order n, or is the identity. */
    public boolean contains(G2 q) {
        if (!isPlain && fast.frobenius().isInG2(q.over(FastFp.ONE))) {
            return true;
        }
        boolean member = q.power(Bn254.N).isIdentity();
        if (member && !isPlain) {
            throw new EngineFault("a point of order n fails the fast test of membership");
        }
        return member;
    }

    /** The positions, ascending, of the first {@code limit} equations that do not hold. */
    public List<Integer> failures(List<PairingEquation> equations, int limit) {
        if (isPlain) {
            return oneByOne(equations, limit);
        }
        List<Integer> suspects = new PairingBatch(equations, fast, workers, capacity).suspects(limit);
        if (workers.map(suspects.size(), i -> holds(equations.get(suspects.get(i))))
                .contains(true)) {
            throw new EngineFault("an equation of pairings fails in a batch and holds on its own");
        }
        return suspects;
    }

    private List<Integer> oneByOne(List<PairingEquation> equations, int limit) {
        List<Integer> failures = new ArrayList<>();
        for (Chunk chunk : Chunk.cover(equations.size(), PLAIN_AT_ONCE)) {
            List<Boolean> holds = workers.map(chunk.size(), i -> holds(equations.get(chunk.from() + i)));
            IntStream.range(0, chunk.size()).filter(i -> !holds.get(i)).forEach(i -> failures.add(chunk.from() + i));
            if (failures.size() >= limit) {
                return failures.subList(0, limit);
            }
        }
        return failures;
    }

    /** Decides one equation with plain arithmetic. */
    public boolean holds(PairingEquation equation) {
        Fp12<PlainFp> miller = Fp12.one(PlainFp.ONE);
        for (Chunk chunk : Chunk.cover(equation.size(), capacity)) {
            List<Ate.Arguments<PlainFp>> pairings = chunk.of(equation).stream()
                    .map(factor -> new Ate.Arguments<>(
                            (factor.inverted() ? factor.p().inverse() : factor.p()).over(PlainFp.ONE),
                            factor.q().over(PlainFp.ONE)))
                    .toList();
            miller = miller.multiply(plain.miller(pairings, workers));
            workers.advance(isPlain ? chunk.size() : 0);
        }
        return plain.finish(miller).isOne();
    }
}
