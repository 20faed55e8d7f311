package org.scrutineer.audit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.scrutineer.model.Input;
import org.scrutineer.model.Message;

/**
 * Compares what lies beside a file in this run and in an earlier report, for a file whose part its
 * {@linkplain Joints#placedBy neighbours tell}. Folders may have any names. A file keeps its part if it has no such neighbour
 * here, or exactly those that it had there: either way it claims no more than was checked.
 */
final class Neighbours {
    private final List<Input> here;
    private final List<SavedReport.File> there;
    private final Map<Set<Message>, Folders> byRoles = new HashMap<>();

    /** The hashes of the files in certain roles, by their folder. */
    private record Folders(Map<String, Set<Optional<String>>> here, Map<String, Set<Optional<String>>> there) {}

    Neighbours(List<Input> here, List<SavedReport.File> there) {
        this.here = here;
        this.there = there;
    }

    /** Those of our files that the report has among {@code theirs}, but only in another part. */
    List<Input> moved(List<Input> ours, List<SavedReport.File> theirs, Set<Message> telling) {
        if (telling.isEmpty()) {
            return List.of();
        }
        Folders folders = byRoles.computeIfAbsent(telling, this::folders);
        Map<Optional<String>, Set<Set<Optional<String>>>> seenBeside = theirs.stream()
                .collect(Collectors.groupingBy(
                        SavedReport.File::sha256,
                        Collectors.mapping(
                                file -> folders.there().getOrDefault(Join.folder(file.path()), Set.of()),
                                Collectors.toSet())));
        return ours.stream()
                .filter(file -> {
                    Set<Optional<String>> now = folders.here().get(Join.folder(file.path()));
                    Set<Set<Optional<String>>> before = seenBeside.get(file.sha256());
                    return now != null && before != null && !before.contains(now);
                })
                .toList();
    }

    private Folders folders(Set<Message> roles) {
        return new Folders(
                here.stream()
                        .filter(file -> roles.contains(file.role()))
                        .collect(Collectors.groupingBy(
                                file -> Join.folder(file.path()),
                                Collectors.mapping(Input::sha256, Collectors.toSet()))),
                there.stream()
                        .filter(file -> roles.stream().anyMatch(file::is))
                        .collect(Collectors.groupingBy(
                                file -> Join.folder(file.path()),
                                Collectors.mapping(SavedReport.File::sha256, Collectors.toSet()))));
    }
}
