package org.scrutineer.audit;

import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.EntryNames;

/**
 * The names that a hasty reader could take for a result's, as TaIly.json for tally.json. Such a name has, {@linkplain Glyph place by
 * place}, something that may look like what is wanted there, and shows at least one telling letter. Without that last condition, every
 * word of the right length in another script would count.
 *
 * @param telling those of the wanted glyphs that set the result apart, unlike an extension that many files share
 * @param isWhole whether it is a whole name, in which punctuation does not count, and not only the end of one
 */
record Likeness(List<Glyph> wanted, Range telling, boolean isWhole) {
    private static final byte REACHED = 1;
    private static final byte TOLD = 2;

    record Range(int from, int to) {
        boolean has(int index) {
            return from <= index && index < to;
        }
    }

    /**
     * A name that is to be compared.
     *
     * @param spellings as it is written, and as a file system may rewrite it
     * @param isReordered whether it has a character that can make it read in another order than it is written
     */
    record Name(List<List<Glyph>> spellings, boolean isReordered) {
        private static final Pattern REORDERING = Pattern.compile("[\u061c\u200f\u202a-\u202e\u2066-\u2069]");

        static Name of(String name) {
            return new Name(
                    Stream.of(name, EntryNames.folded(name))
                            .map(Glyph::of)
                            .distinct()
                            .toList(),
                    REORDERING.matcher(name).find());
        }
    }

    /** Its stem tells, less any folder that a backslash puts before it. */
    static Likeness ofName(String name) {
        int start = name.lastIndexOf('\\') + 1;
        int dot = name.lastIndexOf('.');
        Range stem = new Range(
                letters(name.substring(0, start)).size(),
                letters(dot > start ? name.substring(0, dot) : name).size());
        return new Likeness(letters(name), stem, true);
    }

    /** For a sign and then words in ASCII, such as {@code _proofs.txt}. The first word tells. */
    static Likeness ofEnding(String ending) {
        List<Glyph> glyphs = Glyph.of(ending);
        int dot = ending.indexOf('.', 1);
        return new Likeness(glyphs, new Range(1, dot < 0 ? glyphs.size() : dot), false);
    }

    /** The same for names that differ only in case, accents, punctuation, shapes of ASCII, and which foreign letters they have. */
    static String skeleton(String name) {
        return letters(name).stream()
                .map(glyph -> String.valueOf(glyph.shape()))
                .collect(Collectors.joining());
    }

    private static List<Glyph> letters(String name) {
        return Glyph.of(name).stream()
                .filter(glyph -> glyph.isLetter() || glyph.isForeign())
                .toList();
    }

    /** {@code cost} hears of the number of comparisons that are made. */
    boolean includes(Name name, LongConsumer cost) {
        return name.spellings().stream()
                .anyMatch(found -> name.isReordered() ? hasInAnyOrder(found, cost) : hasInPlace(found, cost));
    }

    private boolean hasInAnyOrder(List<Glyph> found, LongConsumer cost) {
        cost.accept(2L * found.size() * wanted.size());
        Stream<Glyph> needPlace =
                found.stream().filter(glyph -> isWhole && glyph.kind() == Glyph.Kind.ASCII && !mayPassOver(glyph));
        return needPlace.allMatch(glyph -> wanted.stream().anyMatch(glyph::mayBe))
                && wanted.subList(telling.from(), telling.to()).stream()
                        .anyMatch(letter -> found.stream().anyMatch(glyph -> glyph.shows(letter)));
    }

    /** Reads from the end. {@code left[n]} says whether some reading has the first n wanted glyphs still to find, and has been told. */
    private boolean hasInPlace(List<Glyph> found, LongConsumer cost) {
        byte[] left = new byte[wanted.size() + 1];
        reach(left, wanted.size(), REACHED);
        for (Glyph glyph : found.reversed()) {
            cost.accept(left.length);
            byte[] next = mayPassOver(glyph) ? left.clone() : new byte[left.length];
            boolean goesOn = mayPassOver(glyph);
            for (int at = 0; at < wanted.size(); at++) {
                if (left[at + 1] > 0 && glyph.mayBe(wanted.get(at))) {
                    goesOn = true;
                    reach(next, at, telling.has(at) && glyph.shows(wanted.get(at)) ? TOLD : left[at + 1]);
                    if (at > 0 && glyph.isForeign() && glyph.mayBe(wanted.get(at - 1))) {
                        reach(next, at - 1, left[at + 1]);
                    }
                }
            }
            left = next;
            if (!goesOn || (!isWhole && left[0] == TOLD)) {
                break;
            }
        }
        return left[0] == TOLD;
    }

    /** A foreign character of the result's own name may be blank, so a reading that reaches it gets past it too. */
    private void reach(byte[] left, int count, byte state) {
        for (int at = count; at >= 0 && left[at] < state; at--) {
            left[at] = state;
            if (at > 0 && !wanted.get(at - 1).isForeign()) {
                return;
            }
        }
    }

    private boolean mayPassOver(Glyph glyph) {
        return glyph.mayBeBlank() || (isWhole && !glyph.isLetter() && !glyph.isForeign());
    }
}
