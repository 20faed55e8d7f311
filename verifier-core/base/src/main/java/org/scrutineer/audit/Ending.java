package org.scrutineer.audit;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scrutineer.evidence.EntryNames;

/** The end of a result's name, a sign and then words, such as {@code _proofs.txt}, as a hasty reader sees it. */
final class Ending {
    private static final Pattern ACCENTS = Pattern.compile("\\p{Mn}+");
    private static final Pattern CASELESS = Pattern.compile("[\\P{ASCII}&&\\P{LC}]");

    private final String text;
    private final int firstWordEnd;

    /** So many characters of the ending are still to be found, and whether one of its first word has been found in ASCII. */
    private record Match(int left, boolean hasAscii) {}

    Ending(String text) {
        this.text = Likeness.plain(text);
        int dot = this.text.indexOf('.', 1);
        this.firstWordEnd = dot < 0 ? this.text.length() : dot;
    }

    /** Whether the name could be read as having this ending. It needs one letter of the first word in ASCII. */
    boolean mayEnd(String name) {
        // Folding makes a bar an underscore, and normalising makes some signs a space.
        return Stream.of(
                        name,
                        name.replace('|', 'l').replace('\uff5c', 'l'),
                        CASELESS.matcher(name).replaceAll("\ufffd"))
                .distinct()
                .map(form ->
                        ACCENTS.matcher(Likeness.plain(EntryNames.folded(form))).replaceAll(""))
                .anyMatch(form -> mayEnd(form, Likeness.of(name).isReordered()));
    }

    private boolean mayEnd(String own, boolean isReordered) {
        if (isReordered) {
            return text.substring(1, firstWordEnd).chars().anyMatch(letter -> own.indexOf(letter) >= 0);
        }
        int[] letters = own.codePoints().toArray();
        Set<Match> matches = Set.of(new Match(text.length(), false));
        for (int i = letters.length - 1; i >= 0 && !matches.isEmpty(); i--) {
            matches = before(letters[i], matches);
            if (matches.contains(new Match(0, true))) {
                return true;
            }
        }
        return false;
    }

    /** A character outside ASCII may stand for any letter or two. If it has no case, it may also stand for a sign, or be blank. */
    private Set<Match> before(int found, Set<Match> matches) {
        boolean isAscii = found < 0x80;
        boolean mayBeSign = !isAscii && Character.getType(found) != Character.LOWERCASE_LETTER;
        Set<Match> next = new HashSet<>(mayBeSign || found == ' ' ? matches : Set.of());
        for (Match match : matches) {
            int at = match.left() - 1;
            if (at >= 0
                    && (found == text.charAt(at) || mayBeSign || (!isAscii && Character.isLetter(text.charAt(at))))) {
                next.add(new Match(at, match.hasAscii() || (isAscii && at > 0 && at < firstWordEnd)));
                if (!isAscii && at > 1 && Character.isLetter(text.charAt(at - 1))) {
                    next.add(new Match(at - 1, match.hasAscii()));
                }
            }
        }
        return next;
    }
}
