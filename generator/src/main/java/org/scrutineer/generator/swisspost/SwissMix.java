package org.scrutineer.generator.swisspost;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;
import static org.scrutineer.generator.swisspost.SwissArgument.joined;
import static org.scrutineer.generator.swisspost.SwissArgument.list;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Numbers;
import org.scrutineer.math.Scalars;
import org.scrutineer.parallel.Workers;
import org.scrutineer.proof.bayergroth.CommitmentKey;
import org.scrutineer.system.swisspost.CommitmentKeys;
import org.scrutineer.system.swisspost.Decryption;
import org.scrutineer.system.swisspost.Shape;

/**
 * The five components that hold the election key, and mix and decrypt a ballot box.
 *
 * <p>The proofs hold and cost a verifier what real ones do, but their randomness is public and partly short. The prover knows
 * the logarithm of all in a ciphertext but its plaintext, so nearly all its powers are of g.
 */
final class SwissMix {
    static final int STEPS = 5;

    private static final int NONCE_BITS = 128;

    private final ModularGroup group;
    private final String event;
    private final Engine<BigInteger> engine;
    private final Random random = new Random(1);
    private final List<List<BigInteger>> shares;

    /**
     * A ciphertext [γ, φ_0, …].
     *
     * @param logarithms of its elements, once the plaintext is divided out
     */
    record Row(List<BigInteger> elements, List<BigInteger> logarithms, List<BigInteger> plaintext) {}

    /** Where each step's payload goes, by its file's name. */
    interface Sink {
        void write(String name, Map<String, Object> members) throws IOException;
    }

    SwissMix(ModularGroup group, String event, int keyLength) {
        this.group = group;
        this.event = event;
        this.engine = new Arithmetic(false, Workers.callerOnly(), Arithmetic.defaultMemory())
                .engine(group, List.of(group.generator()));
        this.shares = list(STEPS, step -> random(keyLength));
    }

    /** The secret key of a component, from 1 to 5. */
    List<BigInteger> share(int step) {
        return shares.get(step - 1);
    }

    List<Row> encrypt(List<List<BigInteger>> plaintexts) {
        return encrypt(plaintexts, this::nonce);
    }

    private List<Row> encrypt(List<List<BigInteger>> plaintexts, Supplier<BigInteger> randomness) {
        List<BigInteger> key = remainingKey(1);
        List<List<BigInteger>> logarithms = plaintexts.stream()
                .map(plaintext -> encrypt(Collections.nCopies(plaintext.size(), ZERO), randomness.get(), key))
                .toList();
        List<List<BigInteger>> masks = raiseAll(logarithms);
        return list(
                plaintexts.size(),
                i -> new Row(
                        times(masks.get(i), joined(List.of(ONE), plaintexts.get(i))),
                        logarithms.get(i),
                        plaintexts.get(i)));
    }

    /** Takes the votes, in the order of their cards, through all steps. Gives the plaintexts in their last order. */
    List<List<BigInteger>> mix(String box, List<Row> votes, int width, Sink sink) throws IOException {
        List<Row> rows = votes.size() >= 2
                ? votes
                : joined(votes, encrypt(Collections.nCopies(2, Collections.nCopies(width, ONE)), () -> ONE));
        try (Scratch scratch = new Scratch()) {
            CommitmentKey<BigInteger> key =
                    new CommitmentKeys(group, scratch).of(Shape.of(rows.size()).n());
            for (int step = 1; step <= STEPS; step++) {
                Map<String, Object> payload =
                        step < STEPS ? object("ballotBoxId", box, "nodeId", step) : object("ballotBoxId", box);
                rows = decrypt(step, box, shuffle(step, key, rows, payload), payload);
                sink.write(
                        step < STEPS
                                ? "controlComponentShufflePayload_" + step + ".json"
                                : "tallyComponentShufflePayload.json",
                        payload);
            }
        }
        return rows.stream().map(Row::plaintext).toList();
    }

    private List<Row> shuffle(int step, CommitmentKey<BigInteger> key, List<Row> input, Map<String, Object> payload) {
        int width = input.getFirst().plaintext().size();
        List<BigInteger> secretKey =
                step < STEPS ? remainingKey(step) : remainingKey(step).subList(0, width);
        List<Integer> pi = new ArrayList<>(list(input.size(), i -> i));
        Collections.shuffle(pi, random);
        List<BigInteger> rho = list(input.size(), t -> nonce());
        List<List<BigInteger>> logarithms =
                list(input.size(), t -> encrypt(Collections.nCopies(width, ZERO), rho.get(t), secretKey));
        List<List<BigInteger>> masks = raiseAll(logarithms);
        List<Row> output = list(input.size(), t -> {
            Row old = input.get(pi.get(t));
            return new Row(
                    times(old.elements(), masks.get(t)),
                    list(
                            width + 1,
                            c -> old.logarithms()
                                    .get(c)
                                    .add(logarithms.get(t).get(c))
                                    .mod(group.order())),
                    old.plaintext());
        });
        payload.put(
                "verifiableShuffle",
                object(
                        "shuffledCiphertexts",
                        ciphertexts(elements(output)),
                        "shuffleArgument",
                        new SwissArgument(this, key, secretKey).prove(input, output, pi, rho)));
        return output;
    }

    private List<Row> decrypt(int step, String box, List<Row> rows, Map<String, Object> payload) {
        BigInteger q = group.order();
        int width = rows.getFirst().plaintext().size();
        List<BigInteger> x = share(step).subList(0, width);
        List<BigInteger> publicKey = raise(x);
        List<String> label = step < STEPS
                ? List.of(event, box, "MixDecOnline", Integer.toString(step))
                : List.of(event, box, "MixDecOffline");
        List<List<BigInteger>> logarithms =
                rows.stream().map(row -> multiples(x, row)).toList();
        List<List<BigInteger>> masks = raiseAll(logarithms);
        List<Row> results = list(rows.size(), i -> {
            Row row = rows.get(i);
            return new Row(
                    times(row.elements(), joined(List.of(ONE), Scalars.inverses(masks.get(i), group.modulus()))),
                    list(
                            width + 1,
                            c -> row.logarithms()
                                    .get(c)
                                    .subtract(c == 0 ? ZERO : logarithms.get(i).get(c - 1))
                                    .mod(q)),
                    row.plaintext());
        });
        List<List<BigInteger>> b = list(rows.size(), i -> list(width, j -> nonce()));
        List<List<BigInteger>> t = raiseAll(list(rows.size(), i -> joined(b.get(i), multiples(b.get(i), rows.get(i)))));
        List<Object> proofs = list(rows.size(), i -> {
            BigInteger e = new Decryption(group)
                    .challenge(
                            rows.get(i).elements(),
                            results.get(i).elements().subList(1, width + 1),
                            joined(publicKey, masks.get(i)),
                            t.get(i),
                            label);
            return object("e", e, "z", list(width, j -> reply(b.get(i).get(j), e, x.get(j))));
        });
        if (step < STEPS) {
            payload.put(
                    "verifiableDecryptions",
                    object("ciphertexts", ciphertexts(elements(results)), "decryptionProofs", proofs));
        } else {
            List<Object> votes =
                    list(rows.size(), i -> object("message", rows.get(i).plaintext()));
            payload.put("verifiablePlaintextDecryption", object("decryptedVotes", votes, "decryptionProofs", proofs));
        }
        return results;
    }

    /** The logarithms of the row's γ to these powers. */
    private List<BigInteger> multiples(List<BigInteger> values, Row row) {
        return values.stream()
                .map(value -> value.multiply(row.logarithms().getFirst()).mod(group.order()))
                .toList();
    }

    /** z = b + e·x. */
    BigInteger reply(BigInteger b, BigInteger e, BigInteger x) {
        return b.add(e.multiply(x)).mod(group.order());
    }

    List<BigInteger> times(List<BigInteger> first, List<BigInteger> second) {
        return list(first.size(), c -> group.multiply(first.get(c), second.get(c)));
    }

    static List<List<BigInteger>> elements(List<Row> rows) {
        return rows.stream().map(Row::elements).toList();
    }

    List<BigInteger> remainingKey(int step) {
        return list(
                shares.getFirst().size(),
                c -> shares.stream()
                        .skip(step - 1L)
                        .map(share -> share.get(c))
                        .reduce(ZERO, BigInteger::add)
                        .mod(group.order()));
    }

    ModularGroup group() {
        return group;
    }

    Engine<BigInteger> engine() {
        return engine;
    }

    /** For randomness whose length makes no difference to a verifier. */
    BigInteger nonce() {
        return new BigInteger(NONCE_BITS, random).add(TWO);
    }

    BigInteger random() {
        return new BigInteger(group.order().bitLength() + Long.SIZE, random).mod(group.order());
    }

    List<BigInteger> random(int count) {
        return list(count, i -> random());
    }

    /** The logarithms of Enc(g^message; ρ). */
    List<BigInteger> encrypt(List<BigInteger> message, BigInteger rho, List<BigInteger> secretKey) {
        return list(
                message.size() + 1,
                c -> c == 0
                        ? rho
                        : message.get(c - 1)
                                .add(rho.multiply(secretKey.get(c - 1)))
                                .mod(group.order()));
    }

    List<BigInteger> raise(List<BigInteger> logarithms) {
        return engine.residues(logarithms.stream()
                .map(x -> Equation.of(group.generator(), x).build())
                .toList());
    }

    List<List<BigInteger>> raiseAll(List<List<BigInteger>> rows) {
        Iterator<BigInteger> raised =
                raise(rows.stream().flatMap(List::stream).toList()).iterator();
        return rows.stream().map(row -> list(row.size(), c -> raised.next())).toList();
    }

    static List<Object> ciphertexts(List<List<BigInteger>> rows) {
        return rows.stream()
                .<Object>map(row -> object("gamma", row.getFirst(), "phis", row.subList(1, row.size())))
                .toList();
    }

    /** Keys and values in turn. */
    static Map<String, Object> object(Object... members) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < members.length; i += 2) {
            object.put((String) members[i], members[i + 1]);
        }
        return object;
    }

    /** The members, after those that every payload begins with. */
    Map<String, Object> payload(Map<String, Object> members) {
        Map<String, Object> payload = object(
                "encryptionGroup",
                object("p", group.modulus(), "q", group.order(), "g", group.generator()),
                "electionEventId",
                event);
        payload.putAll(members);
        return payload;
    }

    static void write(Path file, Map<String, Object> payload) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.writeString(file, json(payload));
    }

    private static String json(Object value) {
        return switch (value) {
            case Map<?, ?> object ->
                object.entrySet().stream()
                        .map(member -> json(member.getKey()) + ":" + json(member.getValue()))
                        .collect(Collectors.joining(",", "{", "}"));
            case List<?> list -> list.stream().map(SwissMix::json).collect(Collectors.joining(",", "[", "]"));
            case BigInteger number ->
                json(Base64.getEncoder()
                        .encodeToString(Numbers.toBytes(number, Math.max(1, Math.ceilDiv(number.bitLength(), 8)))));
            case String text -> '"' + text + '"';
            default -> value.toString();
        };
    }
}
