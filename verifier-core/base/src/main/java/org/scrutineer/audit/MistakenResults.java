package org.scrutineer.audit;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Decoding;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Packing;
import org.scrutineer.evidence.Unchecked;
import org.scrutineer.evidence.Unchecked.Kind;
import org.scrutineer.evidence.Writes.Write;
import org.scrutineer.model.Message;

/** The rule that the result cannot be mistaken: the file that was recounted is the one that a person would open. */
final class MistakenResults {
    /** This could push out of sight the ending that makes a file a companion or litter. Hangul's fillers are blank letters. */
    private static final Pattern PADDING = Pattern.compile("[[^\\p{L}\\p{N}]\u115f\u1160\u3164\uffa0]{8}");

    private final PackageFiles files;
    private final Evidence evidence;
    private final Audit audit;
    private final Subject subject;
    private final List<Unchecked> strangers;

    MistakenResults(PackageFiles files, Audit audit) {
        this.files = files;
        this.evidence = files.evidence();
        this.audit = audit;
        this.subject = audit.facts().subject();
        Set<EvidenceFile> companions = audit.facts().companions();
        this.strangers = Stream.concat(
                        files.listed().filter(item -> item.kind() != Kind.IGNORED),
                        files.unread()
                                .map(file -> new Unchecked(file.path(), Kind.FILE, Optional.of(file), file.archive())))
                .filter(item -> item.file()
                        .filter(file -> (companions.contains(file) || item.isLitter())
                                && (file.size() == 0 || showsAsWhatItIs(file)))
                        .isEmpty())
                .toList();
    }

    /** Its name is not padded, and a tar's short name for it is the same, or has question marks for what is not ASCII. */
    private static boolean showsAsWhatItIs(EvidenceFile file) {
        List<String> own = List.of(file.name(), file.name().replaceAll("\\P{ASCII}", "?"));
        return file.names().noneMatch(PADDING.asPredicate())
                && file.shortPath().stream().map(Join::name).allMatch(own::contains);
    }

    void requireNone() {
        files.unread()
                .filter(file ->
                        subject.files().contains(file) && !audit.findings().holdBack())
                .forEach(file -> audit.holdBack(file.path(), Message.of("audit.result.unread")));
        underUnusualName().ifPresent(this::requireAlone);
        requireNoNamesake();
        requireNoStrayResult();
    }

    /** A result that a person would not find by its name. */
    Optional<EvidenceFile> underUnusualName() {
        // An archive with a name like LICENSE hides the result, unless there is no other file to open.
        Map<EvidenceFile, Boolean> isLookedInto = new HashMap<>();
        Predicate<EvidenceFile> canBeFound = file -> Evidence.withTheirArchives(Set.of(file)).stream()
                        .noneMatch(step -> step.isUnderSecondName() || step.hidesOnUnix())
                && Evidence.withTheirArchives(Set.of(file)).stream()
                        .filter(outer -> !outer.equals(file) && !outer.isNamedAsArchive())
                        .allMatch(outer -> isLookedInto.computeIfAbsent(
                                outer,
                                first -> strangers.stream()
                                        .allMatch(item -> item.path().startsWith(outer.path() + "/"))));
        return subject.withoutUsualName(canBeFound);
    }

    /** Nothing is there that a person could open in its place. */
    private void requireAlone(EvidenceFile result) {
        Set<String> paths = new TreeSet<>();
        strangers.stream()
                .filter(item -> item.file().flatMap(files::original).isEmpty())
                .forEach(item -> paths.add(item.path()));
        evidence.writes().forEachStrayName((archive, name) -> paths.add(archive.path()));
        files.writes().stream()
                .filter(write -> write.path().equals(write.archive().path()) && !Packing.mayBeArchive(write.name()))
                .forEach(gunzipped -> paths.add(gunzipped.path()));
        paths.forEach(path -> audit.holdBack(path, Message.of("audit.result.unusual-name", result.path())));
    }

    /**
     * Refuses a ZIP with a stray entry header under the name of the result, or of an archive that holds the result. An
     * unzipper that scans for headers would write that entry in its place.
     */
    private void requireNoStrayResult() {
        Map<String, EvidenceFile> bySpelling = new HashMap<>();
        Evidence.withTheirArchives(subject.files()).stream()
                .sorted(Comparator.comparing(EvidenceFile::path))
                .forEach(file -> file.names()
                        .flatMap(name -> EntryNames.keysOfGuarded(name).stream())
                        .forEach(key -> bySpelling.putIfAbsent(key, file)));
        evidence.writes()
                .forEachStrayName((archive, name) -> subject.namedLike(name)
                        .or(() -> EntryNames.keysOfWritten(name).stream()
                                .flatMap(key -> Stream.ofNullable(bySpelling.get(key)))
                                .findFirst())
                        .ifPresent(
                                place -> audit.refuse(archive.path(), Message.of("evidence.zip.stray", place.path()))));
    }

    /**
     * No other file may be named like the result, even one that has a role: a list with a false result added as further
     * members would otherwise pass.
     */
    private void requireNoNamesake() {
        Map<String, EvidenceFile> namesakes = new TreeMap<>();
        Stream.of(
                        evidence.files().stream(),
                        evidence.archives().stream(),
                        files.others().stream()
                                .filter(Unchecked::mayShowByItself)
                                .flatMap(item -> item.file().stream()))
                .flatMap(files -> files)
                .forEach(file -> mistakenFor(file.name(), Optional.of(file))
                        .ifPresent(result -> namesakes.put(file.path(), result)));
        Set<String> litter = appleDoubles();
        files.writes().stream()
                .filter(write ->
                        !write.fileName().isEmpty() && !write.fileName().startsWith("."))
                .filter(write ->
                        !(litter.contains(write.path()) && write.fileName().contains("\\._")))
                .forEach(write -> mistakenFor(write.fileName(), write.content())
                        .or(() -> mistakenByGuess(write))
                        .ifPresent(result -> namesakes.put(write.path(), result)));
        namesakes.forEach((path, result) -> audit.holdBack(path, Message.of("audit.result.namesake", result.path())));
    }

    private Optional<EvidenceFile> mistakenByGuess(Write write) {
        if (write.decoding() == Decoding.CERTAIN || !Decoding.isDoubtful(write.fileName())) {
            return Optional.empty();
        }
        return mistakenFor(Glyph.underAnyCodePage(write.fileName()), write.content())
                .or(() -> subject.withSkeletonOf(write.fileName())
                        .filter(copy -> write.content()
                                .filter(file ->
                                        file.isCopyOf(copy) || subject.files().contains(file))
                                .isEmpty()));
    }

    /** Where a backslash is a letter, this litter of macOS shows. It is named after the file beside it, whose own name is judged. */
    private Set<String> appleDoubles() {
        Set<String> due = Stream.concat(evidence.files().stream(), evidence.archives().stream())
                .filter(file -> subject.namedLike(file.name()).isPresent())
                .map(file -> file.folder() + "._" + file.name())
                .collect(Collectors.toSet());
        return files.others().stream()
                .filter(item -> due.contains(item.path()) && item.isLitter())
                .map(Unchecked::path)
                .collect(Collectors.toSet());
    }

    /** The result that a person could take this content for under this name, although it is something else. */
    private Optional<EvidenceFile> mistakenFor(String name, Optional<EvidenceFile> content) {
        Map<EvidenceFile, Message> roles = audit.facts().roles();
        if (content.filter(subject.files()::contains).isPresent()) {
            return subject.otherNamedLike(content.get(), name);
        }
        Predicate<EvidenceFile> isSomethingElse = result -> content.filter(file -> file.isCopyOf(result)
                        || (Objects.equals(roles.get(result), roles.get(file))
                                && files.original(file).isPresent()))
                .isEmpty();
        return subject.namedLike(name, isSomethingElse)
                .or(() -> content.flatMap(files::original)
                        .filter(subject.files()::contains)
                        .flatMap(result -> subject.otherNamedLike(result, name)));
    }
}
