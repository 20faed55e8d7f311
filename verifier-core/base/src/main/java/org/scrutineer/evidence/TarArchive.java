package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Message;

/**
 * Reads a tar archive with Commons Compress, and admits only the headers that every tar reads alike.
 */
final class TarArchive extends TarArchiveInputStream {
    private static final int BLOCK = TarHeader.BYTES;

    /** Sizes below this one fit the octal size field of a header. */
    private static final long OCTAL_SIZES = 1L << 33;

    /** The types of a file, a hard or a symbolic link, a device, a folder, a pipe and a label. */
    private static final String ENTRY_TYPES = "\0" + "0123456" + TarHeader.LABEL;

    private final EvidenceFile file;
    private final Bytes bytes;
    private final Cursor cursor;
    private TarPrelude prelude = new TarPrelude();
    private @Nullable TarHeader header;
    private boolean isFirstEntry = true;
    private boolean ended;

    /** Receives each entry, by its raw name. */
    interface Visitor {
        /** {@code start} is where the content lies in the archive. */
        void file(String name, long start, Bytes content);

        void folder(String name);

        /** The name in the entry's own header, unless it is just the start of a long name that every program will use. */
        void shortName(String name, String longName);

        /** A link, a pipe or a device. */
        void other(String name);
    }

    private TarArchive(EvidenceFile file, Bytes bytes, Cursor cursor) {
        super(cursor, BLOCK, BLOCK, ISO_8859_1.name());
        this.file = file;
        this.bytes = bytes;
        this.cursor = cursor;
    }

    /** {@code bytes} are those of the file, gunzipped if need be. */
    static void read(EvidenceFile file, Bytes bytes, Visitor visitor) {
        try (TarArchive tar = new TarArchive(file, bytes, bytes.cursor())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                tar.visit(entry, visitor);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw damaged(file);
        }
    }

    private void visit(TarArchiveEntry entry, Visitor visitor) {
        TarHeader fields = requireNonNull(header);
        // The name as GNU tar has it: Commons Compress would decode a PAX name, and cut what looks like star's.
        String name = prelude.longName().orElseGet(fields::name);
        boolean folder = fields.type() == '5' || (fields.type() == 0 && name.endsWith("/"));
        boolean regular = !folder && (fields.type() == '0' || fields.type() == 0);
        long size = entry.getSize();
        allow(
                regular
                        ? !EntryNames.isFolder(name) && !entry.isDirectory()
                        : size == 0 && fields.size().orElseThrow() == 0);
        // A program that ignores long sizes goes by this header alone.
        allow(size == fields.size().orElseThrow() || size >= OCTAL_SIZES);
        allow(EntryNames.isShort(name));
        if (!(isRelative(name) || (folder && name.equals("/"))) || name.contains("\\")) {
            throw file.unreadable(Message.of("evidence.tar.name", EntryNames.utf8(name)));
        }
        // Some programs lose their place after many labels.
        allow(prelude.fits(fields) && (isFirstEntry || fields.type() != TarHeader.LABEL));
        if (prelude.longName().isPresent()) {
            visitShortName(fields, name, visitor);
        }
        prelude = new TarPrelude();
        isFirstEntry = false;
        if (regular) {
            Bytes content = ahead(0, size);
            requireZeros(ahead(size, padding(size)));
            visitor.file(name, cursor.position(), content);
        } else if (folder) {
            visitor.folder(name);
        } else if (fields.type() == TarHeader.LABEL) {
            // Python unpacks a label as an empty file.
            visitor.file(name, cursor.position(), ahead(0, 0));
        } else {
            visitor.other(name);
        }
    }

    /** A program that gives up at a record before the long name writes the short one. */
    private void visitShortName(TarHeader fields, String longName, Visitor visitor) {
        allow(prelude.isPlain()
                || (isRelative(fields.name()) && EntryNames.staysInside(EntryNames.tidy(fields.name()))));
        allow(!fields.name().contains("\\"));
        boolean isCut =
                fields.shortName().length() >= TarHeader.NAME_BYTES - 1 && longName.startsWith(fields.shortName());
        if (!(isCut && prelude.isPlain())) {
            visitor.shortName(fields.name(), longName);
        }
    }

    /** Python writes any other name where it says, also outside its target folder. */
    private static boolean isRelative(String name) {
        return !name.isEmpty() && !name.startsWith("/");
    }

    /** So many bytes, which begin {@code offset} after those that have been read. */
    private Bytes ahead(long offset, long count) {
        if (count > cursor.remaining() - offset) {
            throw damaged(file);
        }
        return bytes.slice(cursor.position() + offset, count);
    }

    private static int padding(long size) {
        return (int) (-size & (BLOCK - 1));
    }

    private void requireZeros(Bytes padding) {
        padding.forEachBlock(block -> {
            if (!Bytes.areZero(block)) {
                throw damaged(file);
            }
        });
    }

    private static UnreadableException damaged(EvidenceFile file) {
        return file.unreadable(Message.of("evidence.archive.damaged"));
    }

    /** Every header passes here before Commons Compress acts on it. */
    @Override
    protected byte @Nullable [] readRecord() throws IOException {
        byte[] record = super.readRecord();
        if (ended) {
            return record;
        }
        if (record != null && Bytes.areZero(record) && prelude.isOfNoEntry()) {
            ended = true;
            // Some programs go on after the end, so only zeros may follow it.
            requireZeros(ahead(0, cursor.remaining()));
            return record;
        }
        TarHeader fields = new TarHeader(record == null ? new byte[BLOCK] : record.clone());
        if (!fields.isIntact() || fields.size().isEmpty()) {
            throw damaged(file);
        }
        allow(fields.isPlain() && (header != null || fields.mayBeFirst()));
        header = fields;
        if (ENTRY_TYPES.indexOf(fields.type()) < 0) {
            admitPrelude((char) fields.type(), fields.size().getAsLong());
        }
        return record;
    }

    private void admitPrelude(char type, long size) {
        // Programs read these headers to the end of their block.
        allow(size <= Limits.SMALL_FILE_BYTES
                && Bytes.areZero(ahead(size, padding(size)).head(BLOCK)));
        allow(prelude.admit(type, new String(ahead(0, size).head(Limits.SMALL_FILE_BYTES), ISO_8859_1)));
    }

    private void allow(boolean holds) {
        if (!holds) {
            throw file.unreadable(Message.of("evidence.tar.unusual"));
        }
    }
}
