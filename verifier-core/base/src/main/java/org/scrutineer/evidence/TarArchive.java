package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** The types of the headers before an entry: global PAX ones first, then either PAX's or GNU's long names. */
    private static final Pattern PRELUDE = Pattern.compile("g?(x|K?L?|LK)");

    /** The types of a file, a hard or a symbolic link, a device, a folder, a pipe and a label. */
    private static final String ENTRY_TYPES = "\0" + "0123456" + TarHeader.LABEL;

    /** At a longer record or key, some programs drop the records that follow. */
    private static final Pattern PAX_RECORD = Pattern.compile("([1-9]\\d{0,5}) ([^=\\p{Cntrl}]{1,400})=");

    /** The records of a name, a size, times and owners, at which no program gives up. */
    private static final Pattern PAX_PLAIN = Pattern.compile(
            "path=[^\\p{Cntrl}]+|(size|[ug]id|[amc]time)=\\d{1,18}(\\.\\d{1,9})?|([ug]name|hdrcharset)=[\\w.@ -]{0,64}");

    private static final Pattern PAX_GLOBAL = Pattern.compile("(comment|GNU\\.volume\\.label)=.*", Pattern.DOTALL);
    private static final Pattern PAX_ENTRY = Pattern.compile(
            "path=.+|size=\\d{1,18}|(linkpath|[amc]time|[ug]id|[ug]name|comment|hdrcharset|RHT\\.security\\.selinux"
                    + "|SCHILY\\.(dev|ino|nlink|fflags|(xattr|acl)\\.[^=]*)|LIBARCHIVE\\.[^=]*|MSWINDOWS\\.[^=]*)=.*",
            Pattern.DOTALL);

    private final EvidenceFile file;
    private final Bytes bytes;
    private final Cursor cursor;
    private final Set<String> paxKeys = new HashSet<>();
    private String prelude = "";
    private @Nullable TarHeader header;
    private Optional<String> longName = Optional.empty();
    private boolean isPreludePlain = true;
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
        String name = longName.orElseGet(fields::name);
        boolean folder = fields.type() == '5' || (fields.type() == 0 && name.endsWith("/"));
        boolean regular = !folder && (fields.type() == '0' || fields.type() == 0);
        long size = entry.getSize();
        allow(
                regular
                        ? !EntryNames.isFolder(name) && !entry.isDirectory()
                        : size == 0 && fields.size().orElseThrow() == 0);
        // A program that ignores long names and sizes goes by this header alone. It takes an entry of type 0 for a
        // folder if the short name ends in a slash.
        allow(!name.contains("\\")
                && EntryNames.isShort(name)
                && (size == fields.size().orElseThrow() || size >= OCTAL_SIZES)
                && (fields.type() != 0 || prelude.isEmpty())
                // Some programs pass over a label, give what stands before it to the next entry, and lose their place
                // after many.
                && (fields.type() != TarHeader.LABEL || (isFirstEntry && prelude.matches("g?"))));
        // Some programs make a link of any entry that has a link's name. Those that read macOS's ._ files with the next
        // entry keep a PAX size for that.
        allow((fields.type() == '1' || fields.type() == '2' || !(prelude.contains("K") || paxKeys.contains("linkpath")))
                && !(paxKeys.contains("size") && ("/" + name + "/" + fields.name()).contains("/._")));
        boolean isCut = fields.shortName().length() >= TarHeader.NAME_BYTES - 1 && name.startsWith(fields.shortName());
        if (longName.isPresent() && !(isCut && isPreludePlain)) {
            visitor.shortName(fields.name(), name);
        }
        prelude = "";
        paxKeys.clear();
        isFirstEntry = false;
        isPreludePlain = true;
        longName = Optional.empty();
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
        if (record != null && Bytes.areZero(record) && prelude.matches("g?")) {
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
        prelude += type;
        allow(PRELUDE.matcher(prelude).matches() && size <= Limits.SMALL_FILE_BYTES);
        // Programs read these headers to the end of their block.
        allow(Bytes.areZero(ahead(size, padding(size)).head(BLOCK)));
        String text = new String(ahead(0, size).head(Limits.SMALL_FILE_BYTES), ISO_8859_1);
        if (type == 'L') {
            longName = Optional.of(text.endsWith("\0") ? text.substring(0, text.length() - 1) : text);
        } else if (type != 'K') {
            admitPax(text, type == 'g' ? PAX_GLOBAL : PAX_ENTRY);
        }
    }

    /** Each record is its own length, a space, a key, "=", a value and a line feed. */
    private void admitPax(String records, Pattern allowed) {
        Set<String> keys = new HashSet<>();
        Matcher record = PAX_RECORD.matcher(records);
        for (int at = 0; at < records.length(); ) {
            allow(record.region(at, records.length()).lookingAt());
            at += Integer.parseInt(record.group(1));
            allow(at > record.end() && at <= records.length() && records.charAt(at - 1) == '\n');
            allow(keys.add(record.group(2))
                    && allowed.matcher(records.substring(record.start(2), at - 1))
                            .matches());
            isPreludePlain &= allowed.equals(PAX_GLOBAL)
                    || PAX_PLAIN
                            .matcher(records.substring(record.start(2), at - 1))
                            .matches();
            if (record.group(2).equals("path")) {
                longName = Optional.of(records.substring(record.end(), at - 1));
            }
        }
        paxKeys.addAll(keys);
    }

    private void allow(boolean holds) {
        if (!holds) {
            throw file.unreadable(Message.of("evidence.tar.unusual"));
        }
    }
}
