package org.scrutineer.system.zeus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/**
 * One record of a PANORAMIX log: a text of hashes, and the signatures on it.
 *
 * @param key what the state file files it under, and what links name
 * @param id what the record itself states as its id
 * @param body the order within the text, with exactly the fields of its type
 */
record Order(
        String key,
        String id,
        String negotiation,
        String timestamp,
        String text,
        List<Signing> signings,
        OrderType type,
        JsonTree body,
        BigInteger accept) {
    static final String FACTORS = "factors_hashes";

    private static final int MICROSECONDS = 1_000_000;
    private static final int MICROSECOND_DIGITS = 6;
    private static final int SHOWN_DIGITS = 8;

    static Order read(String path, String key, JsonTree record) {
        JsonTree text = decode(path, record.get("text"), Set.of("body", "meta"));
        JsonTree body = text.get("body");
        OrderType type = Stream.of(OrderType.values())
                .filter(known -> known.id().equals(body.string("type")))
                .findFirst()
                .orElseThrow(() -> body.problem(Message.of("zeus.log.unknown-type")));
        requireFields(text.get("meta"), Set.of("accept"));
        requireFields(body, type.fields);
        type.fields.stream()
                .sorted()
                .flatMap(field -> field.equals(FACTORS) ? body.list(field).stream() : Stream.of(body.get(field)))
                .forEach(JsonTree::string);
        return new Order(
                key,
                record.string("id"),
                record.string("negotiation_id"),
                record.string("timestamp"),
                record.string("text"),
                record.each("signings", signing -> Signing.read(path, signing)),
                type,
                body,
                text.integer("meta", "accept"));
    }

    /** The map with exactly these fields that a JSON text holds in Zeus's encoding. */
    static JsonTree decode(String path, JsonTree text, Set<String> fields) {
        byte[] bytes = text.string().getBytes(UTF_8);
        boolean isCanonical;
        try {
            isCanonical = Arrays.equals(bytes, CanonicalReader.read(path, Bytes.of(bytes), CanonicalWriter::encode));
        } catch (UnreadableException e) {
            isCanonical = false;
        }
        if (!isCanonical) {
            throw text.problem(Message.of("zeus.log.encoding"));
        }
        JsonTree map = CanonicalReader.read(path, Bytes.of(bytes), reader -> JsonTree.read(reader, text.place()));
        requireFields(map, fields);
        return map;
    }

    private static void requireFields(JsonTree map, Set<String> fields) {
        if (!Set.copyOf(map.keys()).equals(fields)) {
            throw map.problem(Message.of("zeus.log.fields", new TreeSet<>(fields)));
        }
    }

    /** Its type and the start of its id. An id that is no hash is not quoted. */
    Message name() {
        return Message.of(
                "zeus.log.order", type.id(), Digest.parse(key).isPresent() ? key.substring(0, SHOWN_DIGITS) : "…");
    }

    /** The id of the order before it. */
    Optional<String> link() {
        return type == OrderType.AUTHORITY ? Optional.empty() : Optional.of(body.string(type.link));
    }

    /** What the id is the hash of, if the service filed the record at this time. */
    byte[] filedAt(String time) {
        Map<String, String> signatures = new HashMap<>();
        signings.forEach(signing -> signatures.put(signing.statedKeyId(), signing.encoded()));
        return CanonicalWriter.encode(
                Map.of("negotiation_id", negotiation, "signings", signatures, "text", text, "timestamp", time));
    }

    /**
     * Whether the id is the record's hash. The service hashes the time with its microseconds and hands it out without, so each
     * is tried. The time is encoded last, and what precedes its microseconds is hashed once.
     */
    boolean hashesToItsId() {
        if (!id.matches("[0-9a-f]{64}")) {
            return false;
        }
        byte[] due = HexFormat.of().parseHex(id);
        if (Arrays.equals(due, Digest.of(filedAt(timestamp)).bytes())) {
            return true;
        }
        byte[] record = filedAt(timestamp + ".000000");
        int digits = record.length - "}\n".length() - MICROSECOND_DIGITS;
        MessageDigest start = Digest.hasher("SHA-256");
        start.update(record, 0, digits);
        byte[] end = Arrays.copyOfRange(record, digits, record.length);
        for (int microsecond = 1; microsecond < MICROSECONDS; microsecond++) {
            for (int i = MICROSECOND_DIGITS - 1; ++end[i] > '9'; i--) {
                end[i] = '0';
            }
            if (Arrays.equals(due, copy(start).digest(end))) {
                return true;
            }
        }
        return false;
    }

    private static MessageDigest copy(MessageDigest hasher) {
        try {
            return (MessageDigest) hasher.clone();
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }
}
