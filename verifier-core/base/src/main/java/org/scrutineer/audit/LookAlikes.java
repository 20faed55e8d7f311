package org.scrutineer.audit;

import java.text.Bidi;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scrutineer.evidence.EntryNames;

/** Finds the result that a name could be taken for, in whichever way the name is shown. */
final class LookAlikes<T> {
    /** How many glyphs are compared. After that, any name is taken for a result's. */
    private static final long MOST_COMPARISONS = 200_000_000;

    private final Map<Likeness, T> results = new LinkedHashMap<>();
    private long comparisons;

    void add(Likeness likeness, T result) {
        results.putIfAbsent(likeness, result);
    }

    /** The first of the results that are {@code wanted}. */
    Optional<T> find(String name, Predicate<T> wanted) {
        // A file system may drop or replace some characters.
        List<List<Glyph>> sights = Stream.of(name, EntryNames.folded(name))
                .flatMap(LookAlikes::orders)
                .map(Glyph::of)
                .distinct()
                .toList();
        return results.entrySet().stream()
                .filter(result -> comparisons > MOST_COMPARISONS
                        || sights.stream()
                                .anyMatch(sight -> result.getKey().includes(sight, cost -> comparisons += cost)))
                .map(Map.Entry::getValue)
                .filter(wanted)
                .findFirst();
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
