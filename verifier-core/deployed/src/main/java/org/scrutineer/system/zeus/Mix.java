package org.scrutineer.system.zeus;

import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_CHALLENGE;
import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_ELEMENTS;
import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_LENGTHS;
import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_PARAMETERS;
import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_PERMUTATION;
import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_ROUNDS;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.Spool;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Column;
import org.scrutineer.math.Equation;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.shuffle.SakoKilian;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;

/**
 * One mix, checked a round at a time by the equations of {@link SakoKilian}. Its challenge is one SHA-256 over the
 * group, the key, the input, the output and every round's shadow, as in the source of grnet/zeus.
 */
final class Mix {
    static final String INPUT = "original_ciphers";
    static final String OUTPUT = "mixed_ciphers";

    private final Setup setup;
    private final Audit audit;
    private final Document.Part part;
    private final int number;
    private final RecordAdmission<BigInteger>.Queue queue;

    /** The mixes are numbered from 0. */
    Mix(Setup setup, int number, RecordAdmission<BigInteger>.Queue queue) {
        this.setup = setup;
        this.audit = setup.audit();
        this.part = setup.document().mixes().get(number);
        this.number = number;
        this.queue = queue;
    }

    /** Whether the mix's input is this list, in order. */
    static boolean startsFrom(Document.Part mix, Column<Cipher<BigInteger>> expected) {
        AtomicInteger seen = new AtomicInteger();
        AtomicInteger equal = new AtomicInteger();
        forEachInput(mix, pair -> {
            int i = seen.getAndIncrement();
            equal.addAndGet(i < expected.size() && expected.get(i).parts().equals(pair) ? 1 : 0);
        });
        return seen.get() == expected.size() && equal.get() == expected.size();
    }

    /** Writes down the first entry in which the mix's input is not that list, or else their lengths. */
    static Consumer<Worksheet> showStart(Place place, Document.Part mix, Column<Cipher<BigInteger>> expected) {
        return sheet -> {
            AtomicInteger seen = new AtomicInteger();
            AtomicInteger shown = new AtomicInteger();
            forEachInput(mix, pair -> {
                int i = seen.getAndIncrement();
                if (i < expected.size() && !expected.get(i).parts().equals(pair) && shown.getAndIncrement() == 0) {
                    sheet.compare(
                            Message.of("explain.what.entry", i),
                            Focus.in(place, pair),
                            Focus.derived(expected.get(i).parts()));
                }
            });
            Exhibits.length(place, seen.get(), expected.size()).accept(sheet);
        };
    }

    private static void forEachInput(Document.Part mix, Consumer<List<BigInteger>> action) {
        mix.stream(
                INPUT,
                reader -> reader.array(() ->
                        action.accept(JsonTree.read(reader, mix.name() + "/" + INPUT).tuple(2).stream()
                                .map(JsonTree::integer)
                                .toList())));
    }

    /** The input or the output, admitted. */
    Column<Cipher<BigInteger>> ciphertexts(String key) {
        Spool<Cipher<BigInteger>> spool = setup.ciphertexts();
        part.stream(
                key,
                reader -> queue.each(reader, setup.place(), part.name() + "/" + key, Cryptosystem::cipher, spool::add));
        queue.finish();
        return spool;
    }

    void verify(Column<Cipher<BigInteger>> input, Column<Cipher<BigInteger>> output, Proofs equations) {
        Place place = setup.place();
        audit.showing(sheet -> sheet.differ(
                        place,
                        setup.parameters().keySet().stream()
                                .collect(Collectors.toMap(
                                        key -> key, key -> part.tree(key).integer())),
                        setup.parameters()))
                .expect(
                        setup.parameters().entrySet().stream()
                                .allMatch(known ->
                                        part.tree(known.getKey()).integer().equals(known.getValue())),
                        SHUFFLE_PARAMETERS,
                        place,
                        number);
        List<Bytes> shadows = part.rounds(Document.SHADOWS);
        int rounds = shadows.size();
        requireLength(output.size(), input.size());
        requireLength(part.rounds(Document.OFFSETS).size(), rounds);
        requireLength(part.rounds(Document.RANDOMS).size(), rounds);
        if (rounds < SakoKilian.LEAST_ROUNDS) {
            setup.audit().doubt(SHUFFLE_ROUNDS, place, Message.of("zeus.mix.few-rounds", number, rounds));
        }
        warnOfRepeats(input, output);
        audit.count(SHUFFLE_PERMUTATION, 0);

        // The bits are taken from the stated challenge, and the hash is compared after the last round: one reading
        // serves both.
        String challenge = part.tree("challenge").string();
        BigInteger bits = new BigInteger(
                1,
                Digest.parse(challenge)
                        .orElseThrow(() -> Refuted.of(SHUFFLE_CHALLENGE, place, number)
                                .showingPublic(sheet -> sheet.read(
                                        "explain.what.challenge",
                                        Focus.in(place, challenge),
                                        Focus.due("[0-9a-f]{64}"))))
                        .bytes());
        MessageDigest hasher =
                audit.focus().isOn(SHUFFLE_CHALLENGE) ? HashTape.keeping("SHA-256") : Digest.hasher("SHA-256");
        Stream.of(setup.group().modulus(), setup.system().g(), setup.group().order(), setup.key())
                .forEach(value -> hasher.update(Hex.magnitude(value)));
        Consumer<Cipher<BigInteger>> hash =
                cipher -> cipher.parts().forEach(value -> hasher.update(Hex.magnitude(value)));
        input.forEach(hash);
        output.forEach(hash);
        for (int i = 0; i < rounds; i++) {
            if (equations.isExhausted()) {
                queue.finish();
                return;
            }
            Round round = new Round(i, bits.testBit(i), bits.testBit(i) ? output : input, equations);
            String name = part.name() + "/" + Document.SHADOWS + "/" + i;
            setup.document().stream(
                    shadows.get(i),
                    reader -> requireLength(
                            queue.each(reader, place, name, Cryptosystem::cipher, hash.andThen(round::check)),
                            input.size()));
        }
        queue.finish();
        HashTape.Recording<String> hashed =
                audit.focus().recording(() -> Digest.wrap(hasher.digest()).hex());
        boolean holds = hashed.result().equals(challenge);
        audit.focus()
                .offer(
                        SHUFFLE_CHALLENGE,
                        place,
                        holds,
                        sheet -> sheet.hashes(hashed)
                                .compare(
                                        "explain.what.challenge",
                                        Focus.from(hashed.result(), "explain.from.hash"),
                                        Focus.from(challenge, "explain.from.proof")));
        audit.expect(holds, SHUFFLE_CHALLENGE, place, number);
    }

    private void warnOfRepeats(Column<Cipher<BigInteger>> input, Column<Cipher<BigInteger>> output) {
        Set<Digest> inputs = new HashSet<>();
        input.forEach(cipher -> inputs.add(Digest.of(cipher.alpha().toByteArray())));
        AtomicInteger repeats = new AtomicInteger();
        output.forEach(cipher ->
                repeats.addAndGet(inputs.contains(Digest.of(cipher.alpha().toByteArray())) ? 1 : 0));
        if (repeats.get() > 0) {
            String key = repeats.get() == output.size() ? "zeus.mix.only-permuted" : "zeus.mix.repeats";
            setup.audit().warn(Stage.SHUFFLE, setup.place(), Message.of(key, number, repeats.get()));
        }
    }

    private void requireLength(int length, int expected) {
        audit.showing(Exhibits.length(setup.place(), length, expected))
                .insist(length == expected, SHUFFLE_LENGTHS, setup.place(), number);
    }

    /** The answer to one bit. It takes the shadow's ciphertexts in order, and compares them with one end of the mix. */
    private final class Round {
        private final int index;
        private final boolean towardsOutput;
        private final Column<Cipher<BigInteger>> end;
        private final Proofs equations;
        private final SakoKilian<BigInteger> proof =
                new SakoKilian<>(setup.system().g(), setup.key());
        private final int[] targets;
        private final int[] sources;
        private final List<BigInteger> randoms;
        private int next;

        Round(int index, boolean towardsOutput, Column<Cipher<BigInteger>> end, Proofs equations) {
            this.index = index;
            this.towardsOutput = towardsOutput;
            this.end = end;
            this.equations = equations;
            this.targets = offsets().stream()
                    .mapToInt(offset -> offset.bitLength() < Integer.SIZE ? offset.intValue() : -1)
                    .toArray();
            this.sources = SakoKilian.inverse(targets)
                    .orElseThrow(() -> Refuted.of(SHUFFLE_PERMUTATION, setup.place(), number, index)
                            .showingPublic(
                                    sheet -> sheet.read("explain.what.entries", Focus.in(setup.place(), offsets()))));
            this.randoms = numbers(Document.RANDOMS, end.size());
            requireLength(randoms.size(), end.size());
            audit.count(SHUFFLE_PERMUTATION, 1);
            if (!randoms.stream().allMatch(setup.group()::isScalar)) {
                throw new Refuted(
                                SHUFFLE_ELEMENTS,
                                setup.place(),
                                Message.of("shared.no-scalar", part.name() + "/" + Document.RANDOMS + "/" + index))
                        .showing(sheet -> sheet.read(
                                        "explain.what.value",
                                        Focus.in(
                                                setup.place(),
                                                randoms.stream()
                                                        .filter(random ->
                                                                !setup.group().isScalar(random))
                                                        .findFirst()))
                                .read(
                                        "explain.what.bound",
                                        Focus.due(setup.group().order())));
            }
        }

        /** For an empty list, Zeus's mixer writes the offsets [0]. */
        private List<BigInteger> offsets() {
            List<BigInteger> offsets = numbers(Document.OFFSETS, Math.max(1, end.size()));
            if (end.size() == 0 && offsets.equals(List.of(BigInteger.ZERO))) {
                return List.of();
            }
            requireLength(offsets.size(), end.size());
            return offsets;
        }

        private List<BigInteger> numbers(String key, int most) {
            List<BigInteger> numbers = new ArrayList<>();
            setup.document().stream(
                    part.rounds(key).get(index),
                    reader -> reader.array(() -> {
                        numbers.add(reader.integer());
                        if (numbers.size() > most) {
                            requireLength(numbers.size(), most);
                        }
                    }));
            return numbers;
        }

        void check(Cipher<BigInteger> shadow) {
            int k = next++;
            if (k == end.size()) {
                requireLength(k + 1, end.size());
            }
            int j = towardsOutput ? k : sources[k];
            List<Equation<BigInteger>> both = towardsOutput
                    ? proof.reencrypts(shadow, randoms.get(j), end.get(targets[j]))
                    : proof.reencrypts(end.get(j), randoms.get(j), shadow);
            equations.add(HashTape.unrecorded(Optional.of(both)), setup.place().at(j), number, index);
        }
    }
}
