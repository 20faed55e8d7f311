package org.scrutineer.math;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.parallel.Workers;

/**
 * Folds equations together under secret random weights, and multi-exponentiates.
 *
 * <p>If equation i leaves the residue r_i, the batch leaves ∏ r_i^w_i. In a group of prime order that is the identity
 * with probability at most 2^-128 unless every r_i is. A failed batch is bisected, and each culprit is confirmed with
 * plain arithmetic.
 */
final class FastEngine<E, V> extends Engine<E> {
    static final int WEIGHT_BITS = 128;

    /** How many equations one thread weighs at a time. */
    private static final int WEIGHING_SLICE = 512;

    /** Among more terms than this, a fixed base costs too little to be worth a table. */
    private static final int FEW_TERMS = 1000;

    private final Kernel<E, V> kernel;
    private final Pippenger<E, V> pippenger;
    private final FixedBases<E, V> fixedBases;
    private final SubsetMembership<E, V> membership;
    private final SecureRandom random = new SecureRandom();

    /**
     * A secret factor that goes into every product and is divided out with plain arithmetic, so that a kernel which
     * answers 0 or 1 to everything cannot make an equation hold.
     */
    private final E blind;

    private final E blindInverse;

    FastEngine(Group<E> group, Kernel<E, V> kernel, Workers workers, long memory, Collection<E> fixed) {
        super(group, workers, memory);
        this.fixedBases = new FixedBases<>(group, kernel, fixed);
        this.kernel = kernel;
        this.pippenger = new Pippenger<>(group, kernel, workers);
        this.membership = new SubsetMembership<>(group, kernel, workers, random);
        this.blind = group.power(group.generator(), new BigInteger(WEIGHT_BITS, random).add(ONE));
        this.blindInverse = group.inverse(blind);
    }

    @Override
    public E product(List<Term<E>> terms) {
        return product(terms, terms.size());
    }

    /** Exponents keep their signs, since a short negative exponent would be a long one modulo the order. */
    private E product(List<Term<E>> terms, double work) {
        List<Term<E>> merged = merge(terms);
        List<Term<E>> reduced = workers().map(merged.size(), i -> reduce(merged.get(i)));
        List<Term<E>> fixed = new ArrayList<>();
        List<Term<E>> others = new ArrayList<>(List.of(new Term<>(blind, ONE)));
        reduced.forEach(
                term -> (reduced.size() <= FEW_TERMS && fixedBases.takes(term.base()) ? fixed : others).add(term));
        List<@Nullable V> factors = pippenger.factors(others, work);
        if (!fixed.isEmpty()) {
            factors = fixedBases.multiply(factors, fixed);
        }
        E blinded = kernel.combineBits(factors);
        E result = group().multiply(blinded, blindInverse);
        compareKernelWithPlainArithmetic(result);
        return result;
    }

    /** One inversion serves all the bases that have a negative exponent. */
    @Override
    public List<E> residues(List<Equation<E>> equations) {
        List<E> negated = equations.stream()
                .flatMap(equation -> equation.terms().stream())
                .filter(term -> term.exponent().signum() < 0 && !fixedBases.contains(term.base()))
                .map(Term::base)
                .distinct()
                .toList();
        Map<E, E> inverses = new HashMap<>();
        if (!negated.isEmpty()) {
            List<V> inverted = kernel.invert(negated.stream().map(kernel::load).toList(), group());
            IntStream.range(0, negated.size())
                    .forEach(i -> inverses.put(negated.get(i), kernel.store(inverted.get(i))));
        }
        return workers()
                .map(
                        equations.size(),
                        i -> product(equations.get(i).terms().stream()
                                .map(term -> {
                                    E inverse = term.exponent().signum() < 0 ? inverses.get(term.base()) : null;
                                    return inverse == null
                                            ? term
                                            : new Term<>(
                                                    inverse, term.exponent().negate());
                                })
                                .toList()));
    }

    /** Equal bases become one: a generator, a label or a plaintext is raised once however often it occurs. */
    private List<Term<E>> merge(List<Term<E>> terms) {
        Map<E, BigInteger> exponents = LinkedHashMap.newLinkedHashMap(terms.size());
        terms.forEach(term -> exponents.merge(term.base(), term.exponent(), BigInteger::add));
        exponents.remove(group().identity());
        List<Term<E>> merged = new ArrayList<>(exponents.size());
        exponents.forEach((base, exponent) -> merged.add(new Term<>(base, exponent)));
        return merged;
    }

    private Term<E> reduce(Term<E> term) {
        BigInteger order = group().order();
        return term.exponent().bitLength() < order.bitLength()
                ? term
                : new Term<>(term.base(), term.exponent().mod(order));
    }

    /** Compiled code is different code, so the kernel is compared again after every piece of work. */
    private void compareKernelWithPlainArithmetic(E sample) {
        List<V> product = kernel.multiply(List.of(kernel.load(sample)), List.of(kernel.load(blind)));
        E expected = group().multiply(sample, blind);
        if (!kernel.store(product.getFirst()).equals(expected) || expected.equals(sample)) {
            throw new EngineFault("the kernel multiplies wrongly");
        }
    }

    @Override
    public List<Integer> nonMembers(List<E> values, int limit) {
        return membership.nonMembers(values, limit);
    }

    @Override
    public List<Integer> failures(List<Equation<E>> equations, int limit) {
        Batch batch = new Batch(equations, limit);
        Chunk all = new Chunk(0, equations.size());
        double work = equations.stream().mapToInt(e -> e.terms().size()).sum();
        batch.bisect(all, batch.residue(all, work));
        return batch.culprits;
    }

    @Override
    Engine<E> reference() {
        return new FastEngine<>(group(), group().referenceKernel(), workers(), memory(), List.of());
    }

    private final class Batch {
        private static final int WEIGHT_BYTES = WEIGHT_BITS / 8;

        private final List<Equation<E>> equations;
        private final int limit;
        private final byte[] weights;
        private final List<Integer> culprits = new ArrayList<>();

        Batch(List<Equation<E>> equations, int limit) {
            this.equations = equations;
            this.limit = limit;
            this.weights = new byte[Math.multiplyExact(equations.size(), WEIGHT_BYTES)];
            random.nextBytes(weights);
        }

        /** The weights stay the same, so one half's residue gives the other's by a division. */
        void bisect(Chunk range, E residue) {
            if (residue.equals(group().identity()) || culprits.size() >= limit) {
                return;
            }
            if (range.size() <= 1) {
                if (range.size() == 0 || equations.get(range.from()).holdsIn(group())) {
                    throw new EngineFault("an equation fails in a batch and holds on its own");
                }
                culprits.add(range.from());
                return;
            }
            int middle = range.from() + range.size() / 2;
            Chunk first = new Chunk(range.from(), middle);
            E firstResidue = residue(first, 0);
            bisect(first, firstResidue);
            bisect(new Chunk(middle, range.to()), group().multiply(residue, group().inverse(firstResidue)));
        }

        E residue(Chunk range, double work) {
            List<Chunk> slices = Chunk.cover(range.size(), WEIGHING_SLICE);
            List<Term<E>> terms = new ArrayList<>();
            workers()
                    .map(slices.size(), i -> weigh(range.from(), slices.get(i)))
                    .forEach(terms::addAll);
            return product(terms, work);
        }

        private List<Term<E>> weigh(int offset, Chunk slice) {
            List<Term<E>> terms = new ArrayList<>();
            for (int i = offset + slice.from(); i < offset + slice.to(); i++) {
                BigInteger weight = new BigInteger(1, weights, i * WEIGHT_BYTES, WEIGHT_BYTES).add(ONE);
                for (Term<E> term : equations.get(i).terms()) {
                    terms.add(new Term<>(term.base(), term.exponent().multiply(weight)));
                }
            }
            return merge(terms);
        }
    }
}
