package org.scrutineer.math.fast;

import static java.math.BigInteger.ONE;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.math.EngineFault;
import org.scrutineer.math.Group;
import org.scrutineer.math.Term;
import org.scrutineer.parallel.Workers;

/**
 * Products of powers on one kernel, which it does not take on trust.
 *
 * <p>A secret factor, the blind, goes into every product and is divided out with plain arithmetic, so that a kernel which
 * answers 0 or 1 to everything cannot make an equation hold.
 */
final class Multiplier<E, V> {
    /** Among more terms than this, a fixed base costs too little to be worth a table. */
    private static final int FEW_TERMS = 1000;

    private final Group<E> group;
    private final Kernel<E, V> kernel;
    private final Pippenger<E, V> pippenger;
    private final FixedBases<E, V> fixedBases;
    private final Lockstep<E, V> lockstep;
    private final Term<E> blind;
    private final E blindInverse;

    Multiplier(Group<E> group, Kernel<E, V> kernel, Workers workers, Collection<E> fixed, E blind) {
        this.group = group;
        this.kernel = kernel;
        this.pippenger = new Pippenger<>(group, kernel, workers);
        this.fixedBases = new FixedBases<>(group, kernel, fixed);
        this.lockstep = new Lockstep<>(group, kernel, fixedBases, workers);
        this.blind = new Term<>(blind, ONE);
        this.blindInverse = group.inverse(blind);
    }

    /** The product of terms whose bases are members. {@code work} is what it reports to the meter. */
    E product(List<Term<E>> terms, double work) {
        List<Term<E>> fixed = new ArrayList<>();
        List<Term<E>> others = new ArrayList<>(List.of(blind));
        terms.forEach(term -> (terms.size() <= FEW_TERMS && fixedBases.takes(term.base()) ? fixed : others).add(term));
        List<@Nullable V> factors = pippenger.factors(others, work);
        if (!fixed.isEmpty()) {
            factors = fixedBases.multiply(factors, fixed);
        }
        E result = group.multiply(kernel.combineBits(factors), blindInverse);
        compareKernelWithPlainArithmetic(result);
        return result;
    }

    /** The product of each list of terms: for many short lists, and at least one. */
    List<E> products(List<List<Term<E>>> lists) {
        List<List<Term<E>>> blinded = lists.stream()
                .map(terms -> Stream.concat(terms.stream(), Stream.of(blind)).toList())
                .toList();
        List<E> results = group.multiplyEach(kernel.storeAll(lockstep.products(blinded)), blindInverse);
        compareKernelWithPlainArithmetic(results.getFirst());
        return results;
    }

    /**
     * For each bit j of the longest exponent, the product of the bases whose exponent has that bit. No exponent is
     * negative. The bases need not be members, so there is no blind: the caller brings its own.
     */
    List<E> bitProducts(List<Term<E>> terms) {
        List<E> products = new ArrayList<>();
        for (V product : pippenger.bitProducts(terms)) {
            products.add(product == null ? group.identity() : kernel.store(product));
        }
        compareKernelWithPlainArithmetic(blind.base());
        return products;
    }

    /**
     * Compares every lane of the kernel with plain arithmetic. This follows every piece of work, because the JIT
     * compiler may replace the kernel's code at any time.
     */
    private void compareKernelWithPlainArithmetic(E sample) {
        int lanes = kernel.lanes();
        List<E> chain = Stream.iterate(sample, element -> group.multiply(element, blind.base()))
                .limit(lanes + 1L)
                .toList();
        List<E> blinded = chain.subList(1, lanes + 1);
        List<V> products = kernel.multiply(
                kernel.loadAll(chain.subList(0, lanes)), Collections.nCopies(lanes, kernel.load(blind.base())));
        List<E> squares = blinded.stream()
                .map(element -> group.multiply(element, element))
                .toList();
        if (!kernel.storeAll(products).equals(blinded)
                || !kernel.storeAll(kernel.multiply(products, products)).equals(squares)
                || blinded.getFirst().equals(sample)) {
            throw new EngineFault("the kernel multiplies wrongly");
        }
    }
}
