package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.model.Message;

/**
 * The directory of a ZIP archive, Zip64 included. Libraries hold a whole directory in memory, and an export has over a
 * million entries; nor do they notice that two headers disagree. {@link ZipLayout} says which archives are allowed.
 */
public final class ZipArchive {
    static final long SEE_ZIP_64 = 0xffff_ffffL;
    static final int STORED = 0;
    static final int DEFLATED = 8;

    private static final int LOCAL_HEADER = 0x04034b50;
    private static final int CENTRAL_HEADER = 0x02014b50;
    private static final int LOCAL_BYTES = 30;
    private static final int CENTRAL_BYTES = 46;
    private static final int UTF_8_NAME = 0x800;
    private static final int DOS_HIDDEN = 0x02;
    private static final int DOS_LABEL = 0x08;
    private static final int DOS_FOLDER = 0x10;
    private static final int UNIX_LINK = 0xa;

    /** The types in a Unix mode that a file may have: none, a pipe that was packed, a plain file and a link. */
    private static final Set<Integer> UNIX_FILES = Set.of(0, 0x1, 0x8, UNIX_LINK);

    private final String path;
    private final Bytes bytes;
    private final ZipEnd end;

    /** What an entry stands for. */
    public enum Kind {
        FILE,
        FOLDER,
        LINK,

        /** Programs differ on the entry's name, on where its data lies, on whether it is a file, or on whether its name hides it. */
        UNUSUAL
    }

    /**
     * One file in the archive, as the central directory describes it.
     *
     * @param rawAlias the name for programs that heed Info-ZIP's Unicode Path field; without one, the raw name
     * @param hidesOnWindows whether it has the attribute for hidden files, and a name that hides it nowhere else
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
            Kind kind,
            boolean hidesOnWindows) {
        /** The entry's path, with forward slashes and no leading slash. A name is never used as a path on disk. */
        String name() {
            return EntryNames.tidy(rawAlias);
        }

        /** Its name, and its second name if it has one. The archive's own top has none. */
        Stream<String> paths() {
            return (rawName.equals(rawAlias) ? Stream.of(rawAlias) : Stream.of(rawAlias, rawName))
                    .map(EntryNames::tidy)
                    .filter(path -> !path.isEmpty());
        }

        /** The same for a program that takes a backslash for a letter. None if the names have no backslash. */
        Stream<String> literalPaths() {
            return Stream.of(rawAlias, rawName)
                    .flatMap(raw -> EntryNames.literal(raw).stream())
                    .distinct();
        }

        /** The name exactly as it stands, read as UTF-8. */
        public String exactName() {
            return new String(rawName.getBytes(ISO_8859_1), UTF_8);
        }

        public boolean isFirstAndStored() {
            return offset == 0 && method == STORED;
        }

        boolean isEncrypted() {
            return (flags & 1) != 0;
        }

        boolean hasDescriptor() {
            return (flags & 8) != 0;
        }
    }

    /** The header before an entry's data, which begins at {@code end}. */
    record LocalHeader(ByteBuffer fixed, ZipFields fields, long end) {}

    public ZipArchive(String path, Bytes bytes) {
        this.path = path;
        this.bytes = bytes;
        boolean mayBeSplit = new String(bytes.head(4), ISO_8859_1).equals("PK\7\10");
        this.end = ZipEnd.find(bytes)
                .orElseThrow(() -> refusal(mayBeSplit ? "evidence.archive.split" : "evidence.zip.no-end"));
    }

    /** The names of the files, read as they are asked for. */
    public Stream<String> names() {
        return entries().map(Entry::name);
    }

    /** The whole of an entry whose size the caller has found small enough. Damage is reported without the entry's name. */
    public byte[] content(Entry entry) {
        return ZipSource.read(path, this, entry);
    }

    /** Refuses the archive unless every program finds the same files in it. It may unpack to so many bytes. */
    public void requireOneReading(long mostBytes) {
        if (!Packing.byContent(bytes.head(Packing.TELLING_BYTES)).equals(Set.of(Packing.ZIP))) {
            throw refusal("evidence.archive.misnamed");
        }
        try (Scratch scratch = new Scratch()) {
            new Unpacker(scratch, new Census(), new UnpackingLimit(mostBytes, () -> {}))
                    .accountFor(this, path, name -> false);
        }
        if (StrayHeaders.in(this).findAny().isPresent()) {
            throw refusal("evidence.zip.odd-header");
        }
    }

    /** The files, read as they are asked for. */
    public Stream<Entry> entries() {
        return all().filter(entry -> !EntryNames.isFolder(entry.rawName()));
    }

    /** The files and the folders. */
    Stream<Entry> all() {
        Cursor cursor = range(bytes, end.start(), end.size()).cursor();
        return Stream.generate(() -> cursor.remaining() == 0 ? Optional.<Entry>empty() : Optional.of(next(cursor)))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow);
    }

    ZipEnd end() {
        return end;
    }

    Bytes bytes() {
        return bytes;
    }

    /** The entry's bytes as they lie in the archive. */
    Bytes packed(Entry entry) {
        return range(bytes, localHeader(entry, bytes).end(), entry.packedSize());
    }

    /** Reads the entry's local header from {@code source}, the archive's bytes. Its name and method must be the directory's. */
    LocalHeader localHeader(Entry entry, Bytes source) {
        ByteBuffer header =
                littleEndian(range(source, entry.offset(), LOCAL_BYTES).head(LOCAL_BYTES));
        int nameLength = header.getChar(26);
        int length = nameLength + header.getChar(28);
        byte[] rest = range(source, entry.offset() + LOCAL_BYTES, length).head(length);
        if (header.getInt(0) != LOCAL_HEADER
                || header.getChar(8) != entry.method()
                || !new String(rest, 0, nameLength, ISO_8859_1).equals(entry.rawName())) {
            throw damaged();
        }
        ZipFields fields = new ZipFields(Arrays.copyOfRange(rest, nameLength, length));
        return new LocalHeader(header, fields, entry.offset() + LOCAL_BYTES + length);
    }

    private Entry next(Cursor cursor) {
        ByteBuffer header = littleEndian(take(cursor, CENTRAL_BYTES));
        if (header.getInt(0) != CENTRAL_HEADER) {
            throw damaged();
        }
        String name = new String(take(cursor, header.getChar(28)), ISO_8859_1);
        ZipFields fields = new ZipFields(take(cursor, header.getChar(30)));
        take(cursor, header.getChar(32));
        long size = fields.widened(unsigned(header, 24));
        long packedSize = fields.widened(unsigned(header, 20));
        long offset = fields.widened(unsigned(header, 42));
        if (size < 0 || packedSize < 0 || offset < 0) {
            throw damaged();
        }
        String alias = fields.unicodePath().orElse(name);
        // A size that equals the reference to Zip64 can make a program misread the next entry's field.
        boolean ordinary = fields.isOrdinary()
                && fields.offersOnly(size, packedSize, offset)
                && size != SEE_ZIP_64
                && packedSize != SEE_ZIP_64
                && header.getChar(34) == 0
                && EntryNames.keepsItsParts(name, (header.getChar(8) & UTF_8_NAME) != 0)
                && (alias.equals(name)
                        || (EntryNames.keepsItsParts(alias, true)
                                && EntryNames.isFolder(name) == EntryNames.isFolder(alias)
                                && EntryNames.mayStandFor(name, alias)));
        Kind kind = ordinary ? kind(alias, size, header.getInt(38)) : Kind.UNUSUAL;
        return new Entry(
                name,
                alias,
                header.getChar(8),
                header.getChar(10),
                unsigned(header, 16),
                packedSize,
                size,
                offset,
                kind,
                (header.getInt(38) & DOS_HIDDEN) != 0 && !Litter.isHidden(EntryNames.tidy(alias)));
    }

    /** The name, the DOS attributes (low byte) and the Unix mode (high half) must agree on the entry's kind. */
    private static Kind kind(String name, long size, int attributes) {
        int unixType = attributes >>> 28;
        boolean folder = EntryNames.isFolder(name);
        if ((attributes & DOS_LABEL) != 0
                || EntryNames.hidesByBackslash(name)
                || (folder
                        ? size > 0 || unixType == UNIX_LINK || name.endsWith(".")
                        : (attributes & DOS_FOLDER) != 0 || !UNIX_FILES.contains(unixType))) {
            return Kind.UNUSUAL;
        }
        if (folder) {
            return Kind.FOLDER;
        }
        return unixType == UNIX_LINK ? Kind.LINK : Kind.FILE;
    }

    private byte[] take(Cursor cursor, int count) {
        if (count > cursor.remaining()) {
            throw damaged();
        }
        return cursor.take(count);
    }

    Bytes range(Bytes source, long start, long size) {
        if (start < 0 || size < 0 || start > source.size() || size > source.size() - start) {
            throw damaged();
        }
        return source.slice(start, size);
    }

    private UnreadableException damaged() {
        return refusal(end.isSplit() ? "evidence.archive.split" : "evidence.zip.damaged");
    }

    UnreadableException refusal(String key) {
        return new UnreadableException(path, Message.of(key));
    }

    UnreadableException refusalOf(Entry entry) {
        return new UnreadableException(path, Message.of("evidence.zip.unusual", entry.exactName()));
    }

    static long unsigned(ByteBuffer buffer, int at) {
        return Integer.toUnsignedLong(buffer.getInt(at));
    }

    static ByteBuffer littleEndian(byte[] array) {
        return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }
}
