package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The fields that the header of a tar archive's entry has had since the oldest form. */
public final class TarHeader {
    public static final int BYTES = 512;

    /** The type of GNU's volume label, whose size is left blank. */
    static final char LABEL = 'V';

    static final int NAME_BYTES = 100;
    private static final int SIZE_AT = 124;
    private static final int CHECKSUM_AT = 148;
    private static final int TYPE_AT = 156;
    private static final int MAGIC_AT = 257;
    private static final int PREFIX_AT = 345;
    private static final Pattern OCTAL = Pattern.compile(" *([0-7]{1,12})[ \0]*");

    /** The place and the length of the mode, the owner, the group, the time, and a device's two numbers. */
    private static final Map<Integer, Integer> NUMBERS = Map.of(100, 8, 108, 8, 116, 8, 136, 12, 329, 8, 337, 8);

    /** Octal digits or a blank; or binary, after the marker of either sign. */
    private static final Pattern NUMBER = Pattern.compile("(?s) *+[0-7]*+[ \0]*+|[\u0080\u00ff].*");

    /** A number as the most forgiving program reads it: in binary after a marker, or in octal. No digits stand for zero. */
    private static final Pattern LOOSE = Pattern.compile(
            "(?s)\u0080.*(?<binary>.{4})|[\\s\0]*+(?<sign>[+-]?)(?:0[oO])?(?<digits>[0-7_]*+)(?:[\\s\0].*)?");

    /** GNU tar still reads the sizes in base 64 that a test release once wrote. */
    private static final Pattern BASE_64 = Pattern.compile("(?s)[\\s\0]*+[+-][A-Za-z0-9+/]*+(?:[\\s\0].*)?");

    /** No line ends before the first zero byte, but for that in the name of macOS's {@code Icon} file. */
    private static final Pattern ONE_LINE = Pattern.compile("\\P{Cntrl}++\r?\0");

    private final byte[] bytes;

    public TarHeader(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Whether some program would take the block for a header: it states the sum of its bytes, signed or not. */
    static boolean mayStandAt(byte[] bytes, int at) {
        if (bytes.length - at < BYTES) {
            return false;
        }
        Matcher stated = LOOSE.matcher(new String(bytes, at + CHECKSUM_AT, TYPE_AT - CHECKSUM_AT, ISO_8859_1));
        if (!stated.matches()) {
            return false;
        }
        int sum = stated.group("binary") != null
                ? ByteBuffer.wrap(stated.group("binary").getBytes(ISO_8859_1)).getInt()
                : Integer.parseInt(
                        stated.group("sign") + "0" + stated.group("digits").replace("_", ""), 8);
        return sum == sum(bytes, at, 0xff) || sum == sum(bytes, at, -1);
    }

    /**
     * Whether GNU tar would take the block for a header once it has lost its place. Among the many blocks of a large file
     * one has a checksum by chance, so this asks for a size too, which only a hard link does without. A block of mostly
     * zeros can sum to its blank checksum; with a blank size as well, it counts only as a link.
     */
    static boolean mayResumeAt(byte[] bytes, int at) {
        if (!mayStandAt(bytes, at)) {
            return false;
        }
        String size = new String(bytes, at + SIZE_AT, 12, ISO_8859_1);
        byte type = bytes[at + TYPE_AT];
        boolean isBlank = size.trim().isEmpty() && sum(bytes, at, -1) == 0 && type != '2';
        return type == '1'
                || (!isBlank
                        && (LOOSE.matcher(size).matches()
                                || BASE_64.matcher(size).matches()));
    }

    private static int sum(byte[] bytes, int at, int mask) {
        return IntStream.range(0, BYTES)
                .map(i -> i >= CHECKSUM_AT && i < TYPE_AT ? ' ' : bytes[at + i] & mask)
                .sum();
    }

    /** Whether the header's checksum is right. */
    public boolean isIntact() {
        return octal(CHECKSUM_AT, TYPE_AT - CHECKSUM_AT).equals(OptionalLong.of(sum(bytes, 0, 0xff)));
    }

    public byte type() {
        return bytes[TYPE_AT];
    }

    /** The name field. In POSIX's form it may hold only the end of the name. */
    public String shortName() {
        return text(bytes, 0, NAME_BYTES);
    }

    /** The name with its prefix field, which only POSIX's form has. */
    String name() {
        String prefix = magic().equals("ustar") ? text(bytes, PREFIX_AT, 155) : "";
        return prefix.isEmpty() ? shortName() : prefix + "/" + shortName();
    }

    /** Whether the header has the magic of POSIX or of GNU. Each contains a zero byte, so no text file matches. */
    boolean isUstar() {
        return List.of("ustar\0" + "00", "ustar  \0").contains(new String(bytes, MAGIC_AT, 8, ISO_8859_1));
    }

    /** Whether the header is of the Unix V7 form, which has none of the later fields. */
    public boolean isOldest() {
        return areZero(MAGIC_AT, MAGIC_AT + 8);
    }

    /**
     * Whether all programs read the header alike. One that cannot read a number stops, or takes the file for another format. Only
     * POSIX's form may fill its end: some read a prefix there in any form, and others GNU's map of a sparse file.
     */
    public boolean isPlain() {
        return (isOldest() || isUstar())
                && (magic().equals("ustar") || areZero(PREFIX_AT, BYTES))
                && NUMBERS.entrySet().stream()
                        .map(field -> new String(bytes, field.getKey(), field.getValue(), ISO_8859_1))
                        .allMatch(NUMBER.asMatchPredicate());
    }

    /**
     * Whether the header may be an archive's first. Programs try other formats on a file's start before they try tar, so it must
     * begin with a name and zeros, and leave no room for coded data or for lines of text. With no magic, it must not begin as a
     * program for Windows does, in which they search for other archives.
     */
    boolean mayBeFirst() {
        return ONE_LINE.matcher(new String(bytes, ISO_8859_1)).lookingAt()
                && areZero(shortName().length(), NAME_BYTES)
                && (isUstar() || !shortName().startsWith("MZ"));
    }

    private boolean areZero(int from, int to) {
        return Bytes.areZero(Arrays.copyOfRange(bytes, from, to));
    }

    private String magic() {
        return text(bytes, MAGIC_AT, 8);
    }

    /** The entry's size: in octal digits, or from 8 GB on in binary after a marker. Empty if the field is neither. */
    public OptionalLong size() {
        if (type() == LABEL && areZero(SIZE_AT, SIZE_AT + 12)) {
            return OptionalLong.of(0);
        }
        ByteBuffer field = ByteBuffer.wrap(bytes);
        return field.getInt(SIZE_AT) == Integer.MIN_VALUE
                ? LongStream.of(field.getLong(SIZE_AT + 4))
                        .filter(size -> size >= 0)
                        .findFirst()
                : octal(SIZE_AT, 12);
    }

    private OptionalLong octal(int from, int length) {
        Matcher field = OCTAL.matcher(new String(bytes, from, length, ISO_8859_1));
        return field.matches() ? OptionalLong.of(Long.parseLong(field.group(1), 8)) : OptionalLong.empty();
    }

    /** One character for each byte, up to the first zero. */
    private static String text(byte[] bytes, int from, int length) {
        return new String(bytes, from, length, ISO_8859_1).split("\0", 2)[0];
    }
}
