package org.scrutineer.proof.decryption;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.math.Curve;
import org.scrutineer.math.Point;

class ChaumPedersenTest {
    private static final Curve GROUP = Curve.named("P-256");

    private static Point g(long exponent) {
        return GROUP.power(GROUP.generator(), BigInteger.valueOf(exponent));
    }

    /** The key is g^5 and the ciphertext (g^7, g^100). The prover claims g^m, and answers with the secret x. */
    @ParameterizedTest
    @CsvSource({"65, 5, true, true", "66, 5, false, true", "58, 6, true, false"})
    void eachEquationCatchesItsOwnLie(long m, long x, boolean aboutCiphertext, boolean aboutKey) {
        BigInteger k = BigInteger.valueOf(11);
        ChaumPedersen<Point> proof = new ChaumPedersen<>(g(7 * 3), g(3), BigInteger.valueOf(3 + 11 * x));
        assertThat(proof.ciphertextEquation(g(7), g(100), g(m), k).holdsIn(GROUP))
                .isEqualTo(aboutCiphertext);
        assertThat(proof.keyEquation(g(1), g(5), k).holdsIn(GROUP)).isEqualTo(aboutKey);
    }
}
