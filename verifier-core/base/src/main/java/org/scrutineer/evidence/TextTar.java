package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Judges a text with the checksum of a tar header after its first block, as a voter can write one in the Base64 of a ciphertext.
 * GNU tar reports an error, and then unpacks from there. But tar compresses nothing, so any name that it writes stands in the text.
 */
public final class TextTar {
    /** A name from its last dot or hyphen on. Base64 has neither. */
    private static final Pattern ENDING = Pattern.compile("[.-][^.-]++\\z");
    /** An election's files have a dozen endings. With more than so many, any text is taken to have one. */
    private static final int MOST_ENDINGS = 100;
    /** Far more bytes than any file system allows in a name. */
    private static final int OVERLAP = 4_096;

    private final List<String> endings;

    /** Guards these names, but for those that a voter could write. */
    public TextTar(Stream<String> names) {
        this.endings = names.flatMap(name -> EntryNames.spellings(name).stream())
                .flatMap(name -> ENDING.matcher(name).results())
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    /** Whether the name has an ending, which no voter could write. */
    public static boolean canGuard(String name) {
        return EntryNames.spellings(name).stream().allMatch(ENDING.asPredicate());
    }

    /** Whether the text has the ending of a guarded name anywhere, in any {@linkplain EntryNames#spellings spelling}. */
    public boolean mayBeNamedIn(EvidenceFile text) {
        Bytes bytes = text.peek();
        return endings.size() > MOST_ENDINGS
                || LongStream.iterate(0, start -> start < bytes.size(), start -> start + Bytes.BLOCK)
                        .mapToObj(start ->
                                bytes.read(start, (int) Math.min(Bytes.BLOCK + OVERLAP, bytes.size() - start)))
                        .flatMap(piece -> EntryNames.spellings(new String(piece, UTF_8)).stream())
                        .anyMatch(piece -> endings.stream().anyMatch(piece::contains));
    }
}
