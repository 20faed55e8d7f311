package org.scrutineer.math;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.scrutineer.math.fast.FastEngine;
import org.scrutineer.parallel.Workers;

/**
 * Decides membership and equations in one group. The fast and the plain engine give the same answers.
 *
 * <p>Every base in a term or an equation must already be known to be a member: exponents are reduced modulo the
 * order, and a weighted batch would miss a factor of small order.
 */
public abstract sealed class Engine<E> permits FastEngine, PlainEngine {
    /** What a term costs in memory, beyond its numbers: objects, lists and a table entry. */
    private static final int TERM_OVERHEAD_BYTES = 250;

    private static final int MOST_TERMS = 1 << 20;

    private final Group<E> group;
    private final Workers workers;
    private final long memory;

    protected Engine(Group<E> group, Workers workers, long memory) {
        this.group = group;
        this.workers = workers;
        this.memory = memory;
    }

    public final Group<E> group() {
        return group;
    }

    public final Workers workers() {
        return workers;
    }

    protected final long memory() {
        return memory;
    }

    /** How many records of so many terms each to hold in memory at once. Longer chunks cost less for each record. */
    public final int chunkSize(int termsPerRecord) {
        long terms = Math.min(MOST_TERMS, memory / (4L * group.elementBytes() + TERM_OVERHEAD_BYTES));
        return (int) Math.max(1, terms / termsPerRecord);
    }

    /** The product of the terms. */
    public abstract E product(List<Term<E>> terms);

    /** For each equation, the product of its terms: the identity if it holds. */
    public List<E> residues(List<Equation<E>> equations) {
        return workers.map(equations.size(), i -> product(equations.get(i).terms()));
    }

    /**
     * Each value to one positive power. Here alone the values need only have inverses, not be members, and the exponent is
     * not reduced.
     */
    public List<E> powers(List<E> values, BigInteger exponent) {
        return workers.map(values.size(), i -> group.power(values.get(i), exponent));
    }

    /** On a curve, the kernel that is to take about so many square roots, if there is one that beats the library. */
    public Optional<FieldPowers> fieldPowers(long count) {
        return Optional.empty();
    }

    /**
     * Recomputes these {@link #residues} with plain arithmetic, and throws {@link EngineFault} if one differs. Call it
     * before reporting a proof as false.
     */
    public final void confirm(List<Equation<E>> equations, List<E> residues) {
        for (int i = 0; i < equations.size() && this instanceof FastEngine; i++) {
            List<Term<E>> terms = new ArrayList<>(equations.get(i).terms());
            terms.add(new Term<>(residues.get(i), ONE.negate()));
            if (!new Equation<>(terms).holdsIn(group)) {
                throw new EngineFault("a product differs from that of plain arithmetic");
            }
        }
    }

    /** The positions, ascending, of the first {@code limit} values that are not in the group. */
    public abstract List<Integer> nonMembers(List<E> values, int limit);

    /** The positions, ascending, of the first {@code limit} equations that do not hold. */
    public abstract List<Integer> failures(List<Equation<E>> equations, int limit);

    /** An engine whose products use library arithmetic alone. */
    protected abstract Engine<E> reference();
}
