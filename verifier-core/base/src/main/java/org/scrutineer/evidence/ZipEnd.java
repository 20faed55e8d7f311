package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.scrutineer.evidence.ZipArchive.littleEndian;
import static org.scrutineer.evidence.ZipArchive.unsigned;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What the end records of a ZIP archive say of its directory.
 *
 * @param isPlain whether the records follow the directory at once, agree with each other, and end the file but for a
 *     comment and zeros. Programs then have no other directory to find.
 */
record ZipEnd(long start, long size, long entries, boolean isSplit, boolean isPlain, Narrow narrow) {
    static final String SIGNATURE = "PK\5\6";
    private static final int END = 0x06054b50;
    static final int END_64 = 0x06064b50;
    static final int LOCATOR = 0x07064b50;
    static final int END_BYTES = 22;
    private static final int END_64_BYTES = 56;
    static final int LOCATOR_BYTES = 20;
    private static final Pattern ANY_RECORD = Pattern.compile("PK[\1-\10]{2}");

    /** How many bytes Zip64 puts between the directory and the end record. */
    static final int ZIP_64_BYTES = END_64_BYTES + LOCATOR_BYTES;

    /** How far from a file's end the end record may stand. */
    private static final int MOST_BYTES = END_BYTES + 0xffff;

    /** Within so many bytes from the end, libarchive sees the locator before the end record too. */
    private static final int SAFELY_SEEN_BYTES = 16_000;

    /** How far back programs look for an end record. They read in blocks, and so further than they need. */
    static final int SOUGHT_BYTES = 1 << 17;

    /**
     * The end record as a program reads it that does not know Zip64, or doubts its records.
     *
     * @param directory where the directory begins if it ends at this record
     * @param statedStart where the record says that it begins. The program adds the difference to each entry's offset.
     * @param isSought whether Zip64's records are such that a program doubts them which then searches on for a directory: the
     *     locator counts no disk, or bytes after the end record may put the locator out of its sight
     */
    record Narrow(long directory, long statedStart, boolean isSought) {}

    /** Where the last signature of an end record stands, within the bytes that programs search; else -1. */
    static long lastPosition(Bytes file) {
        byte[] tail = file.tail(SOUGHT_BYTES);
        int at = new String(tail, ISO_8859_1).lastIndexOf(SIGNATURE);
        return at < 0 ? -1 : file.size() - tail.length + at;
    }

    static Optional<ZipEnd> find(Bytes file) {
        int length = (int) Math.min(file.size(), MOST_BYTES);
        ByteBuffer tail = littleEndian(file.read(file.size() - length, length));
        for (int at = length - END_BYTES; at >= 0; at--) {
            if (tail.getInt(at) == END && at + END_BYTES + tail.getChar(at + 20) <= length) {
                return Optional.of(read(file, tail, at));
            }
        }
        return Optional.empty();
    }

    private static ZipEnd read(Bytes file, ByteBuffer tail, int at) {
        long position = file.size() - tail.capacity() + at;
        long start = unsigned(tail, at + 16);
        long size = unsigned(tail, at + 12);
        int entries = tail.getChar(at + 10);
        String record = ISO_8859_1.decode(tail.slice(at, tail.capacity() - at)).toString();
        boolean isLast =
                record.substring(END_BYTES + tail.getChar(at + 20)).chars().allMatch(padding -> padding == 0)
                        && record.lastIndexOf(SIGNATURE) == 0
                        && !ANY_RECORD.matcher(record.substring(END_BYTES)).find()
                        && tail.getChar(at + 8) == entries;
        // Before padding, the JDK believes only a record whose own offsets lead to the file's first entry. Else it
        // looks further back.
        boolean isBelieved = record.length() == END_BYTES + tail.getChar(at + 20)
                || (start + size == position && new String(file.head(4), ISO_8859_1).equals("PK\3\4"))
                || lastPosition(file.slice(0, position)) < 0;
        isLast &= isBelieved;
        int disks = tail.getInt(at + 4);

        ByteBuffer locator = littleEndian(
                position < LOCATOR_BYTES
                        ? new byte[LOCATOR_BYTES]
                        : file.read(position - LOCATOR_BYTES, LOCATOR_BYTES));
        long wideAt = locator.getLong(8);
        // A program that searches asks only that the directory end before this record, and may add in 32 bits.
        boolean isSought = locator.getInt(0) == LOCATOR
                && size <= position
                && Integer.toUnsignedLong((int) (start + size)) <= position
                && (locator.getInt(16) != 1 || record.length() > SAFELY_SEEN_BYTES);
        Narrow narrow = new Narrow(position - size, start, isSought);
        if (locator.getInt(0) != LOCATOR) {
            // Info-ZIP's "zip -fz -fd" refers to a Zip64 record, and writes none.
            long plainStart = start == ZipArchive.SEE_ZIP_64 && position < Integer.MAX_VALUE ? position - size : start;
            return new ZipEnd(plainStart, size, entries, disks != 0, isLast && plainStart + size == position, narrow);
        }
        if (wideAt < 0 || wideAt > position - END_64_BYTES) {
            return new ZipEnd(start, size, entries, disks != 0, false, narrow);
        }
        ByteBuffer wide = littleEndian(file.read(wideAt, END_64_BYTES));
        boolean agrees = wide.getInt(0) == END_64
                && wide.getLong(4) == END_64_BYTES - 12
                && wideAt + END_64_BYTES + LOCATOR_BYTES == position
                && wide.getLong(48) + wide.getLong(40) == wideAt
                && wide.getLong(24) == wide.getLong(32)
                && (start == wide.getLong(48) || start == ZipArchive.SEE_ZIP_64)
                && (size == wide.getLong(40) || size == ZipArchive.SEE_ZIP_64)
                && (entries == wide.getLong(32) || entries == 0xffff);
        boolean isSplit = (disks != 0 && disks != -1)
                || wide.getLong(16) != 0
                || locator.getInt(4) != 0
                || unsigned(locator, 16) > 1;
        return new ZipEnd(wide.getLong(48), wide.getLong(40), wide.getLong(32), isSplit, isLast && agrees, narrow);
    }
}
