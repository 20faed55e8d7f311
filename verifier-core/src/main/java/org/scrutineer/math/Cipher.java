package org.scrutineer.math;

import java.util.List;

/** An ElGamal ciphertext (g^r, y^r · M). */
public record Cipher<E>(E alpha, E beta) {
    /** The encryption of the product of the plaintexts; of no ciphertexts, (1, 1). */
    public static <E> Cipher<E> product(Group<E> group, List<Cipher<E>> factors) {
        return factors.stream()
                .reduce((a, b) -> a.times(group, b))
                .orElseGet(() -> new Cipher<>(group.identity(), group.identity()));
    }

    public Cipher<E> times(Group<E> group, Cipher<E> other) {
        return new Cipher<>(group.multiply(alpha, other.alpha), group.multiply(beta, other.beta));
    }

    public List<E> parts() {
        return List.of(alpha, beta);
    }
}
