package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Packing;
import org.scrutineer.evidence.Unchecked;
import org.scrutineer.evidence.Unchecked.Kind;
import org.scrutineer.evidence.Writes.Write;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/**
 * The rules on what else a package may hold beside the files that are checked, whatever the voting system;
 * docs/files.md lists them. They stop a forger who gives the verifier an honest tally.json and the reader a false
 * Tally.json. The forger chooses the trick, so the rules say what is allowed.
 */
final class DeliveryRules {
    private static final Pattern SEAL = Pattern.compile(
            "(?is)(?<folder>(?:[^/]*+/)*+)[^/]*(?<ends>\\.[^./]+\\.((md5|sha(1|224|256|384|512))(sum)?|sig|signature|asc|p7s|minisig))");

    private final PackageFiles files;
    private final Evidence evidence;
    private final Audit audit;

    DeliveryRules(PackageFiles files, Audit audit) {
        this.files = files;
        this.evidence = files.evidence();
        this.audit = audit;
    }

    /** The rules that can be applied before any check has run. */
    void requireInspectable() {
        requireOneReading();
        requireEvidenceInSight();
        new UnopenedArchives(files, audit).requireAllSeen();
    }

    void requireAll(boolean isResultInScope) {
        requireOneReading();
        requireEvidenceInSight();
        MistakenResults mistaken = new MistakenResults(files, audit);
        UnopenedArchives unopened = new UnopenedArchives(files, audit);
        unopened.requireAllSeen();
        unopened.requireNoneAmongInputs();
        unopened.requireHarmlessDocuments();
        boolean mayAnyNamePassForResult = mistaken.underUnusualName().isPresent();
        unopened.requireHarmlessTars(mayAnyNamePassForResult);
        unopened.requireHarmlessTexts(mayAnyNamePassForResult);
        requireNoWriteThroughLinks();
        requireOwnPaths();
        requireRecordsOfExport();
        requireSealedFiles();
        requireNoReplacement();
        if (isResultInScope) {
            mistaken.requireNone();
        }
    }

    /**
     * Refuses an archive that unpacks to other files than those that were checked: where one entry would overwrite
     * another, or where the archive is not named as one.
     */
    private void requireOneReading() {
        Set<String> paths = files.useful().stream().map(EvidenceFile::path).collect(Collectors.toSet());
        for (Evidence.Clash clash : evidence.clashes()) {
            if (paths.contains(clash.first()) || paths.contains(clash.second())) {
                audit.refuse(clash.second(), Message.of("evidence.archive.overwrites", clash.first()));
            }
        }
        Stream.concat(
                        evidence.archives().stream()
                                .filter(archive -> files.useful().contains(archive)
                                        && !files.inputs().contains(archive)),
                        evidence.files().stream()
                                .filter(file -> evidence.isKeptWhole(file)
                                        && files.inputs().contains(file)))
                .filter(archive -> !Packing.mayBeArchive(archive.name()))
                .forEach(archive -> audit.refuse(archive.path(), Message.of("evidence.archive.disguised")));
    }

    /** Evidence shows on every system. An entry may be unpacked anywhere, so its name counts, and not its place; an archive's top may be any folder. */
    private void requireEvidenceInSight() {
        if (evidence.hiddenOnWindows().isEmpty()) {
            return;
        }
        Set<String> names = Stream.concat(
                        files.useful().stream().flatMap(file -> file.namesInArchive().stream()),
                        evidence.outerNames().stream())
                .flatMap(path -> Stream.of(path.split("/", -1)))
                .flatMap(name -> EntryNames.keysOfGuarded(name).stream())
                .collect(Collectors.toSet());
        evidence.hiddenOnWindows().stream()
                .filter(entry -> entry.nameInArchive().isEmpty()
                        || entry.names()
                                .flatMap(name -> EntryNames.keysOfWritten(name).stream())
                                .anyMatch(names::contains))
                .forEach(entry -> audit.refuse(entry.path(), Message.of("evidence.zip.hidden")));
    }

    /** Unpacking an archive where it lies writes through no link, unless it writes the same bytes again. */
    private void requireNoWriteThroughLinks() {
        evidence.archivesThatMeetLinks()
                .forEach((archive, link) -> audit.holdBack(archive, Message.of("evidence.archive.meets-link", link)));
    }

    /** Those who read a report, or rely on it, tell from its paths which file is the result, and which lies in which container. */
    private void requireOwnPaths() {
        Stream.of(
                        files.inputs().stream().map(EvidenceFile::path).filter(Screen::mayStandForAnother),
                        files.others().stream()
                                .filter(item -> item.kind() != Kind.IGNORED)
                                .map(Unchecked::path)
                                .filter(Screen::mayStandForAnother),
                        files.writes().stream()
                                .filter(write -> Screen.mayStandForAnother(write.name()))
                                .map(Write::path))
                .flatMap(paths -> paths)
                .sorted()
                .distinct()
                .forEach(path -> audit.holdBack(path, Message.of("audit.stand-in")));
    }

    /** An unpacked copy of IVXV's export is not read, so its records must equal those of an export that was checked. */
    private void requireRecordsOfExport() {
        if (evidence.looseRecords() > 0 && !evidence.areLooseRecordsOf(files.inputs())) {
            files.others().stream()
                    .filter(item -> item.kind() == Kind.RECORDS)
                    .forEach(item -> audit.holdBack(item.path(), Message.of("evidence.other-records")));
        }
    }

    /**
     * Finds a detached checksum or signature whose file is gone, such as b.json.asc with no b.json. That counts only
     * where a checked file of the same folder has one with the same endings, such as a.json.asc.
     */
    private void requireSealedFiles() {
        Set<String> present = Stream.concat(
                        files.useful().stream().map(EvidenceFile::path),
                        files.others().stream().map(Unchecked::path))
                .collect(Collectors.toSet());
        Set<String> inUse = files.useful().stream().map(EvidenceFile::path).collect(Collectors.toSet());
        Set<String> packed = Stream.concat(
                        evidence.archives().stream().map(EvidenceFile::path),
                        files.others().stream()
                                .filter(item -> item.kind() == Kind.IGNORED)
                                .map(Unchecked::path))
                .collect(Collectors.toSet());
        Map<List<String>, List<EvidenceFile>> byKind = new HashMap<>();
        for (Unchecked item : files.others()) {
            Matcher seal = SEAL.matcher(item.path());
            if (item.kind() == Kind.FILE && seal.matches()) {
                byKind.computeIfAbsent(
                                List.of(seal.group("folder"), seal.group("ends").toLowerCase(Locale.ROOT)),
                                first -> new ArrayList<>())
                        .add(item.file().orElseThrow());
            }
        }
        Function<EvidenceFile, String> sealed =
                seal -> seal.path().substring(0, seal.path().lastIndexOf('.'));
        Predicate<String> isHere = path -> present.contains(path) || packed.contains(path + ".gz");
        byKind.values().stream()
                .flatMap(seals -> {
                    Set<EvidenceFile> ofEvidence = seals.stream()
                            .filter(seal -> inUse.contains(sealed.apply(seal)))
                            .collect(Collectors.toSet());
                    Originals copies = new Originals(ofEvidence);
                    return seals.stream()
                            .filter(seal -> !ofEvidence.isEmpty()
                                    && !isHere.test(sealed.apply(seal))
                                    && copies.of(seal).isEmpty());
                })
                .map(EvidenceFile::path)
                .sorted()
                .forEach(seal -> audit.doubt(Stage.SETUP, Place.of(seal), Message.of("audit.seal.alone")));
    }

    /** Whatever unpacking writes in the place of evidence must be that evidence again. */
    private void requireNoReplacement() {
        Map<EvidenceFile, Message> roles = files.withMembers(audit.facts().roles());
        Set<EvidenceFile> results = audit.facts().subject().files();
        Replacements replacements = new Replacements(evidence, roles, results, files::isCheckedContainer);
        GuessedNames guessed = new GuessedNames(roles, results, files.writes());
        Map<String, EvidenceFile> replaced = new TreeMap<>();
        files.writes()
                .forEach(write -> replacements
                        .replacedBy(write)
                        .or(() -> guessed.replacedBy(write))
                        .ifPresent(file -> replaced.put(write.path(), file)));
        replaced.forEach((path, file) -> audit.holdBack(path, Message.of("audit.replacement", file.path())));
    }
}
