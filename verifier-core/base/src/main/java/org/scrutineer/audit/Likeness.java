package org.scrutineer.audit;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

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

    static String plain(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .replace('|', 'l')
                .replace('i', 'l')
                .replace('1', 'l')
                .replace('0', 'o');
    }

    /** This name as a prefix and then {@code own}. Other files share the prefix, so a look-alike needs it and half of the rest. */
    Likeness withPrefixBefore(Likeness own) {
        return new Likeness(letters, 2 * stem - own.stem, foreign, isReordered);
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
        if (lacking < 0 || lacking > 2 * foreign || (lacking >= letters.length() && (stem == 0 || isReordered))) {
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
