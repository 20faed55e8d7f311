package org.scrutineer.math.fast;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.scrutineer.math.Group;
import org.scrutineer.math.Term;

/**
 * Tables of powers for the bases that a verifier raises again and again, such as g and the key. A table is built once
 * its base has been used often enough to repay it.
 */
final class FixedBases<E, V> {
    /** A table costs about as much as this many powers, so a run that needs fewer never builds one. */
    private static final int USES_BEFORE_A_TABLE = 8;

    /** In a large group, exponents up to this length get a table of their own, which takes fewer look-ups. */
    private static final int SHORT_BITS = 520;

    private final Group<E> group;
    private final Kernel<E, V> kernel;
    private final Map<E, AtomicInteger> uses;
    private final Map<Key<E>, Comb<V>> tables = new ConcurrentHashMap<>();

    private record Key<E>(E base, int bits) {}

    FixedBases(Group<E> group, Kernel<E, V> kernel, Collection<E> bases) {
        this.group = group;
        this.kernel = kernel;
        this.uses = bases.stream().distinct().collect(Collectors.toMap(base -> base, base -> new AtomicInteger()));
    }

    /** Counts one use of the base, and says whether to raise it by its table. */
    boolean takes(E base) {
        AtomicInteger count = uses.get(base);
        return count != null && (count.get() > USES_BEFORE_A_TABLE || count.incrementAndGet() > USES_BEFORE_A_TABLE);
    }

    /** Gives {@code action} values f, each with a j, such that the term is ∏ f^(2^j). */
    void factors(Term<E> term, ObjIntConsumer<V> action) {
        int longest = group.order().bitLength();
        BigInteger exponent = term.exponent().mod(group.order());
        int bits = exponent.bitLength() <= SHORT_BITS && longest > 2 * SHORT_BITS ? SHORT_BITS : longest;
        tables.computeIfAbsent(new Key<>(term.base(), bits), key -> new Comb<>(group, kernel, key.base(), key.bits()))
                .factors(exponent, action);
    }

    /** The bit products, with those of the terms multiplied in. */
    List<@Nullable V> multiply(List<@Nullable V> bitProducts, List<Term<E>> terms) {
        int size = Math.max(bitProducts.size(), group.order().bitLength());
        Buckets<V> buckets = new Buckets<>(kernel, size);
        terms.forEach(term -> factors(term, (value, j) -> buckets.multiplyInto(j, value)));
        for (int j = 0; j < bitProducts.size(); j++) {
            V product = bitProducts.get(j);
            if (product != null) {
                buckets.multiplyInto(j, product);
            }
        }
        buckets.settle();
        List<@Nullable V> result = new ArrayList<>();
        for (int j = 0; j < size; j++) {
            result.add(buckets.take(j));
        }
        while (result.getLast() == null) {
            result.removeLast();
        }
        return result;
    }
}
