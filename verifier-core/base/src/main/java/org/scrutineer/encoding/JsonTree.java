package org.scrutineer.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/** A small JSON value held whole. Asking for what is not there makes the file unreadable, with the place named. */
public final class JsonTree {
    /** What one tree may hold, counted in characters, with {@link #VALUE_WEIGHT} more for each value and each key. */
    public static final int MOST_WEIGHT = 32 << 20;

    public static final int VALUE_WEIGHT = 64;

    private enum Bare {
        NULL,
        FRACTION
    }

    private final String path;
    private final @Nullable JsonTree parent;
    private final Object step;
    private final Object value;
    private final long weight;

    private JsonTree(String path, @Nullable JsonTree parent, Object step, Object value, long weight) {
        this.weight = weight;
        this.path = path;
        this.parent = parent;
        this.step = step;
        this.value = value;
    }

    /** A file that has no reason to be large. */
    public static JsonTree read(EvidenceFile file) {
        return JsonReader.readRoomy(file.path(), Bytes.of(file.smallContent()), JsonTree::read);
    }

    /** One record, which may be as large as {@link #MOST_WEIGHT} allows. */
    public static JsonTree record(String path, Bytes bytes) {
        return JsonReader.read(path, bytes, JsonTree::read);
    }

    /** The value that the reader is on. */
    public static JsonTree read(ValueReader reader) {
        return read(reader, "");
    }

    /** The same, with a name for the value that begins each place in a message. */
    public static JsonTree read(ValueReader reader, String name) {
        Builder builder = new Builder(reader);
        Object value = builder.value();
        return new JsonTree(reader.path(), null, name, value, builder.weight);
    }

    private static final class Builder {
        private final ValueReader reader;
        private long weight;

        Builder(ValueReader reader) {
            this.reader = reader;
        }

        Object value() {
            weigh(VALUE_WEIGHT);
            if (reader.isObject()) {
                Map<String, Object> members = new LinkedHashMap<>();
                reader.object(key -> {
                    weigh(VALUE_WEIGHT + key.length());
                    members.put(key, value());
                });
                return members;
            }
            if (reader.isArray()) {
                return reader.list(this::value);
            }
            if (reader.isString()) {
                String text = reader.string();
                weigh(text.length());
                return text;
            }
            if (reader.isInteger()) {
                BigInteger number = reader.integer();
                weigh(number.bitLength() / Byte.SIZE);
                return number;
            }
            Optional<Boolean> truth = reader.truth();
            Object bare = truth.isPresent() ? truth.get() : reader.isNull() ? Bare.NULL : Bare.FRACTION;
            reader.skip();
            return bare;
        }

        private void weigh(int more) {
            weight += more;
            if (weight > MOST_WEIGHT) {
                throw reader.problem(Message.of("encoding.json.record-too-large", MOST_WEIGHT >> 20));
            }
        }
    }

    /** The member at the end of these keys. */
    public JsonTree get(String... keys) {
        JsonTree tree = this;
        for (String key : keys) {
            Object member = tree.as(Map.class, "encoding.json.object").get(key);
            if (member == null) {
                throw tree.problem(Message.of("encoding.json.member-missing", key));
            }
            tree = new JsonTree(path, tree, key, member, weight);
        }
        return tree;
    }

    /** The member, unless it is absent or null. */
    public Optional<JsonTree> find(String key) {
        Object member = as(Map.class, "encoding.json.object").get(key);
        return member == null || member == Bare.NULL ? Optional.empty() : Optional.of(get(key));
    }

    /** In the order of the file. */
    public List<String> keys() {
        Map<?, ?> members = as(Map.class, "encoding.json.object");
        return members.keySet().stream().map(String.class::cast).toList();
    }

    public List<JsonTree> list(String... keys) {
        JsonTree tree = get(keys);
        List<?> entries = tree.as(List.class, "encoding.json.array");
        return IntStream.range(0, entries.size())
                .mapToObj(i -> new JsonTree(path, tree, i, requireNonNull(entries.get(i)), weight))
                .toList();
    }

    /** What {@code reader} makes of each entry of the list under this key. */
    public <T> List<T> each(String key, Function<JsonTree, T> reader) {
        return list(key).stream().map(reader).toList();
    }

    /** A list whose length the format fixes. */
    public List<JsonTree> tuple(int length) {
        List<JsonTree> entries = list();
        if (entries.size() != length) {
            throw problem(Message.of("encoding.json.tuple", length));
        }
        return entries;
    }

    public BigInteger integer(String... keys) {
        return get(keys).as(BigInteger.class, "encoding.json.integer");
    }

    /** A whole number that fits 32 bits with its sign. */
    public int smallInteger(String... keys) {
        BigInteger number = integer(keys);
        if (number.bitLength() >= Integer.SIZE) {
            throw get(keys).problem(Message.of("encoding.json.small-integer"));
        }
        return number.intValue();
    }

    public String string(String... keys) {
        return get(keys).as(String.class, "encoding.json.string");
    }

    public byte[] base64(String... keys) {
        try {
            return Pem.base64(string(keys));
        } catch (MalformedException e) {
            throw get(keys).problem(Message.of("encoding.json.base64"));
        }
    }

    /** The JSON that this text holds. */
    public JsonTree embedded() {
        return record(path, Bytes.of(string().getBytes(UTF_8)));
    }

    public boolean truth(String... keys) {
        return get(keys).as(Boolean.class, "encoding.json.truth");
    }

    /** The value for a person to read. It is not JSON. */
    public String written() {
        return value.toString();
    }

    public boolean isString() {
        return value instanceof String;
    }

    public boolean isArray() {
        return value instanceof List;
    }

    public boolean isObject() {
        return value instanceof Map;
    }

    public boolean isNull() {
        return value == Bare.NULL;
    }

    /** About how many bytes the whole tree takes. */
    public long weight() {
        return weight;
    }

    /** The keys and positions that lead here, such as {@code /contests/0/proof}. */
    public String place() {
        String place = steps();
        return place.isEmpty() ? "/" : place;
    }

    private String steps() {
        return parent == null ? step.toString() : parent.steps() + "/" + step;
    }

    public UnreadableException problem(Message what) {
        return new UnreadableException(path, Message.of("encoding.json.within", place(), what));
    }

    private <T> T as(Class<T> type, String complaint) {
        if (!type.isInstance(value)) {
            throw problem(Message.of(complaint));
        }
        return type.cast(value);
    }
}
