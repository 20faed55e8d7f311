package org.scrutineer.system.ivxv.files;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.SignerPins;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.Container;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.X509;
import org.scrutineer.signed.XmlSignature;

/**
 * Whom the user trusts to certify the people who sign.
 *
 * @param pinned the trust root that the user names
 * @param testCertificates whether the package's own certificates may stand in for the state's
 */
public record Signers(Optional<UserTrust> pinned, boolean testCertificates) {
    /** Shows who claims to have signed each of the organiser's containers, and offers those claims to the pins. */
    static Signers survey(SignedInputs inputs, Audit audit) {
        boolean testCertificates = audit.pins().takeTestCertificates();
        inputs.kinds().forEach((file, kind) -> audit.facts().role(file, kind.describe()));
        inputs.damage().forEach(problem -> audit.unreadable(Stage.SETUP, problem));
        if (inputs.all().isEmpty() && !audit.wasTrustRootUsedEarlier()) {
            return new Signers(Optional.empty(), testCertificates);
        }
        List<Path> paths = audit.pins().takeTrust();
        Optional<UserTrust> pinned = paths.isEmpty()
                ? Optional.empty()
                : audit.read(
                        Stage.SETUP,
                        () -> Optional.of(UserTrust.load(paths, audit.pins().packagePaths(), audit)));
        List<SignedInput> roots = inputs.all(SignedInput.Kind.TRUST_ROOT);
        for (SignedInput root : roots) {
            boolean confirmed = pinned.filter(trust -> confirms(trust, root)).isPresent();
            audit.facts()
                    .fingerprint(new Fingerprint(
                            "trust-root",
                            root.kind().describe(),
                            root.file().sha256().hex(),
                            confirmed));
        }
        // With no trust root a signer's name is only a claim, and no pin can rest on it.
        if (pinned.isPresent() || !roots.isEmpty()) {
            for (SignedInput input : inputs.all()) {
                audit.pins().signers().organisers(Place.of(input.file()), of(input.container()));
            }
        } else {
            audit.pins().signers().lostSigner();
        }
        List<List<String>> rows = inputs.all().stream()
                .flatMap(input -> input.container().signatures().stream()
                        .map(XmlSignature::signer)
                        .map(signer -> List.of(
                                input.file().path(),
                                audit.pins().signers().shown(identity(signer)),
                                signer.fingerprint().hex())))
                .toList();
        audit.facts().table(Tables.of("signers", List.of("file", "signer", "sha256"), rows));
        return new Signers(pinned, testCertificates);
    }

    private static boolean confirms(UserTrust trust, SignedInput root) {
        try {
            return trust.confirms(root.trustRoot());
        } catch (Defect e) {
            return false;
        }
    }

    /** The persons whom the container's signatures name. */
    public static List<SignerPins.Person> of(Container container) {
        return container.signatures().stream()
                .map(signature -> identity(signature.signer()))
                .toList();
    }

    public static SignerPins.Person identity(X509 signer) {
        return new SignerPins.Person(signer.holder(), signer.commonName(), signer.personalCode(), signer.fingerprint());
    }
}
