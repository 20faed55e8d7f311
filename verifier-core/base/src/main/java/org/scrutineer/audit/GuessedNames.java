package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scrutineer.evidence.Decoding;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Writes.Write;

/**
 * Finds where a ZIP's entry would take the place of evidence because a program guesses the code page of its name, or of the
 * evidence's. {@link Replacements} compares the names as they are read here; this compares what is left of them under any guess.
 */
final class GuessedNames {
    /** How many pairs are compared. After that, any two with the same skeleton are taken to meet. */
    private static final int MOST_PAIRS = 1_000_000;

    /** The folders of which nothing may be left. */
    private static final Pattern VANISHING = Pattern.compile("(?<![^/])[." + EntryNames.DROPPED + "]++/");

    private final Map<String, List<Guarded>> bySkeleton = new HashMap<>();
    private int pairs;

    private record Guarded(EvidenceFile file, String name, Decoding decoding) {}

    /** {@code useful} are the checked files, and the archives that hold them. */
    GuessedNames(Set<EvidenceFile> useful, List<Write> writes) {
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
                        .computeIfAbsent(Decoding.skeleton(parts(one.name()).getFirst()), first -> new ArrayList<>())
                        .add(one));
    }

    /** The evidence that this write could replace with other bytes. */
    Optional<EvidenceFile> replacedBy(Write write) {
        if (write.fileName().isEmpty()) {
            return Optional.empty();
        }
        return bySkeleton.getOrDefault(Decoding.skeleton(write.fileName()), List.of()).stream()
                .filter(other -> ++pairs > MOST_PAIRS
                        || (write.decoding().mayMerge(other.decoding()) && merge(write.name(), other.name())))
                .map(Guarded::file)
                .filter(file -> write.content()
                        .filter(content -> content.isCopyOf(file))
                        .isEmpty())
                .findFirst();
    }

    /** The parts of a path, from its end, without the folders of which nothing may be left. */
    private static List<String> parts(String path) {
        return List.of(VANISHING.matcher(path).replaceAll("").split("/", -1)).reversed();
    }

    /** Whether the two differ as they are read here, and yet one can become the end of the other. */
    private static boolean merge(String one, String other) {
        List<String> left = parts(one);
        List<String> right = parts(other);
        boolean differ =
                VANISHING.matcher(one).find() || VANISHING.matcher(other).find();
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            String a = left.get(i);
            String b = right.get(i);
            if (!EntryNames.folded(a).equals(EntryNames.folded(b))) {
                if (!(Decoding.isDoubtful(a) || Decoding.isDoubtful(b))
                        || !Decoding.skeleton(a).equals(Decoding.skeleton(b))) {
                    return false;
                }
                differ = true;
            }
        }
        return differ;
    }
}
