package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.scrutineer.model.Message;

/** The content of a gzip file: that of each member in turn. Only the zeros with which tar fills a block may follow. */
final class Gzip extends InputStream {
    /** Some packers store the whole path that they were given. No program follows its drive or its steps upward. */
    private static final Pattern WAY_OUT = Pattern.compile("^([A-Za-z]:/|(\\.\\./)++)");

    /** What gunzip drops besides an extension. Unzip may write a letter outside ASCII as either sign. */
    private static final Pattern SUFFIX = Pattern.compile("(?i)([-_]|(?<!\\P{ASCII})\\P{ASCII}++)g?z\\z");

    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(t[ag]|g?)z\\z");

    /** A tar's name with what is added to a copy before its last extension, as in {@code e.tar(1).gz}. */
    private static final Pattern COPY_OF_TAR = Pattern.compile("(?is).*\\.tar[^.\\p{L}][^.]*");

    private static final Pattern TEMPORARY = Pattern.compile("(?is)[^.]*|tmp\\.\\p{Alnum}{8,}|.*\\.(tmp|part)");

    /** Gunzip cuts a longer name short, where other programs give up. */
    private static final int NAME_BYTES = 255;

    private static final int HAS_HEADER_CRC = 2;
    private static final int HAS_EXTRA = 4;
    /** The length of the extra field, and the id and the length of its one part. */
    private static final String BGZF_FIELD = "\6\0BC\2\0";

    private final Packed packed;
    private InputStream member = nullInputStream();

    /** Commons Compress reads a member's header byte by byte, and would hold a name of any length. */
    @SuppressWarnings("InputStreamSlowMultibyteRead") // The inherited bulk read is quick.
    private static final class Packed extends BufferedInputStream {
        private int headerBytes;
        private boolean hasBegun;

        Packed(InputStream in) {
            super(in);
        }

        @Override
        public synchronized int read() throws IOException {
            if (++headerBytes > Limits.HEAD_BYTES) {
                throw new IOException("the header is too long");
            }
            return super.read();
        }

        /** Whether another gzip member follows, rather than the end of the file or its padding. */
        boolean hasMember() throws IOException {
            headerBytes = 0;
            mark(4);
            byte[] start = readNBytes(4);
            reset();
            if (start.length > 0 && start[0] != 0) {
                // If that checksum is wrong, the JDK ends the content before this member and says nothing.
                if (hasBegun && start.length == 4 && (start[3] & HAS_HEADER_CRC) != 0) {
                    throw new IOException("a later header has a checksum");
                }
                hasBegun = true;
                return true;
            }
            for (byte[] rest = readNBytes(Limits.HEAD_BYTES); rest.length > 0; rest = readNBytes(Limits.HEAD_BYTES)) {
                if (!Bytes.areZero(rest)) {
                    throw new IOException("something follows the padding");
                }
            }
            return false;
        }
    }

    Gzip(Bytes file) {
        this.packed = new Packed(file.cursor());
    }

    /** The first {@code most} bytes of the content, or all if there are fewer. */
    static byte[] head(EvidenceFile file, int most) {
        try (InputStream in = new Gzip(file.peek())) {
            return in.readNBytes(most);
        } catch (IOException e) {
            throw damaged(file);
        }
    }

    /**
     * The names under which programs write the content, the usual one first: the file's own without its last extension,
     * whatever that is; without a suffix such as {@code -gz}, which gunzip drops too; and the name in the header,
     * without its folders and with them.
     */
    static List<String> names(EvidenceFile file) {
        return names(file, file.name());
    }

    /** The same if the file itself is unpacked under this name. */
    static List<String> names(EvidenceFile file, String own) {
        return Stream.concat(
                        Stream.of(original(own)
                                .replaceFirst("(?i)\\.t[gap]z\\z", ".tar.gz")
                                .replaceFirst("(?<!^)\\.[^.]*+\\z", "")),
                        otherNames(file, own))
                .distinct()
                .toList();
    }

    private static Stream<String> otherNames(EvidenceFile file, String own) {
        return Stream.concat(
                        Stream.of(SUFFIX.matcher(own).replaceFirst("")).filter(name -> !name.equals(own)),
                        storedName(file)
                                .map(name ->
                                        WAY_OUT.matcher(EntryNames.tidy(name)).replaceFirst(""))
                                .stream()
                                .flatMap(path -> Stream.of(path.substring(path.lastIndexOf('/') + 1), path)))
                .filter(name -> !name.isEmpty());
    }

    /** The name without the suffix of a copy, or any other extension that follows gzip's own. */
    static String original(String name) {
        return Packing.isArchiveName(name)
                ? Packing.original(name)
                : name.replaceFirst("(?i)(?<=.\\.t?gz)\\.[^.]*+\\z", "");
    }

    /** Whether some program writes the tar in this file under a name that nobody would unpack. One in the header may be a temporary file's. */
    static boolean disguisesTar(EvidenceFile file) {
        Predicate<String> isTars =
                COPY_OF_TAR.asMatchPredicate().or(name -> Packing.byName(name).equals(Optional.of(Packing.TAR)));
        if (Packing.byName(file.name()).equals(Optional.of(Packing.GZIP))
                && !isTars.test(original(file.name()).replaceFirst("(?i)\\.gz\\z", ""))) {
            return true;
        }
        return isOne(file)
                && Stream.concat(otherNames(file, file.name()), literalName(file).stream())
                        .map(path -> path.substring(path.lastIndexOf('/') + 1))
                        .anyMatch(name -> Litter.isHidden(name)
                                || !(isTars.test(name)
                                        || TEMPORARY.matcher(name).matches()));
    }

    /** The name in the header for gunzip on Unix, which takes a backslash for a letter. Empty if it has none. */
    static Optional<String> literalName(EvidenceFile file) {
        return storedName(file)
                .flatMap(EntryNames::literal)
                .map(path -> path.replaceFirst("/\\z", ""))
                .map(path -> path.substring(path.lastIndexOf('/') + 1));
    }

    /** Refuses any extra field in the first header but BGZF's. Some programs unpack that field as if it were the content. */
    static void requireNoExtraField(EvidenceFile file) {
        String header = new String(Arrays.copyOf(file.head(16), 16), ISO_8859_1);
        if ((header.charAt(3) & HAS_EXTRA) != 0 && !header.endsWith(BGZF_FIELD)) {
            throw file.unreadable(Message.of("evidence.gzip.extra"));
        }
    }

    /** Whether gunzip takes the file by a suffix that is no extension. */
    static boolean isTakenBySuffix(String name, byte[] head) {
        return SUFFIX.matcher(name).find() && isTaken(name, head);
    }

    /** Whether gunzip unpacks a file of this name that begins so. It also takes a ZIP of one entry, and gzip's forerunners. */
    static boolean isTaken(String name, byte[] head) {
        String start = new String(head, ISO_8859_1);
        return isTakenByName(name) && (start.startsWith("\37") || start.startsWith("PK\3\4"));
    }

    static boolean isTakenByName(String name) {
        return Stream.of(name, EntryNames.folded(name))
                .anyMatch(form ->
                        SUFFIX.matcher(form).find() || EXTENSION.matcher(form).find());
    }

    static boolean isOne(EvidenceFile file) {
        return Packing.byContent(file.head(3)).contains(Packing.GZIP);
    }

    private static Optional<String> storedName(EvidenceFile file) {
        try (GzipCompressorInputStream in =
                new GzipCompressorInputStream(new Packed(file.peek().cursor()))) {
            Optional<String> name = Optional.ofNullable(in.getMetaData().getFileName());
            if (name.stream()
                    .flatMap(path -> Stream.of(path.split("/", -1)))
                    .anyMatch(part -> part.length() > NAME_BYTES)) {
                throw file.unreadable(Message.of("evidence.gzip.long-name", NAME_BYTES));
            }
            return name;
        } catch (IOException e) {
            throw damaged(file);
        }
    }

    private static UnreadableException damaged(EvidenceFile file) {
        return file.unreadable(Message.of("evidence.archive.damaged"));
    }

    /** The whole content. Gzip does not state its size, so it is unpacked twice: to count it, and to keep it. */
    static Bytes unpack(EvidenceFile file, Scratch scratch, UnpackingLimit unpackingLimit) {
        AtomicLong size = new AtomicLong();
        forEachPiece(file, piece -> {
            unpackingLimit.spend(file.path(), piece.length);
            size.addAndGet(piece.length);
        });
        return scratch.keep(size.get(), out -> forEachPiece(file, out));
    }

    private static void forEachPiece(EvidenceFile file, Consumer<byte[]> out) {
        try (InputStream in = new Gzip(file.peek())) {
            for (byte[] piece = in.readNBytes(Bytes.BLOCK); piece.length > 0; piece = in.readNBytes(Bytes.BLOCK)) {
                out.accept(piece);
            }
        } catch (IOException e) {
            throw damaged(file);
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = member.read(into, offset, length);
        while (count < 0 && packed.hasMember()) {
            member = new GzipCompressorInputStream(packed);
            count = member.read(into, offset, length);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        member.close();
    }
}
