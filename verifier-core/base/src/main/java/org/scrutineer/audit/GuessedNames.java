package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.evidence.Decoding;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Writes.Write;
import org.scrutineer.model.Message;

/**
 * Finds where a ZIP's entry would take the place of evidence because a program guesses the code page of its name, or of the
 * evidence's. {@link Replacements} compares the names as they are read here; this compares what is left of them under any guess.
 */
final class GuessedNames {
    /** How many pairs are compared. After that, any two with the same skeleton are taken to meet. */
    private static final int MOST_PAIRS = 1_000_000;

    /** By the skeleton of the file's name, and then of its folder's if the path has one. */
    private final Map<String, Map<Optional<String>, List<Guarded>>> bySkeleton = new HashMap<>();

    private final Map<EvidenceFile, Message> roles;
    private final Set<EvidenceFile> results;
    private int pairs;

    private record Guarded(EvidenceFile file, String name, Decoding decoding) {}

    GuessedNames(Map<EvidenceFile, Message> roles, Set<EvidenceFile> results, List<Write> writes) {
        this.roles = roles;
        this.results = results;
        Set<EvidenceFile> useful = Evidence.withTheirArchives(roles.keySet());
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
        Stream<Guarded> gunzipped = useful.stream()
                .flatMap(file -> file.gunzippedPaths().stream()
                        .map(path -> new Guarded(
                                file,
                                path,
                                file.archive().isPresent() ? Decoding.inZip(path) : Decoding.ofText(path))));
        Stream.of(onDisk.stream(), inArchives, gunzipped)
                .flatMap(some -> some)
                .sorted(Comparator.comparing(Guarded::name))
                .forEach(one -> bySkeleton
                        .computeIfAbsent(
                                Decoding.skeleton(parts(one.name()).getFirst()), first -> new LinkedHashMap<>())
                        .computeIfAbsent(folderOf(parts(one.name())), first -> new ArrayList<>())
                        .add(one));
    }

    /** The evidence that this write could replace: with other bytes, or with one of the folders on its way. */
    Optional<EvidenceFile> replacedBy(Write write) {
        if (bySkeleton.isEmpty()) {
            return Optional.empty();
        }
        List<String> parts = parts(write.name());
        return IntStream.range(write.fileName().isEmpty() ? 1 : 0, parts.size())
                .mapToObj(i -> met(
                        parts.subList(i, parts.size()), write.decoding(), i == 0 ? write.content() : Optional.empty()))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private Optional<EvidenceFile> met(List<String> parts, Decoding decoding, Optional<EvidenceFile> content) {
        Map<Optional<String>, List<Guarded>> byFolder = bySkeleton.get(Decoding.skeleton(parts.getFirst()));
        if (byFolder == null) {
            return Optional.empty();
        }
        Optional<String> folder = folderOf(parts);
        return (folder.isEmpty() ? byFolder.keySet().stream() : Stream.of(folder, Optional.<String>empty()))
                .flatMap(key -> byFolder.getOrDefault(key, List.of()).stream())
                .filter(other -> ++pairs > MOST_PAIRS
                        || (merge(parts, decoding, other)
                                && content.filter(bytes -> mayLandOn(other.file(), bytes))
                                        .isEmpty()))
                .map(Guarded::file)
                .findFirst();
    }

    /** Folders with names in Greek or Cyrillic all meet, and each may hold a file of one name and role, as two devices' folders do. */
    private boolean mayLandOn(EvidenceFile file, EvidenceFile content) {
        return content.isCopyOf(file)
                || (content.name().equals(file.name())
                        && roles.containsKey(file)
                        && Objects.equals(roles.get(file), roles.get(content))
                        && !results.contains(file));
    }

    /** The parts of a path, from its end. */
    private static List<String> parts(String path) {
        return List.of(path.split("/", -1)).reversed();
    }

    private static Optional<String> folderOf(List<String> parts) {
        return parts.size() > 1 ? Optional.of(Decoding.skeleton(parts.get(1))) : Optional.empty();
    }

    /** Whether the two differ as they are read here, and yet one can become the end of the other. */
    private static boolean merge(List<String> left, Decoding decoding, Guarded other) {
        List<String> right = parts(other.name());
        boolean differ = false;
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            if (!EntryNames.folded(left.get(i)).equals(EntryNames.folded(right.get(i)))) {
                if (!decoding.mayMerge(left.get(i), other.decoding(), right.get(i))) {
                    return false;
                }
                differ = true;
            }
        }
        return differ;
    }
}
