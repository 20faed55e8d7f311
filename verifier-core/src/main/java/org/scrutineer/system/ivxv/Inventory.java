package org.scrutineer.system.ivxv;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Dossier;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.encoding.elgamal.ElGamalKey;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.signed.SignatureKey;
import org.scrutineer.system.ballots.BallotProofs;
import org.scrutineer.system.verificatum.ProtocolFiles;

/** The files of an IVXV package, by role. */
final class Inventory {
    private final Map<String, List<EvidenceFile>> byName;
    private final Map<Role, List<EvidenceFile>> byRole = new EnumMap<>(Role.class);
    private final Set<String> elections = new TreeSet<>();
    private final Set<Role> traces = EnumSet.noneOf(Role.class);

    /** {@code glances} says how far each file is read for its role. */
    Inventory(List<EvidenceFile> files, Function<EvidenceFile, Glance> glances) {
        this.byName = files.stream().collect(Collectors.groupingBy(EvidenceFile::name));
        for (EvidenceFile file : files) {
            if (ProtocolFiles.isSecret(file)) {
                continue;
            }
            Glance glance = glances.apply(file);
            // Anyone may make a self-signed certificate, so one alone is no trace of IVXV.
            glance.role()
                    .filter(role -> role != Role.SIGNING_CERTIFICATE || role.isUsualName(file.name()))
                    .filter(role -> !BallotProofs.owns(file))
                    .ifPresent(traces::add);
            glance.election()
                    .filter(named -> glance.role().isPresent() || BallotProofs.owns(file))
                    .ifPresent(elections::add);
            glance.role()
                    .filter(role -> role != Role.SIGNING_CERTIFICATE
                            || role.isUsualName(file.name())
                            || !file.folder().matches("(?is).*\\.(bdoc|asice)/"))
                    .or(() -> Arrays.stream(Role.values())
                            .filter(role -> role.isUsualName(file.name()))
                            .findFirst())
                    .ifPresent(role -> byRole.computeIfAbsent(role, first -> new ArrayList<>())
                            .add(file));
        }
        // The collector's key and the register's may be named like the election key.
        if (traces.contains(Role.KEY)) {
            requireNonNull(byRole.get(Role.KEY)).removeIf(Inventory::isSignatureKey);
        }
    }

    private static boolean isSignatureKey(EvidenceFile file) {
        try {
            byte[] der = Pem.der(file.head(Limits.HEAD_BYTES));
            return !ElGamalKey.beginsAsOne(der) && SignatureKey.isOne(der);
        } catch (MalformedException e) {
            return false;
        }
    }

    /** The roles of the files whose content is IVXV's. */
    Set<Role> traces() {
        return traces;
    }

    /** The elections that the JSON files name near their start. */
    Set<String> elections() {
        return elections;
    }

    List<EvidenceFile> files(Role role) {
        return byRole.getOrDefault(role, List.of());
    }

    boolean has(Role role) {
        return !files(role).isEmpty();
    }

    /** The records of valid ballots, or those of invalid ones. Only the name tells. */
    List<EvidenceFile> records(boolean ofInvalidBallots) {
        return files(Role.RECORDS).stream()
                .filter(file -> file.name().matches("(?i).*invalid((?!proof).)*") == ofInvalidBallots)
                .toList();
    }

    /** The files named as this one is, with a suffix: the one beside it, or else any if this name has one content. */
    List<EvidenceFile> companions(EvidenceFile file, String suffix) {
        List<EvidenceFile> named = named(file.name() + suffix).toList();
        List<EvidenceFile> beside = named.stream()
                .filter(companion -> companion.folder().equals(file.folder()))
                .toList();
        if (!beside.isEmpty() || named.isEmpty()) {
            return beside;
        }
        try {
            return named(file.name()).allMatch(file::hasSameBytesAs) ? named : List.of();
        } catch (UnreadableException e) {
            return List.of();
        }
    }

    /** Whether this is one of the two boxes that the proof of the mix carries beside its protocol file. */
    boolean isCopyInProof(EvidenceFile box) {
        return box.name().matches("(?i)(Shuffled)?BallotBox\\.json")
                && Stream.concat(named("prot.xml"), named("Publickey.pem"))
                        .anyMatch(file -> file.folder().equals(box.folder()));
    }

    private Stream<EvidenceFile> named(String name) {
        return byName.getOrDefault(name, List.of()).stream();
    }

    void assignRoles(Dossier dossier) {
        records(true).forEach(file -> dossier.role(file, Message.of("ivxv.role.records-invalid")));
        files(Role.BOX).stream()
                .filter(Boxes::isNamedShuffled)
                .forEach(file -> dossier.role(file, Message.of("ivxv.role.shuffled-box")));
        byRole.forEach((role, files) -> files.forEach(file -> {
            dossier.role(file, role.describe());
            companions(file, Provenance.SUFFIX).forEach(sum -> dossier.role(sum, Message.of("ivxv.role.checksum")));
            if (role == Role.TALLY || role == Role.PLAIN) {
                companions(file, TallyStage.SIGNATURE_SUFFIX)
                        .forEach(signature -> dossier.role(signature, Message.of("ivxv.role.signature")));
            }
        }));
    }
}
