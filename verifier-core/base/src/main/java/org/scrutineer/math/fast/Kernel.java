package org.scrutineer.math.fast;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.math.FieldPowers;
import org.scrutineer.math.Group;

/**
 * The one operation that the fast engine is built on: multiplying many independent pairs. Taking many at once lets a
 * kernel share an inversion among them, or fill vector lanes. Kernels are thread-safe.
 *
 * @param <E> the group's elements
 * @param <V> the kernel's own form of them, never changed once made
 */
public interface Kernel<E, V> {
    /** A kernel that multiplies one pair at a time. */
    static <E, V> Kernel<E, V> of(Function<E, V> load, Function<V, E> store, BinaryOperator<V> multiply) {
        return new Kernel<>() {
            @Override
            public V load(E element) {
                return load.apply(element);
            }

            @Override
            public E store(V value) {
                return store.apply(value);
            }

            @Override
            public List<V> multiply(List<V> left, List<V> right) {
                return IntStream.range(0, left.size())
                        .mapToObj(i -> multiply.apply(left.get(i), right.get(i)))
                        .toList();
            }
        };
    }

    V load(E element);

    E store(V value);

    default List<V> loadAll(List<E> elements) {
        return elements.stream().map(this::load).toList();
    }

    default List<E> storeAll(List<V> values) {
        return values.stream().map(this::store).toList();
    }

    /** How many pairs go through different parts of the processor side by side. A test must fill them all. */
    default int lanes() {
        return 1;
    }

    /** The products {@code left[i] · right[i]}. Where the two are one object, a kernel may square, which is quicker. */
    List<V> multiply(List<V> left, List<V> right);

    /** The inverses of at least one member, for three multiplications each: 1/a = b/(ab) and 1/b = a/(ab). */
    default List<V> invert(List<V> values, Group<E> group) {
        if (values.size() == 1) {
            return List.of(load(group.inverse(store(values.getFirst()))));
        }
        int pairs = values.size() / 2;
        List<V> a = values.subList(0, pairs);
        List<V> b = values.subList(pairs, 2 * pairs);
        List<V> products = new ArrayList<>(multiply(a, b));
        products.addAll(values.subList(2 * pairs, values.size()));
        List<V> inverted = invert(products, group);
        List<V> inverses = new ArrayList<>(multiply(b, inverted.subList(0, pairs)));
        inverses.addAll(multiply(a, inverted.subList(0, pairs)));
        inverses.addAll(inverted.subList(pairs, inverted.size()));
        return inverses;
    }

    /** How many multiplications {@link #invert} costs for each value. */
    default int inversionCost() {
        return 3;
    }

    /** ∏ factors[j]^(2^j), by Horner's rule. Null stands for the identity; not all are null. */
    default E combineBits(List<@Nullable V> factors) {
        List<V> result = List.of();
        for (V factor : factors.reversed()) {
            result = multiply(result, result);
            if (factor != null) {
                result = result.isEmpty() ? List.of(factor) : multiply(result, List.of(factor));
            }
        }
        return store(result.getFirst());
    }

    /** Present for a curve whose field this kernel raises to powers faster than the library does. */
    default Optional<FieldPowers> fieldPowers() {
        return Optional.empty();
    }
}
