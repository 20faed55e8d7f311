package org.scrutineer.system.ivxv;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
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

    private static final List<Stage> OF_EXPORT = List.of(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.PROCESSING);
    private static final List<Stage> OF_ANY_FILE = List.copyOf(EnumSet.range(Stage.BALLOT_BOX, Stage.TALLY));

    /** The files that a checksum or a signature may be made for, by their usual names. */
    private static final List<Sealed> KINDS = List.of(
            new Sealed(
                    ".*(votes|registration(list)?)\\.zip|.*-bb-1\\.json|.*\\.voters(\\.utf)?|.*-voters-\\d+(\\.utf)?",
                    OF_EXPORT),
            new Sealed(".*-bb-[23]\\.json", List.of(Stage.PROCESSING)),
            new Sealed(".*-bb-4\\.json", List.of(Stage.PROCESSING, Stage.SHUFFLE)),
            new Sealed("(.*[_-])?proof\\.zip", List.of(Stage.SHUFFLE)),
            new Sealed("(.*[_-])?shuffled\\.json", List.of(Stage.SHUFFLE, Stage.DECRYPTION, Stage.TALLY)),
            new Sealed(".*-(proof|invalid)", List.of(Stage.DECRYPTION, Stage.TALLY)),
            new Sealed(".*\\.(tally|plain)", List.of(Stage.TALLY)));

    /** The stages that read a file of this name. The first is the file's own. */
    private record Sealed(Pattern name, List<Stage> stages) {
        Sealed(String name, List<Stage> stages) {
            this(Pattern.compile("(?is)" + name), stages);
        }
    }

    private final Audit audit;
    private final Set<EvidenceFile> used;
    private final List<EvidenceFile> files;
    private final Set<String> paths;
    private final Set<String> names;
    private final Set<Digest> digests = new HashSet<>();
    private final Set<Digest> digestsInProof = new HashSet<>();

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
        seals.used.stream()
                .filter(inventory::isCopyInProof)
                .forEach(box -> digest(box).ifPresent(seals.digestsInProof::add));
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
                        stagesOf(name).orElse(name.endsWith(".zip") ? OF_EXPORT : OF_ANY_FILE),
                        file.archive().orElseThrow(),
                        "ivxv.seal.checksum",
                        stated);
            }
        } else if (!isRead && checksum.matches()) {
            if (stated.filter(digests::contains).isEmpty() || !names.contains(checksum.group(1))) {
                stagesOf(checksum.group(1)).ifPresent(stages -> hold(stages, file, "ivxv.seal.checksum", stated));
            } else {
                audit.facts().readings().add(file);
            }
        } else if (!isRead && signature.matches()) {
            if (!isCopy(file) && !hasFile(file, signature.group(1))) {
                stagesOf(signature.group(1))
                        .ifPresent(stages -> hold(stages, file, "ivxv.seal.signature", Optional.empty()));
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

    private static Optional<List<Stage>> stagesOf(String name) {
        return KINDS.stream()
                .filter(kind -> kind.name().matcher(name).matches())
                .map(Sealed::stages)
                .findFirst();
    }

    private void hold(List<Stage> stages, EvidenceFile seal, String key, Optional<Digest> stated) {
        Stage own = stages.getFirst();
        if (audit.covers(own)) {
            // A checksum that differs from its file has something to check, and has failed the stage.
            if (!audit.hasFailed(own)) {
                audit.doubt(own, Place.of(seal), Message.of(key));
            }
            return;
        }
        // Its own stage is left out, or taken from a report. Another may still read the file that has taken its file's
        // place.
        boolean isOfFileHere = stated.filter(hash -> digests.contains(hash) || digestsInProof.contains(hash))
                .isPresent();
        boolean wasCheckedEarlier =
                audit.isAsked(own) && digest(seal).filter(audit::wasSeenEarlier).isPresent();
        if (!isOfFileHere && !wasCheckedEarlier && stages.stream().anyMatch(audit::isAsked)) {
            audit.doubt(Stage.SETUP, Place.of(seal), Message.of(key));
        }
    }
}
