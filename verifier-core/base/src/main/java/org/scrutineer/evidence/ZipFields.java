package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.scrutineer.evidence.ZipArchive.littleEndian;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The extra fields of one ZIP header. */
final class ZipFields {
    private static final int ZIP_64 = 0x0001;
    private static final int MODE = 0x6c78;
    private static final int ASI_MODE = 0x756e;
    private static final int UNICODE_PATH = 0x7075;

    /** The bytes before the name in a Unicode Path field: a version and a CRC. */
    private static final int BEFORE_PATH = 5;

    /** Both sizes, the offset, and the number of the disk. */
    private static final int FULL_ZIP_64_BYTES = 28;

    /** Alignment and padding, as zipalign, Microsoft Office, Android and Commons Compress write them. */
    private static final Set<Integer> PADDING = Set.of(0x0000, 0xa220, 0xd935, 0xa11e);

    /** Times (NTFS, Unix), owners (three forms), a Windows ACL, a comment in UTF-8, a code page, and the mark of a JAR. */
    private static final Set<Integer> ATTRIBUTES =
            Set.of(0x000a, 0x5455, 0x5855, 0x7855, 0x7875, 0x4453, 0x6375, 0xe57a, 0xcafe);

    private final Map<Integer, ByteBuffer> fields = new HashMap<>();
    private final List<String> unicodePaths = new ArrayList<>(0);
    private boolean isOrdinary = true;

    ZipFields(byte[] extra) {
        ByteBuffer rest = littleEndian(extra);
        while (rest.remaining() >= 4) {
            int id = rest.getChar();
            int stated = rest.getChar();
            byte[] value = new byte[Math.min(stated, rest.remaining())];
            rest.get(value);
            if (id == UNICODE_PATH) {
                // An empty name is a name too: 7-Zip then calls the entry after the archive.
                unicodePaths.add(new String(value, ISO_8859_1).substring(Math.min(BEFORE_PATH, value.length)));
            }
            boolean isFirst = fields.putIfAbsent(id, littleEndian(value)) == null;
            isOrdinary &= stated == value.length
                    && (PADDING.contains(id)
                            || (isFirst && (id == ZIP_64 || id == UNICODE_PATH || ATTRIBUTES.contains(id))));
        }
        isOrdinary &= Bytes.areZero(Arrays.copyOfRange(extra, rest.position(), extra.length));
    }

    /** Whether each field is whole and of a known kind. Some other kinds make an entry a link or give it another name. */
    boolean isOrdinary() {
        return isOrdinary;
    }

    /** Whether the header has libarchive's or ASi's field for a file's mode, by which a header can make a link. */
    boolean hasMode() {
        return fields.containsKey(MODE) || fields.containsKey(ASI_MODE);
    }

    boolean hasZip64() {
        return fields.containsKey(ZIP_64);
    }

    /** The header's 32-bit size or offset, or the next value of the Zip64 field if it refers there. Negative if that is missing. */
    long widened(long narrow) {
        if (narrow != ZipArchive.SEE_ZIP_64) {
            return narrow;
        }
        ByteBuffer wide = fields.get(ZIP_64);
        return wide == null || wide.remaining() < Long.BYTES ? -1 : wide.getLong();
    }

    /**
     * Whether the Zip64 field of a directory header, once {@link #widened} has given these values, leaves a program no others
     * to take. It has only those that the header refers to, or has each in its own place, as Go and DotNetZip write it.
     */
    boolean offersOnly(long size, long packedSize, long offset) {
        return offersOnly(size, packedSize, offset, false);
    }

    /** The same for a local header, in which a packer may leave blank the room that it reserved and did not need. */
    boolean offersOnlyOrBlank(long size, long packedSize, long offset) {
        return offersOnly(size, packedSize, offset, true);
    }

    private boolean offersOnly(long size, long packedSize, long offset, boolean mayBeBlank) {
        ByteBuffer wide = fields.get(ZIP_64);
        if (wide == null || !wide.hasRemaining()) {
            return true;
        }
        long[] own = {size, packedSize, offset};
        int values = Math.min(own.length, wide.capacity() / Long.BYTES);
        // The number of the disk may follow all three.
        boolean isWhole = wide.capacity() == values * Long.BYTES
                || (wide.capacity() == FULL_ZIP_64_BYTES && wide.getInt(values * Long.BYTES) == 0);
        return isWhole
                && IntStream.range(0, values).allMatch(i -> {
                    long value = wide.getLong(i * Long.BYTES);
                    return value == own[i] || (mayBeBlank && value == 0);
                });
    }

    /** The raw name in Info-ZIP's Unicode Path field. */
    Optional<String> unicodePath() {
        return unicodePaths.stream().findFirst();
    }

    /** The raw names in all Unicode Path fields. An ordinary header has one at most. */
    List<String> unicodePaths() {
        return unicodePaths;
    }
}
