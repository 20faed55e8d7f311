package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A SHA-256 value, small enough to keep one for every ballot. Ordered, so that crafted keys cannot slow a hash table. */
public record Digest(long a, long b, long c, long d) implements Comparable<Digest> {
    /**
     * GNU's form is the hex digits and maybe a file's name. BSD's and OpenSSL's is {@code SHA256 (name) = digits}. GNU begins
     * either with a backslash if it has escaped the name.
     */
    private static final Pattern CHECKSUM_LINE =
            Pattern.compile("(?s)\\\\?(?:SHA(?:2-)?256 ?\\(.*\\) ?= )?(\\p{XDigit}{64})(?:\\s.*)?");

    private static final Pattern HEX = Pattern.compile("[0-9a-fA-F]{64}");
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]{43}=?");
    private static final Comparator<Digest> ORDER = Comparator.comparingLong(Digest::a)
            .thenComparingLong(Digest::b)
            .thenComparingLong(Digest::c)
            .thenComparingLong(Digest::d);

    public static Digest of(byte[] data) {
        return wrap(hasher("SHA-256").digest(data));
    }

    public static Digest of(Blocks data) {
        MessageDigest hasher = hasher("SHA-256");
        data.forEachBlock(hasher::update);
        return wrap(hasher.digest());
    }

    /** The value of 64 hex digits in either case. */
    public static Optional<Digest> parse(String hex) {
        return HEX.matcher(hex).matches() ? Optional.of(wrap(HexFormat.of().parseHex(hex))) : Optional.empty();
    }

    /** The value as people paste it: in hex, maybe with colons and spaces, or in Base64 of either alphabet. */
    public static Optional<Digest> parsePasted(String text) {
        String base64 = text.strip().replace('-', '+').replace('_', '/');
        return BASE64.matcher(base64).matches()
                ? Optional.of(wrap(Base64.getDecoder().decode(base64)))
                : parse(text.replaceAll("[:\\s]", ""));
    }

    /** A fresh hash function of a kind that every Java platform has. */
    public static MessageDigest hasher(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A value of 32 bytes that has been hashed already. */
    public static Digest wrap(byte[] value) {
        ByteBuffer words = ByteBuffer.wrap(value);
        return new Digest(words.getLong(), words.getLong(), words.getLong(), words.getLong());
    }

    /** The value in the first line of a checksum file. */
    public static Optional<Digest> parseChecksum(Bytes file) {
        return linesOf(file).findFirst().flatMap(Digest::parseChecksumLine);
    }

    /** The values in all lines of a checksum file that have one. */
    public static List<Digest> parseChecksums(Bytes file) {
        return linesOf(file).flatMap(line -> parseChecksumLine(line).stream()).toList();
    }

    private static Stream<String> linesOf(Bytes file) {
        return ByteOrderMark.strip(new String(file.head(Limits.HEAD_BYTES), UTF_8))
                .strip()
                .lines();
    }

    private static Optional<Digest> parseChecksumLine(String line) {
        Matcher checksum = CHECKSUM_LINE.matcher(line.strip());
        return checksum.matches() ? parse(checksum.group(1)) : Optional.empty();
    }

    public byte[] bytes() {
        return ByteBuffer.allocate(4 * Long.BYTES)
                .putLong(a)
                .putLong(b)
                .putLong(c)
                .putLong(d)
                .array();
    }

    public String hex() {
        return LongStream.of(a, b, c, d).mapToObj(HexFormat.of()::toHexDigits).collect(Collectors.joining());
    }

    @Override
    public int compareTo(Digest other) {
        return ORDER.compare(this, other);
    }
}
