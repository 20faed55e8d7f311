package org.scrutineer.proof.signature;

import static org.scrutineer.math.pairing.Factor.e;

import java.util.List;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.math.pairing.G2;
import org.scrutineer.math.pairing.PairingEquation;

/**
 * A Waters signature on a ciphertext (c1, c2), which anyone can re-randomise together with the ciphertext. The symbols
 * are those of Chaidos, Cortier, Fuchsbauer and Galindo, "BeleniosRF"; (c1, c2) is the (α, β) of {@link Cipher}. The
 * signer's key is X1 = g1^x and X2 = g2^x, z is a public base, and s is random.
 *
 * @param sigma1 σ1 = c1^s
 * @param sigma2 σ2 = z^x·c2^s
 * @param sigma3 σ3 = g1^s
 * @param sigma4 σ4 = g2^s
 */
public record CiphertextSignature(G1 sigma1, G1 sigma2, G1 sigma3, G2 sigma4) {
    /** Both halves of a key have the same logarithm: e(X1, g2) = e(g1, X2). */
    public static PairingEquation isKey(G1 x1, G2 x2) {
        return PairingEquation.of(List.of(e(x1, G2.GENERATOR)), List.of(e(G1.GENERATOR, x2)))
                .as("e(X1, g2) = e(g1, X2)");
    }

    /**
     * The signature holds under X2.
     *
     * <pre>
     * e(σ1, g2) = e(c1, σ4)
     * e(σ2, g2) = e(z, X2) · e(c2, σ4)
     * e(σ3, g2) = e(g1, σ4)
     * </pre>
     */
    public List<PairingEquation> equations(G1 z, G2 x2, Cipher<G1> c) {
        return List.of(
                PairingEquation.of(List.of(e(sigma1, G2.GENERATOR)), List.of(e(c.alpha(), sigma4)))
                        .as("e(σ1, g2) = e(c1, σ4)"),
                PairingEquation.of(List.of(e(sigma2, G2.GENERATOR)), List.of(e(z, x2), e(c.beta(), sigma4)))
                        .as("e(σ2, g2) = e(z, X2) · e(c2, σ4)"),
                PairingEquation.of(List.of(e(sigma3, G2.GENERATOR)), List.of(e(G1.GENERATOR, sigma4)))
                        .as("e(σ3, g2) = e(g1, σ4)"));
    }
}
