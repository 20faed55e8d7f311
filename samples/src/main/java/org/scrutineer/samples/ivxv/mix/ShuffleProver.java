package org.scrutineer.samples.ivxv.mix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Column;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Group;
import org.scrutineer.math.Term;
import org.scrutineer.samples.SeededRandom;
import org.scrutineer.samples.ivxv.io.Output;
import org.scrutineer.samples.ivxv.io.Spool;
import org.scrutineer.samples.ivxv.plan.Fault;
import org.scrutineer.samples.ivxv.vote.Cipher;
import org.scrutineer.samples.ivxv.vote.Election;
import org.scrutineer.samples.ivxv.vote.Exponents;
import org.scrutineer.system.verificatum.Oracle;
import org.scrutineer.system.verificatum.Protocol;
import org.scrutineer.system.verificatum.Tree;

/**
 * Terelius and Wikström's proof of a shuffle, as Verificatum writes it. With output j made from input σ(j), and
 * e′_j = e_σ(j):
 *
 * <pre>
 * u_σ(j) = g^r_j · h_j
 * B_j    = g^b_j · B_(j−1)^e′_j  = g^x_j · h_0^y_j       k_B,j = v·b_j + β_j
 * B′_j   = g^β_j · B_(j−1)^ε_j                           k_E,j = v·e′_j + ε_j
 * A′     = g^α · ∏ h_j^ε_j                               k_A   = v·Σ r_j·e′_j + α
 * C′     = g^γ                                           k_C   = v·Σ r_j + γ
 * D′     = g^δ                                           k_D   = v·x_(N−1) + δ
 * F′     = Enc(−φ) · ∏ w′_j^ε_j                          k_F   = v·Σ s_j·e′_j + φ
 * </pre>
 *
 * <p>It draws the exponents of g in B_j and B′_j and solves for b_j and β_j, so that the chain has only the bases g and
 * h_0 and its links can be made in any order. Secrets are drawn again when they are needed, and never stored.
 */
final class ShuffleProver<E> {
    /** Enough bases for a multi-exponentiation to pay, and few enough to hold. */
    private static final int GENERATORS_AT_ONCE = 16_384;

    private final Election<E> election;
    private final Cipher<E> cipher;
    private final Group<E> group;
    private final Output output;
    private final Trees<E> trees;
    private final Shuffle<E> shuffle;
    private final Protocol protocol;
    private final Oracle oracle;
    private final int n;
    private final Exponents<E> r;
    private final Exponents<E> x;

    /** β_j + x_(j−1)·ε_j, the exponent of g in B′_j. */
    private final Exponents<E> z;

    /** The three files of a proof. */
    record Proof(Tree permutation, Tree commitment, Tree reply) {}

    /** What depends on the generators: their list, u, h_0 and ∏ h_j^ε_j. */
    private record Committed<E>(Tree h, Tree u, E h0, E blinded) {}

    ShuffleProver(Election<E> election, Trees<E> trees, Shuffle<E> shuffle, Protocol protocol) {
        this.election = election;
        this.cipher = election.cipher();
        this.group = cipher.group();
        this.output = election.output();
        this.trees = trees;
        this.shuffle = shuffle;
        this.protocol = protocol;
        this.oracle = new Oracle(protocol, MixProtocol.AUXSID, MixProtocol.HASH, MixProtocol.HASH);
        this.n = shuffle.size();
        this.r = cipher.exponents("mix r");
        this.x = cipher.exponents("mix x");
        this.z = cipher.exponents("mix z");
    }

    Proof prove(Tree input, Tree shuffled) {
        Committed<E> committed = commitToPermutation();
        Tree statement = Tree.node(
                trees.element(group.generator()), committed.h(), committed.u(), shuffle.keyTree(), input, shuffled);
        // e depends on the statement alone, and the commitment depends on e.
        Column<BigInteger> e = oracle.challenges(statement, n, Tree.node()).e();
        List<BigInteger> permuted = output.workers().map(n, j -> e.get(shuffle.source(j)));
        Tree commitment = output.keep(commitment(committed, permuted));
        BigInteger v = oracle.challenges(statement, n, commitment).v();
        return new Proof(committed.u(), commitment, output.keep(reply(permuted, v)));
    }

    private Committed<E> commitToPermutation() {
        Engine<E> engine = new Arithmetic(false, output.workers(), Arithmetic.defaultMemory()).engine(group);
        Generators<E> generators = new Generators<>(trees.elements(), oracle, output.workers());
        Exponents.Powers<E> gToR = r.of(cipher::power);
        Spool h = trees.spool();
        Spool u = trees.spool();
        E h0 = group.identity();
        E blinded = group.identity();
        for (Chunk chunk : Chunk.cover(n, GENERATORS_AT_ONCE)) {
            List<E> bases = generators.next(chunk.size());
            List<Term<E>> terms = output.workers().map(chunk.size(), i -> {
                int j = chunk.from() + i;
                h.put(j, trees.element(bases.get(i)).toBytes());
                u.put(
                        shuffle.source(j),
                        trees.element(group.multiply(gToR.get(j), bases.get(i))).toBytes());
                return new Term<>(bases.get(i), epsilon(j));
            });
            h0 = chunk.from() == 0 ? bases.getFirst() : h0;
            blinded = group.multiply(blinded, engine.product(terms));
        }
        return new Committed<>(trees.list(n, h), trees.list(n, u), h0, blinded);
    }

    private Tree commitment(Committed<E> committed, List<BigInteger> e) {
        // y_j = e′_0 · … · e′_j, at index j + 1.
        Spool ys = output.spool(group.order().toByteArray().length);
        BigInteger product = ONE;
        ys.put(0, product.toByteArray());
        for (int j = 0; j < n; j++) {
            product = product.multiply(e.get(j)).mod(group.order());
            ys.put(j + 1, product.toByteArray());
        }
        IntFunction<BigInteger> y = j -> new BigInteger(ys.get(j + 1).orElseThrow());
        Engine<E> table = Cipher.tableFor(group, committed.h0());
        Exponents.Powers<E> gToX = x.of(cipher::power);
        Exponents.Powers<E> gToZ = z.of(cipher::power);
        BiFunction<E, BigInteger, Tree> link = (ofG, ofH) ->
                trees.element(group.multiply(ofG, table.product(List.of(new Term<>(committed.h0(), ofH)))));
        return Tree.node(
                trees.list(n, j -> link.apply(gToX.get(j), y.apply(j))),
                trees.element(group.multiply(cipher.power(blinder("alpha")), committed.blinded())),
                trees.list(n, j -> link.apply(gToZ.get(j), y.apply(j - 1).multiply(epsilon(j)))),
                trees.element(cipher.power(blinder("gamma"))),
                trees.element(cipher.power(blinder("delta"))),
                blindedOutput());
    }

    /** F′, from the logarithms of the output and one power of each distinct plaintext. */
    private Tree blindedOutput() {
        List<BigInteger> logarithms = IntStream.rangeClosed(0, MixProtocol.LABELS)
                .mapToObj(c ->
                        sum(j -> shuffle.randomness(j, c).multiply(epsilon(j))).subtract(phi(c)))
                .toList();
        return Shuffle.halves(c -> trees.element(cipher.power(logarithms.get(c))), c -> {
            Map<E, BigInteger> exponents = new HashMap<>();
            for (int j = 0; j < n; j++) {
                exponents.merge(shuffle.plaintext(shuffle.output().get(j), c), epsilon(j), BigInteger::add);
            }
            E mask = c < MixProtocol.LABELS
                    ? group.identity()
                    : cipher.power(logarithms.get(c).multiply(cipher.secret()));
            return trees.element(exponents.entrySet().stream()
                    .map(term -> group.power(term.getKey(), term.getValue().mod(group.order())))
                    .reduce(mask, group::multiply));
        });
    }

    private Tree reply(List<BigInteger> e, BigInteger v) {
        BiFunction<BigInteger, BigInteger, Tree> response =
                (secret, blinder) -> trees.scalar(v.multiply(secret).add(blinder));
        int broken = election.has(Fault.MIX_CHAIN_BROKEN) ? n / 2 : -1;
        return Tree.node(
                response.apply(sum(j -> r.get(j).multiply(e.get(j))), blinder("alpha")),
                trees.list(
                        n,
                        j -> response.apply(
                                x(j).subtract(x(j - 1).multiply(e.get(j))), j == broken ? beta(j).add(ONE) : beta(j))),
                response.apply(sum(r::get), blinder("gamma")),
                response.apply(x(n - 1), blinder("delta")),
                trees.list(n, j -> response.apply(e.get(j), epsilon(j))),
                Shuffle.components(c ->
                        response.apply(sum(j -> shuffle.reencryption(j, c).multiply(e.get(j))), phi(c))));
    }

    private BigInteger sum(IntFunction<BigInteger> term) {
        AtomicReference<BigInteger> sum = new AtomicReference<>(ZERO);
        output.inOrder(n, term, value -> sum.accumulateAndGet(value, BigInteger::add));
        return requireNonNull(sum.get());
    }

    /** The chain starts at B_(−1) = h_0. */
    private BigInteger x(int j) {
        return j < 0 ? ZERO : x.get(j);
    }

    private BigInteger beta(int j) {
        return z.get(j).subtract(x(j - 1).multiply(epsilon(j)));
    }

    /** As long as Verificatum makes it, since the length of k_E sets the verifier's work. */
    private BigInteger epsilon(int j) {
        int bits = protocol.batchingBits() + protocol.challengeBits() + protocol.statisticalBits();
        return SeededRandom.below(ONE.shiftLeft(bits), election.plan().random("mix epsilon", j));
    }

    private BigInteger phi(int c) {
        return cipher.scalar("mix phi", c);
    }

    private BigInteger blinder(String name) {
        return cipher.scalar("mix " + name, 0);
    }
}
