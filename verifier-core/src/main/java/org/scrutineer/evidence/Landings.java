package org.scrutineer.evidence;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where programs may put an archive's entries. Some file systems ignore case and how an accent is encoded, {@code unzip}
 * drops control characters and a version such as {@code ;1}, Windows drops final dots and spaces, and {@code ..} is either
 * dropped or followed.
 */
final class Landings {
    private static final Pattern CONTROLS = Pattern.compile("\\p{Cntrl}");
    private static final Pattern DROPPED_END = Pattern.compile("(?<![. ])[. ]*+(;[0-9]*+)?\\z");

    private Landings() {}

    /** Each of the {@code entries} that may land on one of the {@code others}, with that one. */
    static Map<String, String> clashes(List<String> entries, List<String> others) {
        Map<String, String> taken = new HashMap<>();
        if (!entries.isEmpty()) {
            others.forEach(other -> of(other).forEach(place -> taken.putIfAbsent(place, other)));
        }
        Map<String, String> clashes = new TreeMap<>();
        for (String entry : entries) {
            of(entry).flatMap(place -> Stream.ofNullable(taken.get(place))).forEach(other -> clashes.put(entry, other));
        }
        return clashes;
    }

    private static Stream<String> of(String path) {
        List<String> dropped = new ArrayList<>();
        Deque<String> followed = new ArrayDeque<>();
        String folded = Normalizer.normalize(path, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        for (String part : folded.split("/", -1)) {
            String kept =
                    DROPPED_END.matcher(CONTROLS.matcher(part).replaceAll("")).replaceFirst("");
            if (part.equals("..")) {
                followed.pollLast();
            } else if (!kept.isEmpty()) {
                dropped.add(kept);
                followed.add(kept);
            }
        }
        return Stream.of(String.join("/", dropped), String.join("/", followed));
    }
}
