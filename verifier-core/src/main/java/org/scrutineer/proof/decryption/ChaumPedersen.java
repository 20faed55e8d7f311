package org.scrutineer.proof.decryption;

import java.math.BigInteger;
import org.scrutineer.math.Equation;

/**
 * A proof that the ElGamal ciphertext (u, v) under the key y = g^x holds the plaintext M: that log_u(v/M) = log_g(y).
 *
 * <pre>
 * u^s = a · (v/M)^k
 * g^s = b · y^k
 * </pre>
 *
 * A voting system brings the challenge k, and has tested every element for membership.
 */
public record ChaumPedersen<E>(E a, E b, BigInteger s) {
    /** How many terms the two equations have together. */
    public static final int TERMS = 7;

    public Equation<E> ciphertextEquation(E u, E v, E plaintext, BigInteger k) {
        return Equation.of(u, s)
                .equalTo(a)
                .times(v, k)
                .times(plaintext, k.negate())
                .build();
    }

    public Equation<E> keyEquation(E g, E y, BigInteger k) {
        return Equation.of(g, s).equalTo(b).times(y, k).build();
    }
}
