package org.scrutineer.evidence;

import java.util.Locale;
import java.util.regex.Pattern;

/** How far programs agree on the letters of an entry's name. */
public enum Decoding {
    /** ASCII, or said to be UTF-8; also any name in a tar. */
    CERTAIN,

    /** UTF-8 from Unix that is not said to be. Programs guess its code page, but each reads two such names as two. */
    UNMARKED,

    /** Programs guess the code page, and may drop a letter or put a sign of ASCII in its place. */
    GUESSED;

    /** Info-ZIP writes a letter that the locale lacks as its number, so such a number may stand for the letter. */
    private static final Pattern DOUBTFUL = Pattern.compile("\\P{ASCII}|#U\\p{XDigit}{4}|#L\\p{XDigit}{6}");

    /** All that such a letter can come out as: another, nothing, a sign, or for the Turkish ı an i. */
    private static final Pattern UNSURE = Pattern.compile("[^a-hj-z0-9]+");

    static Decoding of(String raw, boolean isSaidToBeUtf8, boolean isFromUnix) {
        if (!isDoubtful(raw)) {
            return CERTAIN;
        }
        if (raw.contains("#U") || raw.contains("#L") || EntryNames.utf8(raw).contains("\ufffd")) {
            return GUESSED;
        }
        return isSaidToBeUtf8 ? CERTAIN : isFromUnix ? UNMARKED : GUESSED;
    }

    /** On disk, each byte that is no part of a letter reads as U+FFFD, and may have been any. */
    public static Decoding onDisk(String path) {
        return path.contains("\ufffd") ? GUESSED : CERTAIN;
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
        return UNSURE.matcher(DOUBTFUL.matcher(name).replaceAll("").toLowerCase(Locale.ROOT))
                .replaceAll("");
    }
}
