package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/**
 * Compares signers with those that the user expects. A value names either a person who signs containers, or the
 * certificate that signs the results. Which of the two a SHA-256 means shows only once both have been offered.
 */
public final class SignerPins {
    private final List<String> pins;
    private final Audit audit;
    private final Comparison comparison;
    private final Map<Place, Digest> certificates = new LinkedHashMap<>();
    private final List<Signed> containers = new ArrayList<>();

    interface Comparison {
        void record(Place place, Message otherwise, boolean matches);
    }

    /** Someone who has signed, by any of the three things that a pin can name. */
    public record Person(String name, Optional<String> code, Digest certificate) {
        boolean is(String pin) {
            return pin.equals(name)
                    || code.equals(Optional.of(pin.replaceFirst("^PNOEE-", "")))
                    || digest(pin).equals(Optional.of(certificate));
        }
    }

    private record Signed(Place place, List<Person> signers, boolean byOrganiser) {}

    SignerPins(List<String> pins, Audit audit, Comparison comparison) {
        this.pins = pins;
        this.audit = audit;
        this.comparison = comparison;
    }

    /** A certificate that signs the results and names no person, so that only its fingerprint can pin it. */
    public void certificate(Place place, Digest certificate) {
        certificates.put(place, certificate);
        boolean pinned = pins.stream().anyMatch(pin -> digest(pin).equals(Optional.of(certificate)));
        audit.dossier()
                .fingerprint(new Fingerprint("signer", Message.of("pin.signer.name"), certificate.hex(), pinned));
    }

    /** Those who signed one of the organiser's containers. At least one of them must be expected. */
    public void organisers(Place place, List<Person> signers) {
        containers.add(new Signed(place, signers, true));
        for (Person signer : signers) {
            Message name = Message.of("pin.person.name", signer.name());
            audit.dossier()
                    .fingerprint(
                            new Fingerprint("person", name, signer.certificate().hex(), isExpected(signer)));
        }
    }

    /** The same for a container whose signers may be voters, and are not to be shown. */
    public void voters(Place place, List<Person> signers) {
        containers.add(new Signed(place, signers, false));
    }

    /** Whether the result signer is pinned, so that an unsigned result cannot be taken on trust. */
    public boolean expectsCertificate() {
        return !expectedCertificates().isEmpty();
    }

    /** Makes the comparisons. Says whether every kind of value had something to be compared with. */
    boolean settle() {
        List<Digest> expected = expectedCertificates();
        certificates.forEach((place, certificate) -> {
            if (expected.isEmpty()) {
                audit.assume(Stage.SETUP, Message.of("pin.signer.assumed"));
            } else {
                comparison.record(
                        place, Message.of("pin.signer.differs", certificate.hex()), expected.contains(certificate));
            }
        });
        boolean expectsPersons = pins.stream()
                .anyMatch(pin -> digest(pin).filter(certificates::containsValue).isEmpty());
        for (Signed container : containers) {
            if (expectsPersons) {
                List<?> names = container.signers().stream()
                        .map(signer -> container.byOrganiser() ? signer.name() : new Message.Personal(signer.name()))
                        .toList();
                boolean matches = container.signers().stream().anyMatch(this::isExpected);
                comparison.record(container.place(), Message.of("pin.person.differs", names), matches);
            } else if (container.byOrganiser()) {
                audit.assume(Stage.SETUP, Message.of("pin.person.assumed"));
            }
        }
        return !containers.isEmpty()
                || pins.stream().allMatch(pin -> digest(pin).isPresent() && !certificates.isEmpty());
    }

    /** The values that are a SHA-256, and not that of a person who signed a container. */
    private List<Digest> expectedCertificates() {
        return pins.stream()
                .filter(pin -> containers.stream()
                        .flatMap(container -> container.signers().stream())
                        .noneMatch(signer -> signer.is(pin)))
                .flatMap(pin -> digest(pin).stream())
                .toList();
    }

    private boolean isExpected(Person signer) {
        return pins.stream().anyMatch(signer::is);
    }

    private static Optional<Digest> digest(String pin) {
        return Digest.parse(pin.replace(":", ""));
    }
}
