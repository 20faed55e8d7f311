package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Whether some program might unpack a file that was not opened. Unpackers forgive much that {@link Unpacker} does not, so
 * this asks only for the marks that none of them can do without.
 */
public final class ArchiveMarks {
    /** A ZIP entry's method. Whichever of the entry's two headers a program believes must state one that exists. */
    private static final String METHOD = "[\\x00-\\x14\\x5d-\\x63]\0";

    /** ZIP's headers and its end record. Each has a control character, which text has not, and is too long to occur by chance. */
    private static final List<Pattern> OF_ZIP = marks("PK\3\4.{4}" + METHOD, "PK\1\2.{6}" + METHOD, "PK\5\6\0{4}");

    /** What else programs search for behind other data: the headers of 7-Zip, RAR, a cabinet, tar and uuencode. */
    private static final List<Pattern> OF_OTHERS = marks(
            "7z\u00bc\u00af'\34",
            "Rar!\32\7",
            "MSCF\0{4}",
            "ustar(\\x0000|  \0)",
            "begin(?<![^\r\n]begin)(-base64)? [0-7]{3} ");

    private static final Pattern BYTE_TREE_START = Pattern.compile("[\0\1]");

    private ArchiveMarks() {}

    /** What a file's marks amount to. */
    public enum Found {
        NONE,

        /** A ZIP inside a document, and no other mark. {@link EmbeddedZip} tells what it could write. */
        EMBEDDED_ZIP,

        ARCHIVE
    }

    private static List<Pattern> marks(String... marks) {
        return Stream.of(marks)
                .map(mark -> Pattern.compile(mark, Pattern.DOTALL))
                .toList();
    }

    /** For a file that no reader has accounted for. Reads it to its end, and throws if it is damaged. */
    public static Found onUnchecked(EvidenceFile file) {
        return file.size() > 0 && Packing.isArchiveName(file.name())
                ? Found.ARCHIVE
                : inContent(file.head(Packing.TELLING_BYTES), file::pass);
    }

    /** For a file whose reader passes over any text, so that all of it is judged as if it were not checked. */
    public static boolean areIn(byte[] content) {
        return inContent(content, Bytes.of(content)) != Found.NONE;
    }

    /** For an encrypted file, whose bytes whoever has the password can choose. */
    static boolean areIn(EvidenceFile file) {
        return inContent(file.head(Packing.TELLING_BYTES), file.content()) != Found.NONE;
    }

    private static Found inContent(byte[] head, Blocks content) {
        if (!Packing.byContent(head).isEmpty()) {
            return Found.ARCHIVE;
        }
        Found found = new Search(true).in(content);
        return found == Found.EMBEDDED_ZIP && !EmbeddedZip.mayBeIn(head) ? Found.ARCHIVE : found;
    }

    /**
     * For a file with a role, which the user cannot set aside. So nothing counts that a voter could write, or that a
     * signature could begin with by chance. In JSON, a voter's text can have a tar header's checksum, but no other mark.
     *
     * @param isBinaryRecord whether it is read as a byte tree, of which a voter chooses enough bytes for a small ZIP, or as a
     *     Belenios archive, which begins with a tar header of the oldest form
     */
    public static boolean areOnChecked(EvidenceFile file, boolean isBinaryRecord) {
        if (file.size() > 0 && Packing.isArchiveName(file.name())) {
            return true;
        }
        String start = file.headText(TarHeader.BYTES);
        if (isBinaryRecord && BYTE_TREE_START.matcher(start).lookingAt()) {
            return false;
        }
        byte[] head = file.head(TarHeader.BYTES);
        return (TarHeader.mayStandAt(head, 0) && !(isBinaryRecord && new TarHeader(head).isOldest()) && !isJson(file))
                || new Search(false).in(file.content()) != Found.NONE;
    }

    /** One value or several, to the file's end. */
    private static boolean isJson(EvidenceFile file) {
        try (JsonParser parser = new JsonFactory().createParser(file.content().cursor())) {
            while (parser.nextToken() != null) {
                parser.skipChildren();
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static final class Search implements Consumer<byte[]> {
        /** Whether to look for a tar header in every block, as GNU tar does when it has lost its place. */
        private final boolean inBlocks;

        /** The last whole block and what follows it, since a mark may lie across two pieces. */
        private String rest = "";

        private boolean zip;
        private boolean other;

        Search(boolean inBlocks) {
            this.inBlocks = inBlocks;
        }

        Found in(Blocks content) {
            content.forEachBlock(this);
            if (other) {
                return Found.ARCHIVE;
            }
            return zip ? Found.EMBEDDED_ZIP : Found.NONE;
        }

        @Override
        public void accept(byte[] piece) {
            String text = rest + new String(piece, ISO_8859_1);
            zip = zip || OF_ZIP.stream().anyMatch(mark -> mark.matcher(text).find());
            other = other
                    || OF_OTHERS.stream().anyMatch(mark -> mark.matcher(text).find());
            byte[] bytes = text.getBytes(ISO_8859_1);
            for (int at = 0; inBlocks && !other && at < bytes.length; at += TarHeader.BYTES) {
                other = TarHeader.mayResumeAt(bytes, at);
            }
            rest = text.substring(Math.max(0, text.length() / TarHeader.BYTES - 1) * TarHeader.BYTES);
        }
    }
}
