package org.scrutineer.system.ivxv.files;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.ReportFacts;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.BallotProofFormat;
import org.scrutineer.system.shared.Roles;

/** The files that observers are given, from the election key to the tally, by their roles. */
public final class Inventory {
    private final Companions companions;
    private final Roles<Role> roles;
    private final Set<String> elections = new TreeSet<>();
    private final Set<Role> traces = EnumSet.noneOf(Role.class);

    /** {@code sniffer} says how far each file is read for its role. */
    public Inventory(Evidence evidence, Function<EvidenceFile, RoleSniffer> sniffer) {
        this.companions = new Companions(evidence);
        Map<EvidenceFile, Optional<Role>> byContent = new HashMap<>();
        for (EvidenceFile file : evidence.files()) {
            RoleSniffer content = sniffer.apply(file);
            byContent.put(file, content.role());
            // Anyone may make a self-signed certificate, so one alone is no trace of IVXV.
            content.role()
                    .filter(role -> role != Role.SIGNING_CERTIFICATE || role.isUsualName(file.name()))
                    .filter(role -> !BallotProofFormat.owns(file))
                    .ifPresent(traces::add);
            content.election()
                    .filter(named -> content.role().isPresent() || BallotProofFormat.owns(file))
                    .ifPresent(elections::add);
        }
        this.roles = new Roles<>("ivxv", evidence, file -> role(file, requireNonNull(byContent.get(file))));
    }

    private Optional<Role> role(EvidenceFile file, Optional<Role> byContent) {
        boolean inContainer = file.folder().matches("(?is).*\\.(bdoc|asice)/");
        return byContent
                .filter(role -> role != Role.SIGNING_CERTIFICATE || role.isUsualName(file.name()) || !inContainer)
                .or(() -> Arrays.stream(Role.values())
                        .filter(role -> role.isUsualName(file.name()))
                        .findFirst())
                // The collector's key and the register's may be named like the election key.
                .filter(role -> role != Role.KEY || !traces.contains(Role.KEY) || !SignatureKeys.isOne(file));
    }

    /** The roles of the files whose content is IVXV's. */
    public Set<Role> traces() {
        return traces;
    }

    /** The elections that the JSON files name near their start. */
    public Set<String> elections() {
        return elections;
    }

    public Companions companions() {
        return companions;
    }

    public List<EvidenceFile> files(Role role) {
        return roles.all(role);
    }

    public boolean has(Role role) {
        return roles.has(role);
    }

    /** Whether a file should hold the election key, bare or in its certificate. */
    public boolean hasKey() {
        return has(Role.KEY) || has(Role.KEY_CERTIFICATE);
    }

    /** The decryption proofs of valid ballots, or those of invalid ones. Only the name tells. */
    public List<EvidenceFile> records(boolean ofInvalidBallots) {
        return files(Role.RECORDS).stream()
                .filter(file -> file.name().matches("(?i).*invalid((?!proof).)*") == ofInvalidBallots)
                .toList();
    }

    /** Whether this is one of the two boxes that the proof of the mix carries beside its protocol file. */
    public boolean isCopyInProof(EvidenceFile box) {
        return box.name().matches("(?i)(Shuffled)?BallotBox\\.json")
                && (companions.liesBeside(box, "prot.xml") || companions.liesBeside(box, "Publickey.pem"));
    }

    void assignRoles(Audit audit) {
        ReportFacts facts = audit.facts();
        // The mix writes it for the official auditor.
        companions.named("conf.yaml").stream()
                .filter(file -> companions.liesBeside(file, "prot.xml"))
                .forEach(facts::companion);
        roles.register(audit);
        records(true).forEach(file -> facts.correctRole(file, Message.of("ivxv.role.records-invalid")));
        files(Role.BOX).stream()
                .filter(Boxes::isNamedShuffled)
                .forEach(file -> facts.correctRole(file, Message.of("ivxv.role.shuffled-box")));
        for (Role role : Role.values()) {
            for (EvidenceFile file : files(role)) {
                // The key application writes none for these, and no check reads one.
                if (role != Role.KEY && role != Role.SIGNING_CERTIFICATE && role != Role.KEY_CERTIFICATE) {
                    companions
                            .of(file, Companions.CHECKSUM)
                            .forEach(sum -> facts.role(sum, Message.of("ivxv.role.checksum")));
                }
                if (role == Role.TALLY || role == Role.PLAIN) {
                    companions.of(file, Companions.SIGNATURE).forEach(signature -> registerSignature(facts, signature));
                }
            }
        }
    }

    /** Without the certificate nothing reads a signature, so it is then a file that was not checked. */
    private void registerSignature(ReportFacts facts, EvidenceFile signature) {
        if (files(Role.SIGNING_CERTIFICATE).isEmpty()) {
            facts.companion(signature);
        } else {
            facts.role(signature, Message.of("ivxv.role.signature"));
        }
    }
}
