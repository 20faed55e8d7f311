package org.scrutineer.math;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * A cyclic group of prime order, written multiplicatively, with its plain arithmetic.
 *
 * @param <E> the elements: immutable, and equal exactly when they are the same element
 */
public sealed interface Group<E> extends Packing<E> permits Curve, Edwards25519, ModularGroup {
    BigInteger order();

    E identity();

    E generator();

    E multiply(E a, E b);

    /** Each of the values times one factor. */
    default List<E> multiplyEach(List<E> values, E factor) {
        return values.stream().map(value -> multiply(value, factor)).toList();
    }

    E inverse(E a);

    /** {@code base} to a power that is not negative. */
    E power(E base, BigInteger exponent);

    /** The subgroup check: whether a value that decoded properly lies in the group of prime order. */
    boolean contains(E value);

    /** A value that decodes properly yet lies outside the group; empty if decoding alone settles membership. */
    Optional<E> outsider();

    /** Whether {@code value} is a reduced exponent: at least 0 and below the order. */
    default boolean isScalar(BigInteger value) {
        return value.signum() >= 0 && value.compareTo(order()) < 0;
    }
}
