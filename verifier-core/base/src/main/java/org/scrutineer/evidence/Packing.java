package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The format of an archive, as its name or its content tells it. */
public enum Packing {
    ZIP("zip|bdoc|asice|jar"),

    /** Gzipped or not: browsers unpack one layer and keep the name, and tar takes either. */
    TAR("tar|tgz|tar\\.gz"),

    /** One gzipped file that is no tar archive. */
    GZIP("gz"),

    /** A format that is not read. */
    OTHER("7z|rar|t?xz|t?bz2?|t?zst|t?lz|lz4|t?lzma|lzo|tzo|lrz|lzh|lha|z|ta?z|br|zipx|cab|arj|cpio|iso|dmg|wim");

    private static final Pattern PART =
            Pattern.compile("(?is).*\\.(z\\d\\d|(zip|7z|tar|t?gz)\\.(\\d{3}|0\\d|part\\w+|a[a-z]))");

    /** How many of a file's first bytes suffice to tell any format. */
    static final int TELLING_BYTES = 0x8006;

    /** A ZIP begins with an entry, which the marker for split archives may precede, or with the end record if it is empty. */
    private static final Pattern ZIP_START = Pattern.compile("(PK\7\10|PK00)?PK\3\4|PK\5\6");

    /** Compress and binary cpio have marks of two bytes, which random bytes often have too. */
    private static final Pattern SHORT_START = Pattern.compile("1f9d|c771|71c7");

    /** How the formats that are not read begin, in hex. */
    private static final Pattern OTHER_START = Pattern.compile(String.join(
            "|",
            "fd377a585a00|4c5a4950|425a683[1-9](3141|1772)", // xz, lzip, bzip2
            "28b52ffd|04224d18|02214c18|5.2a4d18", // Zstandard, LZ4, and a frame that both skip
            "894c5a4f|4c525a49|47525a697049|1f9e08", // lzop, lrzip, grzip, the oldest gzip
            SHORT_START.pattern(),
            "377abcaf271c|526172211a07|4d53434600|.{4}2d6c(68|7a)..2d", // 7-Zip, RAR, a cabinet, LHA
            "30373037(303[127]|3237)|edabeedb", // cpio in text, RPM
            "213c617263683e|7861722100|4d5357494d00|574152432f|236d74726565")); // ar, xar, WIM, WARC, mtree

    /** The first descriptor of an ISO 9660 image: its type, which tells it from text in hex, and its mark. */
    private static final Pattern IMAGE = Pattern.compile("[\0-\3]CD001");

    private static final int IMAGE_AT = 0x8000;
    private static final int START_BYTES = 32;

    private static final Pattern DOCUMENT = Pattern.compile("(?is).*\\.((doc|xls|ppt)[xm]|od[tspg]|pages|numbers)");

    /** What people add to the name of a copy, and wget to that of a download. */
    private static final Pattern COPY = Pattern.compile(
            "(?i)(\\.bak|\\.backup|\\.copy|\\.old|\\.orig|~| \\(\\d+\\)|\\.[1-9]?\\d|\\.\\d{4}-?\\d\\d-?\\d\\d|\\?[^.\\s]*)\\z");

    /** No program opens a file by an ending with a question mark, such as the query that wget leaves in a name. */
    private static final Pattern EXTENSION = Pattern.compile("(?s).*\\.\\p{L}[^.?]*");

    private final Pattern name;

    Packing(String extensions) {
        this.name = Pattern.compile("(?is).*\\.(" + extensions + ")");
    }

    /** The suffix of a copy changes nothing. */
    static Optional<Packing> byName(String name) {
        String original = COPY.matcher(name).replaceFirst("");
        return Stream.of(values())
                .filter(packing -> packing.name.matcher(original).matches())
                .findFirst();
    }

    /** The name without the suffix of a copy, if what is left is an archive's. */
    static String original(String name) {
        return isArchiveName(name) ? COPY.matcher(name).replaceFirst("") : name;
    }

    /** Every format that some program would take these first bytes for. */
    static Set<Packing> byContent(byte[] head) {
        Set<Packing> formats = EnumSet.noneOf(Packing.class);
        String text = new String(head, ISO_8859_1);
        if (ZIP_START.matcher(text).lookingAt()) {
            formats.add(ZIP);
        }
        if (TarHeader.mayStandAt(head, 0)) {
            formats.add(TAR);
        }
        if (text.startsWith("\u001f\u008b\b")) {
            formats.add(GZIP);
        }
        if (OTHER_START
                        .matcher(HexFormat.of().formatHex(head, 0, Math.min(START_BYTES, head.length)))
                        .lookingAt()
                || Lzma.mayBegin(head)
                || IMAGE.matcher(text.substring(Math.min(IMAGE_AT, text.length())))
                        .lookingAt()) {
            formats.add(OTHER);
        }
        return formats;
    }

    /** Whether a mark of two bytes is the only one that these first bytes have. */
    static boolean hasOnlyShortMark(byte[] head) {
        String text = new String(head, ISO_8859_1);
        return SHORT_START.matcher(HexFormat.of().formatHex(head, 0, 2)).matches()
                && byContent(("\1\1" + text.substring(2)).getBytes(ISO_8859_1)).isEmpty();
    }

    /** Whether the name is that of a part of a split archive. */
    static boolean isPart(String name) {
        return PART.matcher(name).matches();
    }

    /** Whether the name is that of an office document, which is a ZIP that nobody unpacks. */
    static boolean isDocument(String name) {
        return DOCUMENT.matcher(name).matches();
    }

    /** Whether the name says that the file is an archive. */
    public static boolean isArchiveName(String name) {
        return byName(name).isPresent();
    }

    /** Whether a person would unpack a file of this name, rather than read it. */
    public static boolean mayBeArchive(String name) {
        return isArchiveName(name) || !EXTENSION.matcher(name).matches();
    }
}
