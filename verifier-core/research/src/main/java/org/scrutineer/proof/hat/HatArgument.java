package org.scrutineer.proof.hat;

import static org.scrutineer.math.pairing.Factor.e;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Column;
import org.scrutineer.math.pairing.Bn254;
import org.scrutineer.math.pairing.CurvePoint;
import org.scrutineer.math.pairing.Factor;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.math.pairing.G2;
import org.scrutineer.math.pairing.PairingEquation;

/**
 * The argument of Fauzi, Lipmaa, Siim and Zając, "An efficient pairing-based shuffle argument", for n ≥ 3 ciphertexts in
 * G2. It has three parts: unit vectors, same message, and consistency. The equations follow the implementation
 * grnet/hat_shuffle, and were not compared with the paper.
 *
 * <p>[x]₁ is g1^x and [x]₂ is g2^x. There are no challenges, and whoever knows the secrets of the reference string can
 * prove anything.
 */
public final class HatArgument {
    private final Crs crs;
    private final Proof proof;
    private final Column<G1> a;
    private final Column<G1> aHat;
    private final Column<G2> b;

    /** e(g1, g2)^(1 − α²) */
    private final List<Factor> target;

    /**
     * What the verifier needs of the reference string, in G1. P_j and P̂_j are polynomials at a secret point.
     *
     * @param pHat [P̂_j]₁ for j = 1 … n
     * @param pSum [Σ P_j]₁
     * @param pHatSum [Σ P̂_j]₁
     * @param p0 [P₀]₁
     * @param alphaPlusP0 [α + P₀]₁
     * @param rhoHat [ρ̂]₁
     */
    public record InG1(Column<G1> pHat, G1 pSum, G1 pHatSum, G1 p0, G1 alphaPlusP0, G1 rhoHat) {}

    /** What the verifier needs of the reference string, in G2: [Σ P_j]₂, [P₀ − α]₂, [ρ]₂, [β]₂ and [β̂]₂. */
    public record InG2(G2 pSum, G2 p0MinusAlpha, G2 rho, G2 beta, G2 betaHat) {}

    /** The common reference string, with the ElGamal key pk = (g2, g2^sk). */
    public record Crs(InG1 g1, InG2 g2, List<G2> pk) {
        public int n() {
            return g1.pHat().size();
        }
    }

    /**
     * The prover's message. Each of a, â and b lacks its last entry, which follows from the others.
     *
     * @param a the commitments to the rows of the permutation's matrix, in G1; n − 1 entries
     * @param aHat â, the commitments to the same rows under the bases P̂; n − 1 entries
     * @param b the counterparts of a in G2; n − 1 entries
     * @param c the proofs that each row is a unit vector; n entries
     * @param d the proofs that a and â commit to the same row; n entries
     * @param t the commitment to the randomness of the re-encryptions
     * @param n N, the ciphertext that balances the consistency equation; 2 entries
     */
    public record Proof(Column<G1> a, Column<G1> aHat, Column<G2> b, Column<G1> c, Column<G1> d, G1 t, List<G2> n) {}

    /** The equations of one row of the permutation's matrix. */
    public record Row(PairingEquation unitVector, PairingEquation sameMessage) {}

    public HatArgument(Crs crs, Proof proof) {
        this.crs = crs;
        this.proof = proof;
        this.a = completed(proof.a(), crs.g1().pSum());
        this.aHat = completed(proof.aHat(), crs.g1().pHatSum());
        this.b = completed(proof.b(), crs.g2().pSum());

        // ΣP_j = n + (n − 2)·P₀
        BigInteger n = BigInteger.valueOf(crs.n());
        G2 p0 = crs.g2()
                .pSum()
                .divide(G2.GENERATOR.power(n))
                .power(n.subtract(BigInteger.TWO).modInverse(Bn254.N));
        this.target = List.of(
                e(G1.GENERATOR, G2.GENERATOR),
                e(crs.g1().alphaPlusP0(), crs.g2().p0MinusAlpha()),
                e(crs.g1().p0(), p0).inverse());
    }

    /**
     * The rows in this range. Unit vectors that add up to all ones are a permutation, and â commits to the same one.
     *
     * <pre>
     * e(a_k·[α + P₀]₁, b_k·[P₀ − α]₂) = e(c_k, [ρ]₂) · e(g1, g2)^(1 − α²)
     * e(d_k, g2) = e(a_k, [β]₂) · e(â_k, [β̂]₂)
     * </pre>
     */
    public List<Row> rows(Chunk range) {
        List<G1> as = range.of(a);
        List<G1> aHats = range.of(aHat);
        List<G2> bs = range.of(b);
        List<G1> cs = range.of(proof.c());
        List<G1> ds = range.of(proof.d());
        return IntStream.range(0, range.size())
                .mapToObj(k -> new Row(
                        unitVector(as.get(k), bs.get(k), cs.get(k)), sameMessage(as.get(k), aHats.get(k), ds.get(k))))
                .toList();
    }

    private PairingEquation unitVector(G1 ak, G2 bk, G1 ck) {
        return PairingEquation.of(
                        List.of(e(
                                ak.multiply(crs.g1().alphaPlusP0()),
                                bk.multiply(crs.g2().p0MinusAlpha()))),
                        Stream.concat(Stream.of(e(ck, crs.g2().rho())), target.stream())
                                .toList())
                .as(
                        "e(a_k·[α + P₀]₁, b_k·[P₀ − α]₂) = e(c_k, [ρ]₂) · e(g1, g2) · e([α + P₀]₁, [P₀ − α]₂) / e([P₀]₁, [P₀]₂)");
    }

    private PairingEquation sameMessage(G1 ak, G1 aHatK, G1 dk) {
        return PairingEquation.of(
                        List.of(e(dk, G2.GENERATOR)),
                        List.of(e(ak, crs.g2().beta()), e(aHatK, crs.g2().betaHat())))
                .as("e(d_k, g2) = e(a_k, [β]₂) · e(â_k, [β̂]₂)");
    }

    /**
     * The outputs are the inputs, permuted as â says and re-encrypted. Each list is two columns. For h = 0, 1:
     *
     * <pre>
     * ∏ e([P̂_k]₁, output_k[h]) · e([ρ̂]₁, N[h]) = ∏ e(â_k, input_k[h]) · e(t, pk[h])
     * </pre>
     */
    public List<PairingEquation> consistency(List<Column<G2>> input, List<Column<G2>> output) {
        return Stream.of(0, 1)
                .map(h -> new PairingEquation(
                                List.of(
                                        Factor.each(crs.g1().pHat(), output.get(h)),
                                        Column.of(List.of(
                                                e(crs.g1().rhoHat(), proof.n().get(h))))),
                                List.of(
                                        Factor.each(aHat, input.get(h)),
                                        Column.of(List.of(e(proof.t(), crs.pk().get(h))))))
                        .as("∏ e([P̂_k]₁, output_k[h]) · e([ρ̂]₁, N[h]) = ∏ e(â_k, input_k[h]) · e(t, pk[h]), h = "
                                + h))
                .toList();
    }

    /** The last entry is not stated: it is what brings the product to the given one. */
    private static <E extends CurvePoint<E>> Column<E> completed(Column<E> stated, E product) {
        E last = product.divide(CurvePoint.product(stated));
        return Column.ofRanges(stated.size() + 1, (from, to) -> {
            List<E> entries = new ArrayList<>(stated.read(Math.min(from, stated.size()), Math.min(to, stated.size())));
            if (from < to && to > stated.size()) {
                entries.add(last);
            }
            return entries;
        });
    }
}
