package org.scrutineer.evidence;

import java.util.regex.Pattern;

/** How far programs agree on the letters of a name. */
public enum Decoding {
    /** ASCII, and most names in a tar or on disk. */
    CERTAIN,
    /** UTF-8 in a ZIP that says so. Some programs still put ASCII in a letter's place. */
    MARKED,
    /** UTF-8 from Unix that is not said to be. Programs guess its code page, but each reads two such names as two. */
    UNMARKED,
    /** Programs guess the code page, or a letter has been lost already. */
    GUESSED;

    /** Programs write a letter that the locale lacks as a question mark or as its number. */
    private static final Pattern DOUBTFUL = Pattern.compile("\\P{ASCII}|\\?|#U\\p{XDigit}{4}|#L\\p{XDigit}{6}");

    /** What stands for a letter that is not known. A byte that is no part of a letter in UTF-8 reads as U+FFFD. */
    private static final Pattern LOST = Pattern.compile("[?\\ufffd]|#U\\p{XDigit}{4}|#L\\p{XDigit}{6}");

    /** All that such a letter can come out as: another, a sign other than a dot, or for the Turkish ı an i. */
    private static final Pattern UNSURE = Pattern.compile("[^a-hj-z0-9.]+");

    static Decoding inZip(String raw, boolean isSaidToBeUtf8, boolean isFromUnix) {
        if (!isDoubtful(raw) || LOST.matcher(EntryNames.utf8(raw)).find()) {
            return ofText(EntryNames.utf8(raw));
        }
        return isSaidToBeUtf8 ? MARKED : isFromUnix ? UNMARKED : GUESSED;
    }

    /** For a name on disk or in a tar. */
    public static Decoding ofText(String path) {
        return LOST.matcher(path).find() ? GUESSED : CERTAIN;
    }

    /** For a name that may have come out of a ZIP. */
    public static Decoding fromUnknownEntry(String path) {
        return ofText(path) == CERTAIN && isDoubtful(path) ? MARKED : ofText(path);
    }

    /** Whether some program could read a file's or folder's name of this kind, and another of that kind, as one. */
    public boolean mayMerge(String name, Decoding other, String otherName) {
        boolean areReadDifferently = (this == UNMARKED) != (other == UNMARKED);
        boolean isGuessed = (isDoubtful(name) && isDoubtful(otherName))
                ? (this == GUESSED || other == GUESSED || areReadDifferently)
                : ((isDoubtful(name) && this != CERTAIN) || (isDoubtful(otherName) && other != CERTAIN));
        return isGuessed && skeleton(name).equals(skeleton(otherName));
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
