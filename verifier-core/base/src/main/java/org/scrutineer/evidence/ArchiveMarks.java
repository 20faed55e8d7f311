package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whether some program might unpack a file that was not opened. Unpackers forgive much that {@link Unpacker} does not, so
 * this asks only for the marks that none of them can do without.
 */
public final class ArchiveMarks {
    /** ZIP's headers, its end record and Zip64's locator. Each has a control character, which text has not, and is too long to occur by chance. */
    private static final List<Pattern> OF_ZIP =
            patterns("PK\3\4.{4}" + ZipHeader.METHOD, "PK\1\2.{6}" + ZipHeader.METHOD, "PK(\5\6|\6\7)\0{4}");

    /** After any of ZIP's signatures at a file's start, a program searches on for a header, whatever method that states. */
    private static final Pattern ZIP_RECORD = Pattern.compile("PK(\1\2|\6\6|\7\10|00)");

    private static final List<Pattern> AFTER_ZIP_RECORD = patterns(ZipHeader.LOCAL.signature);

    /** What else programs search for behind other data: the headers of 7-Zip, RAR, a cabinet, tar and uuencode. */
    private static final List<Pattern> OF_OTHERS = patterns(
            "7z\u00bc\u00af'\34",
            "Rar!\32\7",
            "MSCF\0{4}",
            "ustar(\\x0000|  \0)",
            "begin(?<![^\r\n]begin)(-base64)? [0-7]{3} ");

    private ArchiveMarks() {}

    /** What a file's marks amount to. */
    public enum Found {
        NONE,

        /** A ZIP inside a document, and no other mark. {@link EmbeddedZip} tells what it could write. */
        EMBEDDED_ZIP,

        /** Later blocks of a checked file that are tar headers with no zero byte, and no other mark. {@link TextTar} tells what it could write. */
        TAR_IN_TEXT,
        ARCHIVE
    }

    private enum Mark {
        /** A header of ZIP behind other data. */
        ZIP,
        /** The checksum of a tar header. */
        TAR,
        /** The same in a later block with no zero byte. */
        TAR_IN_TEXT,
        /** The two bytes that compress or binary cpio begins with. */
        SHORT,
        OTHER
    }

    private static List<Pattern> patterns(String... marks) {
        return Stream.of(marks)
                .map(mark -> Pattern.compile(mark, Pattern.DOTALL))
                .toList();
    }

    /** For a file that no reader has accounted for. Reads it to its end, and throws if it is damaged. */
    public static Found onUnchecked(EvidenceFile file) {
        if (isNamedSo(file)) {
            return Found.ARCHIVE;
        }
        byte[] head = file.head(Packing.TELLING_BYTES);
        Set<Mark> marks = marks(head, file::pass);
        if (marks.equals(Set.of(Mark.ZIP)) && EmbeddedZip.mayBeIn(head)) {
            return Found.EMBEDDED_ZIP;
        }
        return marks.isEmpty() ? Found.NONE : Found.ARCHIVE;
    }

    /** For a file that was read in this form, or for a copy of it. The user cannot set it aside. */
    public static Found onChecked(EvidenceFile file, Form form) {
        if (isNamedSo(file)) {
            return Found.ARCHIVE;
        }
        if (form == Form.BYTE_TREE) {
            return Found.NONE;
        }
        Set<Mark> marks = marks(file.head(Packing.TELLING_BYTES), file::pass);
        marks.removeAll(
                switch (form) {
                    case TAR -> Set.of(Mark.TAR, Mark.TAR_IN_TEXT);
                    case RANDOM -> Set.of(Mark.SHORT);
                    case PLAIN, BYTE_TREE -> Set.<Mark>of();
                });
        if (marks.equals(Set.of(Mark.TAR_IN_TEXT))) {
            return Found.TAR_IN_TEXT;
        }
        return marks.isEmpty() ? Found.NONE : Found.ARCHIVE;
    }

    /** For a file that the user names, whose reader passes over any text. */
    public static boolean areIn(byte[] content) {
        return !marks(content, Bytes.of(content)).isEmpty();
    }

    /** For an encrypted file, whose bytes whoever has the password can choose. */
    static boolean areIn(EvidenceFile file) {
        return !marks(file.head(Packing.TELLING_BYTES), file.peek()).isEmpty();
    }

    /** For an entry that is not listed as a file. Reads it to its end, and throws if it is damaged. */
    static boolean areIn(Source entry) {
        return !marks(entry.head(Packing.TELLING_BYTES), entry::pass).isEmpty();
    }

    private static boolean isNamedSo(EvidenceFile file) {
        return file.size() > 0
                && file.names().anyMatch(name -> Packing.isArchiveName(name) || Gzip.isTaken(name, file.head(4)));
    }

    private static Set<Mark> marks(byte[] head, Blocks content) {
        boolean beginsAsZip = ZIP_RECORD.matcher(new String(head, ISO_8859_1)).lookingAt();
        Search search = new Search(beginsAsZip ? AFTER_ZIP_RECORD : List.of());
        for (Packing format : Packing.byContent(head)) {
            if (format == Packing.TAR) {
                search.marks.add(Mark.TAR);
            } else {
                search.marks.add(Packing.hasOnlyShortMark(head) ? Mark.SHORT : Mark.OTHER);
            }
        }
        content.forEachBlock(search);
        return search.marks;
    }

    private static Mark tarHeader(byte[] bytes, int at) {
        return IntStream.range(at, at + TarHeader.BYTES).allMatch(i -> bytes[i] != 0) ? Mark.TAR_IN_TEXT : Mark.TAR;
    }

    private static final class Search implements Consumer<byte[]> {
        final Set<Mark> marks = EnumSet.noneOf(Mark.class);
        /** The last whole block and what follows it, since a mark may lie across two pieces. */
        private String rest = "";

        private final List<Pattern> further;

        Search(List<Pattern> further) {
            this.further = further;
        }

        @Override
        public void accept(byte[] piece) {
            String text = rest + new String(piece, ISO_8859_1);
            find(Mark.ZIP, OF_ZIP, text);
            find(Mark.OTHER, OF_OTHERS, text);
            find(Mark.OTHER, further, text);
            byte[] bytes = text.getBytes(ISO_8859_1);
            // GNU tar looks for a header in every block once it has lost its place.
            for (int at = 0; at < bytes.length; at += TarHeader.BYTES) {
                if (TarHeader.mayResumeAt(bytes, at)) {
                    marks.add(tarHeader(bytes, at));
                }
            }
            rest = text.substring(Math.max(0, text.length() / TarHeader.BYTES - 1) * TarHeader.BYTES);
        }

        private void find(Mark mark, List<Pattern> patterns, String text) {
            if (!marks.contains(mark)
                    && patterns.stream()
                            .anyMatch(pattern -> pattern.matcher(text).find())) {
                marks.add(mark);
            }
        }
    }
}
