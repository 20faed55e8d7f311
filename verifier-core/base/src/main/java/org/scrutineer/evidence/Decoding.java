package org.scrutineer.evidence;

import java.util.regex.Pattern;

/** How far programs agree on the letters of an entry's name. */
public enum Decoding {
    /** ASCII, UTF-8 from Unix that is said to be, and most names in a tar or on disk. */
    CERTAIN,

    /** UTF-8 from Unix that is not said to be. Programs guess its code page, but each reads two such names as two. */
    UNMARKED,

    /** Programs guess the code page, and may drop a letter or put a sign of ASCII in its place. */
    GUESSED;

    /** Programs drop controls, and write a letter that the locale lacks as a question mark or as its number. */
    private static final Pattern DOUBTFUL =
            Pattern.compile("\\P{ASCII}|[\\p{Cntrl}?]|#U\\p{XDigit}{4}|#L\\p{XDigit}{6}");

    /** What stands for a letter that is not known. */
    private static final Pattern LOST = Pattern.compile("[\\p{Cntrl}?\ufffd]|#[UL]");

    /** All that such a letter can come out as: another, nothing, a sign, or for the Turkish ı an i. */
    private static final Pattern UNSURE = Pattern.compile("[^a-hj-z0-9]+");

    static Decoding of(String raw, boolean isSaidToBeUtf8, boolean isFromUnix) {
        if (!isDoubtful(raw)) {
            return CERTAIN;
        }
        // Info-ZIP reads a name from any other system in the code page of DOS, even if it is said to be UTF-8.
        if (!isFromUnix || LOST.matcher(EntryNames.utf8(raw)).find()) {
            return GUESSED;
        }
        return isSaidToBeUtf8 ? CERTAIN : UNMARKED;
    }

    /** For a name on disk or in a tar. On disk, each byte that is no part of a letter reads as U+FFFD, and may have been any. */
    public static Decoding ofText(String path) {
        return LOST.matcher(path).find() && isDoubtful(path) ? GUESSED : CERTAIN;
    }

    /** Whether some program could read two different names, of these kinds, as one. */
    public boolean mayMerge(Decoding other) {
        return this == GUESSED || this != other;
    }

    /** Whether the name has a letter that a code page could change. */
    public static boolean isDoubtful(String name) {
        return DOUBTFUL.matcher(name).find();
    }

    /** What is left of a name under every decoding. */
    public static String skeleton(String name) {
        return UNSURE.matcher(EntryNames.folded(DOUBTFUL.matcher(name).replaceAll("")))
                .replaceAll("");
    }
}
