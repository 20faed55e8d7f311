package org.scrutineer.audit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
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
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.ArchiveMarks;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EmbeddedZip;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Packing;
import org.scrutineer.evidence.Unchecked;
import org.scrutineer.evidence.Unchecked.Kind;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.evidence.Writes.Write;
import org.scrutineer.model.Message;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;

/**
 * The rules on what else a package may hold beside the files that are checked, whatever the voting system;
 * docs/files.md lists them. They stop a forger who gives the verifier an honest tally.json and the reader a false
 * Tally.json. The forger chooses the trick, so the rules say what is allowed.
 */
final class DeliveryRules {
    private static final Pattern SEAL = Pattern.compile(
            "(?is)(?<folder>(?:[^/]*+/)*+)[^/]*(?<ends>\\.[^./]+\\.(md5|sha(1|256|512)(sum)?|sig|signature|asc|p7s))");

    private final Evidence evidence;
    private final Audit audit;
    private final Set<EvidenceFile> checked;
    private final Set<EvidenceFile> useful;
    private final List<Unchecked> unchecked;
    private final Map<Long, List<EvidenceFile>> checkedBySize;
    private final Map<Long, Set<Digest>> digestsBySize = new HashMap<>();
    private final Map<Long, List<EvidenceFile>> binaryRecordsBySize;
    private final Map<Long, Set<Digest>> binaryDigestsBySize = new HashMap<>();
    private final List<EvidenceFile> documentsWithZips = new ArrayList<>();
    private @Nullable List<Write> writes;

    /** Call this after {@link Election#survey}, which gives the files their roles. */
    DeliveryRules(Evidence evidence, Audit audit) {
        this.evidence = evidence;
        this.audit = audit;
        this.checked = Set.copyOf(audit.facts().roles().keySet());
        this.useful = Evidence.withTheirArchives(checked);
        this.checkedBySize = useful.stream().collect(Collectors.groupingBy(EvidenceFile::size));
        this.binaryRecordsBySize =
                audit.facts().binaryRecords().stream().collect(Collectors.groupingBy(EvidenceFile::size));
        this.unchecked = evidence.otherThan(checked);
    }

    /** The paths of what was not checked. An archive that holds nothing of use counts as one file. */
    List<String> ignored() {
        return listed().map(Unchecked::path).toList();
    }

    /** The entries of an archive that has a role itself, such as a signed container, are checked with it. */
    private Stream<Unchecked> listed() {
        return unchecked.stream()
                .filter(item -> item.archive()
                        .map(outer -> useful.contains(outer) && !checked.contains(outer))
                        .orElse(true));
    }

    /**
     * Refuses an archive that unpacks to other files than those that were checked: where one entry would overwrite
     * another, or where the archive is not named as one.
     */
    void requireOneReading() {
        Set<String> paths = useful.stream().map(EvidenceFile::path).collect(Collectors.toSet());
        for (Evidence.Clash clash : evidence.clashes()) {
            if (paths.contains(clash.first()) || paths.contains(clash.second())) {
                refuse(clash.second(), Message.of("evidence.archive.overwrites", clash.first()));
            }
        }
        evidence.archives().stream()
                .filter(archive -> useful.contains(archive) && !checked.contains(archive))
                .filter(archive -> !Packing.mayBeArchive(archive.name()))
                .forEach(archive -> refuse(archive.path(), Message.of("evidence.archive.disguised")));
    }

    /** Unpacking an archive where it lies writes through no link, unless it writes the same bytes again. */
    void requireNoWriteThroughLinks() {
        evidence.archivesThatMeetLinks(useful)
                .forEach((archive, link) -> hold(archive, Message.of("evidence.archive.meets-link", link)));
    }

    /** Every file that a person sees was looked at for a role: none lies behind a link or in a closed archive. */
    void requireAllSeen() {
        for (Unchecked item : unchecked) {
            if (item.kind() == Kind.LINK) {
                hold(item.path(), Message.of("evidence.passed-over"));
            } else if (item.kind() == Kind.FILE || item.kind() == Kind.SECRET || item.mayShow()) {
                // A file that only some operating systems hide gets no role, but as an archive it could hold a package.
                item.file().ifPresent(this::requireSeen);
            }
        }
        evidence.files().stream()
                .filter(file -> checked.contains(file) && isAlsoArchive(file))
                .forEach(file -> hold(file.path(), Message.of("evidence.also-archive")));
    }

    /** An unpacked copy of IVXV's export is not read, so its records must equal those of an export that was checked. */
    void requireRecordsOfExport() {
        if (evidence.looseRecords() > 0 && !evidence.areLooseRecordsOf(checked)) {
            unchecked.stream()
                    .filter(item -> item.kind() == Kind.RECORDS)
                    .forEach(item -> hold(item.path(), Message.of("evidence.other-records")));
        }
    }

    /**
     * Finds a detached checksum or signature whose file is gone, such as b.json.asc with no b.json. That counts only
     * where a checked file of the same folder has one with the same endings, such as a.json.asc.
     */
    void requireSealedFiles() {
        Set<String> present = Stream.concat(
                        useful.stream().map(EvidenceFile::path),
                        unchecked.stream().map(Unchecked::path))
                .collect(Collectors.toSet());
        Set<String> inUse = checked.stream().map(EvidenceFile::path).collect(Collectors.toSet());
        Map<List<String>, List<String>> byKind = new HashMap<>();
        for (Unchecked item : unchecked) {
            Matcher seal = SEAL.matcher(item.path());
            if (item.kind() == Kind.FILE && seal.matches()) {
                byKind.computeIfAbsent(List.of(seal.group("folder"), seal.group("ends")), first -> new ArrayList<>())
                        .add(item.path());
            }
        }
        UnaryOperator<String> sealed = path -> path.substring(0, path.lastIndexOf('.'));
        byKind.values().stream()
                .filter(seals -> seals.stream().map(sealed).anyMatch(inUse::contains))
                .flatMap(List::stream)
                .filter(seal -> !present.contains(sealed.apply(seal)))
                .sorted()
                .forEach(seal -> audit.doubt(Stage.SETUP, Place.of(seal), Message.of("audit.seal.alone")));
    }

    private void requireSeen(EvidenceFile file) {
        try {
            if (file.damage().isPresent()) {
                throw file.damage().get();
            }
            if (file.isPartlySeen()) {
                refuse(file.path(), Message.of("evidence.partly-seen"));
            } else if (isCopy(file)) {
                if (isAlsoArchive(file)) {
                    hold(file.path(), Message.of("evidence.unopened"));
                }
            } else {
                switch (ArchiveMarks.onUnchecked(file)) {
                    case ARCHIVE -> hold(file.path(), Message.of("evidence.unopened"));
                    case EMBEDDED_ZIP -> documentsWithZips.add(file);
                    case NONE -> {}
                }
            }
        } catch (UnreadableException e) {
            if (file.archive().isPresent()) {
                refuse(file.path(), e.reason());
            } else {
                hold(file.path(), Message.of("evidence.not-seen", e.reason()));
            }
        }
    }

    /** For a checked file or its copy. Damage is reported at the end of the run, and an archive that was kept whole is accounted for. */
    private boolean isAlsoArchive(EvidenceFile file) {
        try {
            return !evidence.isKeptWhole(file) && ArchiveMarks.areOnChecked(file, isBinaryRecord(file));
        } catch (UnreadableException e) {
            return false;
        }
    }

    private boolean isBinaryRecord(EvidenceFile file) {
        List<EvidenceFile> records = binaryRecordsBySize.getOrDefault(file.size(), List.of());
        return audit.facts().binaryRecords().contains(file)
                || (!records.isEmpty()
                        && binaryDigestsBySize
                                .computeIfAbsent(file.size(), size -> digests(records))
                                .contains(file.sha256()));
    }

    private static Set<Digest> digests(List<EvidenceFile> files) {
        return files.stream().map(EvidenceFile::sha256).collect(Collectors.toSet());
    }

    /** Requires that the result file which was recounted is the one that a person would open. */
    void requireUnmistakable(Subject subject) {
        Set<EvidenceFile> companions = audit.facts().companions();
        List<Unchecked> strangers = listed().filter(item -> item.kind() != Kind.IGNORED && !item.isLitter())
                .filter(item -> item.file().filter(companions::contains).isEmpty())
                .toList();
        // An archive with a name like LICENSE hides the result, unless there is no other file to open.
        Map<EvidenceFile, Boolean> isLookedInto = new HashMap<>();
        Predicate<EvidenceFile> canBeFound = file -> !file.isUnderSecondName()
                && Evidence.withTheirArchives(Set.of(file)).stream()
                        .filter(outer -> !outer.equals(file) && !Packing.isArchiveName(outer.name()))
                        .allMatch(outer -> isLookedInto.computeIfAbsent(
                                outer,
                                first -> strangers.stream()
                                        .allMatch(item -> item.path().startsWith(outer.path() + "/"))));
        subject.withoutUsualName(canBeFound).ifPresent(result -> {
            Set<String> paths = new TreeSet<>();
            strangers.stream().filter(item -> !isCopy(item)).forEach(item -> paths.add(item.path()));
            evidence.writes().forEachStrayName((archive, name) -> paths.add(archive.path()));
            writes().stream()
                    .filter(write -> write.path().equals(write.archive().path()) && !Packing.mayBeArchive(write.name()))
                    .forEach(gunzipped -> paths.add(gunzipped.path()));
            paths.forEach(path -> hold(path, Message.of("audit.result.unusual-name", result.path())));
        });
        requireNoNamesake(subject);
        requireNoStrayResult(subject);
    }

    /** Whatever unpacking writes in the place of evidence must be that evidence again. */
    void requireNoReplacement() {
        Replacements replacements = new Replacements(
                evidence, audit.facts().roles(), audit.facts().subject().files());
        GuessedNames guessed = new GuessedNames(useful, writes());
        Map<String, EvidenceFile> replaced = new TreeMap<>();
        writes().forEach(write -> replacements
                .replacedBy(write)
                .or(() -> guessed.replacedBy(write))
                .ifPresent(file -> replaced.put(write.path(), file)));
        replaced.forEach((path, file) -> hold(path, Message.of("audit.replacement", file.path())));
    }

    /** A ZIP inside a document is not opened, so it may name no evidence, nothing like the result, and no link on disk. */
    void requireHarmlessDocuments() {
        if (documentsWithZips.isEmpty()) {
            return;
        }
        Set<String> spellings = useful.stream()
                .flatMap(file -> EntryNames.spellings(file.name()).stream())
                .collect(Collectors.toSet());
        Predicate<String> isGuarded = evidence.linkNames(useful)
                .or(name -> audit.facts().subject().namedLike(name).isPresent())
                .or(name -> EntryNames.spellings(name).stream().anyMatch(spellings::contains));
        documentsWithZips.stream()
                .filter(document -> !EmbeddedZip.isHarmless(document, isGuarded))
                .forEach(document -> hold(document.path(), Message.of("evidence.unopened")));
    }

    /** What the user has not set aside. An export's million records are left out unless a part of their path names evidence. */
    private List<Write> writes() {
        if (writes == null) {
            Set<String> names =
                    useful.stream().map(file -> EntryNames.folded(file.name())).collect(Collectors.toSet());
            boolean anyMayClash = names.stream().anyMatch(evidence::isRecordName);
            Predicate<String> isWanted = path -> {
                List<String> parts = List.of(path.split("/", -1));
                return (!parts.getLast().isEmpty() && (anyMayClash || !evidence.isRecordName(parts.getLast())))
                        || parts.stream()
                                .limit(parts.size() - 1L)
                                .map(EntryNames::folded)
                                .anyMatch(names::contains);
            };
            Set<String> ignored = unchecked.stream()
                    .filter(item -> item.kind() == Kind.IGNORED)
                    .map(Unchecked::path)
                    .collect(Collectors.toSet());
            writes = evidence.writes()
                    .all(isWanted)
                    .filter(write -> !ignored.contains(write.path()))
                    .toList();
        }
        return writes;
    }

    /**
     * Refuses a ZIP with a stray entry header under the name of the result, or of an archive that holds the result. An
     * unzipper that scans for headers would write that entry in its place.
     */
    private void requireNoStrayResult(Subject subject) {
        Map<String, EvidenceFile> bySpelling = new HashMap<>();
        Evidence.withTheirArchives(subject.files()).stream()
                .sorted(Comparator.comparing(EvidenceFile::path))
                .forEach(file -> EntryNames.spellings(file.name()).forEach(key -> bySpelling.putIfAbsent(key, file)));
        evidence.writes()
                .forEachStrayName((archive, name) -> subject.namedLike(name)
                        .or(() -> EntryNames.spellings(name).stream()
                                .flatMap(key -> Stream.ofNullable(bySpelling.get(key)))
                                .findFirst())
                        .ifPresent(place -> refuse(archive.path(), Message.of("evidence.zip.stray", place.path()))));
    }

    /**
     * No other file may be named like the result, even one that has a role: a list with a false result added as further
     * members would otherwise pass.
     */
    private void requireNoNamesake(Subject subject) {
        Map<String, EvidenceFile> namesakes = new TreeMap<>();
        Stream.of(
                        evidence.files().stream(),
                        evidence.archives().stream(),
                        unchecked.stream().filter(Unchecked::mayShowByItself).flatMap(item -> item.file().stream()))
                .flatMap(files -> files)
                .forEach(file -> mistakenFor(subject, file.name(), Optional.of(file))
                        .ifPresent(result -> namesakes.put(file.path(), result)));
        writes().stream()
                .filter(write ->
                        !write.fileName().isEmpty() && !write.fileName().startsWith("."))
                .forEach(write -> mistakenFor(subject, write.fileName(), write.content())
                        .ifPresent(result -> namesakes.put(write.path(), result)));
        namesakes.forEach((path, result) -> hold(path, Message.of("audit.result.namesake", result.path())));
    }

    /** The result that a person could take this content for under this name, although it is something else. */
    private Optional<EvidenceFile> mistakenFor(Subject subject, String name, Optional<EvidenceFile> content) {
        Map<EvidenceFile, Message> roles = audit.facts().roles();
        if (content.filter(subject.files()::contains).isPresent()) {
            return Optional.empty();
        }
        return subject.namedLike(name)
                .filter(result -> content.filter(
                                file -> isSame(result, file) || Objects.equals(roles.get(result), roles.get(file)))
                        .isEmpty());
    }

    private boolean isCopy(Unchecked item) {
        return item.file().filter(this::isCopy).isPresent();
    }

    /** Whether the file has the bytes of one that has a role. */
    private boolean isCopy(EvidenceFile file) {
        try {
            return checkedBySize.containsKey(file.size())
                    && digestsBySize
                            .computeIfAbsent(file.size(), size -> digests(requireNonNull(checkedBySize.get(size))))
                            .contains(file.sha256());
        } catch (UnreadableException e) {
            return false;
        }
    }

    private static boolean isSame(EvidenceFile one, EvidenceFile other) {
        try {
            return one.hasSameBytesAs(other);
        } catch (UnreadableException e) {
            return false;
        }
    }

    private void refuse(String path, Message reason) {
        audit.general(Severity.UNREADABLE, Place.of(path), reason);
    }

    private void hold(String path, Message reason) {
        audit.general(Severity.INCOMPLETE, Place.of(path), reason);
    }
}
