package org.scrutineer.system.zeus;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.Utf8;
import org.scrutineer.encoding.ValueReader;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;

/**
 * Reads Zeus's own encoding as a stream. A text or a number is its length's length in two hex digits, its length in hex,
 * a tag, and its body. Lists and maps are as in JSON, with a line feed after each bracket and comma.
 */
final class CanonicalReader implements ValueReader {
    private static final byte TEXT = '_';
    private static final byte NUMBER = '0';
    private static final int MOST_LENGTH_DIGITS = 7;
    private static final int LONGEST_NUMBER = ModularGroup.MOST_BITS / 2;

    private final String path;
    private final Bytes bytes;
    private byte[] window = new byte[0];
    private long windowStart;
    private long position;
    private int depth;

    private CanonicalReader(String path, Bytes bytes) {
        this.path = path;
        this.bytes = bytes;
    }

    /** What {@code shape} makes of the one value in the bytes. */
    static <T> T read(String path, Bytes bytes, Function<ValueReader, T> shape) {
        CanonicalReader reader = new CanonicalReader(path, bytes);
        T value = shape.apply(reader);
        reader.require(reader.position == bytes.size(), "encoding.json.trailing");
        return value;
    }

    @Override
    public void object(Consumer<String> member) {
        require(isObject(), "encoding.json.object");
        Set<String> keys = new HashSet<>();
        entries('}', () -> {
            String key = string();
            require(keys.add(key), "zeus.encoding.repeated");
            expect(": ");
            member.accept(key);
        });
    }

    @Override
    public void array(Runnable entry) {
        require(isArray(), "encoding.json.array");
        entries(']', entry);
    }

    private void entries(char closing, Runnable entry) {
        require(++depth <= JsonReader.DEEPEST, "zeus.encoding.limit");
        position++;
        expect("\n");
        if (peek(0) != closing) {
            entry.run();
            while (peek(0) == ',') {
                expect(",\n");
                entry.run();
            }
        }
        require(peek(0) == closing, "zeus.encoding.syntax");
        position++;
        expect("\n");
        depth--;
    }

    @Override
    public String string() {
        require(isString(), "encoding.json.string");
        int length = enter(Document.LONGEST_TEXT);
        int from = fill(length);
        position += length;
        return Utf8.decode(Arrays.copyOfRange(window, from, from + length))
                .orElseThrow(() -> problem(Message.of("zeus.encoding.syntax")));
    }

    @Override
    public BigInteger integer() {
        require(isInteger(), "encoding.json.integer");
        int length = enterNumber();
        int sign = peek(0) == '-' ? 1 : 0;
        int from = fill(length) + sign;
        int digits = length - sign;
        byte[] magnitude = new byte[(digits + 1) / 2];
        for (int i = 0; i < digits; i++) {
            int nibble = i + (digits & 1);
            magnitude[nibble >> 1] |= (byte) (Hex.digit(window[from + i]) << ((~nibble & 1) << 2));
        }
        position += length;
        return new BigInteger(sign == 0 ? 1 : -1, magnitude);
    }

    @Override
    public void skip() {
        if (isObject()) {
            object(key -> skip());
        } else if (isArray()) {
            array(this::skip);
        } else if (isNull()) {
            expect("null");
        } else if (isString()) {
            string();
        } else {
            require(isInteger(), "zeus.encoding.syntax");
            int length = enterNumber();
            position += length;
        }
    }

    /** Like {@link #enter}. A number is in lower case and has no leading zero, so that it has one form. */
    private int enterNumber() {
        int length = enter(LONGEST_NUMBER);
        int sign = length > 0 && peek(0) == '-' ? 1 : 0;
        int from = fill(length);
        int all = 0;
        for (int i = from + sign; i < from + length; i++) {
            all |= Hex.digit(window[i]);
        }
        require(all >= 0 && length > sign && (peek(sign) != '0' || length == 1), "zeus.encoding.syntax");
        return length;
    }

    /** Passes what stands before a body, and gives the body's length. */
    private int enter(int longest) {
        int digits = lengthDigits();
        require(digits <= MOST_LENGTH_DIGITS, "zeus.encoding.limit");
        require(digits == 1 || (digits > 1 && peek(2) != '0'), "zeus.encoding.syntax");
        int length = 0;
        for (int i = 0; i < digits; i++) {
            length = length << 4 | digit(2 + i);
        }
        position += 3 + digits;
        require(length <= bytes.size() - position, "encoding.json.cut-short");
        require(length <= longest, "zeus.encoding.limit");
        return length;
    }

    private int lengthDigits() {
        return digit(0) << 4 | digit(1);
    }

    private int digit(int ahead) {
        int digit = Hex.digit(peek(ahead));
        require(digit >= 0, "zeus.encoding.syntax");
        return digit;
    }

    @Override
    public boolean isObject() {
        return peek(0) == '{';
    }

    @Override
    public boolean isArray() {
        return peek(0) == '[';
    }

    @Override
    public boolean isString() {
        return peek(0) == '0' && peek(2 + lengthDigits()) == TEXT;
    }

    @Override
    public boolean isInteger() {
        return peek(0) == '0' && peek(2 + lengthDigits()) == NUMBER;
    }

    @Override
    public boolean isNull() {
        return peek(0) == 'n';
    }

    @Override
    public Bytes span(Runnable reading) {
        long start = position;
        reading.run();
        return bytes.slice(start, position - start);
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public UnreadableException problem(Message what) {
        return new UnreadableException(path, Message.of("zeus.encoding.at", position, what));
    }

    private void expect(String text) {
        for (int i = 0; i < text.length(); i++) {
            require(peek(0) == text.charAt(i), "zeus.encoding.syntax");
            position++;
        }
    }

    private byte peek(int ahead) {
        int from = fill(ahead + 1);
        return window[from + ahead];
    }

    /** Sees to it that the window holds the next so many bytes, and says where in it they start. */
    private int fill(int count) {
        if (position + count > windowStart + window.length) {
            long left = bytes.size() - position;
            require(count <= left, "encoding.json.cut-short");
            window = bytes.read(position, (int) Math.min(left, Math.max(count, Bytes.BLOCK)));
            windowStart = position;
        }
        return (int) (position - windowStart);
    }

    private void require(boolean holds, String complaint) {
        if (!holds) {
            throw problem(Message.of(complaint));
        }
    }
}
