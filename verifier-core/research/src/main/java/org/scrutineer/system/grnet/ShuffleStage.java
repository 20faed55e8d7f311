package org.scrutineer.system.grnet;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.system.grnet.GrnetCheck.SHUFFLE_CHALLENGES;
import static org.scrutineer.system.grnet.GrnetCheck.SHUFFLE_ELEMENTS;
import static org.scrutineer.system.grnet.GrnetCheck.SHUFFLE_IDENTITIES;
import static org.scrutineer.system.grnet.GrnetCheck.SHUFFLE_INPUTS;
import static org.scrutineer.system.grnet.GrnetCheck.SHUFFLE_LENGTHS;
import static org.scrutineer.system.grnet.GrnetCheck.SHUFFLE_OUTPUTS;
import static org.scrutineer.system.grnet.GrnetCheck.SHUFFLE_PRODUCT;
import static org.scrutineer.system.grnet.GrnetCheck.SHUFFLE_REDUCTION;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.GroupText;
import org.scrutineer.audit.HashTape;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.Spool;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.ColumnEquation;
import org.scrutineer.math.ColumnProduct;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Packing;
import org.scrutineer.math.Scalars;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;
import org.scrutineer.system.shared.Rows;

/** Runs the checks that need no commitment key. */
final class ShuffleStage<E> {
    private static final int FEWEST_ROWS = 64;
    private static final int FEWEST_COLUMNS = 4;

    private final Audit audit;
    private final MixFile file;
    private final Build<E> build;
    private final Engine<E> engine;
    private final RecordAdmission<E> admission;
    private final Scratch scratch;
    private final BigInteger q;
    private final List<HashTape.Recording<BigInteger>> challenges = new ArrayList<>();

    ShuffleStage(Audit audit, MixFile file, Build<E> build, Arithmetic arithmetic, Scratch scratch) {
        this.audit = audit;
        this.file = file;
        this.build = build;
        this.engine = arithmetic.engine(build.group());
        this.admission = new RecordAdmission<>(audit, build, engine);
        this.scratch = scratch;
        this.q = build.group().order();
    }

    void verify() {
        E key = admission.one(
                SHUFFLE_ELEMENTS,
                file.place(),
                decoder -> decoder.element(build.decoding().apply(file.key()), () -> "/public", file::key));
        Rows<E> inputs = ciphertexts(file.inputs(), "/original_ciphers");
        audit.facts().addBallots(inputs.size());
        List<Round> rounds = Round.all(file);
        if (rounds.isEmpty()) {
            audit.missing(Stage.SHUFFLE, Message.of("bayer-groth.missing.proof"), Message.of("bayer-groth.holder"));
            return;
        }
        Rows<E> outputs = ciphertexts(file.outputs(), "/mixed_ciphers");
        int m = rounds.getFirst().body().size();
        int n = inputs.size() / Math.max(1, m);
        List<Integer> sizes = rounds.stream().map(round -> round.body().size()).toList();
        audit.showing(sheet -> sheet.read(
                                "explain.what.size", Focus.in(file.place(), List.of(inputs.size(), outputs.size())))
                        .read("explain.what.count", Focus.in(file.place(), sizes)))
                .insist(
                        m >= FEWEST_ROWS
                                && Integer.bitCount(m) == 1
                                && Integer.numberOfTrailingZeros(m) % 2 == 0
                                && sizes.equals(Proof.sizes(m, n))
                                && rounds.getLast().tail().isEmpty()
                                && n >= FEWEST_COLUMNS
                                && inputs.size() == m * n
                                && outputs.size() == m * n,
                        SHUFFLE_LENGTHS,
                        file.place());
        Proof<E> proof =
                admission.one(SHUFFLE_ELEMENTS, file.place(), decoder -> Proof.read(rounds, m, n, build, decoder));
        for (Round round : rounds.subList(0, rounds.size() - 1)) {
            HashTape.Recording<BigInteger> hashed = audit.focus().recording(() -> {
                HashTape.label("c_" + challenges.size());
                return hash(round.tail().getLast(), file.generator().toString());
            });
            boolean holds = round.challenge().equals(hashed.result());
            challenges.add(hashed);
            audit.focus()
                    .offer(
                            SHUFFLE_CHALLENGES,
                            file.place(),
                            holds,
                            sheet -> sheet.hashes(hashed).challenge(hashed.result(), round.challenge()));
            audit.expect(holds, SHUFFLE_CHALLENGES, file.place());
        }
        BigInteger x = rounds.getFirst().challenge();
        BigInteger e = rounds.get(rounds.size() - 2).challenge();
        checkInputs(proof, inputs, x);
        audit.showing(sheet -> proof.identities()
                        .forEach(element -> sheet.compare(
                                "explain.what.element",
                                Focus.in(file.place(), GroupText.element(build.group(), element)),
                                Focus.due(GroupText.element(
                                        build.group(), build.group().identity())))))
                .expect(
                        proof.identities().stream().allMatch(build.group().identity()::equals),
                        SHUFFLE_IDENTITIES,
                        file.place());
        checkReduction(proof);
        checkProduct(proof.reply(), m, n, x, rounds.get(1).challenge(), e);
        checkOutputs(proof, outputs, n, key, e);
        audit.close(Stage.SHUFFLE);
    }

    /** C[3] = ∏ input_i^(x^(i+1)). */
    private void checkInputs(Proof<E> proof, Rows<E> inputs, BigInteger x) {
        Spool<BigInteger> powers = new Spool<>(Packing.upTo(q), scratch);
        Stream.iterate(x.mod(q), power -> power.multiply(x).mod(q))
                .limit(inputs.size())
                .forEach(powers::add);
        require(
                SHUFFLE_INPUTS,
                c -> ColumnProduct.element(proof.c().get(2 * 3 + c))
                        .equalTo(ColumnProduct.of(inputs.column(c), powers)));
    }

    /** E[4] = C′[0] · Enc(g^(−ā_c); 0). */
    private void checkReduction(Proof<E> proof) {
        require(
                SHUFFLE_REDUCTION,
                c -> ColumnProduct.element(proof.e().get(2 * 4 + c))
                        .times(ColumnProduct.power(build.group().generator(), c == 0 ? ZERO : proof.aC()))
                        .equalTo(ColumnProduct.element(proof.cPrime().get(c))));
    }

    /** d̄[0] = Δ̄[0], and Δ̄[n − 1] = e · ∏ (x^i + i·w − z) for i = 1 … N. */
    private void checkProduct(List<BigInteger> reply, int m, int n, BigInteger x, BigInteger second, BigInteger e) {
        BigInteger w = hash(second, "chal_y4");
        BigInteger offset = hash(second, "chal_z4").negate();
        BigInteger power = ONE;
        BigInteger product = e;
        for (int i = 0; i < m * n; i++) {
            power = power.multiply(x).mod(q);
            offset = offset.add(w);
            product = product.multiply(power.add(offset)).mod(q);
        }
        int delta = 2 * (n + 1);
        BigInteger due = product;
        audit.showing(sheet -> sheet.compare(
                                Message.of("explain.what.field", "d̄[0], Δ̄[0]"),
                                Focus.in(file.place(), reply.get(n + 1)),
                                Focus.in(file.place(), reply.get(delta)))
                        .compare(
                                Message.of("explain.what.field", "Δ̄[n − 1]"),
                                Focus.in(file.place(), reply.get(delta + n - 1)),
                                Focus.derived(due)))
                .expect(
                        reply.get(n + 1).equals(reply.get(delta))
                                && reply.get(delta + n - 1).equals(due),
                        SHUFFLE_PRODUCT,
                        file.place());
    }

    /** ∏ E[i]^(e^i) = Enc(g^ā; ρ̄) · ∏ output[16j + 15][l]^(e^(3−j)·b̄[l]), for i &lt; 8, j &lt; 4 and l &lt; n. */
    private void checkOutputs(Proof<E> proof, Rows<E> outputs, int n, E key, BigInteger e) {
        E g = build.group().generator();
        List<BigInteger> powers = Scalars.powers(e, 8, q);
        List<BigInteger> b = proof.reply().subList(5 * n + 6, 6 * n + 6);
        BigInteger a = proof.reply().get(6 * n + 7);
        BigInteger rho = proof.reply().getLast();
        require(SHUFFLE_OUTPUTS, c -> {
            ColumnProduct<E> right = c == 0
                    ? ColumnProduct.power(g, rho)
                    : ColumnProduct.power(g, a).times(ColumnProduct.power(key, rho));
            for (int j = 0; j < 4; j++) {
                BigInteger factor = powers.get(3 - j);
                right = right.times(ColumnProduct.of(
                        outputs.column(c).read((16 * j + 15) * n, (16 * j + 16) * n),
                        b.stream().map(value -> value.multiply(factor).mod(q)).toList()));
            }
            return ColumnProduct.of(
                            IntStream.range(0, 8)
                                    .mapToObj(i -> proof.e().get(2 * i + c))
                                    .toList(),
                            powers)
                    .equalTo(right);
        });
    }

    /** An equation between ciphertexts, given for α as component 0 and for β as component 1. */
    private void require(Check check, IntFunction<ColumnEquation<E>> component) {
        List<ColumnEquation<E>> both = List.of(component.apply(0), component.apply(1));
        boolean holds = ColumnEquation.failures(engine, both).isEmpty();
        audit.focus().offer(check, file.place(), holds, sheet -> {
            challenges.forEach(sheet::hashes);
            Exhibits.columns(sheet, engine, "α", both.get(0));
            Exhibits.columns(sheet, engine, "β", both.get(1));
        });
        audit.expect(holds, check, file.place());
    }

    private Rows<E> ciphertexts(Bytes json, String name) {
        Rows<E> rows = new Rows<>(build.group(), scratch, 2);
        RecordAdmission<E>.Queue queue = admission.strict(SHUFFLE_ELEMENTS);
        JsonReader.readLong(
                file.file().path(),
                json,
                JsonReader.LONGEST_STRING,
                reader -> queue.<List<E>>each(
                        reader,
                        file.place(),
                        name,
                        (decoder, pair) ->
                                pair.tuple(2).stream().map(decoder::element).toList(),
                        rows::add));
        queue.finish();
        return rows;
    }

    /** SHA-256 of the text {@code u||v}, read little-endian, modulo q. */
    private BigInteger hash(BigInteger u, String v) {
        byte[] digest = HashTape.hasher("SHA-256").digest((u + "||" + v).getBytes(UTF_8));
        return new BigInteger(1, org.bouncycastle.util.Arrays.reverse(digest)).mod(q);
    }
}
