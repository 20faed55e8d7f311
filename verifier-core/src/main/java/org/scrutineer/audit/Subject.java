package org.scrutineer.audit;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.EvidenceFile;

/** The files that state an election's result. */
final class Subject {
    private final Set<EvidenceFile> files = new TreeSet<>(Comparator.comparing(EvidenceFile::path));
    private final Set<EvidenceFile> unusual = new TreeSet<>(Comparator.comparing(EvidenceFile::path));

    /** One of the files for each folded name. */
    private final Map<String, EvidenceFile> byName = new TreeMap<>();

    void add(Collection<EvidenceFile> copies, Predicate<EvidenceFile> hasUsualName) {
        files.addAll(copies);
        List<EvidenceFile> usual = copies.stream().filter(hasUsualName).toList();
        if (usual.isEmpty()) {
            unusual.addAll(copies);
        }
        usual.forEach(file -> byName.putIfAbsent(EntryNames.folded(file.name()), file));
    }

    Set<EvidenceFile> files() {
        return files;
    }

    /** The files of each result that no file states under its usual name. */
    Stream<EvidenceFile> underUnusualName() {
        return unusual.stream();
    }

    /** The file under its usual name that a person could take this name for, as {@code Tally.json} for {@code tally.json}. */
    Optional<EvidenceFile> namedLike(String name) {
        int[] letters = EntryNames.folded(name).codePoints().toArray();
        return byName.entrySet().stream()
                .filter(usual -> looksLike(letters, usual.getKey().codePoints().toArray()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** A letter outside ASCII may look like any other, as Cyrillic ones do. A name that has nothing else is just foreign. */
    private static boolean looksLike(int[] letters, int[] usual) {
        return letters.length == usual.length
                && IntStream.range(0, usual.length).allMatch(i -> letters[i] == usual[i] || letters[i] > 0x7f)
                && IntStream.range(0, usual.length)
                        .anyMatch(i -> letters[i] == usual[i] && Character.isLetter(usual[i]));
    }
}
