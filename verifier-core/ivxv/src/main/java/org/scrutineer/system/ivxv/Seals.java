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
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.ivxv.files.Boxes;
import org.scrutineer.system.ivxv.files.IvxvFiles;
import org.scrutineer.system.ivxv.files.VoterListFiles;

/**
 * Finds the signatures and checksums that have nothing to check. Each shows that a file was taken away or changed under
 * another name, so its stage cannot pass.
 */
final class Seals {
    private static final Pattern CHECKSUM = Pattern.compile("(?is)(.*)\\.sha256sum");
    private static final Pattern SIGNATURE = Pattern.compile("(?is)(.*)\\.(signature|sig)");

    private final Audit audit;
    private final IvxvFiles found;
    private final Optional<Boxes> boxes;
    private final Workers workers;
    private final Set<EvidenceFile> used;
    private final Set<String> paths;
    private final Set<String> names;
    private final Map<Sealed, Map<Digest, EvidenceFile>> byDigest = new EnumMap<>(Sealed.class);

    private Seals(Evidence evidence, IvxvFiles found, Optional<Boxes> boxes, Audit audit, Workers workers) {
        this.audit = audit;
        this.found = found;
        this.boxes = boxes;
        this.workers = workers;
        this.used = Evidence.withTheirArchives(audit.facts().files());
        this.names = used.stream().map(EvidenceFile::name).collect(Collectors.toSet());
        this.paths = evidence.files().stream().map(EvidenceFile::path).collect(Collectors.toSet());
    }

    /** Follows the stages, which hash most of the files anyway. {@code boxes} is empty if the setup did not get that far. */
    static void requireTheirFiles(
            Evidence evidence, IvxvFiles found, Optional<Boxes> boxes, Audit audit, Workers workers) {
        evidence.files().forEach(new Seals(evidence, found, boxes, audit, workers)::check);
    }

    private void check(EvidenceFile file) {
        Matcher checksum = CHECKSUM.matcher(file.name());
        Matcher signature = SIGNATURE.matcher(file.name());
        boolean isRead = audit.facts().readings().of(file).isPresent();
        Optional<EvidenceFile> container = file.archive().filter(audit.facts().files()::contains);
        if (container.isPresent() && stated(file).isPresent()) {
            // What the organiser signed is evidence under any name.
            String name = checksum.matches() ? checksum.group(1) : file.name();
            Sealed kind = Sealed.named(name).orElse(Sealed.UNKNOWN);
            Optional<EvidenceFile> answer = stated(file).flatMap(hash -> withDigest(kind, hash));
            if (answer.filter(this::isOutsideProof).isEmpty()) {
                boolean isOfExport = kind == Sealed.UNKNOWN && name.endsWith(".zip");
                hold(isOfExport ? Sealed.OF_EXPORT : kind, container.get(), "ivxv.seal.checksum", answer.isPresent());
            }
        } else if (!isRead && checksum.matches()) {
            Optional<Sealed> kind = Sealed.named(checksum.group(1));
            Optional<EvidenceFile> answer = stated(file).flatMap(hash -> withDigest(kind.orElse(Sealed.UNKNOWN), hash));
            if (answer.filter(this::isOutsideProof).isPresent() && names.contains(checksum.group(1))) {
                audit.facts().readings().add(file);
            } else {
                kind.ifPresent(known -> hold(known, file, "ivxv.seal.checksum", answer.isPresent()));
            }
        } else if (!isRead && signature.matches() && !isCopy(file) && !hasFile(file, signature.group(1))) {
            Sealed.named(signature.group(1)).ifPresent(kind -> hold(kind, file, "ivxv.seal.signature", false));
        }
    }

    private Optional<EvidenceFile> withDigest(Sealed kind, Digest hash) {
        return Optional.ofNullable(byDigest.computeIfAbsent(kind, this::index).get(hash));
    }

    private Map<Digest, EvidenceFile> index(Sealed kind) {
        List<EvidenceFile> files = kind.files(found, boxes, used).toList();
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

    private boolean isCopy(EvidenceFile signature) {
        return names.contains(signature.name())
                && signature
                        .sha256IfIntact()
                        .flatMap(hash -> withDigest(Sealed.UNKNOWN, hash))
                        .isPresent();
    }

    /** Whether the file lies beside its signature, which is then another tool's, or that of a voter list that is skipped. */
    private boolean hasFile(EvidenceFile signature, String name) {
        return paths.contains(signature.folder() + name)
                || (VoterListFiles.isUsualName(name + ".utf") && paths.contains(signature.folder() + name + ".utf"));
    }

    private static Optional<Digest> stated(EvidenceFile checksum) {
        return Digest.parseChecksum(Bytes.of(checksum.head(Limits.HEAD_BYTES)));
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
        if (!isOfFileInUse && !wasCheckedEarlier && kind.readers().stream().anyMatch(audit::isAsked)) {
            audit.doubt(Stage.SETUP, Place.of(seal), Message.of(key));
        }
    }
}
