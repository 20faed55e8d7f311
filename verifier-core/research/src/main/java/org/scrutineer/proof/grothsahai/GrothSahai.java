package org.scrutineer.proof.grothsahai;

import static org.scrutineer.math.pairing.Factor.e;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.math.pairing.CurvePoint;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.math.pairing.G2;
import org.scrutineer.math.pairing.PairingEquation;
import org.scrutineer.proof.sigma.ChaumPedersen;
import org.scrutineer.proof.sigma.Schnorr;

/**
 * Proofs about committed exponents, from Groth and Sahai, "Efficient non-interactive proof systems for bilinear
 * groups", in the instantiation under SXDH. A commitment to m is U^m·U0^ρ in G1, or V^m·V0^δ in G2, entry by entry. The
 * proofs show nothing unless the reference string is {@linkplain Key#binding binding} in both groups.
 *
 * <p>The symbols are those of docs/belenios-rf.md. {@link #same} and {@link #bit} are reconstructed from the general
 * construction, and are unconfirmed against section 3 of the BeleniosRF paper (Chaidos, Cortier, Fuchsbauer and
 * Galindo).
 *
 * @param u0 U0, which blinds a commitment in G1
 * @param u U, which carries its value
 * @param v0 V0, which blinds a commitment in G2
 * @param v V, which carries its value
 */
public record GrothSahai(Pair<G1> u0, Pair<G1> u, Pair<G2> v0, Pair<G2> v) {
    /** The half of a reference string that lies in one group: A = g^a, T = g^t and W = A^t. */
    public record Key<E extends CurvePoint<E>>(E g, E a, E t, E w) {
        /** T and W have the same logarithm to g and A. Then U is no power of U0, and a commitment holds one value. */
        public ChaumPedersen<E> binding() {
            return new ChaumPedersen<>(Schnorr.of(g, t), Schnorr.of(a, w));
        }

        /** The commitment Z holds m: Z[1]/g^m = Z[0]^a. */
        public ChaumPedersen<E> opens(Pair<E> z, BigInteger m) {
            return new ChaumPedersen<>(
                    Schnorr.of(g, a), Schnorr.of(z.first(), z.second()).over(g, m));
        }

        private Pair<E> blinder() {
            return new Pair<>(g, a);
        }

        private Pair<E> carrier() {
            return new Pair<>(t, w.multiply(g));
        }
    }

    /** The proof (π, θ) of a quadratic equation. */
    public record Proof(Pair<G2> pi, Pair<G1> theta) {}

    /** U0 = (g1, A1), U = (T1, W1·g1), and likewise V0 and V. */
    public static GrothSahai of(Key<G1> first, Key<G2> second) {
        return new GrothSahai(first.blinder(), first.carrier(), second.blinder(), second.carrier());
    }

    /**
     * The target is ∏ base_l^m_l, where D_l holds m_l. For j = 0, 1:
     *
     * <pre>
     * ∏ e(base_l, D_l[j]) = e(target, V[j]) · e(θ, V0[j])
     * </pre>
     */
    public List<PairingEquation> linear(List<G1> bases, List<Pair<G2>> d, G1 target, G1 theta) {
        if (bases.size() != d.size()) {
            throw new IllegalArgumentException("each base needs one commitment");
        }
        return Stream.of(0, 1)
                .map(j -> PairingEquation.of(
                                IntStream.range(0, d.size())
                                        .mapToObj(l -> e(bases.get(l), d.get(l).get(j)))
                                        .toList(),
                                List.of(e(target, v.get(j)), e(theta, v0.get(j))))
                        .as("∏ e(base_l, D_l[j]) = e(target, V[j]) · e(θ, V0[j]), j = " + j))
                .toList();
    }

    /**
     * C and D hold the same value. For i, j = 0, 1:
     *
     * <pre>
     * e(C[i], V[j]) = e(U[i], D[j]) · e(U0[i], π[j]) · e(θ[i], V0[j])
     * </pre>
     */
    public List<PairingEquation> same(Pair<G1> c, Pair<G2> d, Proof proof) {
        return sameProduct(c, u, "U", d, proof);
    }

    /**
     * m·1 = m·m', where C holds m and D holds m'. If those are the {@link #same}, m is 0 or 1. For i, j = 0, 1:
     *
     * <pre>
     * e(C[i], V[j]) = e(C[i], D[j]) · e(U0[i], π[j]) · e(θ[i], V0[j])
     * </pre>
     */
    public List<PairingEquation> bit(Pair<G1> c, Pair<G2> d, Proof proof) {
        return sameProduct(c, c, "C", d, proof);
    }

    /** What C holds is the product of what B and D hold. U holds 1. */
    private List<PairingEquation> sameProduct(Pair<G1> c, Pair<G1> b, String symbol, Pair<G2> d, Proof proof) {
        List<PairingEquation> equations = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            for (int j = 0; j < 2; j++) {
                equations.add(PairingEquation.of(
                                List.of(e(c.get(i), v.get(j))),
                                List.of(
                                        e(b.get(i), d.get(j)),
                                        e(u0.get(i), proof.pi().get(j)),
                                        e(proof.theta().get(i), v0.get(j))))
                        .as("e(C[i], V[j]) = e(" + symbol + "[i], D[j]) · e(U0[i], π[j]) · e(θ[i], V0[j]), i = " + i
                                + ", j = " + j));
            }
        }
        return equations;
    }
}
