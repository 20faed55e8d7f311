package org.scrutineer.audit;

import static java.util.Objects.requireNonNull;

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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Decoding;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.EvidenceFile;

/** The files that state an election's results: one for each question or session. */
final class Subject {
    /** More than a report names beside its verdict. Each costs a comparison with every name. */
    private static final int MOST_FURTHER_COPIES = 10;

    private final Set<EvidenceFile> files = new TreeSet<>(Comparator.comparing(EvidenceFile::path));
    private final List<Result> results = new ArrayList<>();

    /** A file of a result, under each usual name or ending that it has. */
    private final LookAlikes<EvidenceFile> byName = new LookAlikes<>();

    /** Each file that is not under a usual name, under the one that it has. */
    private final LookAlikes<EvidenceFile> byOtherName = new LookAlikes<>();

    /** Each file under the name that it has, usual or not, as a file system that ignores case has it. */
    private final Map<String, EvidenceFile> byOwnName = new HashMap<>();

    /** Those of them that can be named beside the verdict. */
    private final LookAlikes<EvidenceFile> byCopysName = new LookAlikes<>();

    /** Each file that is not under a usual name, by what is left of its name under every guess at a code page. */
    private final Map<String, EvidenceFile> bySkeleton = new HashMap<>();

    /** For a system whose usual names form a pattern: the pattern, and a file of the result. */
    private final Map<Predicate<String>, EvidenceFile> byPattern = new LinkedHashMap<>();

    /** The place of each file's result among all. */
    private final Map<EvidenceFile, Integer> resultOf = new HashMap<>();

    /**
     * The files that state one result.
     *
     * @param usualNames none if the system allows any of a certain form
     */
    record Result(List<EvidenceFile> copies, List<String> usualNames, Predicate<String> isUsualName) {
        Stream<EvidenceFile> usual() {
            return copies.stream().filter(file -> isUsualName.test(file.name()));
        }
    }

    /** For a system whose result may have any name of a certain form. */
    void add(Collection<EvidenceFile> copies, Predicate<String> isUsualName) {
        addResult(copies, List.of(), isUsualName);
        copies.stream().limit(1).forEach(file -> byPattern.put(isUsualName, file));
    }

    /** For a system whose result may have any name with one of these endings, such as {@code .bel}. */
    void add(Collection<EvidenceFile> copies, List<String> endings) {
        addResult(copies, List.of(), name -> endings.stream().anyMatch(name::endsWith));
        copies.stream()
                .limit(1)
                .forEach(file -> endings.forEach(ending -> byName.add(Likeness.ofEnding(ending), file)));
    }

    /** For a system that has a few names for its result, whatever this package calls it. */
    void addNamed(Collection<EvidenceFile> copies, List<String> usualNames) {
        addResult(copies, usualNames, usualNames::contains);
        for (String usualName : usualNames) {
            copies.stream().limit(1).forEach(file -> byName.add(Likeness.ofName(usualName), file));
            // The forger chooses the folder before a backslash, so a look-alike may have any.
            copies.stream()
                    .filter(file -> file.namesInArchive().stream().anyMatch(path -> path.endsWith("\\" + usualName)))
                    .limit(1)
                    .forEach(file -> byName.add(Likeness.ofEnding("\\" + usualName), file));
        }
    }

    private void addResult(Collection<EvidenceFile> copies, List<String> usualNames, Predicate<String> isUsualName) {
        if (!copies.isEmpty()) {
            Result result = new Result(List.copyOf(copies), usualNames, isUsualName);
            copies.forEach(file -> resultOf.put(file, results.size()));
            files.addAll(copies);
            results.add(result);
            furtherCopies(result).forEach(file -> byCopysName.add(Likeness.ofName(file.name()), file));
            copies.forEach(file -> file.names().forEach(name -> byOwnName.putIfAbsent(EntryNames.folded(name), file)));
            copies.stream()
                    .filter(file -> !isUsualName.test(file.name()))
                    .forEach(file -> file.names().forEach(name -> {
                        byOtherName.add(Likeness.ofName(name), file);
                        bySkeleton.putIfAbsent(Decoding.skeleton(name), file);
                    }));
            // Where a backslash is a letter, the result shows as pkg\tally.json.
            result.usual()
                    .forEach(file -> file.names()
                            .filter(name -> name.equals(file.name()) || name.contains("\\"))
                            .forEach(name -> byName.add(Likeness.ofName(name), file)));
        }
    }

    /** The first copy of each content under a name of its own, beside one under a usual name. Without that, every file must be checked. */
    private static Stream<EvidenceFile> furtherCopies(Result result) {
        if (result.usual().findAny().isEmpty()) {
            return Stream.empty();
        }
        Map<Optional<Digest>, EvidenceFile> byContent = new LinkedHashMap<>();
        result.copies().stream()
                .filter(file -> !result.isUsualName().test(file.name()))
                .sorted(Comparator.comparing(EvidenceFile::path))
                .forEach(file -> byContent.putIfAbsent(file.sha256IfIntact(), file));
        if (!byContent.isEmpty()) {
            // The verdict names such a copy by the usual one.
            result.usual().forEach(file -> byContent.remove(file.sha256IfIntact()));
        }
        return byContent.values().stream().limit(MOST_FURTHER_COPIES);
    }

    Set<EvidenceFile> files() {
        return files;
    }

    /** Those under a usual name come first, since the first is named beside the verdict. */
    List<EvidenceFile> inOrder() {
        Set<EvidenceFile> usual = results.stream().flatMap(Result::usual).collect(Collectors.toSet());
        return files.stream()
                .sorted(Comparator.comparing(file -> !usual.contains(file)))
                .toList();
    }

    /** A file that is not under a usual name, and whose name a guess at a code page could make of this one. */
    Optional<EvidenceFile> withSkeletonOf(String name) {
        return Optional.ofNullable(bySkeleton.get(Decoding.skeleton(name)));
    }

    List<Result> results() {
        return results;
    }

    /** A file of some result that has no copy under its usual name in a place where a person would find it. */
    Optional<EvidenceFile> withoutUsualName(Predicate<EvidenceFile> canBeFound) {
        return results.stream()
                .filter(result -> result.usual()
                        .filter(file -> file.hasOnlyTwinsNamed(result.isUsualName()))
                        .noneMatch(canBeFound))
                .map(result -> result.copies().getFirst())
                .findFirst();
    }

    /** A file of the result that has this name, or whose usual name a person could take it for, as {@code Tally.json} for {@code tally.json}. */
    Optional<EvidenceFile> namedLike(String name) {
        return namedLike(name, result -> true);
    }

    /** The same among the files that are {@code wanted}. */
    Optional<EvidenceFile> namedLike(String name, Predicate<EvidenceFile> wanted) {
        return Optional.ofNullable(byOwnName.get(EntryNames.folded(name)))
                .filter(wanted)
                .or(() -> byCopysName.find(name, wanted))
                .or(() -> Screen.mayStandForAnother(name)
                        ? files.stream().findFirst().filter(wanted)
                        : Optional.empty())
                .or(() -> byName.find(name, wanted))
                .or(() -> byPattern.entrySet().stream()
                        .filter(usual -> usual.getKey().test(name))
                        .map(Map.Entry::getValue)
                        .filter(wanted)
                        .findFirst());
    }

    /** Another result that this file of the subject could be taken for under this name. Its own usual name is its own, whatever that is like. */
    Optional<EvidenceFile> otherNamedLike(EvidenceFile file, String name) {
        Integer own = requireNonNull(resultOf.get(file));
        if (results.size() == 1 || results.get(own).isUsualName().test(name)) {
            return Optional.empty();
        }
        Predicate<EvidenceFile> isOther = other -> !own.equals(resultOf.get(other)) && !file.isCopyOf(other);
        return byName.find(name, isOther).or(() -> byOtherName.find(name, isOther));
    }
}
