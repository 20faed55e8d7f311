package org.scrutineer.system.egk;

import static java.util.Objects.requireNonNull;
import static org.scrutineer.encoding.JsonReader.member;
import static org.scrutineer.system.egk.EgkCheck.SHUFFLE_CONFIG;
import static org.scrutineer.system.egk.EgkCheck.SHUFFLE_COPIES;
import static org.scrutineer.system.egk.EgkCheck.SHUFFLE_ELEMENTS;
import static org.scrutineer.system.egk.EgkCheck.SHUFFLE_LENGTHS;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.Spool;
import org.scrutineer.evidence.Cursor;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Form;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;
import org.scrutineer.system.shared.Rows;
import org.scrutineer.system.shared.ShuffleProof;

/** Reads the files of a mix of so many rows and cells, and admits their values. */
record MixReader<E>(Setup<E> setup, Scratch scratch, int size, int width, Set<String> styles) {
    /** {@code seed} is there for the first mix alone. */
    record Mix<E>(String name, Place place, Optional<BigInteger> seed, Rows<E> output, ShuffleProof<E> proof) {}

    private record Named<E>(String name, ShuffleProof<E> proof) {}

    Mix<E> read(MixFiles files) {
        Audit audit = setup.audit();
        EvidenceFile configFile = files.config().orElseThrow();
        EvidenceFile proofFile = files.proof().orElseThrow();
        Place place = Place.of(configFile);
        JsonTree config = JsonTree.record(configFile.path(), configFile.content());
        String name = config.string("mix_name");
        audit.expectSame(Suite.hash(config, "election_id"), setup.id(), SHUFFLE_CONFIG, place, "election_id");
        audit.expectSame(config.smallInteger("width"), width, SHUFFLE_CONFIG, place, "width");
        audit.expectSame(
                Set.copyOf(config.each("ballotStyles", JsonTree::string)),
                styles,
                SHUFFLE_CONFIG,
                place,
                "ballotStyles");
        Optional<BigInteger> seed = setup.admission()
                .one(
                        SHUFFLE_ELEMENTS,
                        place,
                        decoder -> config.find("nonces_seed").map(decoder::scalar));
        Named<E> proof = JsonReader.read(proofFile, json -> proof(json, Place.of(proofFile)));
        audit.expectSame(proof.name(), name, SHUFFLE_CONFIG, place, "mix_name");
        return new Mix<>(proof.name(), Place.of(proofFile), seed, output(files), proof.proof());
    }

    private Rows<E> output(MixFiles files) {
        Optional<Rows<E>> text = files.rows().map(file -> rows(file, this::readJson));
        Optional<Rows<E>> binary = files.binaryRows().map(file -> rows(file, this::readBinary));
        if (text.isPresent() && binary.isPresent()) {
            Place place = Place.of(files.rows().orElseThrow());
            Optional<Integer> differs = text.get().chunks().stream()
                    .filter(chunk -> !text.get().read(chunk).equals(binary.get().read(chunk)))
                    .findFirst()
                    .map(chunk -> chunk.from());
            setup.audit()
                    .showing(sheet -> {
                        int row = IntStream.range(differs.orElseThrow(), size)
                                .filter(i ->
                                        !text.get().row(i).equals(binary.get().row(i)))
                                .findFirst()
                                .orElseThrow();
                        sheet.compare(
                                Message.of("explain.what.entry", row),
                                Focus.in(place, text.get().row(row)),
                                Focus.in(
                                        files.binaryRows().orElseThrow(),
                                        binary.get().row(row)));
                    })
                    .insist(differs.isEmpty(), SHUFFLE_COPIES, place);
        }
        return text.or(() -> binary).orElseThrow();
    }

    private interface Source<E> {
        void read(EvidenceFile file, RecordAdmission<E>.Queue queue, Rows<E> into);
    }

    private Rows<E> rows(EvidenceFile file, Source<E> source) {
        Rows<E> rows = new Rows<>(setup.group(), scratch, 2 * width);
        RecordAdmission<E>.Queue queue = setup.admission().strict(SHUFFLE_ELEMENTS);
        source.read(file, queue, rows);
        queue.finish();
        requireLength(rows.size(), size, Place.of(file), "rows");
        return rows;
    }

    private void readJson(EvidenceFile file, RecordAdmission<E>.Queue queue, Rows<E> into) {
        JsonReader.read(file, json -> {
            json.members(
                    JsonReader.visit("rows", () -> queue.each(json, Place.of(file), "/rows", this::row, into::add)));
            return into;
        });
    }

    /** Neither the width nor the ends of the rows are hashed, so each row is measured. */
    private List<E> row(Decoder<E> decoder, JsonTree row) {
        List<JsonTree> cells = row.list("elems");
        if (cells.size() != width) {
            throw Refuted.of(SHUFFLE_LENGTHS, decoder.place(), "elems", cells.size(), width)
                    .showingPublic(Exhibits.length(decoder.place(), cells.size(), width));
        }
        return cells.stream()
                .flatMap(cell -> Suite.cipher(decoder, cell).parts().stream())
                .toList();
    }

    private void readBinary(EvidenceFile file, RecordAdmission<E>.Queue queue, Rows<E> into) {
        Suite<E> suite = setup.hashes().suite();
        int each = suite.elementBytes();
        int rowBytes = 2 * width * each;
        if (file.size() % rowBytes != 0) {
            throw file.unreadable(Message.of("egk.mix.binary-size", rowBytes));
        }
        Cursor cursor = file.content(Form.RANDOM).cursor();
        for (int index = 0; cursor.remaining() > 0; index++) {
            byte[] row = cursor.take(rowBytes);
            queue.add(
                    Place.of(file, index),
                    rowBytes,
                    decoder -> IntStream.range(0, 2 * width)
                            .mapToObj(c -> decoder.element(
                                    suite.element(Arrays.copyOfRange(row, c * each, (c + 1) * each)),
                                    () -> "/" + c / 2,
                                    () -> Arrays.copyOfRange(row, c * each, (c + 1) * each)))
                            .toList(),
                    into::add);
        }
    }

    private Named<E> proof(JsonReader json, Place place) {
        RecordAdmission<E>.Queue queue = setup.admission().strict(SHUFFLE_ELEMENTS);
        Map<String, Spool<E>> elements = new HashMap<>();
        Map<String, Spool<BigInteger>> scalars = new HashMap<>();
        Map<String, JsonTree> small = new HashMap<>();
        List<JsonReader.Member<?>> members = new ArrayList<>();
        for (String key : List.of("u", "B", "Bp")) {
            members.add(member(
                    key,
                    () -> elements.computeIfAbsent(
                            key, k -> elems(json, () -> queue.elements(json, place, "/" + k, scratch)))));
        }
        for (String key : List.of("kB", "kE")) {
            members.add(member(
                    key,
                    () -> scalars.computeIfAbsent(
                            key, k -> elems(json, () -> queue.scalars(json, place, "/" + k, scratch)))));
        }
        for (String key : List.of("mixname", "Ap", "Cp", "Dp", "Fp", "kA", "kC", "kD", "kF")) {
            members.add(member(key, () -> small.computeIfAbsent(key, k -> JsonTree.read(json, "/" + k))));
        }
        json.members(members, other -> {});
        queue.finish();
        new TreeMap<>(elements).forEach((key, column) -> requireLength(column.size(), size, place, key));
        new TreeMap<>(scalars).forEach((key, column) -> requireLength(column.size(), size, place, key));
        Function<String, JsonTree> value = key -> requireNonNull(small.get(key));
        requireLength(value.apply("Fp").list("elems").size(), width, place, "Fp");
        requireLength(value.apply("kF").list("elems").size(), width, place, "kF");
        return new Named<>(
                value.apply("mixname").string(),
                setup.admission()
                        .one(
                                SHUFFLE_ELEMENTS,
                                place,
                                decoder -> new ShuffleProof<>(
                                        requireNonNull(elements.get("u")),
                                        requireNonNull(elements.get("B")),
                                        requireNonNull(elements.get("Bp")),
                                        decoder.element(value.apply("Ap")),
                                        decoder.element(value.apply("Cp")),
                                        decoder.element(value.apply("Dp")),
                                        value.apply("Fp").list("elems").stream()
                                                .flatMap(cell -> Suite.cipher(decoder, cell).parts().stream())
                                                .toList(),
                                        decoder.scalar(value.apply("kA")),
                                        requireNonNull(scalars.get("kB")),
                                        decoder.scalar(value.apply("kC")),
                                        decoder.scalar(value.apply("kD")),
                                        requireNonNull(scalars.get("kE")),
                                        value.apply("kF").each("elems", decoder::scalar).stream()
                                                .flatMap(k -> Stream.of(k, k))
                                                .toList())));
    }

    private static <T> T elems(JsonReader json, Supplier<T> list) {
        var elems = member("elems", list);
        json.members(elems);
        return elems.get();
    }

    private void requireLength(int length, int expected, Place place, String name) {
        setup.audit()
                .showing(Exhibits.length(place, length, expected))
                .insist(length == expected, SHUFFLE_LENGTHS, place, name, length, expected);
    }
}
