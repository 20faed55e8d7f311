package org.scrutineer.system.ivxv;

import java.util.Comparator;
import java.util.HashSet;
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
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.ivxv.files.Inventory;
import org.scrutineer.system.ivxv.files.VoterListFiles;

/**
 * Finds the signatures and checksums that have nothing to check. Each shows that a file was taken away or changed under
 * another name, so its stage cannot pass.
 */
final class Seals {
    private static final Pattern CHECKSUM = Pattern.compile("(?is)(.*)\\.sha256sum");
    private static final Pattern SIGNATURE = Pattern.compile("(?is)(.*)\\.(signature|sig)");

    /** The stage of a file that a checksum or a signature may be made for, by its usual name. */
    private static final Map<Pattern, Stage> STAGES = Map.of(
            Pattern.compile(
                    "(?is).*(votes|registration(list)?)\\.zip|.*-bb-1\\.json|.*\\.voters(\\.utf)?|.*-voters-\\d+(\\.utf)?"),
            Stage.BALLOT_BOX,
            Pattern.compile("(?is).*-bb-[234]\\.json"),
            Stage.PROCESSING,
            Pattern.compile("(?is)(.*[_-])?(shuffled\\.json|proof\\.zip)"),
            Stage.SHUFFLE,
            Pattern.compile("(?is).*-(proof|invalid)"),
            Stage.DECRYPTION,
            Pattern.compile("(?is).*\\.(tally|plain)"),
            Stage.TALLY);

    private final Audit audit;
    private final Set<EvidenceFile> used;
    private final List<EvidenceFile> files;
    private final Set<String> paths;
    private final Set<String> names;
    private final Set<Digest> digests = new HashSet<>();

    private Seals(Evidence evidence, Audit audit) {
        this.audit = audit;
        this.used = Evidence.withTheirArchives(audit.facts().files());
        this.files = evidence.files();
        this.names = used.stream().map(EvidenceFile::name).collect(Collectors.toSet());
        this.paths = files.stream().map(EvidenceFile::path).collect(Collectors.toSet());
    }

    /** Follows the stages, which hash most of the files anyway. */
    static void requireTheirFiles(Evidence evidence, Inventory inventory, Audit audit, Workers workers) {
        Seals seals = new Seals(evidence, audit);
        // The proof of the mix has copies of both boxes, which must not answer for a box that was changed outside it.
        List<EvidenceFile> used = seals.used.stream()
                .filter(file -> !inventory.isCopyInProof(file))
                .toList();
        workers.map(used.size(), i -> digest(used.get(i))).forEach(digest -> digest.ifPresent(seals.digests::add));
        seals.files.forEach(seals::check);
    }

    private void check(EvidenceFile file) {
        Matcher checksum = CHECKSUM.matcher(file.name());
        Matcher signature = SIGNATURE.matcher(file.name());
        boolean isRead = audit.facts().readings().of(file).isPresent();
        boolean signed = file.archive().filter(audit.facts().files()::contains).isPresent();
        Optional<Digest> stated = checksum.matches() || signed ? stated(file) : Optional.empty();
        if (signed && stated.isPresent()) {
            // What the organiser signed is evidence under any name.
            if (!digests.contains(stated.get())) {
                String name = checksum.matches() ? checksum.group(1) : file.name();
                hold(
                        stageOf(name).orElse(Stage.BALLOT_BOX),
                        file.archive().orElseThrow(),
                        "ivxv.seal.checksum",
                        stated);
            }
        } else if (!isRead && checksum.matches()) {
            if (stated.filter(digests::contains).isEmpty() || !names.contains(checksum.group(1))) {
                stageOf(checksum.group(1)).ifPresent(stage -> hold(stage, file, "ivxv.seal.checksum", stated));
            } else {
                audit.facts().readings().add(file);
            }
        } else if (!isRead && signature.matches()) {
            if (!isCopy(file) && !hasFile(file, signature.group(1))) {
                stageOf(signature.group(1)).ifPresent(stage -> hold(stage, file, "ivxv.seal.signature", digest(file)));
            }
        }
    }

    private boolean isCopy(EvidenceFile signature) {
        return names.contains(signature.name())
                && digest(signature).filter(digests::contains).isPresent();
    }

    /** Whether the file lies beside its signature, which is then another tool's, or that of a voter list that is skipped. */
    private boolean hasFile(EvidenceFile signature, String name) {
        return paths.contains(signature.folder() + name)
                || (VoterListFiles.isUsualName(name + ".utf") && paths.contains(signature.folder() + name + ".utf"));
    }

    private static Optional<Digest> stated(EvidenceFile checksum) {
        return Digest.parseChecksum(Bytes.of(checksum.head(Limits.HEAD_BYTES)));
    }

    private static Optional<Digest> digest(EvidenceFile file) {
        try {
            return Optional.of(file.sha256());
        } catch (UnreadableException e) {
            // Whatever needs the file reports its damage.
            return Optional.empty();
        }
    }

    private static Optional<Stage> stageOf(String name) {
        return STAGES.entrySet().stream()
                .filter(usual -> usual.getKey().matcher(name).matches())
                .map(Map.Entry::getValue)
                .min(Comparator.naturalOrder());
    }

    /** {@code known} is the hash by which an earlier report shows that it has checked the seal: its file's, or a signature's own. */
    private void hold(Stage stage, EvidenceFile seal, String key, Optional<Digest> known) {
        // A checksum that differs from its file has something to check, and has failed the stage.
        if (audit.hasFailed(stage)) {
            return;
        }
        if (audit.covers(stage)) {
            audit.doubt(stage, Place.of(seal), Message.of(key));
        } else if (audit.isAsked(stage) && known.filter(audit::wasSeenEarlier).isEmpty()) {
            audit.doubt(Stage.SETUP, Place.of(seal), Message.of(key));
        }
    }
}
