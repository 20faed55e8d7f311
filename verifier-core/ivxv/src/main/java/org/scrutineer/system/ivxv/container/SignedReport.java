package org.scrutineer.system.ivxv.container;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Auditors;
import org.scrutineer.audit.Pins;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.audit.RelyCheck;
import org.scrutineer.audit.SignerPins;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.Anchor;
import org.scrutineer.signed.Container;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.Qualification;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.signed.XmlSignature;
import org.scrutineer.signed.XmlTools;
import org.scrutineer.system.ivxv.files.SignedInputs;
import org.scrutineer.system.ivxv.files.Signers;
import org.scrutineer.system.ivxv.files.UserTrust;
import org.scrutineer.system.ivxv.setup.Authorities;
import org.scrutineer.system.ivxv.setup.VerifiedContainers;

/** An ASiC-E container in which an auditor has signed a JSON report, of whichever voting system. */
public final class SignedReport {
    private final EvidenceFile file;
    private final Container container;

    public SignedReport(EvidenceFile file) {
        this.file = file;
        try {
            this.container = Container.read(file.content(), new XmlTools());
        } catch (Defect e) {
            throw garbled(e);
        }
    }

    public Stream<Digest> digests() {
        return container.files().values().stream().map(Digest::of);
    }

    /** The one JSON file in it. Others, such as the same report as a PDF, may be signed with it. */
    public Bytes json() {
        List<Bytes> found = container.files().entrySet().stream()
                .filter(entry -> container.files().size() == 1 || entry.getKey().matches("(?is).*\\.json"))
                .map(Map.Entry::getValue)
                .toList();
        if (found.size() != 1) {
            throw file.unreadable(Message.of("rely.not-one-report"));
        }
        return found.getFirst();
    }

    /**
     * See {@link org.scrutineer.audit.EarlierAudit#verifySigners}.
     *
     * @param ivxv the package, if it is IVXV's. Only there is the election's trust root one for ID cards.
     */
    public List<SignerPins.Person> verify(Audit audit, Auditors auditors, Optional<Evidence> ivxv) {
        Place place = Place.of(file);
        Optional<Authorities> authorities = authorities(audit, auditors, ivxv);
        List<Qualification> signed = List.of();
        try {
            if (authorities.isPresent()) {
                signed = container.verify(authorities.get().root());
            } else {
                for (XmlSignature signature : container.signatures()) {
                    signature.verify(container.files());
                }
                audit.doubt(RelyCheck.SIGNATURE, place, Message.of("rely.no-trust-root"));
            }
        } catch (Defect e) {
            if (e.part() == Defect.Part.FORM) {
                throw garbled(e);
            }
            boolean mayHaveOtherRoot = e.lacksAnchor() && auditors.trust().isEmpty();
            audit.fail(
                    RelyCheck.SIGNATURE,
                    place,
                    Message.of(mayHaveOtherRoot ? "rely.other-root" : "export.bad-container", e.reason()));
        }
        audit.complete(RelyCheck.SIGNATURE, container.signatures().size());
        if (signed.isEmpty()) {
            audit.skip(RelyCheck.AUTHORITIES);
            return List.of();
        }
        signed.stream()
                .flatMap(one -> one.doubts().stream())
                .forEach(doubt -> audit.warn(Stage.SETUP, place, Message.of("export.doubtful-container", doubt)));
        List<Anchor> anchors = signed.stream()
                .filter(one -> !auditors.includeByHash(Signers.identity(one.signer())))
                .flatMap(one -> one.anchors().stream())
                .toList();
        Authorities known = authorities.orElseThrow();
        known.verify(audit, RelyCheck.AUTHORITIES, anchors.stream(), Message.of("rely.unknown-root"));
        return anchors.stream().allMatch(known::accept) ? Signers.of(container) : List.of();
    }

    /** The election's root can supply the state's certificates, but confirms no other: it may hold those of the audited. */
    private static Optional<Authorities> authorities(Audit audit, Auditors auditors, Optional<Evidence> ivxv) {
        boolean testCertificates = audit.pins().takeTestCertificates();
        if (auditors.trust().isEmpty()) {
            return ivxv.flatMap(evidence -> electionsRoot(audit, evidence))
                    .map(root -> new Authorities(root, Set.of(), testCertificates));
        }
        UserTrust trust = UserTrust.ofAuditors(auditors.trust(), audit);
        return Optional.of(new Authorities(trust.root(), trust.confirmed(), testCertificates));
    }

    private static Optional<TrustRoot> electionsRoot(Audit audit, Evidence evidence) {
        Pins pins = audit.pins();
        if (pins.hasTrust()) {
            return Optional.of(
                    UserTrust.load(pins.takeTrust(), pins.packagePaths(), audit).root());
        }
        try {
            return VerifiedContainers.ownRoot(new SignedInputs(evidence));
        } catch (UnreadableException | Refuted e) {
            // Setup reports what is wrong with the package's root.
            return Optional.empty();
        }
    }

    private UnreadableException garbled(Defect defect) {
        return file.unreadable(Message.of("export.garbled-container", defect.reason()));
    }
}
