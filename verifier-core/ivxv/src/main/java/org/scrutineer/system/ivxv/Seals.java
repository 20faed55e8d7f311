package org.scrutineer.system.ivxv;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.Packing;
import org.scrutineer.evidence.Unchecked;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.ivxv.files.Boxes;
import org.scrutineer.system.ivxv.files.Companions;
import org.scrutineer.system.ivxv.files.IvxvFiles;
import org.scrutineer.system.ivxv.files.VoterListFiles;

/**
 * Finds the signatures and checksums that have nothing to check. Each shows that a file was taken away or changed under
 * another name, so its stage cannot pass.
 */
final class Seals {
    private static final String NO_FILE = "ivxv.seal.checksum";
    private static final String DIFFERS = "ivxv.seal.differs";
    private static final Pattern CHECKSUM = Pattern.compile("(?is)(.*)\\.sha256sum");
    private static final Pattern SIGNATURE = Pattern.compile("(?is)(.*)\\.(signature|sig)");

    private final Audit audit;
    private final IvxvFiles found;
    private final Optional<Boxes> boxes;
    private final Workers workers;
    private final Set<EvidenceFile> used;
    private final Set<EvidenceFile> archives;
    private final Namesakes inUse;
    private final Namesakes read;
    /** All that a person sees, with a role or without. */
    private final Namesakes visible;

    private final Set<String> unreadableNames;
    private final Set<String> setAsideNames;
    private final Namesakes resultSignatures;

    private final Map<Sealed, Namesakes> ofKind = new EnumMap<>(Sealed.class);
    private final Map<Sealed, Map<Digest, EvidenceFile>> byDigest = new EnumMap<>(Sealed.class);

    private Seals(Evidence evidence, IvxvFiles found, Optional<Boxes> boxes, Audit audit, Workers workers) {
        this.audit = audit;
        this.found = found;
        this.boxes = boxes;
        this.workers = workers;
        this.used = Evidence.withTheirArchives(audit.facts().files());
        this.archives = Set.copyOf(evidence.archives());
        this.inUse = new Namesakes(used.stream());
        this.read = new Namesakes(
                used.stream().filter(file -> audit.facts().readings().of(file).isPresent()));
        List<Unchecked> all = evidence.otherThan(Set.of());
        this.visible = new Namesakes(all.stream()
                .filter(item -> item.kind() != Unchecked.Kind.HIDDEN && item.kind() != Unchecked.Kind.IGNORED)
                .flatMap(item -> item.file().stream()));
        this.unreadableNames = audit.unreadablePaths().map(Seals::nameOf).collect(Collectors.toSet());
        this.setAsideNames = all.stream()
                .filter(item -> item.kind() == Unchecked.Kind.IGNORED)
                .map(item -> nameOf(item.path()))
                .collect(Collectors.toSet());
        this.resultSignatures = new Namesakes(filesOf(Sealed.RESULT)
                .flatMap(result -> found.inventory().companions().of(result, Companions.SIGNATURE).stream()));
    }

    /** Follows the stages, which hash most of the files anyway. {@code boxes} is empty if the setup did not get that far. */
    static void requireTheirFiles(
            Evidence evidence, IvxvFiles found, Optional<Boxes> boxes, Audit audit, Workers workers) {
        evidence.files().forEach(new Seals(evidence, found, boxes, audit, workers)::check);
    }

    private static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private void check(EvidenceFile file) {
        Matcher checksum = CHECKSUM.matcher(file.name());
        Matcher signature = SIGNATURE.matcher(file.name());
        boolean isRead = audit.facts().readings().of(file).isPresent();
        Optional<EvidenceFile> container = file.archive().filter(audit.facts().files()::contains);
        if (container.isPresent() && stated(file).isPresent()) {
            checkSigned(container.get(), file, checksum.matches() ? checksum.group(1) : file.name());
        } else if (!isRead && checksum.matches()) {
            checkBare(file, checksum.group(1));
        } else if (!isRead && signature.matches()) {
            checkSignature(file, signature.group(1));
        }
    }

    /** What the organiser signed is evidence under any name. */
    private void checkSigned(EvidenceFile container, EvidenceFile checksum, String name) {
        Sealed kind = Sealed.named(name).orElse(Sealed.UNKNOWN);
        Optional<EvidenceFile> answer = stated(checksum).flatMap(hash -> withDigest(kind, hash));
        if (answer.filter(this::isOutsideProof).isEmpty() && !unreadableNames.contains(name)) {
            boolean isOfExport = kind == Sealed.UNKNOWN && name.endsWith(".zip");
            hold(isOfExport ? Sealed.OF_EXPORT : kind, container, NO_FILE, answer.isPresent());
        }
    }

    /** A checksum that no stage has read. It may list several hashes, or have a form that gives none. */
    private void checkBare(EvidenceFile checksum, String name) {
        if (unreadableNames.contains(name)) {
            return;
        }
        Sealed kind = Sealed.named(name).orElse(Sealed.UNKNOWN);
        List<Digest> hashes = Digest.parseChecksums(headOf(checksum));
        if (inUse.has(name)) {
            compare(checksum, name, kind, hashes);
        } else if (!isOfNoEvidence(checksum, name, kind, hashes) && !listsFilesInUse(kind, hashes)) {
            boolean isRenamed =
                    stated(checksum).flatMap(hash -> withDigest(kind, hash)).isPresent();
            hold(kind, checksum, visible.has(name) && !kind.isOfEvidence() ? DIFFERS : NO_FILE, isRenamed);
        }
    }

    /** One file of its kind must have the checksum's name, and one of its hashes if any can be read. */
    private void compare(EvidenceFile checksum, String name, Sealed kind, List<Digest> hashes) {
        Optional<Digest> hash = ofKind(kind).matching(checksum.folder(), name, hashes);
        Optional<EvidenceFile> answer = hash.flatMap(found -> withDigest(kind, found));
        if (answer.filter(this::isOutsideProof).isPresent()) {
            if (hash.equals(stated(checksum))) {
                audit.facts().readings().add(checksum);
            }
        } else if (!hashes.isEmpty() || !ofKind(kind).has(name)) {
            hold(kind == Sealed.UNKNOWN ? Sealed.OF_SETUP : kind, checksum, DIFFERS, answer.isPresent());
        }
    }

    /** The checksum of a file that is there with no role, that of the archive that the package came in, or a list. */
    private boolean isOfNoEvidence(EvidenceFile checksum, String name, Sealed kind, List<Digest> hashes) {
        if (kind == Sealed.UNKNOWN) {
            return setAsideNames.contains(name)
                    || visible.has(name)
                    || Packing.mayBeArchive(name)
                    || hashes.size() != 1;
        }
        return !kind.isOfEvidence()
                && (setAsideNames.contains(name)
                        || (hashes.isEmpty()
                                ? visible.has(name)
                                : visible.matching(checksum.folder(), name, hashes)
                                        .isPresent()));
    }

    /** A list has something to check whatever it is named. So has a single hash whose name says nothing of its file. */
    private boolean listsFilesInUse(Sealed kind, List<Digest> hashes) {
        return (kind == Sealed.UNKNOWN || Set.copyOf(hashes).size() > 1)
                && hashes.stream()
                        .allMatch(hash -> withDigest(Sealed.UNKNOWN, hash)
                                .filter(this::isOutsideProof)
                                .isPresent());
    }

    /** A signature that no stage has read: a copy of one that has, another tool's, or that of a voter list that is skipped. */
    private void checkSignature(EvidenceFile signature, String name) {
        kindSigned(signature, name)
                .filter(kind -> !hasItsFile(signature, name, kind))
                .ifPresent(kind -> hold(kind, signature, "ivxv.seal.signature", false));
    }

    /** Empty if the signature may be another tool's on a file that is no evidence, or one on the archive that the package came in. */
    private Optional<Sealed> kindSigned(EvidenceFile signature, String name) {
        if (ofKind(Sealed.RESULT).has(name)) {
            return Optional.of(Sealed.RESULT);
        }
        return Sealed.named(name)
                .or(() -> Optional.of(Sealed.UNKNOWN)
                        .filter(any -> isInIvxvsForm(signature, name) && !Packing.isArchiveName(name)));
    }

    private static boolean isInIvxvsForm(EvidenceFile signature, String name) {
        return signature.name().equalsIgnoreCase(name + Companions.SIGNATURE);
    }

    private boolean hasItsFile(EvidenceFile signature, String name, Sealed kind) {
        return isOfFileHere(signature, name, kind)
                || setAsideNames.contains(name)
                || unreadableNames.contains(name)
                || read.hasCopyOf(signature);
    }

    /** IVXV's signature on a result must be one that the count checks, or its copy. For any other, a file in the part that its name says will do. */
    private boolean isOfFileHere(EvidenceFile signature, String name, Sealed kind) {
        if (kind == Sealed.RESULT && isInIvxvsForm(signature, name)) {
            return resultSignatures.hasCopyOf(signature);
        }
        Namesakes signed = kind.isOfEvidence() ? ofKind(kind) : visible;
        return signed.has(name)
                || (VoterListFiles.isUsualName(name + ".utf") && signed.hasPath(signature.folder() + name + ".utf"));
    }

    private Namesakes ofKind(Sealed kind) {
        return ofKind.computeIfAbsent(kind, first -> new Namesakes(filesOf(kind)));
    }

    private Stream<EvidenceFile> filesOf(Sealed kind) {
        return kind.files(found, boxes, used, archives);
    }

    private Optional<EvidenceFile> withDigest(Sealed kind, Digest hash) {
        return Optional.ofNullable(byDigest.computeIfAbsent(kind, this::index).get(hash));
    }

    private Map<Digest, EvidenceFile> index(Sealed kind) {
        List<EvidenceFile> files = filesOf(kind).toList();
        List<Optional<Digest>> digests =
                workers.map(files.size(), i -> files.get(i).sha256IfIntact());
        Map<Digest, EvidenceFile> index = new HashMap<>();
        for (int i = 0; i < files.size(); i++) {
            EvidenceFile file = files.get(i);
            digests.get(i)
                    .ifPresent(
                            hash -> index.merge(hash, file, (first, other) -> isOutsideProof(first) ? first : other));
        }
        return index;
    }

    /** The proof of the mix has copies of both boxes, which do not show that the box outside it is still there. */
    private boolean isOutsideProof(EvidenceFile file) {
        return !found.inventory().isCopyInProof(file);
    }

    private static Optional<Digest> stated(EvidenceFile checksum) {
        return Digest.parseChecksum(headOf(checksum));
    }

    private static Bytes headOf(EvidenceFile checksum) {
        return Bytes.of(checksum.head(Limits.HEAD_BYTES));
    }

    /** {@code isOfFileInUse} is true if the stages read the seal's file, but under another name or only in the proof of the mix. */
    private void hold(Sealed kind, EvidenceFile seal, String key, boolean isOfFileInUse) {
        if (audit.covers(kind.own())) {
            // A checksum that differs from its file has something to check, and has failed the stage.
            if (!audit.hasFailed(kind.own())) {
                audit.doubt(kind.own(), Place.of(seal), Message.of(key));
            }
            return;
        }
        // Its own stage is left out, or taken from a report. Another may still read what has taken its file's place.
        boolean wasCheckedEarlier = audit.isAsked(kind.own())
                && seal.sha256IfIntact()
                        .filter(hash -> audit.wasSeenEarlier(kind.own(), seal.name(), hash))
                        .isPresent();
        if (!isOfFileInUse && !wasCheckedEarlier && kind.readers(boxes).stream().anyMatch(audit::isAsked)) {
            audit.doubt(Stage.SETUP, Place.of(seal), Message.of(key));
        }
    }
}
