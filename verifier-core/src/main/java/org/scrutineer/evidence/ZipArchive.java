package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.model.Message;

/**
 * The directory of a ZIP archive, Zip64 included. The JDK's readers cannot open an archive inside another, give a stored
 * entry's offset, or notice that two headers disagree, and a verifier needs all three.
 */
public final class ZipArchive {
    private static final int LOCAL_HEADER = 0x04034b50;
    private static final int CENTRAL_HEADER = 0x02014b50;
    private static final int END = 0x06054b50;
    private static final int END_64 = 0x06064b50;
    private static final int END_64_LOCATOR = 0x07064b50;
    private static final int LOCAL_BYTES = 30;
    private static final int CENTRAL_BYTES = 46;
    private static final int END_BYTES = 22;
    private static final int END_64_BYTES = 56;
    private static final int LOCATOR_BYTES = 20;
    private static final int EXTRA_64 = 1;
    private static final int EXTRA_UNICODE_PATH = 0x7075;
    private static final int UNIX = 3;
    private static final int UNIX_LINK = 0xa;
    private static final long SEE_ZIP_64 = 0xffff_ffffL;

    private final String path;
    private final Bytes bytes;
    private final Directory directory;

    /** {@code isPlain}: whether it lies right before the end records, where programs that ignore its offset look for it. */
    private record Directory(Bytes entries, boolean isPlain) {}

    /** What an entry stands for. */
    public enum Kind {
        FILE,
        FOLDER,
        LINK,
        /** Programs give it different names, or differ on whether it is a file. */
        AMBIGUOUS
    }

    /** One file in the archive, as the central directory describes it. */
    public record Entry(
            String rawName, int flags, int method, long crc, long packedSize, long size, long offset, Kind kind) {
        /** With forward slashes, and no leading one. A name is never used as a path on disk. */
        String name() {
            return tidy(rawName);
        }

        /** The name exactly as it stands, read as UTF-8. */
        public String exactName() {
            return new String(rawName.getBytes(ISO_8859_1), UTF_8);
        }

        public boolean isFirstAndStored() {
            return offset == 0 && method == 0;
        }
    }

    public ZipArchive(String path, Bytes bytes) {
        this.path = path;
        this.bytes = bytes;
        this.directory = findDirectory();
    }

    /** A name, given as one character for each byte, as a path of the package: in UTF-8 if it is that, with forward slashes. */
    static String tidy(String rawName) {
        String text = new String(rawName.getBytes(ISO_8859_1), UTF_8);
        return Stream.of((text.indexOf('\ufffd') < 0 ? text : rawName).split("[/\\\\]", -1))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .collect(Collectors.joining("/"));
    }

    static boolean startsLikeOne(byte[] head) {
        return head.length >= 4
                && (littleEndian(head).getInt(0) == LOCAL_HEADER
                        || littleEndian(head).getInt(0) == END);
    }

    /** The names of the files, read as they are asked for. */
    public Stream<String> names() {
        return entries().map(Entry::name);
    }

    /** The whole of an entry whose size the caller has found small enough. Damage is reported without the entry's name. */
    public byte[] content(Entry entry) {
        return ZipSource.read(path, this, entry);
    }

    /** The files, read as they are asked for. */
    public Stream<Entry> entries() {
        return all().filter(entry -> !isFolder(entry.rawName()));
    }

    /** Refuses an archive that another program would take for a different one, such as two joined together. */
    void requirePlain() {
        if (!directory.isPlain()) {
            throw unusual();
        }
    }

    UnreadableException unusual() {
        return new UnreadableException(path, Message.of("evidence.zip.unusual"));
    }

    /** With the folders. */
    Stream<Entry> all() {
        Cursor cursor = directory.entries().cursor();
        return Stream.generate(() -> cursor.remaining() == 0 ? Optional.<Entry>empty() : Optional.of(next(cursor)))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow);
    }

    private static boolean isFolder(String rawName) {
        return rawName.endsWith("/") || rawName.endsWith("\\");
    }

    /** The entry's bytes as they lie in the archive, once its own header agrees with the directory. */
    Bytes packed(Entry entry) {
        ByteBuffer header = littleEndian(range(entry.offset(), LOCAL_BYTES).head(LOCAL_BYTES));
        int nameLength = header.getChar(26);
        byte[] name = range(entry.offset() + LOCAL_BYTES, nameLength).head(nameLength);
        if (header.getInt(0) != LOCAL_HEADER
                || header.getChar(8) != entry.method()
                || !new String(name, ISO_8859_1).equals(entry.rawName())) {
            throw damaged();
        }
        return range(entry.offset() + LOCAL_BYTES + nameLength + header.getChar(28), entry.packedSize());
    }

    private Directory findDirectory() {
        int tailLength = (int) Math.min(bytes.size(), END_BYTES + 0xffff);
        long tailStart = bytes.size() - tailLength;
        ByteBuffer tail = littleEndian(bytes.read(tailStart, tailLength));
        for (int at = tailLength - END_BYTES; at >= 0; at--) {
            if (tail.getInt(at) == END && at + END_BYTES + tail.getChar(at + 20) <= tailLength) {
                long start = unsigned(tail, at + 16);
                long size = unsigned(tail, at + 12);
                long end = tailStart + at;
                return directory64(end, start, size)
                        .orElseGet(() -> new Directory(range(start, size), start + size == end));
            }
        }
        throw new UnreadableException(path, Message.of("evidence.zip.no-end"));
    }

    private Optional<Directory> directory64(long end, long narrowStart, long narrowSize) {
        if (end < LOCATOR_BYTES) {
            return Optional.empty();
        }
        ByteBuffer locator = littleEndian(bytes.read(end - LOCATOR_BYTES, LOCATOR_BYTES));
        if (locator.getInt(0) != END_64_LOCATOR) {
            return Optional.empty();
        }
        ByteBuffer record = littleEndian(range(locator.getLong(8), END_64_BYTES).head(END_64_BYTES));
        if (record.getInt(0) != END_64) {
            throw damaged();
        }
        long start = record.getLong(48);
        long size = record.getLong(40);
        boolean isPlain = start + size == locator.getLong(8)
                && locator.getLong(8) + END_64_BYTES == end - LOCATOR_BYTES
                && (narrowStart == start || narrowStart == SEE_ZIP_64)
                && (narrowSize == size || narrowSize == SEE_ZIP_64);
        return Optional.of(new Directory(range(start, size), isPlain));
    }

    private Entry next(Cursor cursor) {
        ByteBuffer header = littleEndian(take(cursor, CENTRAL_BYTES));
        if (header.getInt(0) != CENTRAL_HEADER) {
            throw damaged();
        }
        String name = new String(take(cursor, header.getChar(28)), ISO_8859_1);
        byte[] extra = take(cursor, header.getChar(30));
        ByteBuffer wide = field(littleEndian(extra), EXTRA_64);
        take(cursor, header.getChar(32));
        long size = widened(unsigned(header, 24), wide);
        long packedSize = widened(unsigned(header, 20), wide);
        long offset = widened(unsigned(header, 42), wide);
        Kind kind = Kind.FILE;
        if (name.contains("\0")
                || (isFolder(name) && size > 0)
                || !isSameName(name, field(littleEndian(extra), EXTRA_UNICODE_PATH))) {
            kind = Kind.AMBIGUOUS;
        } else if (isFolder(name)) {
            kind = Kind.FOLDER;
        } else if (header.get(5) == UNIX && header.getInt(38) >>> 28 == UNIX_LINK) {
            kind = Kind.LINK;
        }
        return new Entry(
                name, header.getChar(8), header.getChar(10), unsigned(header, 16), packedSize, size, offset, kind);
    }

    /** Some programs take the name from this field, after its version and CRC. Only parts outside ASCII may differ. */
    private static boolean isSameName(String rawName, ByteBuffer unicodePath) {
        if (unicodePath.remaining() <= 5) {
            return true;
        }
        String[] own = rawName.split("[/\\\\]", -1);
        String[] other = ISO_8859_1
                .decode(unicodePath.position(unicodePath.position() + 5))
                .toString()
                .split("[/\\\\]", -1);
        return own.length == other.length
                && IntStream.range(0, own.length)
                        .allMatch(i -> own[i].equals(other[i]) || !other[i].matches("\\p{ASCII}*"));
    }

    private static ByteBuffer field(ByteBuffer extra, int wanted) {
        while (extra.remaining() >= 4) {
            int id = extra.getChar();
            int length = Math.min(extra.getChar(), extra.remaining());
            if (id == wanted) {
                return extra.limit(extra.position() + length);
            }
            extra.position(extra.position() + length);
        }
        return extra.limit(0);
    }

    private long widened(long narrow, ByteBuffer wide) {
        if (narrow != SEE_ZIP_64) {
            return narrow;
        }
        long value = wide.remaining() < Long.BYTES ? -1 : wide.getLong();
        if (value < 0) {
            throw damaged();
        }
        return value;
    }

    private byte[] take(Cursor cursor, int count) {
        if (count > cursor.remaining()) {
            throw damaged();
        }
        return cursor.take(count);
    }

    private Bytes range(long start, long size) {
        if (start < 0 || size < 0 || start > bytes.size() || size > bytes.size() - start) {
            throw damaged();
        }
        return bytes.slice(start, size);
    }

    private UnreadableException damaged() {
        return new UnreadableException(path, Message.of("evidence.zip.damaged"));
    }

    private static long unsigned(ByteBuffer buffer, int at) {
        return Integer.toUnsignedLong(buffer.getInt(at));
    }

    private static ByteBuffer littleEndian(byte[] array) {
        return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }
}
