package org.scrutineer.audit;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.scrutineer.evidence.EntryNames;

/**
 * A file's name as a hasty reader sees it, so that look-alikes such as TaIly.json and tally.json can be matched.
 *
 * @param letters its letters and digits in ASCII, without case or accents, and with those that look alike made one
 * @param stem how many of those stand before its extension
 * @param foreign how many other characters it has, each of which may look like any letter or two, or like none
 * @param isReordered whether it has a character that can make it read in another order than it is written
 */
record Likeness(String letters, int stem, int foreign, boolean isReordered) {
    private static final Pattern REORDERING = Pattern.compile("[\u061c\u200f\u202a-\u202e\u2066-\u2069]");
    private static final Pattern ACCENTS = Pattern.compile("\\p{Mn}+");
    private static final Pattern NOT_LETTER = Pattern.compile("[^a-z0-9]+");

    static Likeness of(String name) {
        String plain = plain(name);
        String stem = plain.contains(".") ? plain.substring(0, plain.lastIndexOf('.')) : plain;
        long foreign = plain.codePoints()
                .filter(letter -> letter >= 0x80 && Character.getType(letter) != Character.NON_SPACING_MARK)
                .count();
        return new Likeness(
                letters(plain),
                letters(stem).length(),
                (int) foreign,
                REORDERING.matcher(name).find());
    }

    private static String plain(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .replace('|', 'l')
                .replace('i', 'l')
                .replace('1', 'l')
                .replace('0', 'o');
    }

    /** The same for two names that differ only in case, accents, punctuation and letters that look alike. */
    String key() {
        return letters + "/" + foreign;
    }

    /**
     * Whether the name could be read as one with this ending: any sign may stand for a sign, and any character outside ASCII for
     * up to half of the letters.
     */
    static boolean mayEndIn(String name, String ending) {
        String due = plain(ending);
        int[] own = ACCENTS.matcher(plain(EntryNames.folded(name)))
                .replaceAll("")
                .codePoints()
                .toArray();
        if (own.length < due.length()) {
            return false;
        }
        int replaced = 0;
        for (int i = 0; i < due.length(); i++) {
            int found = own[own.length - due.length() + i];
            boolean isSign = !Character.isLetterOrDigit(due.charAt(i));
            if (found >= 0x80) {
                replaced += isSign ? 0 : 1;
            } else if (isSign ? Character.isLetterOrDigit(found) : found != due.charAt(i)) {
                return false;
            }
        }
        return 2 * replaced <= letters(due).length();
    }

    private static String letters(String text) {
        return NOT_LETTER.matcher(text).replaceAll("");
    }

    /**
     * Whether this name could be read as {@code usual}: it has most of those letters in order, and non-ASCII characters
     * that could stand for the rest. A name whose stem is mostly non-ASCII is simply another name.
     */
    boolean mayPassFor(Likeness usual) {
        int lacking = usual.letters.length() - letters.length();
        if (lacking < 0 || lacking > 2 * foreign || lacking >= letters.length()) {
            return false;
        }
        if (isReordered) {
            return letters.chars().allMatch(letter -> usual.letters.indexOf(letter) >= 0);
        }
        int at = 0;
        for (int i = 0; i < letters.length(); i++) {
            at = usual.letters.indexOf(letters.charAt(i), at) + 1;
            if (at == 0) {
                return false;
            }
        }
        return lacking == 0 || 2 * stem >= usual.stem;
    }
}
