package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.EvidenceFile;

/** The files that state an election's results: one for each question or session. */
final class Subject {
    private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}");

    /** Each other name is compared with all of these. Beside more, any is taken to be like one. */
    private static final int MOST_NAMES = 1_000;

    private final Set<EvidenceFile> files = new TreeSet<>(Comparator.comparing(EvidenceFile::path));
    private final List<Result> results = new ArrayList<>();

    /** A file of a result, under each usual name that it has. */
    private final Map<Likeness, EvidenceFile> byName = new LinkedHashMap<>();

    /** Each file under the name that it has, usual or not, as a file system that ignores case has it. */
    private final Map<String, EvidenceFile> byOwnName = new HashMap<>();

    /** For a system whose usual names form a pattern: the pattern, and a file of the result. */
    private final Map<Predicate<String>, EvidenceFile> byPattern = new LinkedHashMap<>();

    /** The files that state one result, and those of them that are under its usual name. */
    record Result(List<EvidenceFile> copies, List<EvidenceFile> usual) {}

    /** For a system whose result may have any name of a certain form, such as {@code *.bel}. */
    void add(Collection<EvidenceFile> copies, Predicate<String> isUsualName, Predicate<String> mayPassForOne) {
        addResult(copies, isUsualName);
        copies.stream().limit(1).forEach(file -> byPattern.put(mayPassForOne, file));
    }

    /** For a system that has one name for its result, whatever this package calls it. */
    void add(Collection<EvidenceFile> copies, String usualName, Predicate<String> isUsualName) {
        addResult(copies, isUsualName);
        copies.stream().limit(1).forEach(file -> byName.putIfAbsent(Likeness.of(usualName), file));
        // The forger chooses the folder before a backslash, so a look-alike may have any.
        copies.stream()
                .filter(file -> file.namesInArchive().stream().anyMatch(path -> path.endsWith("\\" + usualName)))
                .limit(1)
                .forEach(file -> byPattern.put(new Ending("\\" + usualName)::mayEnd, file));
    }

    private void addResult(Collection<EvidenceFile> copies, Predicate<String> isUsualName) {
        if (!copies.isEmpty()) {
            Result result = new Result(
                    List.copyOf(copies),
                    copies.stream()
                            .filter(file -> isUsualName.test(file.name()))
                            .toList());
            files.addAll(copies);
            results.add(result);
            copies.forEach(file -> byOwnName.putIfAbsent(EntryNames.folded(file.name()), file));
            result.usual().forEach(file -> byName.putIfAbsent(Likeness.of(file.name()), file));
            // Where a backslash is a letter, the result shows as pkg\tally.json.
            result.usual()
                    .forEach(file -> file.namesInArchive().stream()
                            .map(Join::name)
                            .filter(name -> name.contains("\\"))
                            .forEach(name -> byName.putIfAbsent(
                                    Likeness.of(name).withPrefixBefore(Likeness.of(file.name())), file)));
        }
    }

    Set<EvidenceFile> files() {
        return files;
    }

    List<Result> results() {
        return results;
    }

    /** A file of some result that has no copy under its usual name in a place where a person would find it. */
    Optional<EvidenceFile> withoutUsualName(Predicate<EvidenceFile> canBeFound) {
        return results.stream()
                .filter(result -> result.usual().stream().noneMatch(canBeFound))
                .map(result -> result.copies().getFirst())
                .findFirst();
    }

    /** A file of the result that has this name, or whose usual name a person could take it for, as {@code Tally.json} for {@code tally.json}. */
    Optional<EvidenceFile> namedLike(String name) {
        // A letter with an accent may pass for the bare one or, where a program guesses another code page, for any.
        return like(Likeness.of(name))
                .or(() -> Optional.ofNullable(byOwnName.get(EntryNames.folded(name))))
                .or(() -> like(Likeness.of(NOT_ASCII.matcher(name).replaceAll("\ufffd"))))
                .or(() -> byPattern.entrySet().stream()
                        .filter(usual -> usual.getKey().test(name))
                        .map(Map.Entry::getValue)
                        .findFirst());
    }

    private Optional<EvidenceFile> like(Likeness likeness) {
        return Optional.ofNullable(byName.get(likeness))
                .or(() -> byName.entrySet().stream()
                        .filter(usual -> byName.size() > MOST_NAMES || likeness.mayPassFor(usual.getKey()))
                        .map(Map.Entry::getValue)
                        .findFirst());
    }
}
