package org.scrutineer.generator.swisspost;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.scrutineer.generator.swisspost.SwissMix.object;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.math.Column;
import org.scrutineer.math.Scalars;
import org.scrutineer.math.Term;
import org.scrutineer.proof.bayergroth.CommitmentKey;
import org.scrutineer.proof.bayergroth.ZeroArgument;
import org.scrutineer.system.swisspost.RecursiveHash;

/**
 * Proves one shuffle as Swiss Post's components do. The opening of a commitment is held
 * as its values followed by its randomness.
 */
final class SwissArgument {
    private final SwissMix maker;
    private final BigInteger q;
    private final CommitmentKey<BigInteger> key;
    private final List<BigInteger> secretKey;
    private final List<Object> context;
    private final int n;

    /** {@code secretKey} has as many entries as the public key that is hashed. */
    SwissArgument(SwissMix maker, CommitmentKey<BigInteger> key, List<BigInteger> secretKey) {
        this.maker = maker;
        this.q = maker.group().order();
        this.key = key;
        this.secretKey = secretKey;
        this.n = key.g().size();
        this.context = List.of(
                maker.group().modulus(),
                q,
                maker.raise(secretKey),
                joined(List.of(key.h()), key.g().read(0, n)));
    }

    /** output_t = input_π(t) · Enc(1; ρ_t). */
    Map<String, Object> prove(
            List<SwissMix.Row> input, List<SwissMix.Row> output, List<Integer> pi, List<BigInteger> rho) {
        List<List<BigInteger>> in = SwissMix.elements(input);
        List<List<BigInteger>> out = SwissMix.elements(output);
        List<List<BigInteger>> a = openings(pi.stream().map(BigInteger::valueOf).toList());
        List<BigInteger> cA = commitAll(a);
        BigInteger x = hash(List.of(), in, out, cA);
        List<BigInteger> powers = Scalars.powers(x, pi.size(), q);
        List<BigInteger> exponents = pi.stream().map(powers::get).toList();
        List<List<BigInteger>> b = openings(exponents);
        List<BigInteger> cB = commitAll(b);
        BigInteger y = hash(List.of(cB), in, out, cA);
        BigInteger z = hash(List.of("1", cB), in, out, cA);
        List<List<BigInteger>> d =
                list(a.size(), i -> combine(List.of(a.get(i), b.get(i), minusOnes()), List.of(y, ONE, z)));
        BigInteger tau = dot(rho, exponents).negate().mod(q);
        return object(
                "c_A",
                cA,
                "c_B",
                cB,
                "productArgument",
                product(d),
                "multiExponentiationArgument",
                multiExponentiation(output, out, b, cB, tau));
    }

    private Map<String, Object> product(List<List<BigInteger>> d) {
        int m = d.size();
        List<List<BigInteger>> partial = new ArrayList<>(List.of(d.getFirst()));
        for (List<BigInteger> row : d.subList(1, m)) {
            partial.add(opening(
                    list(n, j -> partial.getLast().get(j).multiply(row.get(j)).mod(q))));
        }
        Map<String, Object> argument = new LinkedHashMap<>();
        if (m > 1) {
            List<BigInteger> cD = commitAll(d);
            List<BigInteger> cB = commitAll(partial);
            List<BigInteger> s =
                    Scalars.powers(hash(List.of(), cD, cB.getLast(), cB), m, q).subList(1, m);
            Map<String, Object> zero = zero(
                    joined(d.subList(1, m), List.of(minusOnes())),
                    joined(
                            list(m - 1, i -> combine(List.of(partial.get(i)), List.of(s.get(i)))),
                            List.of(combine(partial.subList(1, m), s))),
                    hash(List.of("1"), cD, cB.getLast(), cB));
            argument.put("c_b", cB.getLast());
            argument.put("hadamardArgument", object("c_b", cB, "zeroArgument", zero));
        }
        argument.put("singleValueProductArgument", singleValue(partial.getLast()));
        return argument;
    }

    private Map<String, Object> zero(List<List<BigInteger>> us, List<List<BigInteger>> ws, BigInteger w) {
        int m = us.size();
        List<List<BigInteger>> as = joined(List.of(maker.random(n + 1)), us);
        List<List<BigInteger>> bs = joined(ws, List.of(maker.random(n + 1)));
        List<List<BigInteger>> d = list(2 * m + 1, k -> {
            BigInteger sum = ZERO;
            for (int i = Math.max(0, k - m); i <= Math.min(m, k); i++) {
                sum = sum.add(
                        ZeroArgument.star(Column.of(values(as.get(i))), Column.of(values(bs.get(i + m - k))), w, q));
            }
            return List.of(sum.mod(q), k == m + 1 ? ZERO : maker.random());
        });
        BigInteger cA0 = commit(as.getFirst());
        BigInteger cBm = commit(bs.getLast());
        List<BigInteger> cD = commitAll(d);
        List<BigInteger> u = Scalars.powers(hash(List.of(), cA0, cBm, cD, commitAll(ws), commitAll(us)), 2 * m + 1, q);
        List<BigInteger> a = combine(as, u);
        List<BigInteger> b = combine(bs.reversed(), u);
        return object(
                "c_A_0",
                cA0,
                "c_B_m",
                cBm,
                "c_d",
                cD,
                "a_prime",
                values(a),
                "b_prime",
                values(b),
                "r_prime",
                a.getLast(),
                "s_prime",
                b.getLast(),
                "t_prime",
                combine(d, u).getLast());
    }

    private Map<String, Object> singleValue(List<BigInteger> a) {
        List<BigInteger> b = new ArrayList<>(List.of(a.getFirst()));
        a.subList(1, n).forEach(value -> b.add(b.getLast().multiply(value).mod(q)));
        List<BigInteger> d = maker.random(n + 1);
        List<BigInteger> delta = list(n, j -> j == 0 ? d.getFirst() : j == n - 1 ? ZERO : maker.random());
        List<BigInteger> small = opening(
                list(n - 1, j -> delta.get(j).multiply(d.get(j + 1)).negate().mod(q)));
        List<BigInteger> big = opening(list(
                n - 1,
                j -> delta.get(j + 1)
                        .subtract(a.get(j + 1).multiply(delta.get(j)))
                        .subtract(b.get(j).multiply(d.get(j + 1)))
                        .mod(q)));
        List<BigInteger> c = commitAll(List.of(big, small, d));
        List<BigInteger> v = List.of(hash(List.of(), c.get(0), c.get(1), c.get(2), b.getLast(), commit(a)), ONE);
        List<BigInteger> reply = combine(List.of(a, d), v);
        return object(
                "c_d",
                c.get(2),
                "c_delta",
                c.get(1),
                "c_Delta",
                c.get(0),
                "a_tilde",
                values(reply),
                "b_tilde",
                combine(List.of(b, delta), v),
                "r_tilde",
                reply.getLast(),
                "s_tilde",
                combine(List.of(big, small), v).getLast());
    }

    private Map<String, Object> multiExponentiation(
            List<SwissMix.Row> rows,
            List<List<BigInteger>> out,
            List<List<BigInteger>> b,
            List<BigInteger> cB,
            BigInteger rho) {
        int m = b.size();
        List<List<BigInteger>> output =
                rows.stream().map(SwissMix.Row::logarithms).toList();
        int width = output.getFirst().size() - 1;
        List<List<BigInteger>> as = joined(List.of(maker.random(n + 1)), b);
        List<List<BigInteger>> blinds = list(2 * m, k -> k == m ? List.of(ZERO, ZERO) : maker.random(2));
        List<BigInteger> tau = list(2 * m, k -> k == m ? rho : maker.random());
        List<List<BigInteger>> masks = maker.raiseAll(list(2 * m, k -> {
            List<BigInteger> sum =
                    maker.encrypt(Collections.nCopies(width, blinds.get(k).getFirst()), tau.get(k), secretKey);
            for (int i = Math.max(0, m - 1 - k); i < Math.min(m, 2 * m - k); i++) {
                sum = combine(
                        List.of(sum, combine(output.subList(i * n, i * n + n), as.get(k - m + 1 + i))),
                        List.of(ONE, ONE));
            }
            return sum;
        }));
        List<List<BigInteger>> e = list(
                2 * m,
                k -> maker.times(masks.get(k), joined(List.of(ONE), list(width, c -> plaintexts(rows, as, k, c)))));
        BigInteger cA0 = commit(as.getFirst());
        List<BigInteger> cF = commitAll(blinds);
        List<BigInteger> f = Scalars.powers(
                hash(List.of(), list(m, i -> out.subList(i * n, i * n + n)), e.get(m), cB, cA0, cF, e), 2 * m, q);
        List<BigInteger> a = combine(as, f);
        List<BigInteger> blind = combine(blinds, f);
        return object(
                "c_A_0",
                cA0,
                "c_B",
                cF,
                "E",
                SwissMix.ciphertexts(e),
                "a",
                values(a),
                "r",
                a.getLast(),
                "b",
                blind.getFirst(),
                "s",
                blind.getLast(),
                "tau",
                dot(tau, f));
    }

    /** What the plaintexts add to component c of E_k. Few of them differ, and the engine raises equal ones once. */
    private BigInteger plaintexts(List<SwissMix.Row> rows, List<List<BigInteger>> as, int k, int c) {
        int m = rows.size() / n;
        List<Term<BigInteger>> terms = new ArrayList<>();
        for (int t = n * Math.max(0, m - 1 - k); t < n * Math.min(m, 2 * m - k); t++) {
            terms.add(new Term<>(
                    rows.get(t).plaintext().get(c), as.get(k - m + 1 + t / n).get(t % n)));
        }
        return maker.engine().product(terms);
    }

    private List<BigInteger> minusOnes() {
        return joined(Collections.nCopies(n, q.subtract(ONE)), List.of(ZERO));
    }

    private List<BigInteger> opening(List<BigInteger> values) {
        return joined(values, maker.random(1));
    }

    private List<List<BigInteger>> openings(List<BigInteger> matrix) {
        return list(matrix.size() / n, i -> opening(matrix.subList(i * n, i * n + n)));
    }

    private static List<BigInteger> values(List<BigInteger> opening) {
        return opening.subList(0, opening.size() - 1);
    }

    private BigInteger commit(List<BigInteger> opening) {
        return maker.engine()
                .product(list(
                        opening.size(),
                        j -> new Term<>(
                                j == opening.size() - 1 ? key.h() : key.g().get(j), opening.get(j))));
    }

    private List<BigInteger> commitAll(List<List<BigInteger>> openings) {
        return openings.stream().map(this::commit).toList();
    }

    /** Σ weights_i · vectors_i. Spare weights are left out. */
    private List<BigInteger> combine(List<List<BigInteger>> vectors, List<BigInteger> weights) {
        return list(
                vectors.getFirst().size(),
                j -> dot(list(vectors.size(), i -> vectors.get(i).get(j)), weights));
    }

    private BigInteger dot(List<BigInteger> values, List<BigInteger> weights) {
        return list(values.size(), i -> values.get(i).multiply(weights.get(i))).stream()
                .reduce(ZERO, BigInteger::add)
                .mod(q);
    }

    private BigInteger hash(List<Object> before, Object... after) {
        return RecursiveHash.SHA3.number(joined(joined(before, context), List.of(after)));
    }

    static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    static <T> List<T> list(int size, IntFunction<T> entry) {
        return IntStream.range(0, size).mapToObj(entry).toList();
    }
}
