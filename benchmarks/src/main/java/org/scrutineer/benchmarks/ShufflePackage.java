package org.scrutineer.benchmarks;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Column;
import org.scrutineer.math.Curve;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Group;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Numbers;
import org.scrutineer.math.Rfc3526;
import org.scrutineer.math.Term;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.verificatum.Elements;
import org.scrutineer.system.verificatum.Oracle;
import org.scrutineer.system.verificatum.Protocol;
import org.scrutineer.system.verificatum.Tree;

/**
 * Writes a Verificatum shuffle of width 1: {@code ShufflePackage P-256|P-384|modp3072 CIPHERTEXTS FOLDER}.
 *
 * <p>The proof holds, and costs a verifier what a real one does: all elements differ, and k_E has its full length. But it
 * hides nothing. To be quick to make, it has short secrets and leaves the ciphertexts in their order.
 */
public final class ShufflePackage<E> {
    private static final String HASH = "SHA-256";
    private static final int SECRET_BITS = 64;
    private static final int STATISTICAL_BITS = 100;
    private static final int CHALLENGE_BITS = 256;

    private final Elements<E> elements;
    private final Group<E> group;
    private final Protocol protocol;
    private final Oracle oracle;
    private final int n;
    private final Random random = new Random(1);

    private ShufflePackage(Elements<E> elements, String type, Tree description, int n) {
        this.elements = elements;
        this.group = elements.group();
        Tree marshalled = Tree.node(Tree.leaf("com.verificatum.arithm." + type), description);
        String pgroup = type + "::" + HexFormat.of().formatHex(marshalled.toBytes());
        this.protocol = new Protocol(
                "3.1.0", "Bench", 1, 1, 1, STATISTICAL_BITS, CHALLENGE_BITS, CHALLENGE_BITS, pgroup, HASH, HASH, false);
        this.oracle = new Oracle(protocol, "default", HASH, HASH);
        this.n = n;
    }

    public static void main(String[] arguments) throws IOException {
        try (Workers workers = new Workers(Runtime.getRuntime().availableProcessors(), () -> false, work -> {})) {
            of(arguments[0], Integer.parseInt(arguments[1])).write(Path.of(arguments[2]), workers);
        }
    }

    static ShufflePackage<?> of(String group, int n) {
        if (!group.equals("modp3072")) {
            return new ShufflePackage<>(new Elements.Points(Curve.named(group)), "ECqPGroup", Tree.leaf(group), n);
        }
        ModularGroup modular = ModularGroup.squares(Rfc3526.prime(3072), TWO);
        byte[] p = modular.modulus().toByteArray();
        Tree description = Tree.node(
                Tree.leaf(p),
                Tree.leaf(modular.order().toByteArray()),
                Tree.leaf(Numbers.toBytes(TWO, p.length)),
                Tree.leaf(1));
        return new ShufflePackage<>(new Elements.Modular(modular, 1), "ModPGroup", description, n);
    }

    /** The symbols are those of {@code TereliusWikstrom}, with B_i = g^x_(i+1) · h_0^y_(i+1) and the key g^secret. */
    void write(Path folder, Workers workers) throws IOException {
        E g = group.generator();
        List<E> h = generators();
        Engine<E> engine =
                new Arithmetic(false, workers, Arithmetic.defaultMemory()).engine(group, List.of(g, h.getFirst()));
        BigInteger secret = new BigInteger(SECRET_BITS, random);
        List<BigInteger> left = draw(SECRET_BITS);
        List<BigInteger> right = draw(SECRET_BITS);
        List<BigInteger> s = draw(SECRET_BITS);
        List<BigInteger> r = draw(SECRET_BITS);
        IntFunction<BigInteger> newLeft = i -> left.get(i).add(s.get(i));
        IntFunction<BigInteger> newRight = i -> right.get(i).add(s.get(i).multiply(secret));

        Tree key = Tree.node(power(ONE), power(secret));
        Tree input = Tree.node(
                list(engine, i -> Equation.of(g, left.get(i))), list(engine, i -> Equation.of(g, right.get(i))));
        Tree output = Tree.node(
                list(engine, i -> Equation.of(g, newLeft.apply(i))),
                list(engine, i -> Equation.of(g, newRight.apply(i))));
        Tree u = list(engine, i -> Equation.of(g, r.get(i)).times(h.get(i)));
        Tree statement =
                Tree.node(power(ONE), Tree.node(h.stream().map(elements::encode).toList()), u, key, input, output);
        List<BigInteger> e = oracle.challenges(statement, n, Tree.node()).e().read(0, n);

        List<BigInteger> x =
                Stream.concat(Stream.of(ZERO), draw(SECRET_BITS).stream()).toList();
        List<BigInteger> y = new ArrayList<>(List.of(ONE));
        e.forEach(factor -> y.add(y.getLast().multiply(factor).mod(group.order())));
        List<BigInteger> epsilon = draw(2 * CHALLENGE_BITS + STATISTICAL_BITS);
        // The blinders α, γ, δ and φ are 1, and β_i = 1 − x_i·ε_i.
        E blinded = engine.product(IntStream.range(0, n)
                .mapToObj(i -> new Term<>(h.get(i), epsilon.get(i)))
                .toList());
        Tree commitment = Tree.node(
                list(engine, i -> Equation.of(g, x.get(i + 1)).times(h.getFirst(), y.get(i + 1))),
                elements.encode(group.multiply(g, blinded)),
                list(engine, i -> Equation.of(g).times(h.getFirst(), y.get(i).multiply(epsilon.get(i)))),
                power(ONE),
                power(ONE),
                Tree.node(
                        power(sum(i -> newLeft.apply(i).multiply(epsilon.get(i)))
                                .subtract(ONE)),
                        power(sum(i -> newRight.apply(i).multiply(epsilon.get(i)))
                                .subtract(secret))));
        BigInteger v = oracle.challenges(statement, n, commitment).v();
        Tree reply = Tree.node(
                response(v, sum(i -> r.get(i).multiply(e.get(i))), ONE),
                node(i -> response(
                        v,
                        x.get(i + 1).subtract(x.get(i).multiply(e.get(i))),
                        ONE.subtract(x.get(i).multiply(epsilon.get(i))))),
                response(v, sum(r::get), ONE),
                response(v, x.getLast(), ONE),
                node(i -> response(v, e.get(i), epsilon.get(i))),
                response(v, sum(i -> s.get(i).multiply(e.get(i))), ONE));

        Path session = folder.resolve("nizkp");
        Path proofs = Files.createDirectories(session.resolve("proofs"));
        writeSettings(folder, session, proofs);
        Files.write(session.resolve("FullPublicKey.bt"), key.toBytes());
        Files.write(session.resolve("Ciphertexts.bt"), input.toBytes());
        Files.write(session.resolve("ShuffledCiphertexts.bt"), output.toBytes());
        Files.write(proofs.resolve("Ciphertexts01.bt"), output.toBytes());
        Files.write(proofs.resolve("PermutationCommitment01.bt"), u.toBytes());
        Files.write(proofs.resolve("PoSCommitment01.bt"), commitment.toBytes());
        Files.write(proofs.resolve("PoSReply01.bt"), reply.toBytes());
    }

    private void writeSettings(Path folder, Path session, Path proofs) throws IOException {
        Files.writeString(session.resolve("auxsid"), "default");
        Files.writeString(session.resolve("type"), "shuffling");
        Files.writeString(session.resolve("version"), protocol.version());
        Files.writeString(session.resolve("width"), "1");
        Files.writeString(proofs.resolve("activethreshold"), "1");
        Files.writeString(folder.resolve("protInfo.xml"), """
                <protocol>
                  <version>%s</version> <sid>%s</sid> <name>Benchmark</name> <descr></descr>
                  <nopart>1</nopart> <statdist>%s</statdist> <bullboard></bullboard> <thres>1</thres>
                  <pgroup>%s</pgroup> <keywidth>1</keywidth>
                  <vbitlen>128</vbitlen> <vbitlenro>%s</vbitlenro> <ebitlen>128</ebitlen> <ebitlenro>%s</ebitlenro>
                  <prg>%s</prg> <rohash>%s</rohash> <corr>noninteractive</corr> <width>1</width> <maxciph>0</maxciph>
                  <party><name>Mixer</name></party>
                </protocol>
                """.formatted(
                        protocol.version(),
                        protocol.sid(),
                        STATISTICAL_BITS,
                        protocol.pgroup(),
                        CHALLENGE_BITS,
                        CHALLENGE_BITS,
                        HASH,
                        HASH));
    }

    private List<E> generators() {
        Column<BigInteger> candidates =
                oracle.generatorCandidates(elements.prime().bitLength());
        List<E> found = new ArrayList<>();
        for (int i = 0; found.size() < n; i++) {
            elements.generatorFrom(candidates.get(i).mod(elements.prime())).ifPresent(found::add);
        }
        return found;
    }

    private List<BigInteger> draw(int bits) {
        return Stream.generate(() -> new BigInteger(bits, random)).limit(n).toList();
    }

    private BigInteger sum(IntFunction<BigInteger> term) {
        return IntStream.range(0, n).mapToObj(term).reduce(ZERO, BigInteger::add);
    }

    private Tree node(IntFunction<Tree> child) {
        return Tree.node(IntStream.range(0, n).mapToObj(child).toList());
    }

    private Tree list(Engine<E> engine, IntFunction<Equation.Builder<E>> product) {
        List<E> values = engine.residues(
                IntStream.range(0, n).mapToObj(i -> product.apply(i).build()).toList());
        return node(i -> elements.encode(values.get(i)));
    }

    private Tree power(BigInteger exponent) {
        return elements.encode(group.power(group.generator(), exponent.mod(group.order())));
    }

    private Tree response(BigInteger v, BigInteger secret, BigInteger blinder) {
        BigInteger q = group.order();
        return Tree.leaf(Numbers.toBytes(v.multiply(secret).add(blinder).mod(q), q.toByteArray().length));
    }
}
