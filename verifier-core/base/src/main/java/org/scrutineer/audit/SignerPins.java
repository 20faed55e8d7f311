package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.SignerPin.Role;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/**
 * Compares the package's signers with those that the user expects. A pin names either a person who signs containers, or
 * the certificate that signs the results. A bare SHA-256 takes the role of the certificate in the package that it
 * matches. One that matches none may name a signer whom a forger replaced, so it must hold in both roles.
 */
public final class SignerPins {
    private final List<SignerPin> pins;
    private final Audit audit;
    private final Comparison comparison;
    private final List<Certificate> certificates = new ArrayList<>();
    private final List<Signed> containers = new ArrayList<>();
    private boolean keysTaken;
    private boolean isSignerLost;

    interface Comparison {
        /** {@code found} tells who has signed, as far as that may be shown. */
        void record(Place place, Message otherwise, boolean matches, List<?> found);
    }

    /**
     * Someone who has signed, by everything that a pin can name.
     *
     * @param name the common name without the ID code
     */
    public record Person(String name, String commonName, Optional<String> code, Digest certificate) {
        boolean is(SignerPin pin) {
            return switch (pin) {
                case SignerPin.Hash hash ->
                    hash.role() != Role.RESULT && hash.value().equals(certificate);
                case SignerPin.Code expected -> code.equals(Optional.of(expected.value()));
                case SignerPin.Name expected ->
                    expected.value().equals(name) || expected.value().equals(commonName);
            };
        }
    }

    private record Certificate(Place place, Digest fingerprint, List<Digest> files) {
        boolean is(SignerPin pin) {
            return pin instanceof SignerPin.Hash hash
                    && hash.role() != Role.PERSON
                    && (hash.value().equals(fingerprint) || files.contains(hash.value()));
        }
    }

    private record Signed(Place place, List<Person> signers, boolean byOrganiser) {}

    SignerPins(List<SignerPin> pins, Audit audit, Comparison comparison) {
        this.pins = pins;
        this.audit = audit;
        this.comparison = comparison;
    }

    /**
     * Offers the certificate that signs the results. It names no person, so only a hash can pin it.
     *
     * @param files those that hold this certificate and no other
     */
    public void certificate(Place place, Digest fingerprint, List<EvidenceFile> files) {
        Certificate certificate = new Certificate(
                place, fingerprint, files.stream().map(EvidenceFile::sha256).toList());
        certificates.add(certificate);
        boolean pinned = pins.stream().anyMatch(certificate::is);
        audit.facts().fingerprint(new Fingerprint("signer", Message.of("pin.signer.name"), fingerprint.hex(), pinned));
    }

    /** Says that the package has signs of a signer whom it does not show. A bare hash that matches nobody may be theirs. */
    public void lostSigner() {
        isSignerLost = true;
    }

    /** Offers the signers of one of the organiser's containers. At least one of them must be expected. */
    public void organisers(Place place, List<Person> signers) {
        containers.add(new Signed(place, signers, true));
        for (Person signer : signers) {
            Message name = Message.of("pin.person.name", shown(signer));
            audit.facts()
                    .fingerprint(
                            new Fingerprint("person", name, signer.certificate().hex(), isExpected(signer)));
        }
    }

    /** Offers the signers of a container who may be voters, and whose names are therefore personal data. */
    public void voters(Place place, List<Person> signers) {
        containers.add(new Signed(place, signers, false));
    }

    /**
     * For a package that bare keys sign, with no certificates: the ids of the expected keys. Calling this marks the pins as
     * applied, so the caller must offer each signed item to {@link #keys}.
     */
    public Set<Digest> takeKeys() {
        keysTaken = true;
        return pins.stream().flatMap(pin -> keyId(pin).stream()).collect(Collectors.toCollection(TreeSet::new));
    }

    /** Offers the keys whose signatures on one item hold. At least one of them must be expected. */
    public void keys(Place place, Set<Digest> signers, Message otherwise) {
        boolean matches = pins.stream().flatMap(pin -> keyId(pin).stream()).anyMatch(signers::contains);
        comparison.record(place, otherwise, matches, List.copyOf(signers));
    }

    private static Optional<Digest> keyId(SignerPin pin) {
        return pin instanceof SignerPin.Hash hash && hash.role() != Role.RESULT
                ? Optional.of(hash.value())
                : Optional.empty();
    }

    /** Those who have signed the organiser's containers. */
    List<Person> officials() {
        return containers.stream()
                .filter(Signed::byOrganiser)
                .flatMap(container -> container.signers().stream())
                .toList();
    }

    /** Whether a pin names the person's certificate that has this SHA-256: by that hash, or as an official's who signed here. */
    boolean expects(String certificate) {
        return pins.stream()
                        .anyMatch(pin -> pin instanceof SignerPin.Hash hash
                                && hash.role() != Role.RESULT
                                && hash.value().hex().equals(certificate))
                || officials().stream()
                        .anyMatch(official -> official.certificate().hex().equals(certificate) && isExpected(official));
    }

    /** What a report calls an official. */
    public String shown(Person official) {
        return audit.showsPersonalData() ? official.commonName() : official.name();
    }

    /** Whether the result signer is pinned, so that an unsigned result cannot be taken on trust. */
    public boolean expectsCertificate() {
        return applicable().anyMatch(pin -> pin.role() != Role.PERSON && !namesPerson(pin));
    }

    /** Whether a person is pinned, so that an unsigned list cannot be taken on trust. */
    public boolean expectsPersons() {
        return applicable().anyMatch(pin -> pin.role() != Role.RESULT && !namesCertificate(pin));
    }

    /**
     * Whether the signer is pinned only by name or ID code. Such a pin is worth as much as the authority that issued
     * the certificate.
     */
    public boolean restsOnAuthority(Person signer) {
        return isExpected(signer) && pins.stream().noneMatch(pin -> pin instanceof SignerPin.Hash && signer.is(pin));
    }

    /** Makes the comparisons. Gives the keys of the messages that say why some values had nothing to be compared with. */
    List<String> settle() {
        if (keysTaken) {
            return pins.stream().allMatch(pin -> keyId(pin).isPresent())
                    ? List.of()
                    : List.of("pin.signer.unapplied.key");
        }
        // An unreadable file of the setup may hold a signer too.
        isSignerLost |= audit.findings().unreadableStages().anyMatch(Stage.SETUP::equals);
        boolean allMatch = true;
        for (Certificate certificate : certificates) {
            if (expectsCertificate()) {
                Message differs = Message.of(
                        "pin.signer.differs", certificate.fingerprint().hex());
                boolean matches = pins.stream().anyMatch(certificate::is);
                comparison.record(
                        certificate.place(),
                        explained(differs, Role.RESULT),
                        matches,
                        List.of(certificate.fingerprint()));
                allMatch &= matches;
            } else {
                audit.assume(Stage.SETUP, Message.of("pin.signer.assumed"));
            }
        }
        for (Signed container : containers) {
            if (expectsPersons()) {
                List<?> names = container.signers().stream()
                        .map(signer ->
                                container.byOrganiser() ? shown(signer) : new Message.Personal(signer.commonName()))
                        .toList();
                Message differs = Message.of("pin.person.differs", names);
                boolean matches = container.signers().stream().anyMatch(this::isExpected);
                comparison.record(
                        container.place(),
                        container.byOrganiser() ? explained(differs, Role.PERSON) : differs,
                        matches,
                        container.signers().stream()
                                .filter(signer -> container.byOrganiser())
                                .map(signer -> shown(signer) + " "
                                        + signer.certificate().hex())
                                .toList());
                allMatch &= matches;
            } else if (container.byOrganiser()) {
                audit.assume(Stage.SETUP, Message.of("pin.person.assumed"));
            }
        }
        return unapplied(allMatch);
    }

    /**
     * The message keys for pins whose role the package lacks. A bare hash that matches nobody counts as such a pin,
     * unless it has already failed a comparison.
     */
    private List<String> unapplied(boolean allMatch) {
        boolean open = allMatch && applicable().anyMatch(this::isOpen);
        // A container that is checked by itself belongs to no result.
        boolean hasResult = containers.stream().anyMatch(Signed::byOrganiser);
        List<String> reasons = new ArrayList<>();
        if (applicable().count() < pins.size()) {
            reasons.add("pin.signer.unapplied.lost");
        }
        if (containers.isEmpty() && (open || states(Role.PERSON))) {
            reasons.add("pin.signer.unapplied");
        }
        if (certificates.isEmpty() && ((open && hasResult) || states(Role.RESULT))) {
            reasons.add("pin.signer.unapplied.result");
        }
        return reasons;
    }

    /** Adds an explanation to {@code differs} where only a bare hash that matches nobody pins this role. */
    private Message explained(Message differs, Role role) {
        return states(role) || applicable().noneMatch(this::isOpen)
                ? differs
                : Message.of(role == Role.RESULT ? "pin.signer.differs.open" : "pin.person.differs.open", differs);
    }

    /** All pins but those that may be of a lost signer, which are refused. */
    private Stream<SignerPin> applicable() {
        return pins.stream().filter(pin -> !(isSignerLost && isOpen(pin)));
    }

    private boolean states(Role role) {
        return pins.stream().anyMatch(pin -> pin.role() == role);
    }

    /** Whether neither the user nor the package shows whom this pin means. */
    private boolean isOpen(SignerPin pin) {
        return pin.role() == Role.UNSTATED && !namesPerson(pin) && !namesCertificate(pin);
    }

    private boolean namesPerson(SignerPin pin) {
        return containers.stream()
                .flatMap(container -> container.signers().stream())
                .anyMatch(signer -> signer.is(pin));
    }

    private boolean namesCertificate(SignerPin pin) {
        return certificates.stream().anyMatch(certificate -> certificate.is(pin));
    }

    private boolean isExpected(Person signer) {
        return pins.stream().anyMatch(signer::is);
    }
}
