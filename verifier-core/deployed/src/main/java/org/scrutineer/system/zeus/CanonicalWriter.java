package org.scrutineer.system.zeus;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.scrutineer.encoding.ValueReader;
import org.scrutineer.evidence.Blocks;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;

/** Writes the encoding that {@link CanonicalReader} reads. A value has one encoding, so a map's keys are sorted. */
final class CanonicalWriter {
    private static final Comparator<String> BY_BYTES =
            Comparator.comparing(key -> key.getBytes(UTF_8), Arrays::compareUnsigned);

    private final Consumer<byte[]> out;

    CanonicalWriter(Consumer<byte[]> out) {
        this.out = out;
    }

    static byte[] encode(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new CanonicalWriter(bytes::writeBytes).write(value);
        return bytes.toByteArray();
    }

    /** The SHA-256 of the encoding, in lower-case hex. */
    static String hash(Object value) {
        return Digest.of(out -> new CanonicalWriter(out).write(value)).hex();
    }

    /**
     * Writes a text, a number, a list or a map of such; the value that a {@link ValueReader} is on; or {@link Blocks} that
     * are encoded already.
     */
    void write(Object value) {
        switch (value) {
            case String text -> scalar('_', text);
            case BigInteger number -> scalar('0', Hex.of(number));
            case Iterable<?> entries -> enclose("[\n", entries::forEach, "]\n");
            case Map<?, ?> members -> map(members);
            case ValueReader reader -> copy(reader);
            case Blocks encoded -> encoded.forEachBlock(out);
            default -> throw new IllegalArgumentException("Zeus has no encoding for this type");
        }
    }

    /** A list is streamed. A map is held, because its keys may come in any order. */
    private void copy(ValueReader reader) {
        if (reader.isObject()) {
            map(reader.map(() -> Bytes.of(encode(reader))));
        } else if (reader.isArray()) {
            enclose("[\n", entry -> reader.array(() -> entry.accept(reader)), "]\n");
        } else if (reader.isNull()) {
            reader.skip();
            literal("null");
        } else {
            write(reader.isString() ? reader.string() : reader.integer());
        }
    }

    private void map(Map<?, ?> members) {
        Map<String, Blocks> sorted = new TreeMap<>(BY_BYTES);
        members.forEach((key, value) -> sorted.put(key.toString(), same -> {
            write(key);
            literal(": ");
            write(value);
        }));
        enclose("{\n", sorted.values()::forEach, "}\n");
    }

    private void enclose(String opening, Consumer<Consumer<Object>> entries, String closing) {
        AtomicBoolean begun = new AtomicBoolean();
        literal(opening);
        entries.accept(entry -> {
            literal(begun.getAndSet(true) ? ",\n" : "");
            write(entry);
        });
        literal(closing);
    }

    private void scalar(char tag, String text) {
        byte[] body = text.getBytes(UTF_8);
        String length = Integer.toHexString(body.length);
        literal(HexFormat.of().toHexDigits((byte) length.length()) + length + tag);
        out.accept(body);
    }

    private void literal(String text) {
        out.accept(text.getBytes(US_ASCII));
    }
}
