package org.scrutineer.system.ivxv.files;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.encoding.elgamal.ElGamalKey;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** Every copy of the election key in a package, and the certificate that signs the results. */
public record KeyFiles(List<Copy> copies, Optional<ResultSigner> signer) {
    /** The key as one file has it. */
    public record Copy(EvidenceFile file, ElGamalKey<?> key, Optional<Certificate> certificate) {}

    /** Reads them and offers them to the pins. The first copy is the one that is used: by preference the published PEM. */
    static KeyFiles survey(Inventory inventory, Audit audit) {
        List<Copy> copies = new ArrayList<>();
        inventory.files(Role.KEY).stream()
                .sorted(Comparator.comparing((EvidenceFile file) -> file.name().equalsIgnoreCase("Publickey.pem"))
                        .thenComparing(file -> !file.name().endsWith(".pem")))
                .forEach(file -> audit.attempt(Stage.SETUP, () -> copies.add(fromKeyFile(file))));
        inventory
                .files(Role.KEY_CERTIFICATE)
                .forEach(file -> audit.attempt(Stage.SETUP, () -> copies.add(fromCertificate(file))));
        List<String> elections = copies.stream()
                .map(copy -> copy.key().election())
                .distinct()
                .filter(inventory.elections()::contains)
                .sorted()
                .toList();
        if (elections.size() > 1) {
            audit.unreadable(
                    Stage.SETUP, copies.getFirst().file().unreadable(Message.of("ivxv.several-elections", elections)));
            return new KeyFiles(List.of(), Optional.empty());
        }
        if (!copies.isEmpty()) {
            Copy first = copies.getFirst();
            audit.pins().election(Place.of(first.file()), first.key().election());
            List<EvidenceFile> holders = copies.stream()
                    .filter(copy -> Arrays.equals(copy.key().der(), first.key().der()))
                    .map(Copy::file)
                    .toList();
            audit.pins().key(Place.of(first.file()), Digest.of(first.key().der()), holders);
        }
        Optional<ResultSigner> signer = audit.read(
                Stage.SETUP,
                () -> Copies.merge(
                        inventory.files(Role.SIGNING_CERTIFICATE),
                        Role.SIGNING_CERTIFICATE.describe(),
                        ResultSigner::read,
                        (a, b) -> a.certificate()
                                .fingerprint()
                                .equals(b.certificate().fingerprint())));
        signer.ifPresent(one -> audit.pins()
                .signers()
                .certificate(
                        Place.of(one.file()),
                        one.certificate().fingerprint(),
                        inventory.files(Role.SIGNING_CERTIFICATE)));
        // The result signer issues the key's certificate.
        if (signer.isEmpty() && inventory.has(Role.KEY_CERTIFICATE)) {
            audit.pins().signers().lostSigner();
        }
        return new KeyFiles(copies, signer);
    }

    /** The copy that is used. */
    public Optional<Copy> first() {
        return copies.stream().findFirst();
    }

    /** Whether there is a certificate that signs the results, and none of the election key that it has signed. */
    public boolean hasOnlySigningCertificate() {
        return signer.isPresent()
                && copies.stream().allMatch(copy -> copy.certificate().isEmpty());
    }

    private static Copy fromKeyFile(EvidenceFile file) {
        try {
            return new Copy(file, ElGamalKey.parse(Pem.der(file.smallContent())), Optional.empty());
        } catch (MalformedException e) {
            throw file.unreadable(Message.of("ivxv.key.garbled", e.what()));
        }
    }

    private static Copy fromCertificate(EvidenceFile file) {
        Certificate certificate = Certificate.read(file);
        try {
            return new Copy(file, ElGamalKey.parse(certificate.subjectKey()), Optional.of(certificate));
        } catch (MalformedException e) {
            throw file.unreadable(Message.of("ivxv.key.garbled", e.what()));
        }
    }
}
