package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.evidence.EntryNames.isFolder;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.regex.Pattern;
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

    /** An entry or an empty archive; before an entry, the mark of a program that was ready to split the archive. */
    private static final Pattern START = Pattern.compile("(PK\7\10|PK00)?PK\3\4|PK\5\6");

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

    /**
     * One file in the archive, as the central directory describes it.
     *
     * @param rawAlias the name for programs that heed Info-ZIP's Unicode Path field; without one, the raw name
     */
    public record Entry(
            String rawName,
            String rawAlias,
            int flags,
            int method,
            long crc,
            long packedSize,
            long size,
            long offset,
            Kind kind) {
        /** With forward slashes, and no leading one. A name is never used as a path on disk. */
        String name() {
            return EntryNames.tidy(rawName);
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

    static boolean startsLikeOne(byte[] head) {
        return START.matcher(new String(head, ISO_8859_1)).lookingAt();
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

    /** The entry's bytes as they lie in the archive. */
    Bytes packed(Entry entry) {
        return range(endOfLocalHeader(entry, bytes), entry.packedSize());
    }

    /** Some programs go by the header before each entry, also of those that are never read here. */
    void requireLocalHeaders() {
        Bytes buffered = bytes.buffered();
        all().forEach(entry -> endOfLocalHeader(entry, buffered));
    }

    /** The header must agree with the directory. {@code source} has the archive's bytes. */
    private long endOfLocalHeader(Entry entry, Bytes source) {
        ByteBuffer header =
                littleEndian(range(source, entry.offset(), LOCAL_BYTES).head(LOCAL_BYTES));
        int nameLength = header.getChar(26);
        int length = nameLength + header.getChar(28);
        byte[] rest = range(source, entry.offset() + LOCAL_BYTES, length).head(length);
        String alias = unicodePath(littleEndian(rest).position(nameLength)).orElse(entry.rawAlias());
        if (header.getInt(0) != LOCAL_HEADER
                || header.getChar(8) != entry.method()
                || !new String(rest, 0, nameLength, ISO_8859_1).equals(entry.rawName())
                || !alias.equals(entry.rawAlias())) {
            throw damaged();
        }
        return entry.offset() + LOCAL_BYTES + length;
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
        String alias = unicodePath(littleEndian(extra)).orElse(name);
        Kind kind = Kind.FILE;
        if ((name + alias).contains("\0")
                || (isFolder(name) && size > 0)
                || (!alias.equals(name) && !EntryNames.mayStandFor(name, alias))) {
            kind = Kind.AMBIGUOUS;
        } else if (isFolder(name)) {
            kind = Kind.FOLDER;
        } else if (header.get(5) == UNIX && header.getInt(38) >>> 28 == UNIX_LINK) {
            kind = Kind.LINK;
        }
        return new Entry(
                name,
                alias,
                header.getChar(8),
                header.getChar(10),
                unsigned(header, 16),
                packedSize,
                size,
                offset,
                kind);
    }

    /** The field holds a version and a CRC, and then a name. */
    private static Optional<String> unicodePath(ByteBuffer extra) {
        ByteBuffer field = field(extra, EXTRA_UNICODE_PATH);
        return field.remaining() <= 5
                ? Optional.empty()
                : Optional.of(
                        ISO_8859_1.decode(field.position(field.position() + 5)).toString());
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
        return range(bytes, start, size);
    }

    private Bytes range(Bytes source, long start, long size) {
        if (start < 0 || size < 0 || start > source.size() || size > source.size() - start) {
            throw damaged();
        }
        return source.slice(start, size);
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
