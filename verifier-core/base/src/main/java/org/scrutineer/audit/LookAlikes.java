package org.scrutineer.audit;

import java.text.Bidi;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/** Finds the result that a name could be taken for, in whichever way the name is shown. */
final class LookAlikes<T> {
    /** How many glyphs are kept, and how many compared. Past either, the package is unreadable. */
    private static final long MOST_GLYPHS = 1_000_000;

    private static final long MOST_COMPARISONS = 200_000_000;

    /** Several results may have one name, as Verificatum's sessions do. */
    private final Map<Likeness, Set<T>> results = new LinkedHashMap<>();

    private long glyphs;
    private long comparisons;

    void add(Likeness likeness, T result) {
        if (glyphs <= MOST_GLYPHS) {
            glyphs += results.containsKey(likeness) ? 0 : likeness.wanted().size();
            results.computeIfAbsent(likeness, first -> new LinkedHashSet<>()).add(result);
        }
    }

    /** The first of the results that are {@code wanted}. */
    Optional<T> find(String name, Predicate<T> wanted) {
        // A file system may drop or replace some characters.
        List<List<Glyph>> sights = Stream.of(name, EntryNames.folded(name))
                .flatMap(LookAlikes::orders)
                .map(Glyph::of)
                .distinct()
                .toList();
        for (Map.Entry<Likeness, Set<T>> named : results.entrySet()) {
            requireWithinLimits(name);
            if (sights.stream().anyMatch(sight -> named.getKey().includes(sight, cost -> comparisons += cost))) {
                for (T result : named.getValue()) {
                    comparisons++;
                    if (wanted.test(result)) {
                        return Optional.of(result);
                    }
                }
            }
        }
        return Optional.empty();
    }

    private void requireWithinLimits(String name) {
        if (glyphs > MOST_GLYPHS || comparisons > MOST_COMPARISONS) {
            throw new UnreadableException(name, Message.of("audit.result.too-many-names"));
        }
    }

    /** As it is written, and as it is shown in a line that runs either way. */
    private static Stream<String> orders(String name) {
        return name.chars().allMatch(character -> character < 0x80)
                ? Stream.of(name)
                : Stream.of(name, shown(name, Bidi.DIRECTION_LEFT_TO_RIGHT), shown(name, Bidi.DIRECTION_RIGHT_TO_LEFT));
    }

    private static String shown(String name, int direction) {
        Bidi bidi = new Bidi(name, direction);
        String[] characters = name.codePoints().mapToObj(Character::toString).toArray(String[]::new);
        byte[] levels = new byte[characters.length];
        for (int i = 0, at = 0; i < characters.length; at += characters[i++].length()) {
            levels[i] = (byte) bidi.getLevelAt(at);
        }
        Bidi.reorderVisually(levels, 0, characters, 0, characters.length);
        return String.join("", characters);
    }
}
