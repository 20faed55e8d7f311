package org.scrutineer.samples.ivxv.vote;

import java.math.BigInteger;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.scrutineer.math.Group;
import org.scrutineer.samples.SeededRandom;
import org.scrutineer.samples.ivxv.plan.Plan;

/**
 * A series of distinct exponents of full length, whose powers cost one multiplication each: exponent 256·i + j is
 * a_i + b_j, and the powers for a_i and b_j are kept. The series hides nothing, but a verifier has the same work with it
 * as with independent exponents. Thread-safe.
 */
public final class Exponents<E> {
    private static final int COLUMNS = 256;

    private final Plan plan;
    private final String purpose;
    private final Group<E> group;
    private final Map<Integer, BigInteger> parts = new ConcurrentHashMap<>();

    public Exponents(Plan plan, String purpose, Group<E> group) {
        this.plan = plan;
        this.purpose = purpose;
        this.group = group;
    }

    public BigInteger get(int index) {
        return part(row(index)).add(part(column(index))).mod(group.order());
    }

    /** For each index, the power of the base that {@code power} raises. */
    public Powers<E> of(Function<BigInteger, E> power) {
        Map<Integer, E> kept = new ConcurrentHashMap<>();
        Function<Integer, E> ofPart = number -> kept.computeIfAbsent(number, absent -> power.apply(part(number)));
        return index -> group.multiply(ofPart.apply(row(index)), ofPart.apply(column(index)));
    }

    /** One base to each exponent of a series. */
    public interface Powers<E> {
        E get(int index);
    }

    private BigInteger part(int number) {
        return parts.computeIfAbsent(number, absent -> SeededRandom.below(group.order(), plan.random(purpose, number)));
    }

    private static int row(int index) {
        return COLUMNS + index / COLUMNS;
    }

    private static int column(int index) {
        return index % COLUMNS;
    }
}
