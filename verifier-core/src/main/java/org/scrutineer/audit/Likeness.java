package org.scrutineer.audit;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a glance at a file's name takes in.
 *
 * @param letters its letters and digits in ASCII, without case or accents, and with those that look alike made one
 * @param foreign how many other letters it has, each of which may look like any letter or like none
 * @param isReordered whether it has a character that makes it read in another order than it is written
 */
record Likeness(String letters, int foreign, boolean isReordered) {
    private static final Pattern REORDERING = Pattern.compile("[\u202d\u202e]");

    static Likeness of(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
        StringBuilder letters = new StringBuilder();
        int foreign = 0;
        for (int letter : plain.replace('|', 'l').codePoints().toArray()) {
            if (letter >= 0x80) {
                foreign += Character.getType(letter) == Character.NON_SPACING_MARK ? 0 : 1;
            } else if (Character.isLetterOrDigit(letter)) {
                letters.append(
                        switch (letter) {
                            case 'i', '1' -> 'l';
                            case '0' -> 'o';
                            default -> (char) letter;
                        });
            }
        }
        return new Likeness(
                letters.toString(), foreign, REORDERING.matcher(name).find());
    }

    /** Whether most of that name is here, in order, with foreign letters for the rest. A name that is all foreign is just that. */
    boolean mayPassFor(Likeness usual) {
        int lacking = usual.letters.length() - letters.length();
        if (isReordered || lacking < 0 || lacking > foreign || lacking >= letters.length()) {
            return isReordered;
        }
        int at = 0;
        for (int i = 0; i < letters.length(); i++) {
            at = usual.letters.indexOf(letters.charAt(i), at) + 1;
            if (at == 0) {
                return false;
            }
        }
        return true;
    }
}
