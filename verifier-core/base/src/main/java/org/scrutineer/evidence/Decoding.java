package org.scrutineer.evidence;

import java.util.Locale;
import java.util.regex.Pattern;

/** How far programs agree on the letters of a name. */
public enum Decoding {
    /** ASCII, and most names in a tar or on disk. */
    CERTAIN,
    /** A letter outside ASCII in a ZIP, where programs guess its code page even if it is marked, or one that has been lost already. */
    GUESSED;

    /** Programs write a letter that the locale lacks as a question mark or as its number. */
    private static final Pattern DOUBTFUL = Pattern.compile("\\P{ASCII}|\\?|#U\\p{XDigit}{4}|#L\\p{XDigit}{6}");

    /** What stands for a letter that is not known. A byte that is no part of a letter in UTF-8 reads as U+FFFD. */
    private static final Pattern LOST = Pattern.compile("[?\\ufffd]|#U\\p{XDigit}{4}|#L\\p{XDigit}{6}");

    /** All that such a letter can come out as: another, a sign other than a dot, or for the Turkish ı an i. */
    private static final Pattern UNSURE = Pattern.compile("[^a-hj-z0-9.]+");

    /** Windows drops these. */
    private static final Pattern FINAL_DOTS = Pattern.compile("(?<!\\.)\\.*+\\z");

    /** For a name on disk or in a tar. */
    public static Decoding ofText(String path) {
        return LOST.matcher(path).find() ? GUESSED : CERTAIN;
    }

    /** For a name in a ZIP, or one that may have come out of one. */
    public static Decoding inZip(String path) {
        return isDoubtful(path) ? GUESSED : CERTAIN;
    }

    /** Whether some program could read a file's or folder's name of this kind, and another of that kind, as one. */
    public boolean mayMerge(String name, Decoding other, String otherName) {
        return (changes(name) || other.changes(otherName)) && skeleton(name).equals(skeleton(otherName));
    }

    private boolean changes(String name) {
        return this == GUESSED && isDoubtful(name);
    }

    /** Whether the name has a letter that a code page could change. */
    public static boolean isDoubtful(String name) {
        return DOUBTFUL.matcher(name).find();
    }

    /** What is left of a name under every decoding, and without the name of its main stream on NTFS. Final dots go last, since a sign may stand after them. */
    public static String skeleton(String name) {
        String ascii = DOUBTFUL.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
        return FINAL_DOTS
                .matcher(UNSURE.matcher(ascii.replace("::$data", "")).replaceAll(""))
                .replaceFirst("");
    }
}
