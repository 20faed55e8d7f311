package org.scrutineer.proof.range;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Legend;
import org.scrutineer.math.Scalars;
import org.scrutineer.math.Term;

/**
 * The equations of an aggregated Bulletproof: each commitment V_k = v·G + r·H holds a number v below 2^bits.
 *
 * <p>The text is Bünz et al., "Bulletproofs": section 4.3 for the range proof, Protocols 1 and 2 for the inner-product
 * argument, and section 3.1 for checking that argument as one sum. B1 and B2 are the names in section 7 of
 * docs/ballot-proof-format.md.
 *
 * <p>Written additively, with i running over the n bits of all values, and j over the log₂ n rounds:
 *
 * <pre>
 * d_i = z^(2 + ⌊i/bits⌋) · 2^(i mod bits)        δ = (z − z²)·Σ y^i − Σ z^(3+k)·(2^bits − 1)
 * σ_i = ∏ u_j^(±1), with +1 where bit j of i, counted from the top, is set
 *
 * B1              t·G + τ·H = δ·G + Σ z^(2+k)·V_k + x·T1 + x²·T2
 * vectors         P = A + x·S − μ·H − Σ z·G_i + Σ (z + y^(−i)·d_i)·H_i
 * inner product   P + ω·(t − α·β)·U + Σ (u_j²·L_j + u_j⁻²·R_j) = Σ α·σ_i·G_i + Σ β·σ_(n−1−i)·y^(−i)·H_i
 * B2              the inner product, with P put in
 * </pre>
 *
 * <p>The format and the catalogue move all terms of B1 to its right side. Since the link proof has its own x and z,
 * they also write the three challenges in Greek:
 *
 * <pre>
 * here     y  z  x   τ    t   α  β   ω                   u_j
 * paper    y  z  x   τ_x  t̂   a  b   x of Protocol 1     x of round j of Protocol 2
 * format   η  ζ  ξ   τ    t   α  β   ω                   u_j
 * </pre>
 *
 * <p>The caller derives the generators and the challenges, none of which may be 0, and has decoded every point.
 */
public final class Bulletproof<P> {
    /** In the symbols of the format, which has two values and 32 bits in all. */
    private static final Legend B1 =
            Legend.of("B1: t·G + τ·H = ξ·T1 + ξ²·T2 + ζ²·Ca + ζ³·Cb + δ·G", "G", "H", "T1", "T2", "Ca", "Cb", "G");

    private static final Legend B1_OF_ONE =
            Legend.of("t·G + τ·H = ξ·T1 + ξ²·T2 + ζ²·V + δ·G", "G", "H", "T1", "T2", "V", "G");

    private static final Legend B2 = new Legend(
            "B2: Σ (−ζ − α·σ_i)·G_i + Σ (ζ + η^(−i)·(d_i − β·σ_(n−1−i)))·H_i + A + ξ·S − μ·H + ω·(t − α·β)·U + Σ (u_j²·L_j + u_j⁻²·R_j) = 0",
            Bulletproof::baseOfB2);

    private final Generators<P> generators;
    private final Proof<P> proof;
    private final Challenges challenges;
    private final BigInteger q;
    private final int n;
    private final int bits;
    private final List<BigInteger> inverseU;
    private final List<BigInteger> inversePowersOfY;

    /** G, H, U, and the vectors G_i and H_i. Nobody may know a relation between them. */
    public record Generators<P>(P g, P h, P u, List<P> gs, List<P> hs) {
        public List<P> all() {
            return Stream.of(List.of(g, h, u), gs, hs).flatMap(List::stream).toList();
        }
    }

    /** L_j and R_j, which the prover sends in one round of the inner-product argument. */
    public record Round<P>(P l, P r) {}

    /**
     * The statement and the prover's messages, in the order in which they are sent.
     *
     * @param v the commitments V_k, whose values are claimed to be in range
     * @param a A, the commitment to the bits of all values
     * @param s S, the commitment to the vectors that blind those bits
     * @param t1 T1, the commitment to the linear coefficient of t(X) = ⟨l(X), r(X)⟩
     * @param t2 T2, the commitment to its quadratic coefficient
     * @param tau τ, the blinding of t(x)
     * @param mu μ, the blinding of A + x·S
     * @param t the claimed value of t(x)
     * @param rounds the log₂ n rounds of the inner-product argument, each of which halves the vectors l(x) and r(x)
     * @param alpha α, the one entry that is left of l(x)
     * @param beta β, the one entry that is left of r(x)
     */
    public record Proof<P>(
            List<P> v,
            P a,
            P s,
            P t1,
            P t2,
            BigInteger tau,
            BigInteger mu,
            BigInteger t,
            List<Round<P>> rounds,
            BigInteger alpha,
            BigInteger beta) {
        /** The same proof with every point converted, in the order of the fields. */
        public <Q> Proof<Q> map(Function<P, Q> convert) {
            return new Proof<>(
                    v.stream().map(convert).toList(),
                    convert.apply(a),
                    convert.apply(s),
                    convert.apply(t1),
                    convert.apply(t2),
                    tau,
                    mu,
                    t,
                    rounds.stream()
                            .map(round -> new Round<>(convert.apply(round.l()), convert.apply(round.r())))
                            .toList(),
                    alpha,
                    beta);
        }

        public Stream<BigInteger> scalars() {
            return Stream.of(tau, mu, t, alpha, beta);
        }
    }

    /**
     * The Fiat–Shamir challenges, in the order in which they are drawn.
     *
     * @param y drawn after A and S; the format's η
     * @param z drawn next; the format's ζ
     * @param x drawn after T1 and T2; the format's ξ
     * @param omega ω, drawn after τ, μ and t; it scales U
     * @param u u_j, each drawn after its round's L_j and R_j
     */
    public record Challenges(BigInteger y, BigInteger z, BigInteger x, BigInteger omega, List<BigInteger> u) {
        public boolean includeZero() {
            return all().stream().anyMatch(value -> value.signum() == 0);
        }

        /** In the order in which they are derived. */
        public List<BigInteger> all() {
            return Stream.concat(Stream.of(y, z, x, omega), u.stream()).toList();
        }
    }

    public Bulletproof(BigInteger order, Generators<P> generators, Proof<P> proof, Challenges challenges) {
        this.generators = generators;
        this.proof = proof;
        this.challenges = challenges;
        this.q = order;
        this.n = generators.gs().size();
        this.bits = n / proof.v().size();
        if (n != 1 << proof.rounds().size()
                || challenges.u().size() != proof.rounds().size()) {
            throw new IllegalArgumentException("the rounds do not fit the generators");
        }
        List<BigInteger> inverses = Scalars.inverses(
                Stream.concat(Stream.of(challenges.y()), challenges.u().stream())
                        .toList(),
                q);
        this.inverseU = inverses.subList(1, inverses.size());
        this.inversePowersOfY = Scalars.powers(inverses.getFirst(), n, q);
    }

    /** B1: t is the value at x of the polynomial that V_k, T1 and T2 commit to. */
    public Equation<P> b1() {
        BigInteger z = challenges.z();
        // With n a power of two, Σ y^i = (1 + y)(1 + y²)(1 + y⁴)…
        BigInteger sumOfPowers = ONE;
        BigInteger power = challenges.y();
        for (int length = 1; length < n; length *= 2) {
            sumOfPowers = sumOfPowers.multiply(power.add(ONE)).mod(q);
            power = power.multiply(power).mod(q);
        }
        BigInteger delta = z.subtract(z.multiply(z)).multiply(sumOfPowers);
        Equation.Builder<P> equation = Equation.of(generators.g(), proof.t())
                .times(generators.h(), proof.tau())
                .equalTo(proof.t1(), challenges.x())
                .times(proof.t2(), challenges.x().pow(2));
        for (int k = 0; k < proof.v().size(); k++) {
            equation.times(proof.v().get(k), z.pow(2 + k));
            delta = delta.subtract(z.pow(3 + k).multiply(ONE.shiftLeft(bits).subtract(ONE)));
        }
        return equation.times(generators.g(), delta).build(proof.v().size() == 1 ? B1_OF_ONE : B1);
    }

    /** B2: t is the inner product of the vectors that A and S commit to. For a format that does not send P. */
    public Equation<P> b2() {
        List<Term<P>> vectors = vectorTerms();
        List<Term<P>> inner = innerProductTerms();
        List<Term<P>> terms = new ArrayList<>();
        for (int i = 0; i < 2 * n; i++) {
            terms.add(new Term<>(
                    vectors.get(i).base(),
                    vectors.get(i).exponent().add(inner.get(i).exponent())));
        }
        terms.addAll(vectors.subList(2 * n, vectors.size()));
        terms.addAll(inner.subList(2 * n, inner.size()));
        return new Equation<>(terms, B2);
    }

    private static String baseOfB2(int term) {
        int vectors = 2 * 32;
        List<String> single = List.of("A", "S", "H", "U");
        int round = term - vectors - single.size();
        if (term < vectors) {
            return vector(term);
        }
        return round < 0 ? single.get(term - vectors) : round(round);
    }

    /** The first half of B2, for a format that sends P. */
    public Equation<P> vectorEquation(P p) {
        List<Term<P>> terms = vectorTerms();
        terms.add(new Term<>(p, ONE.negate()));
        return new Equation<>(
                terms,
                new Legend(
                        "Σ −ζ·G_i + Σ (ζ + η^(−i)·d_i)·H_i + A + ξ·S − μ·H = P",
                        term -> term < 2 * n
                                ? vector(term)
                                : List.of("A", "S", "H", "P").get(term - 2 * n)));
    }

    /** The second half of B2, for a format that sends P. */
    public Equation<P> innerProductEquation(P p) {
        List<Term<P>> terms = innerProductTerms();
        terms.add(new Term<>(p, ONE));
        int last = terms.size() - 1;
        return new Equation<>(
                terms,
                new Legend(
                        "Σ −α·σ_i·G_i + Σ −β·σ_(n−1−i)·η^(−i)·H_i + ω·(t − α·β)·U + Σ (u_j²·L_j + u_j⁻²·R_j) + P = 0",
                        term -> term < 2 * n
                                ? vector(term)
                                : term == 2 * n ? "U" : term == last ? "P" : round(term - 2 * n - 1)));
    }

    private static String vector(int term) {
        return (term % 2 == 0 ? "G_" : "H_") + term / 2;
    }

    private static String round(int term) {
        return (term % 2 == 0 ? "L_" : "R_") + term / 2;
    }

    /** The terms that add up to P. Those of G_i and H_i come first, in pairs. */
    private List<Term<P>> vectorTerms() {
        BigInteger z = challenges.z();
        BigInteger minusZ = z.negate();
        List<BigInteger> powersOfZ = Scalars.powers(z, 2 + proof.v().size(), q);
        List<Term<P>> terms = new ArrayList<>();
        for (int i = 0; i < n; i++) {
            BigInteger d = powersOfZ.get(2 + i / bits).shiftLeft(i % bits);
            terms.add(new Term<>(generators.gs().get(i), minusZ));
            terms.add(new Term<>(
                    generators.hs().get(i), z.add(inversePowersOfY.get(i).multiply(d))));
        }
        terms.add(new Term<>(proof.a(), ONE));
        terms.add(new Term<>(proof.s(), challenges.x()));
        terms.add(new Term<>(generators.h(), proof.mu().negate()));
        return terms;
    }

    /** The terms that add up to −P. Those of G_i and H_i come first, in pairs. */
    private List<Term<P>> innerProductTerms() {
        List<BigInteger> squares =
                challenges.u().stream().map(u -> u.multiply(u).mod(q)).toList();
        List<BigInteger> sigma = new ArrayList<>(
                List.of(inverseU.stream().reduce(ONE, BigInteger::multiply).mod(q)));
        for (BigInteger square : squares.reversed()) {
            for (BigInteger lower : List.copyOf(sigma)) {
                sigma.add(lower.multiply(square).mod(q));
            }
        }
        BigInteger minusAlpha = proof.alpha().negate();
        BigInteger minusBeta = proof.beta().negate();
        List<Term<P>> terms = new ArrayList<>();
        for (int i = 0; i < n; i++) {
            terms.add(new Term<>(generators.gs().get(i), minusAlpha.multiply(sigma.get(i))));
            BigInteger onH = minusBeta.multiply(sigma.get(n - 1 - i)).multiply(inversePowersOfY.get(i));
            terms.add(new Term<>(generators.hs().get(i), onH));
        }
        terms.add(new Term<>(
                generators.u(), challenges.omega().multiply(proof.t().add(minusAlpha.multiply(proof.beta())))));
        for (int j = 0; j < squares.size(); j++) {
            terms.add(new Term<>(proof.rounds().get(j).l(), squares.get(j)));
            terms.add(new Term<>(proof.rounds().get(j).r(), inverseU.get(j).pow(2)));
        }
        return terms;
    }
}
