package org.scrutineer.math.fast;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Curve;
import org.scrutineer.math.Engine;
import org.scrutineer.math.EngineFault;
import org.scrutineer.math.Equation;
import org.scrutineer.math.FieldPowers;
import org.scrutineer.math.Group;
import org.scrutineer.math.Term;
import org.scrutineer.parallel.Workers;

/** Decides equations as a {@link Batch} and membership by {@link SubsetMembership}, both by multi-exponentiation. */
public final class FastEngine<E> extends Engine<E> {
    /** The length of the secret weights under which equations are folded into one. */
    public static final int WEIGHT_BITS = Batch.WEIGHT_BITS;

    /** Fewer short products than this are not worth working out side by side. */
    private static final int LOCKSTEP_FROM = 32;

    private static final int LOCKSTEP_SLICE = 256;

    /** Each step on a curve costs an inversion, which more products should share. */
    private static final int LOCKSTEP_SLICE_ON_A_CURVE = 1024;

    /** About how many bits of an exponent one multiplication deals with, in a long product. */
    private static final int BITS_PER_MULTIPLICATION = 10;

    /**
     * How many bits one multiplication deals with in a short product: between 1, for a base that must be squared, and
     * 10, for one that has a table.
     */
    private static final int BITS_PER_MULTIPLICATION_IN_LOCKSTEP = 2;

    /** A square root costs about as much as this many additions of points. */
    private static final int MULTIPLICATIONS_PER_ROOT = 70;

    private final LongFunction<Kernel<E, ?>> kernels;
    private final Collection<E> fixed;
    private final Map<Kernel<E, ?>, Multiplier<E, ?>> multipliers = new ConcurrentHashMap<>();
    private final SubsetMembership<E> membership;
    private final SecureRandom random = new SecureRandom();
    private final E blind;

    /** An engine that may keep tables for the bases in {@code fixed}. */
    public FastEngine(Group<E> group, VectorChoice vector, Workers workers, long memory, Collection<E> fixed) {
        this(group, Kernels.byWork(group, vector, workers), workers, memory, fixed);
    }

    /** {@code kernels} gives the kernel for a piece of work of about so many multiplications. */
    FastEngine(Group<E> group, LongFunction<Kernel<E, ?>> kernels, Workers workers, long memory, Collection<E> fixed) {
        super(group, workers, memory);
        this.kernels = kernels;
        this.fixed = List.copyOf(fixed);
        this.membership = new SubsetMembership<>(
                group, terms -> multiplierFor(terms, BITS_PER_MULTIPLICATION).bitProducts(terms), workers, random);
        this.blind = group.power(group.generator(), new BigInteger(Batch.WEIGHT_BITS, random).add(ONE));
    }

    private Multiplier<E, ?> multiplierFor(List<Term<E>> terms, int bitsPerMultiplication) {
        long bits =
                terms.stream().mapToLong(term -> term.exponent().bitLength()).sum();
        return multiplierOn(kernels.apply(terms.size() + bits / bitsPerMultiplication));
    }

    private Multiplier<E, ?> multiplierOn(Kernel<E, ?> kernel) {
        return multipliers.computeIfAbsent(kernel, first -> new Multiplier<>(group(), kernel, workers(), fixed, blind));
    }

    @Override
    public E product(List<Term<E>> terms) {
        return product(terms, terms.size());
    }

    /** The product of the terms. {@code work} is the progress that this reports. */
    E product(List<Term<E>> terms, double work) {
        List<Term<E>> merged = merge(terms);
        List<Term<E>> reduced = workers().map(merged.size(), i -> reduce(merged.get(i)));
        return multiplierFor(reduced, BITS_PER_MULTIPLICATION).product(reduced, work);
    }

    @Override
    public List<E> residues(List<Equation<E>> equations) {
        if (equations.size() < LOCKSTEP_FROM) {
            return super.residues(equations);
        }
        List<List<Term<E>>> lists = workers()
                .map(
                        equations.size(),
                        i -> merge(equations.get(i).terms()).stream()
                                .map(this::reduce)
                                .toList());
        Multiplier<E, ?> multiplier =
                multiplierFor(lists.stream().flatMap(List::stream).toList(), BITS_PER_MULTIPLICATION_IN_LOCKSTEP);
        int longest = group() instanceof Curve ? LOCKSTEP_SLICE_ON_A_CURVE : LOCKSTEP_SLICE;
        List<Chunk> slices = Chunk.cover(
                lists.size(),
                Math.min(longest, Math.ceilDiv(lists.size(), workers().threads())));
        List<E> residues = new ArrayList<>();
        workers()
                .map(slices.size(), s -> {
                    List<E> products = multiplier.products(slices.get(s).of(lists));
                    workers().advance(countTerms(slices.get(s).of(equations)));
                    return products;
                })
                .forEach(residues::addAll);
        return residues;
    }

    /** Uses the kernel only if it has vector lanes; otherwise the library's own power is the fastest. */
    @Override
    public List<E> powers(List<E> values, BigInteger exponent) {
        Kernel<E, ?> kernel = kernels.apply((long) values.size() * exponent.bitLength());
        if (kernel.lanes() == 1) {
            return super.powers(values, exponent);
        }
        List<List<Term<E>>> lists = values.stream()
                .map(value -> List.of(new Term<>(value, exponent)))
                .toList();
        List<Chunk> slices = Chunk.cover(lists.size(), LOCKSTEP_FROM);
        List<E> powers =
                workers()
                        .map(
                                slices.size(),
                                s -> multiplierOn(kernel).products(slices.get(s).of(lists)))
                        .stream()
                        .flatMap(List::stream)
                        .toList();
        // These powers are hashed into challenges, so confirming a false equation would reuse a wrong one. Check them
        // now.
        if (!group().power(weightedByPlace(values), exponent).equals(weightedByPlace(powers))) {
            throw new EngineFault("the kernel's powers are wrong");
        }
        return powers;
    }

    @Override
    public Optional<FieldPowers> fieldPowers(long count) {
        return group() instanceof Curve
                ? kernels.apply(count * MULTIPLICATIONS_PER_ROOT).fieldPowers()
                : Optional.empty();
    }

    /** The product of x_i^(n − i), by plain arithmetic. */
    private E weightedByPlace(List<E> elements) {
        E running = group().identity();
        E product = running;
        for (E element : elements) {
            running = group().multiply(running, element);
            product = group().multiply(product, running);
        }
        return product;
    }

    double countTerms(List<Equation<E>> equations) {
        return equations.stream().mapToLong(equation -> equation.terms().size()).sum();
    }

    /** Equal bases become one: a generator, a label or a plaintext is raised once however often it occurs. */
    List<Term<E>> merge(List<Term<E>> terms) {
        Map<E, BigInteger> exponents = LinkedHashMap.newLinkedHashMap(terms.size());
        terms.forEach(term -> exponents.merge(term.base(), term.exponent(), BigInteger::add));
        exponents.remove(group().identity());
        List<Term<E>> merged = new ArrayList<>(exponents.size());
        exponents.forEach((base, exponent) -> merged.add(new Term<>(base, exponent)));
        return merged;
    }

    /** Reduces the exponent. A short one keeps its sign, since a negative one would become long modulo the order. */
    private Term<E> reduce(Term<E> term) {
        BigInteger order = group().order();
        return term.exponent().bitLength() < order.bitLength()
                ? term
                : new Term<>(term.base(), term.exponent().mod(order));
    }

    @Override
    public List<Integer> nonMembers(List<E> values, int limit) {
        return membership.nonMembers(values, limit);
    }

    @Override
    public List<Integer> failures(List<Equation<E>> equations, int limit) {
        return new Batch<>(equations, limit, this, random).failures();
    }

    @Override
    protected Engine<E> reference() {
        Kernel<E, ?> kernel = Kernels.reference(group());
        return new FastEngine<>(group(), multiplications -> kernel, workers(), memory(), List.of());
    }
}
