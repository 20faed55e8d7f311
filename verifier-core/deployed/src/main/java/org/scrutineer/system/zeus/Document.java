package org.scrutineer.system.zeus;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.KnownMembers;
import org.scrutineer.encoding.ValueReader;
import org.scrutineer.evidence.Blocks;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;

/** Where each part of a proofs document lies. It can be gigabytes, so a part is read when it is needed. */
final class Document {
    static final int MOST_MIXES = 100;
    static final int MOST_ROUNDS = 4_096;

    /** A receipt and the report each hold all candidates, and several copies of one must fit a heap of 256 MB. */
    static final int LONGEST_TEXT = 4 << 20;

    static final String SHADOWS = "cipher_collections";
    static final String OFFSETS = "offset_collections";
    static final String RANDOMS = "random_collections";

    private static final Set<String> NOT_HASHED = Set.of("election_fingerprint", "election_report");

    private final EvidenceFile file;
    private final boolean canonical;
    private final List<Part> mixes = new ArrayList<>();
    private final Part top;

    /** A map of the document. */
    final class Part {
        private final String name;
        private final Map<String, Bytes> values = new LinkedHashMap<>();
        private final Map<String, List<Bytes>> rounds = new HashMap<>();

        private Part(String name, KnownMembers known, ValueReader reader) {
            this.name = name;
            reader.object(key -> values.put(key, reader.span(() -> index(key, known.within(key, reader), reader))));
        }

        private void index(String key, KnownMembers within, ValueReader reader) {
            if (key.equals("mixes")) {
                reader.array(() -> {
                    limit(mixes.size() < MOST_MIXES, "shared.too-many-mixes", MOST_MIXES);
                    mixes.add(new Part("/mixes/" + mixes.size(), within, reader));
                });
            } else if (List.of(SHADOWS, OFFSETS, RANDOMS).contains(key)) {
                List<Bytes> each = rounds.computeIfAbsent(key, first -> new ArrayList<>());
                reader.array(() -> {
                    limit(each.size() < MOST_ROUNDS, "zeus.too-many-rounds", MOST_ROUNDS);
                    each.add(reader.span(() -> within.require(reader)));
                });
            } else {
                within.require(reader);
            }
        }

        String name() {
            return name;
        }

        boolean has(List<String> keys) {
            return values.keySet().containsAll(keys);
        }

        JsonTree tree(String key) {
            return read(bytes(key), reader -> JsonTree.read(reader, name + "/" + key));
        }

        void stream(String key, Consumer<ValueReader> reading) {
            Document.this.stream(bytes(key), reading);
        }

        /** Goes through a map that grows with the poll. */
        void entries(String key, BiConsumer<String, JsonTree> action) {
            stream(
                    key,
                    reader ->
                            reader.object(each -> action.accept(each, JsonTree.read(reader, name + "/" + key + "/…"))));
        }

        List<String> strings(String key) {
            return read(bytes(key), reader -> reader.list(reader::string));
        }

        /** The value in Zeus's own encoding, whichever the document has. */
        Blocks encoded(String key) {
            return canonical ? bytes(key) : out -> stream(key, new CanonicalWriter(out)::write);
        }

        /** The hash of the whole map in that encoding. */
        String hash() {
            return CanonicalWriter.hash(values.keySet().stream().collect(Collectors.toMap(key -> key, this::encoded)));
        }

        /** The lists of a mix's rounds. */
        List<Bytes> rounds(String key) {
            bytes(key);
            return requireNonNull(rounds.get(key));
        }

        private Bytes bytes(String key) {
            Bytes found = values.get(key);
            if (found == null) {
                throw file.unreadable(Message.of(
                        "encoding.json.within", name + "/", Message.of("encoding.json.member-missing", key)));
            }
            return found;
        }
    }

    /** Goes through the whole document once, so that one which is garbled is refused before anything is checked. */
    Document(EvidenceFile file) {
        this.file = file;
        this.canonical = new String(file.head(3), ISO_8859_1).equals("{\n0");
        this.top = read(file.content(), reader -> new Part("", Members.DOCUMENT, reader));
    }

    EvidenceFile file() {
        return file;
    }

    Part top() {
        return top;
    }

    List<Part> mixes() {
        return mixes;
    }

    /** The map that the reader is on. */
    Part part(String name, KnownMembers known, ValueReader reader) {
        return new Part(name, known, reader);
    }

    <T> T read(Bytes bytes, Function<ValueReader, T> shape) {
        return canonical
                ? CanonicalReader.read(file.path(), bytes, shape)
                : JsonReader.readLong(file.path(), bytes, LONGEST_TEXT, shape::apply);
    }

    void stream(Bytes bytes, Consumer<ValueReader> reading) {
        read(bytes, reader -> {
            reading.accept(reader);
            return bytes;
        });
    }

    /** The hash of the document less the fingerprint itself and the report. */
    Digest fingerprint() {
        return Digest.of(out -> {
            String separator = "";
            out.accept((canonical ? "{\n" : "{").getBytes(US_ASCII));
            for (Map.Entry<String, Bytes> entry : top.values.entrySet()) {
                if (!NOT_HASHED.contains(entry.getKey())) {
                    out.accept(separator.getBytes(US_ASCII));
                    out.accept(canonical ? CanonicalWriter.encode(entry.getKey()) : quoted(entry.getKey()));
                    out.accept(": ".getBytes(US_ASCII));
                    entry.getValue().forEachBlock(out);
                    separator = canonical ? ",\n" : ", ";
                }
            }
            out.accept((canonical ? "}\n" : "}").getBytes(US_ASCII));
        });
    }

    private static byte[] quoted(String key) {
        return ('"' + new String(JsonStringEncoder.getInstance().quoteAsString(key)) + '"').getBytes(UTF_8);
    }

    private void limit(boolean within, String complaint, int most) {
        if (!within) {
            throw file.unreadable(Message.of(complaint, most));
        }
    }
}
