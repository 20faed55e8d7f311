package org.scrutineer.audit;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;

/**
 * Compares what a package claims for itself with what the user expects. A mismatch fails setup; a pin that nothing was
 * compared with makes the run unreadable; what is not pinned becomes an assumption.
 */
public final class Pins {
    private final Request request;
    private final Audit audit;
    private final Set<PinCheck> applied = EnumSet.noneOf(PinCheck.class);

    private boolean trustTaken;

    /** A person who has signed, by any of the three things that a pin can name. */
    public record Signer(String name, Optional<String> code, Digest certificate) {
        boolean is(String pin) {
            return pin.equals(name)
                    || code.equals(Optional.of(pin.replaceFirst("^PNOEE-", "")))
                    || digest(pin).equals(Optional.of(certificate));
        }
    }

    Pins(Request request, Audit audit) {
        this.request = request;
        this.audit = audit;
    }

    void system(String id) {
        audit.dossier().system(id);
        request.system()
                .ifPresent(expected -> compare(
                        PinCheck.SYSTEM,
                        expected.equalsIgnoreCase(id),
                        Place.NOWHERE,
                        Message.of("pin.system.differs", id, expected)));
    }

    /** The election's id, and any other name that it goes by. */
    public void election(Place place, String id, String... aliases) {
        audit.dossier().election(id);
        request.election()
                .ifPresent(expected -> compare(
                        PinCheck.ELECTION,
                        expected.equals(id) || List.of(aliases).contains(expected),
                        place,
                        Message.of("pin.election.differs", id, expected)));
    }

    public void key(Place place, Digest key) {
        boolean pinned = request.key().equals(Optional.of(key));
        audit.dossier().fingerprint(new Fingerprint("key", Message.of("pin.key.name"), key.hex(), pinned));
        request.key()
                .ifPresentOrElse(
                        expected -> compare(
                                PinCheck.KEY, pinned, place, Message.of("pin.key.differs", key.hex(), expected.hex())),
                        () -> audit.assume(Stage.SETUP, Message.of("pin.key.assumed")));
    }

    /** A certificate that signs the organiser's files and names no person, so that only its fingerprint can pin it. */
    public void signer(Place place, Digest certificate) {
        List<Digest> expected = expectedCertificates();
        boolean pinned = expected.contains(certificate);
        audit.dossier()
                .fingerprint(new Fingerprint("signer", Message.of("pin.signer.name"), certificate.hex(), pinned));
        if (expected.isEmpty()) {
            audit.assume(Stage.SETUP, Message.of("pin.signer.assumed"));
        } else {
            compare(PinCheck.SIGNER, pinned, place, Message.of("pin.signer.differs", certificate.hex()));
        }
    }

    /** Whether a certificate is pinned, so that a file which no such certificate signed cannot be taken on trust. */
    public boolean expectsCertificate() {
        return !expectedCertificates().isEmpty();
    }

    private List<Digest> expectedCertificates() {
        return request.signers().stream().flatMap(pin -> digest(pin).stream()).toList();
    }

    private static Optional<Digest> digest(String pin) {
        return Digest.parse(pin.replace(":", ""));
    }

    /** Those who signed one of the organiser's files. At least one of them must be expected. */
    public void signers(Place place, List<Signer> signers) {
        for (Signer signer : signers) {
            Message name = Message.of("pin.person.name", signer.name());
            audit.dossier()
                    .fingerprint(
                            new Fingerprint("person", name, signer.certificate().hex(), isExpected(signer)));
        }
        if (request.signers().isEmpty()) {
            audit.assume(Stage.SETUP, Message.of("pin.person.assumed"));
        }
        comparePersons(place, signers, signers.stream().map(Signer::name).toList());
    }

    /** The same for a file whose signers may be voters, and are not to be shown. */
    public void voters(Place place, List<Signer> signers) {
        comparePersons(
                place,
                signers,
                signers.stream()
                        .map(signer -> new Message.Personal(signer.name()))
                        .toList());
    }

    private void comparePersons(Place place, List<Signer> signers, List<?> names) {
        if (!request.signers().isEmpty()) {
            compare(
                    PinCheck.SIGNER,
                    signers.stream().anyMatch(this::isExpected),
                    place,
                    Message.of("pin.person.differs", names));
        }
    }

    private boolean isExpected(Signer signer) {
        return request.signers().stream().anyMatch(signer::is);
    }

    public boolean hasTrust() {
        return !request.trust().isEmpty();
    }

    /** The certificates that the user trusts. Whoever takes them must use them in place of the package's own. */
    public List<Path> takeTrust() {
        trustTaken = true;
        return request.trust();
    }

    /** Called once, after the voting system has offered all that it has. */
    void settle() {
        unapplied(request.election().isPresent(), PinCheck.ELECTION);
        unapplied(request.key().isPresent(), PinCheck.KEY);
        unapplied(!request.signers().isEmpty(), PinCheck.SIGNER);
        if (hasTrust() && !trustTaken) {
            refuse("pin.trust.unapplied");
        }
        if (request.election().isEmpty()) {
            audit.assume(
                    Stage.SETUP,
                    Message.of(request.system().isEmpty() ? "pin.identity.assumed" : "pin.election.assumed"));
        } else if (request.system().isEmpty()) {
            audit.assume(Stage.SETUP, Message.of("pin.system.assumed"));
        }
    }

    private void compare(PinCheck check, boolean matches, Place place, Message otherwise) {
        applied.add(check);
        audit.declare(List.of(check));
        audit.require(matches, check, place, otherwise);
        audit.complete(check, 1);
    }

    private void unapplied(boolean given, PinCheck check) {
        if (given && !applied.contains(check)) {
            refuse(check.id() + ".unapplied");
        }
    }

    private void refuse(String key) {
        audit.ledger().hold(Stage.SETUP);
        audit.general(Severity.UNREADABLE, Place.NOWHERE, Message.of(key));
    }
}
