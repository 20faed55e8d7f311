package org.scrutineer.encoding;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/** A small JSON file held whole. Asking for what is not there makes the file unreadable, with the place named. */
public final class JsonTree {
    private final EvidenceFile file;
    private final String place;
    private final Object value;

    private JsonTree(EvidenceFile file, String place, Object value) {
        this.file = file;
        this.place = place;
        this.value = value;
    }

    public static JsonTree read(EvidenceFile file) {
        return new JsonTree(
                file, "", JsonReader.readRoomy(file.path(), Bytes.of(file.smallContent()), JsonTree::value));
    }

    private static Object value(JsonReader json) {
        if (json.isObject()) {
            return json.map(() -> value(json));
        }
        if (json.isArray()) {
            return json.list(() -> value(json));
        }
        return json.isString() ? json.string() : json.isInteger() ? json.integer() : Optional.empty();
    }

    /** The member at the end of these keys. */
    public JsonTree get(String... keys) {
        JsonTree tree = this;
        for (String key : keys) {
            Object member = tree.as(Map.class, "encoding.json.object").get(key);
            if (member == null) {
                throw tree.problem(Message.of("encoding.json.member-missing", key));
            }
            tree = new JsonTree(file, tree.place + "/" + key, member);
        }
        return tree;
    }

    public List<JsonTree> list() {
        List<?> entries = as(List.class, "encoding.json.array");
        return IntStream.range(0, entries.size())
                .mapToObj(i -> new JsonTree(file, place + "/" + i, requireNonNull(entries.get(i))))
                .toList();
    }

    public BigInteger integer(String... keys) {
        return get(keys).as(BigInteger.class, "encoding.json.integer");
    }

    public String string(String... keys) {
        return get(keys).as(String.class, "encoding.json.string");
    }

    public UnreadableException problem(Message what) {
        return file.unreadable(Message.of("encoding.json.within", place.isEmpty() ? "/" : place, what));
    }

    private <T> T as(Class<T> type, String complaint) {
        if (!type.isInstance(value)) {
            throw problem(Message.of(complaint));
        }
        return type.cast(value);
    }
}
