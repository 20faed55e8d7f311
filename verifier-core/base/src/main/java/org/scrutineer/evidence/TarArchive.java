package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Message;

/**
 * Reads a tar archive with Commons Compress, and admits only the headers that every tar reads alike. A tar has no directory,
 * so its files are unpacked to scratch as they pass.
 */
final class TarArchive extends TarArchiveInputStream {
    private static final int BLOCK = TarHeader.BYTES;

    /** Sizes below this one fit the octal size field of a header. */
    private static final long OCTAL_SIZES = 1L << 33;

    /** The types of the headers before an entry: global PAX ones first, then either PAX's or GNU's long names. */
    private static final Pattern PRELUDE = Pattern.compile("g?(x|K?L?|LK)");

    /** The types of a file, a hard or a symbolic link, a device, a folder, a pipe and a label. */
    private static final String ENTRY_TYPES = "\0" + "0123456" + TarHeader.LABEL;

    private static final Pattern PAX_RECORD = Pattern.compile("([1-9]\\d{0,6}) ([^=\\p{Cntrl}]*)=");

    /** The records of a name, a size, times and owners, at which no program gives up. */
    private static final Pattern PAX_PLAIN = Pattern.compile(
            "path=[^\\p{Cntrl}]+|(size|[ug]id|[amc]time)=\\d{1,18}(\\.\\d{1,9})?|([ug]name|hdrcharset)=[\\w.@ -]{0,64}");

    private static final Pattern PAX_GLOBAL = Pattern.compile("(comment|GNU\\.volume\\.label)=.*", Pattern.DOTALL);
    private static final Pattern PAX_ENTRY = Pattern.compile(
            "path=.+|size=\\d{1,18}|(linkpath|[amc]time|[ug]id|[ug]name|comment|hdrcharset|RHT\\.security\\.selinux"
                    + "|SCHILY\\.(dev|ino|nlink|fflags|(xattr|acl)\\.[^=]*)|LIBARCHIVE\\.[^=]*|MSWINDOWS\\.[^=]*)=.*",
            Pattern.DOTALL);

    private final EvidenceFile file;
    private final UnpackingLimit unpackingLimit;
    private final Tape tape;
    private String prelude = "";
    private @Nullable TarHeader header;
    private Optional<String> longName = Optional.empty();
    private boolean isPreludePlain = true;
    private boolean ended;

    /** The last end record of a ZIP that lies in a visible entry. */
    private @Nullable VisibleEnd visibleEnd;

    /**
     * An end record that a ZIP program may find in the tar.
     *
     * @param standsAlone see {@link ZipEnd#standsAlone}
     * @param staysInside whether its directory lies in its entry, where other rules judge the names
     * @param locator where its Zip64 locator points. Programs count this one offset from the start of whatever file they are given.
     */
    private record VisibleEnd(long position, boolean standsAlone, boolean staysInside, OptionalLong locator) {}

    /** Receives each entry, by its raw name. */
    interface Visitor {
        void file(String name, Bytes content);

        void folder(String name);

        /** The name in the entry's own header, unless it is just the start of a long name that every program will use. */
        void shortName(String name, String longName);

        /** A link, a pipe or a device. */
        void other(String name);
    }

    private TarArchive(EvidenceFile file, Tape tape, UnpackingLimit unpackingLimit) {
        super(tape, BLOCK, BLOCK, ISO_8859_1.name());
        this.file = file;
        this.tape = tape;
        this.unpackingLimit = unpackingLimit;
    }

    static void read(
            EvidenceFile file, boolean gzipped, Scratch scratch, UnpackingLimit unpackingLimit, Visitor visitor) {
        InputStream bytes = gzipped ? new Gzip(file.peek()) : file.peek().cursor();
        try (TarArchive tar = new TarArchive(file, new Tape(bytes, file.path(), unpackingLimit), unpackingLimit)) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                tar.visit(entry, scratch, visitor);
            }
            // Some programs go on after the end, so only zeros may follow it. This also reaches gzip's checksum.
            tar.tape.expectZeros(Long.MAX_VALUE);
            tar.tape.transferTo(OutputStream.nullOutputStream());
            if (tar.mayPassForOtherZip()) {
                throw file.unreadable(Message.of("evidence.tar.also-zip"));
            }
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            throw file.unreadable(Message.of("evidence.archive.damaged"));
        }
    }

    /** A ZIP program takes any file for the ZIP whose end record it finds last. The JDK looks further back if it doubts that one. */
    private boolean mayPassForOtherZip() {
        long sought = Math.max(0, tape.position - ZipEnd.SOUGHT_BYTES);
        if (tape.lastZipEnd < sought) {
            return false;
        }
        VisibleEnd end = visibleEnd;
        if (end == null || end.position() != tape.lastZipEnd) {
            return true;
        }
        boolean isOnlyOne =
                tape.earlierZipEnd < sought && end.locator().stream().noneMatch(tape.zip64Ends::contains);
        return !end.standsAlone() && !(end.staysInside() && isOnlyOne);
    }

    private void visit(TarArchiveEntry entry, Scratch scratch, Visitor visitor) throws IOException {
        TarHeader fields = requireNonNull(header);
        allow(fields.hasOneName());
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
        // folder
        // if the short name ends in a slash.
        allow(!name.contains("\\")
                && EntryNames.isShort(name)
                && (size == fields.size().orElseThrow() || size >= OCTAL_SIZES)
                && (fields.type() != 0 || prelude.isEmpty())
                // Some programs pass over a label, and give what stands before it to the next entry.
                && (fields.type() != TarHeader.LABEL || prelude.matches("g?")));
        boolean isCut = fields.shortName().length() >= TarHeader.NAME_BYTES - 1 && name.startsWith(fields.shortName());
        if (longName.isPresent() && !(isCut && isPreludePlain)) {
            visitor.shortName(fields.name(), name);
        }
        prelude = "";
        isPreludePlain = true;
        longName = Optional.empty();
        if (regular) {
            unpackingLimit.require(file.path(), size);
            long start = tape.position;
            Bytes content = scratch.keep(size, out -> {
                for (long left = size; left > 0; left -= Bytes.BLOCK) {
                    out.accept(take((int) Math.min(Bytes.BLOCK, left)));
                }
            });
            visitor.file(name, content);
            if (tape.lastZipEnd >= start && !Litter.isHidden(EntryNames.tidy(name))) {
                long at = tape.lastZipEnd - start;
                // The bytes before an empty ZIP's record are the tar's, and could be a locator.
                boolean isOpened = Packing.byContent(content.head(BLOCK)).contains(Packing.ZIP)
                        && (at > 0 || tape.zip64Ends.isEmpty());
                visibleEnd = new VisibleEnd(
                        tape.lastZipEnd,
                        ZipEnd.standsAlone(content, at),
                        isOpened || ZipEnd.hasOwnDirectory(content, at),
                        ZipEnd.locatorBefore(content, at));
            }
            tape.expectZeros(-size & (BLOCK - 1));
        } else if (folder) {
            visitor.folder(name);
        } else if (fields.type() == TarHeader.LABEL) {
            // Python unpacks a label as an empty file.
            visitor.file(name, Bytes.of(new byte[0]));
        } else {
            visitor.other(name);
        }
    }

    private byte[] take(int count) {
        try {
            return readNBytes(count);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
            tape.expectZeros(Long.MAX_VALUE);
            return record;
        }
        TarHeader fields = new TarHeader(record == null ? new byte[BLOCK] : record.clone());
        if (!fields.isIntact() || fields.size().isEmpty()) {
            throw new IOException("no header");
        }
        header = fields;
        if (ENTRY_TYPES.indexOf(fields.type()) < 0) {
            admitPrelude((char) fields.type(), fields.size().getAsLong());
        }
        return record;
    }

    private void admitPrelude(char type, long size) throws IOException {
        prelude += type;
        allow(PRELUDE.matcher(prelude).matches() && size <= Limits.SMALL_FILE_BYTES);
        // Programs read these headers to the end of their block.
        byte[] padded = tape.peek((int) (size + (-size & (BLOCK - 1))));
        int length = (int) Math.min(size, padded.length);
        allow(Bytes.areZero(Arrays.copyOfRange(padded, length, padded.length)));
        String text = new String(padded, 0, length, ISO_8859_1);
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
    }

    private void allow(boolean holds) {
        if (!holds) {
            throw file.unreadable(Message.of("evidence.tar.unusual"));
        }
    }

    /** The archive's bytes. Each counts against the unpacking limit, and padding must be zero. */
    private static final class Tape extends InputStream {
        private final InputStream in;
        private final String path;
        private final UnpackingLimit unpackingLimit;
        private long zeros;
        private int lastFourBytes;
        long position;

        /** Where the signature of a ZIP's end record last began, or -1. */
        long lastZipEnd = -1;
        /** The same for the one before. */
        long earlierZipEnd = -1;
        /** Where the signature of each Zip64 end record began. */
        final Set<Long> zip64Ends = new HashSet<>();

        Tape(InputStream in, String path, UnpackingLimit unpackingLimit) {
            this.in = new BufferedInputStream(in);
            this.path = path;
            this.unpackingLimit = unpackingLimit;
        }

        void expectZeros(long count) {
            zeros = count;
        }

        byte[] peek(int count) throws IOException {
            in.mark(count);
            byte[] bytes = in.readNBytes(count);
            in.reset();
            return bytes;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            unpackingLimit.spend(path, Math.max(count, 0));
            for (int i = 0; i < count; i++) {
                lastFourBytes = (lastFourBytes >>> Byte.SIZE) | (into[offset + i] << (3 * Byte.SIZE));
                if (lastFourBytes == ZipEnd.END) {
                    earlierZipEnd = lastZipEnd;
                    lastZipEnd = position + i + 1 - Integer.BYTES;
                } else if (lastFourBytes == ZipEnd.END_64) {
                    zip64Ends.add(position + i + 1 - Integer.BYTES);
                }
            }
            if (zip64Ends.size() > Limits.FILES) {
                throw new IOException("more ZIPs than a package has files");
            }
            position += Math.max(count, 0);
            for (int i = 0; i < count && zeros > 0; i++, zeros--) {
                if (into[offset + i] != 0) {
                    throw new IOException("padding that is not zero");
                }
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
