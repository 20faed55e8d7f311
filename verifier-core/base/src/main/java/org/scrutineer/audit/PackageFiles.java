package org.scrutineer.audit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Unchecked;
import org.scrutineer.evidence.Unchecked.Kind;
import org.scrutineer.evidence.Writes.Write;
import org.scrutineer.model.Message;
import org.scrutineer.model.Status;

/**
 * The files of a package, sorted into those that were checked and all others.
 *
 * <p>A role does not make a file checked, since a forger can add a file that gets a role and that no check needs. A file is
 * checked if it has a role and was {@linkplain Readings read} in this run, or has the bytes of one that was.
 */
final class PackageFiles {
    private static final Pattern CONTAINER_PART = Pattern.compile("(?s)mimetype|META-INF/.*");

    private final Evidence evidence;
    private final Set<EvidenceFile> inputs;
    private final Set<EvidenceFile> useful;
    private final List<Unchecked> others;
    private final Originals originals;
    private final Predicate<EvidenceFile> isRead;
    private @Nullable List<Write> writes;

    private PackageFiles(
            Evidence evidence, Set<EvidenceFile> inputs, Originals originals, Predicate<EvidenceFile> isRead) {
        this.isRead = isRead;
        this.evidence = evidence;
        this.inputs = Set.copyOf(inputs);
        this.useful = Evidence.withTheirArchives(inputs);
        this.others = evidence.otherThan(inputs);
        this.originals = originals;
    }

    /** Before any check has run. Every file with a role is expected to be checked. */
    static PackageFiles asSurveyed(Evidence evidence, Audit audit) {
        Set<EvidenceFile> inputs = audit.facts().files();
        return new PackageFiles(evidence, inputs, new Originals(Evidence.withTheirArchives(inputs)), file -> true);
    }

    /** After the checks. If every stage has passed in this run, a file that none of them read loses its role. */
    static PackageFiles asRead(Evidence evidence, Audit audit) {
        if (audit.findings().haveFault()) {
            return asSurveyed(evidence, audit);
        }
        ReportFacts facts = audit.facts();
        Predicate<EvidenceFile> isRead = file -> facts.readings().of(file).isPresent();
        Originals originals = new Originals(
                Evidence.withTheirArchives(facts.files().stream().filter(isRead).collect(Collectors.toSet())));
        if (audit.ledger().stages().stream()
                .allMatch(stage ->
                        audit.covers(stage) && audit.ledger().result(stage).status() == Status.PASSED)) {
            Stream.concat(evidence.files().stream(), evidence.archives().stream())
                    .filter(file -> facts.files().contains(file))
                    .filter(file -> originals.of(file).isEmpty())
                    .filter(file -> !facts.subject().files().contains(file))
                    .forEach(facts.roles()::remove);
        }
        return new PackageFiles(evidence, facts.files(), originals, isRead);
    }

    Evidence evidence() {
        return evidence;
    }

    /** The files that have a role. */
    Set<EvidenceFile> inputs() {
        return inputs;
    }

    /** The files that have a role, and the archives that hold them. */
    Set<EvidenceFile> useful() {
        return useful;
    }

    /** Everything that is not {@link #useful}. */
    List<Unchecked> others() {
        return others;
    }

    /** The paths of the others. An archive that holds nothing of use counts as one file. */
    List<String> ignored() {
        return listed().map(Unchecked::path).toList();
    }

    /** The others, less the members of a signed container that was checked. */
    Stream<Unchecked> listed() {
        return others.stream()
                .filter(item -> item.archive()
                        .map(outer -> useful.contains(outer) && !isCheckedContainer(outer))
                        .orElse(true));
    }

    /** Every role, also for the signed files of a checked container, which have its own. Documents share the names of its other parts. */
    Map<EvidenceFile, Message> withMembers(Map<EvidenceFile, Message> roles) {
        Map<EvidenceFile, Message> all = new HashMap<>(roles);
        others.stream()
                .flatMap(item -> item.file().stream())
                .filter(file -> !CONTAINER_PART.matcher(file.nameInArchive()).matches())
                .forEach(file -> file.archive()
                        .filter(this::isCheckedContainer)
                        .map(roles::get)
                        .ifPresent(role -> all.put(file, role)));
        return all;
    }

    /** It is not enough that a member was read: the signatures answer for the others. */
    boolean isCheckedContainer(EvidenceFile archive) {
        return inputs.contains(archive) && !evidence.isKeptWhole(archive) && isRead.test(archive);
    }

    /** The checked file that this one is, or is a copy of. An archive that holds one counts too. */
    Optional<EvidenceFile> original(EvidenceFile file) {
        return originals.of(file);
    }

    /** The files of the package that have a role and were not checked, as when their stage is left out. */
    Stream<EvidenceFile> unread() {
        return Stream.concat(evidence.files().stream(), evidence.archives().stream())
                .filter(file -> inputs.contains(file) && original(file).isEmpty());
    }

    /** What the user has not set aside. An export's million records are left out unless a part of their path names evidence. */
    List<Write> writes() {
        if (writes == null) {
            Set<String> names = useful.stream()
                    .flatMap(EvidenceFile::names)
                    .map(EntryNames::folded)
                    .collect(Collectors.toSet());
            boolean anyMayClash = names.stream().anyMatch(evidence::isRecordName);
            Predicate<String> isWanted = path -> {
                List<String> parts = List.of(path.split("/", -1));
                return (!parts.getLast().isEmpty() && (anyMayClash || !evidence.isRecordName(parts.getLast())))
                        || parts.stream()
                                .limit(parts.size() - 1L)
                                .map(EntryNames::folded)
                                .anyMatch(names::contains);
            };
            Set<String> ignored = others.stream()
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
}
