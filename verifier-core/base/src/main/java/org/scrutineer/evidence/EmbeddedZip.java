package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The ZIPs inside a PDF or a document of Office's binary formats, such as a theme or an attachment. The document may cut them
 * into pieces, so they cannot be opened. They are judged by the names in whatever looks like one of their headers.
 */
public final class EmbeddedZip {
    private static final List<String> DOCUMENTS = List.of("%PDF-", "\u00d0\u00cf\21\u00e0\u00a1\u00b1\32\u00e1");

    /** What a document's ZIP may hold: folders, Office's own parts, pictures and papers, under short and plain names. */
    private static final Pattern PLAIN_PART = Pattern.compile("(?=.)([\\w-]{1,64}/){0,8}"
            + "(([\\w\\[][\\w .\\]-]{0,99})?\\.(?i:xml|rels|vml|bin|png|jpe?g|gif|emf|wmf|txt|csv|pdf))?");

    private EmbeddedZip() {}

    static boolean mayBeIn(byte[] head) {
        return DOCUMENTS.stream().anyMatch(new String(head, ISO_8859_1)::startsWith);
    }

    /** Whether unpacking the document makes only plain parts: no link, and no file or folder of a guarded name. */
    public static boolean isHarmless(EvidenceFile document, Predicate<String> isGuarded) {
        Bytes bytes = document.peek();
        // Headers that overlap could take quadratic time. A true one that the document has cut may state any length.
        long allowance = bytes.size() + Limits.SMALL_FILE_BYTES;
        for (ZipHeader kind : ZipHeader.values()) {
            PrimitiveIterator.OfLong positions = StrayHeaders.positions(
                            bytes, kind.signature, 0, bytes.size() - kind.bytes)
                    .iterator();
            while (positions.hasNext()) {
                long at = positions.nextLong();
                ByteBuffer header = ZipArchive.littleEndian(bytes.read(at, kind.bytes));
                int stated = header.getChar(kind.lengthsAt) + header.getChar(kind.lengthsAt + 2);
                byte[] rest = bytes.read(at + kind.bytes, (int) Math.min(stated, bytes.size() - at - kind.bytes));
                allowance -= rest.length;
                if (allowance < 0
                        || kind.makesLink(header)
                        || !areHarmless(rest, Math.min(header.getChar(kind.lengthsAt), rest.length), isGuarded)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean areHarmless(byte[] nameAndFields, int nameLength, Predicate<String> isGuarded) {
        ZipFields fields = new ZipFields(Arrays.copyOfRange(nameAndFields, nameLength, nameAndFields.length));
        return !fields.hasMode()
                && Stream.concat(
                                Stream.of(new String(nameAndFields, 0, nameLength, ISO_8859_1)),
                                fields.unicodePaths().stream())
                        .allMatch(name -> PLAIN_PART.matcher(name).matches()
                                && StrayHeaders.parts(name).noneMatch(isGuarded));
    }
}
