package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.evidence.Decoding;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Writes.Write;

/**
 * Finds where a ZIP's entry would take the place of evidence because a program guesses the code page of its name, or of the
 * evidence's. {@link Replacements} compares the names as they are read here; this compares what is left of them under any guess.
 */
final class GuessedNames {
    /** How many pairs are compared. After that, any two with the same skeleton are taken to meet. */
    private static final int MOST_PAIRS = 1_000_000;

    /** By the skeleton of the file's name, and then of its folder's if the path has one. */
    private final Map<String, Map<Optional<String>, List<Guarded>>> bySkeleton = new HashMap<>();

    private final Set<EvidenceFile> useful;
    private final Set<EvidenceFile> results;
    private int pairs;

    private record Guarded(EvidenceFile file, String name, Decoding decoding) {}

    /** {@code useful} are the checked files, and the archives that hold them. */
    GuessedNames(Set<EvidenceFile> useful, Set<EvidenceFile> results, List<Write> writes) {
        this.useful = useful;
        this.results = Evidence.withTheirArchives(results);
        List<Guarded> onDisk = useful.stream()
                .filter(file -> file.archive().isEmpty())
                .map(file -> new Guarded(file, file.path(), Decoding.ofText(file.path())))
                .toList();
        if (Stream.concat(writes.stream().map(Write::decoding), onDisk.stream().map(Guarded::decoding))
                .allMatch(Decoding.CERTAIN::equals)) {
            return;
        }
        Stream<Guarded> inArchives = writes.stream()
                .flatMap(write -> write
                        .content()
                        .filter(useful::contains)
                        .map(file -> new Guarded(file, write.name(), write.decoding()))
                        .stream());
        Stream.concat(onDisk.stream(), inArchives)
                .sorted(Comparator.comparing(Guarded::name))
                .forEach(one -> bySkeleton
                        .computeIfAbsent(
                                Decoding.skeleton(parts(one.name()).getFirst()), first -> new LinkedHashMap<>())
                        .computeIfAbsent(folderOf(one.name()), first -> new ArrayList<>())
                        .add(one));
    }

    /** The evidence that this write could replace with other bytes. */
    Optional<EvidenceFile> replacedBy(Write write) {
        if (write.fileName().isEmpty()) {
            return Optional.empty();
        }
        Map<Optional<String>, List<Guarded>> byFolder =
                bySkeleton.getOrDefault(Decoding.skeleton(write.fileName()), Map.of());
        Optional<String> folder = folderOf(write.name());
        return (folder.isEmpty() ? byFolder.keySet().stream() : Stream.of(folder, Optional.<String>empty()))
                .flatMap(key -> byFolder.getOrDefault(key, List.of()).stream())
                .filter(other -> ++pairs > MOST_PAIRS || merge(write, other))
                .map(Guarded::file)
                .filter(file -> write.content()
                        .filter(content -> mayLandOn(file, content))
                        .isEmpty())
                .findFirst();
    }

    /** Names in Greek or Cyrillic all meet. One piece of evidence in another's place shows no false result. */
    private boolean mayLandOn(EvidenceFile file, EvidenceFile content) {
        return (useful.contains(content) && !results.contains(file)) || content.isCopyOf(file);
    }

    /** The parts of a path, from its end. */
    private static List<String> parts(String path) {
        return List.of(path.split("/", -1)).reversed();
    }

    private static Optional<String> folderOf(String path) {
        return parts(path).stream().skip(1).findFirst().map(Decoding::skeleton);
    }

    /** Whether the two differ as they are read here, and yet one can become the end of the other. */
    private static boolean merge(Write write, Guarded other) {
        List<String> left = parts(write.name());
        List<String> right = parts(other.name());
        boolean differ = false;
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            if (!EntryNames.folded(left.get(i)).equals(EntryNames.folded(right.get(i)))) {
                if (!write.decoding().mayMerge(left.get(i), other.decoding(), right.get(i))) {
                    return false;
                }
                differ = true;
            }
        }
        return differ;
    }
}
