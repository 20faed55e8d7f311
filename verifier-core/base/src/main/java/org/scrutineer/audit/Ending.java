package org.scrutineer.audit;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.scrutineer.evidence.EntryNames;

/** The end of a result's name, a sign and then words, such as {@code _proofs.txt}, as a hasty reader sees it. */
final class Ending {
    private static final Pattern ACCENTS = Pattern.compile("\\p{Mn}+");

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
        String own = ACCENTS.matcher(Likeness.plain(EntryNames.folded(name))).replaceAll("");
        if (Likeness.of(name).isReordered()) {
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

    /** A character outside ASCII may stand for any letter. If it has no case, it may also stand for a sign, or be blank. */
    private Set<Match> before(int found, Set<Match> matches) {
        boolean isAscii = found < 0x80;
        boolean mayBeSign = !isAscii && Character.getType(found) != Character.LOWERCASE_LETTER;
        Set<Match> next = new HashSet<>(mayBeSign || found == ' ' ? matches : Set.of());
        for (Match match : matches) {
            int at = match.left() - 1;
            if (at >= 0
                    && (found == text.charAt(at) || mayBeSign || (!isAscii && Character.isLetter(text.charAt(at))))) {
                next.add(new Match(at, match.hasAscii() || (isAscii && at > 0 && at < firstWordEnd)));
            }
        }
        return next;
    }
}
