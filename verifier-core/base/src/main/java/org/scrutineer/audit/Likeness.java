package org.scrutineer.audit;

import java.util.List;
import java.util.function.LongConsumer;

/**
 * The names that a hasty reader could take for a result's, as TaIly.json for tally.json. Such a name has, {@linkplain Glyph place by
 * place}, something that may look like what is wanted there. That holds for every word of the right length in another script, so it must
 * also show one telling letter, or have the very shapes of most of the wanted glyphs.
 *
 * @param start where the telling glyphs begin. What stands before them counts for nothing.
 * @param end where they end, before an extension that many files share
 * @param isWhole whether it is a whole name, in which punctuation does not count, and not only the end of one
 */
record Likeness(List<Glyph> wanted, int start, int end, boolean isWhole) {
    /** Its stem tells, less any folder that a backslash puts before it. */
    static Likeness ofName(String name) {
        int folder = name.lastIndexOf('\\') + 1;
        int dot = name.lastIndexOf('.');
        return new Likeness(
                letters(name),
                letters(name.substring(0, folder)).size(),
                letters(dot > folder ? name.substring(0, dot) : name).size(),
                true);
    }

    /** For a sign and then words in ASCII, such as {@code _proofs.txt}. The first word tells. */
    static Likeness ofEnding(String ending) {
        List<Glyph> glyphs = Glyph.of(ending);
        int dot = ending.indexOf('.', 1);
        return new Likeness(glyphs, 1, dot < 0 ? glyphs.size() : dot, false);
    }

    private static List<Glyph> letters(String name) {
        return Glyph.of(name).stream()
                .filter(glyph -> glyph.isLetter() || !glyph.isAscii())
                .toList();
    }

    /**
     * Reads the name from its end. Of the readings that have the first n wanted glyphs still to find, {@code left[n]} is one more than the
     * best {@linkplain #score score}, and zero if there is none.
     *
     * @param cost hears of the number of comparisons that are made
     */
    boolean includes(List<Glyph> name, LongConsumer cost) {
        int enough = 1 + (wanted.size() - start) / 2 + 1;
        int[] left = new int[wanted.size() + 1];
        reach(left, wanted.size(), 1);
        for (Glyph glyph : name.reversed()) {
            cost.accept(left.length);
            boolean goesOn = mayPassOver(glyph);
            int[] next = goesOn ? left.clone() : new int[left.length];
            for (int at = 0; at < wanted.size(); at++) {
                if (left[at + 1] > 0 && mayStandAt(glyph, at)) {
                    goesOn = true;
                    reach(next, at, left[at + 1] + score(glyph, at));
                    if (at >= start && !wanted.get(at).isAscii() && !glyph.isForeign()) {
                        // It may take several letters of ASCII to spell any other.
                        reach(next, at + 1, left[at + 1]);
                    }
                    if (at > 0 && glyph.isForeign() && glyph.mayBe(wanted.get(at - 1))) {
                        reach(next, at - 1, left[at + 1]);
                    }
                }
            }
            left = next;
            if (!goesOn || (!isWhole && left[0] >= enough)) {
                break;
            }
        }
        return left[0] >= enough;
    }

    /** In a folder's name, ASCII spells nothing else, or the tally's neighbour encrypted_tally.json would pass for it. */
    private boolean mayStandAt(Glyph glyph, int at) {
        Glyph place = wanted.get(at);
        return (at < start && glyph.isAscii()) ? glyph.shape() == place.shape() : glyph.mayBe(place);
    }

    private int score(Glyph glyph, int at) {
        if (at < start || glyph.shape() != wanted.get(at).shape()) {
            return 0;
        }
        return at < end && glyph.shows(wanted.get(at)) ? wanted.size() : 1;
    }

    /** What the result's own name has outside ASCII may be left out, so a reading that reaches it gets past it too. */
    private void reach(int[] left, int count, int score) {
        for (int at = count; at >= 0 && left[at] < score; at--) {
            left[at] = score;
            if (at > 0 && wanted.get(at - 1).isAscii()) {
                return;
            }
        }
    }

    private boolean mayPassOver(Glyph glyph) {
        return glyph.mayBeBlank() || (isWhole && !glyph.isLetter() && !glyph.isForeign());
    }
}
