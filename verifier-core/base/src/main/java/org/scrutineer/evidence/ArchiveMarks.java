package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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

    /**
     * What programs search for behind other data: the headers of ZIP, 7-Zip, RAR, a cabinet and tar. Each has a control
     * character, which text has not, and is too long to occur by chance.
     */
    private static final List<Pattern> INSIDE = Stream.of(
                    "PK\3\4.{4}" + METHOD,
                    "PK\1\2.{6}" + METHOD,
                    "PK\5\6\0{4}",
                    "7z\u00bc\u00af'\34",
                    "Rar!\32\7",
                    "MSCF\0{4}",
                    "ustar(\\x0000|  \0)")
            .map(mark -> Pattern.compile(mark, Pattern.DOTALL))
            .toList();

    /** How JSON and byte trees begin. Voters choose bytes in those, and could make an honest one an archive. */
    private static final Pattern HOLDS_BALLOTS = Pattern.compile("[\0\1]|\\s*[{\\[]");

    private ArchiveMarks() {}

    /** For a file that no reader has accounted for. Reads it to its end, and throws if it is damaged. */
    public static boolean areOnUnchecked(EvidenceFile file) {
        return (file.size() > 0 && Packing.byName(file.name()).isPresent())
                || !Packing.byContent(file.head(Packing.TELLING_BYTES)).isEmpty()
                || new Search(true).finds(file::pass);
    }

    /**
     * For a file with a role, which the user cannot set aside. So nothing counts that a voter could write, or that a
     * signature could begin with by chance. A tar header of the oldest form begins a Belenios archive.
     */
    public static boolean areOnChecked(EvidenceFile file) {
        if (file.size() > 0 && Packing.isArchiveName(file.name())) {
            return true;
        }
        if (HOLDS_BALLOTS.matcher(file.headText(TarHeader.BYTES)).lookingAt()) {
            return false;
        }
        byte[] head = file.head(TarHeader.BYTES);
        return (TarHeader.mayStandAt(head, 0) && !new TarHeader(head).isOldest())
                || new Search(false).finds(file.content());
    }

    private static final class Search implements Consumer<byte[]> {
        /** Whether to look for a tar header in every block, as GNU tar does when it has lost its place. */
        private final boolean inBlocks;

        /** The last whole block and what follows it, since a mark may lie across two pieces. */
        private String rest = "";

        private boolean found;

        Search(boolean inBlocks) {
            this.inBlocks = inBlocks;
        }

        boolean finds(Blocks content) {
            content.forEachBlock(this);
            return found;
        }

        @Override
        public void accept(byte[] piece) {
            String text = rest + new String(piece, ISO_8859_1);
            found = found || INSIDE.stream().anyMatch(mark -> mark.matcher(text).find());
            byte[] bytes = text.getBytes(ISO_8859_1);
            for (int at = 0; inBlocks && !found && at < bytes.length; at += TarHeader.BYTES) {
                found = TarHeader.mayStandAt(bytes, at);
            }
            rest = text.substring(Math.max(0, text.length() / TarHeader.BYTES - 1) * TarHeader.BYTES);
        }
    }
}
