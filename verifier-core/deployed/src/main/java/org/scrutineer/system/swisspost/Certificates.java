package org.scrutineer.system.swisspost;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.TrustPaths;

/** The signers' certificates: those that the user names with {@code --trust}, or else the package's own. */
final class Certificates {
    private static final int LEAST_BITS = 3072;
    private static final Message ROLE = Message.of("swiss-post.role.certificates");
    private static final Message HOLDER = Message.of("swiss-post.certificate.holder");

    private final Audit audit;
    private final Map<Signer, Certificate> bySigner = new EnumMap<>(Signer.class);
    private final Set<Signer> disputed = EnumSet.noneOf(Signer.class);

    /** What pins each signer's certificate: its own hash, and that of each PEM file that holds nothing else. */
    private final Map<Signer, Set<Digest>> hashes = new EnumMap<>(Signer.class);

    private final Set<Digest> expected;
    private boolean allRead = true;
    private boolean fromPackage;

    /** Reads them, offers them to the pins, and says what is missing and what is assumed. */
    Certificates(Audit audit, List<EvidenceFile> withoutRole) {
        this.audit = audit;
        this.expected = audit.pins().signers().takeKeys();
        CertificateFiles own = new CertificateFiles(withoutRole, withoutRole);
        own.companions().forEach(audit.facts()::companion);
        fromPackage = !audit.pins().hasTrust();
        if (fromPackage) {
            take(own, file -> file);
        }
        audit.pins().takeTrust().forEach(this::takeTrusted);
        disputed.forEach(bySigner::remove);
        if (fromPackage && expected.isEmpty() && !bySigner.isEmpty()) {
            audit.assume(Stage.SETUP, Message.of("swiss-post.assumed.certificates"));
        }
        Stream.of(Signer.values())
                .forEach(signer -> of(signer).ifPresentOrElse(this::offer, () -> reportMissing(signer)));
        if (!bySigner.isEmpty()) {
            audit.facts()
                    .table(Facts.table(
                            "certificates",
                            List.of("signer", "from", "until"),
                            bySigner.values().stream().map(Certificates::period)));
        }
    }

    /** Whether the user has said who must have signed. */
    boolean arePinned() {
        return !expected.isEmpty() || audit.pins().hasTrust();
    }

    Optional<Certificate> of(Signer signer) {
        return Optional.ofNullable(bySigner.get(signer));
    }

    private void takeTrusted(Path path) {
        try (Scratch scratch = new Scratch()) {
            Map<EvidenceFile, Path> onDisk = new LinkedHashMap<>();
            TrustPaths.read(path, scratch).forEach(found -> onDisk.put(found.file(), found.disk()));
            List<EvidenceFile> files = List.copyOf(onDisk.keySet());
            boolean isLoneKeystore =
                    Files.isRegularFile(path) && files.size() == 1 && CertificateFiles.isKeystore(files.getFirst());
            take(new CertificateFiles(files, isLoneKeystore ? textsBeside(path) : files), file -> {
                Path disk = requireNonNull(onDisk.get(file));
                EvidenceFile input = TrustPaths.input(disk);
                if (TrustPaths.liesIn(disk, audit.pins().packagePaths()) || TrustPaths.cameWithReport(file, audit)) {
                    fromPackage = true;
                    audit.warn(Stage.SETUP, Place.of(input), Message.of("swiss-post.trust.inside"));
                }
                return input;
            });
        } catch (UnreadableException e) {
            refuse(e);
        }
    }

    private static List<EvidenceFile> textsBeside(Path keystore) {
        File[] beside =
                requireNonNull(keystore.toAbsolutePath().getParent()).toFile().listFiles();
        return Stream.ofNullable(beside)
                .flatMap(Stream::of)
                .filter(file -> file.isFile() && CertificateFiles.mayBePassword(file.getName(), file.length()))
                .sorted()
                .map(file -> Evidence.file(file.toPath(), file.getName()))
                .toList();
    }

    /** {@code asInput} gives the file under which the report lists one that was read. */
    private void take(CertificateFiles found, UnaryOperator<EvidenceFile> asInput) {
        Map<EvidenceFile, EvidenceFile> inputs = new HashMap<>();
        found.problems().forEach((file, problem) -> {
            audit.facts().role(asInput.apply(file), ROLE);
            refuse(problem);
        });
        for (Certificate read : found.certificates()) {
            EvidenceFile input = inputs.computeIfAbsent(read.file(), asInput);
            audit.facts().role(input, ROLE);
            audit.facts().readings().add(input);
            Set<Digest> own = hashes.computeIfAbsent(read.signer(), signer -> new LinkedHashSet<>());
            own.add(read.fingerprint());
            if (isAloneInItsFile(read)) {
                own.add(read.file().sha256());
            }
            Certificate first = bySigner.computeIfAbsent(
                    read.signer(), signer -> new Certificate(signer, input, read.x509(), read.fingerprint()));
            if (!first.fingerprint().equals(read.fingerprint())) {
                disputed.add(read.signer());
                refuse(input.unreadable(Message.of(
                        "swiss-post.certificate.two",
                        read.signer().id(),
                        first.file().path())));
            }
        }
    }

    private static boolean isAloneInItsFile(Certificate certificate) {
        try {
            return Digest.of(Pem.der(certificate.file().smallContent())).equals(certificate.fingerprint());
        } catch (MalformedException e) {
            return false;
        }
    }

    private void refuse(UnreadableException problem) {
        allRead = false;
        audit.unreadable(Stage.SETUP, problem);
    }

    private void offer(Certificate certificate) {
        Place place = Place.of(certificate.file());
        Digest hash = certificate.fingerprint();
        Set<Digest> own = requireNonNull(hashes.get(certificate.signer()));
        boolean isExpected = own.stream().anyMatch(expected::contains);
        // A pin covers the certificate's own name, and not the alias under which a package files it.
        boolean isInOwnRole = CertificateFiles.commonName(certificate.x509())
                .equals(certificate.signer().id());
        audit.facts()
                .fingerprint(new Fingerprint(
                        "certificate",
                        name(certificate.signer()),
                        hash.hex(),
                        !fromPackage || (isExpected && isInOwnRole)));
        if (fromPackage && isExpected && !isInOwnRole) {
            Message why = Message.of(
                    "swiss-post.certificate.role", certificate.signer().id());
            restingOn(certificate.signer()).forEach(stage -> audit.doubt(stage, place, why));
        }
        if (!expected.isEmpty()) {
            audit.pins()
                    .signers()
                    .keys(
                            place,
                            own,
                            Message.of(
                                    "swiss-post.certificate.other",
                                    certificate.signer().id(),
                                    hash.hex()));
        }
        if (certificate.bits() < LEAST_BITS) {
            Message why = Message.of(
                    "swiss-post.certificate.short", certificate.signer().id(), certificate.bits());
            restingOn(certificate.signer()).forEach(stage -> audit.doubt(stage, place, why));
        }
    }

    private void reportMissing(Signer signer) {
        for (Stage stage : restingOn(signer)) {
            if (allRead) {
                audit.missing(stage, name(signer), HOLDER);
            } else {
                audit.hold(stage);
            }
        }
    }

    /** A later signature only says who wrote what the proofs show. A node's is all that vouches for the votes. */
    private static List<Stage> restingOn(Signer signer) {
        return signer.isNode() ? List.of(Stage.SETUP, Stage.BALLOT_BOX) : List.of(Stage.SETUP);
    }

    private static Message name(Signer signer) {
        return Message.of("swiss-post.certificate.name", signer.id());
    }

    private static List<String> period(Certificate certificate) {
        return List.of(
                certificate.signer().id(),
                certificate.x509().getNotBefore().toInstant().toString(),
                certificate.x509().getNotAfter().toInstant().toString());
    }
}
