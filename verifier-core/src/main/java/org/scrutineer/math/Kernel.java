package org.scrutineer.math;

import java.util.List;

/**
 * The one operation that the fast engine is built on: multiplying many independent pairs. Taking many at once lets a
 * kernel share an inversion among them, or fill vector lanes. Kernels are thread-safe.
 *
 * @param <E> the group's elements
 * @param <V> the kernel's own form of them, never changed once made
 */
public interface Kernel<E, V> {
    V load(E element);

    E store(V value);

    /** The products {@code left[i] · right[i]}. */
    List<V> multiply(List<V> left, List<V> right);

    /** ∏ factors[j]^(2^j), by Horner's rule. There is at least one factor. */
    default E combineBits(List<V> factors) {
        List<V> result = List.of(factors.getLast());
        for (int j = factors.size() - 2; j >= 0; j--) {
            result = multiply(multiply(result, result), List.of(factors.get(j)));
        }
        return store(result.getFirst());
    }
}
