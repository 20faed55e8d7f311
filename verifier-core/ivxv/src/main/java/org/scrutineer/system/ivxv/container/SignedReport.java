package org.scrutineer.system.ivxv.container;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.audit.RelyCheck;
import org.scrutineer.audit.SignerPins;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.Anchor;
import org.scrutineer.signed.Container;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.Qualification;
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

    /** See {@link org.scrutineer.audit.EarlierAudit#verifySigners}. */
    public List<SignerPins.Person> verify(
            Audit audit, Evidence evidence, Predicate<SignerPins.Person> needsNoAuthority, boolean trustConfirms) {
        Place place = Place.of(file);
        Optional<Authorities> authorities = authorities(audit, evidence, trustConfirms);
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
            if (e.lacksAnchor() && !trustConfirms) {
                // The user may have given only the certificates of the election's signers.
                audit.doubt(RelyCheck.SIGNATURE, place, Message.of("rely.no-trust-root"));
            } else {
                audit.fail(RelyCheck.SIGNATURE, place, Message.of("export.bad-container", e.reason()));
            }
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
                .filter(one -> !needsNoAuthority.test(Signers.identity(one.signer())))
                .flatMap(one -> one.anchors().stream())
                .toList();
        Authorities known = authorities.orElseThrow();
        boolean areKnown = anchors.stream().allMatch(known::accept);
        if (areKnown || trustConfirms) {
            known.verify(audit, RelyCheck.AUTHORITIES, anchors.stream());
        } else {
            audit.doubt(RelyCheck.AUTHORITIES, place, Message.of("rely.auditor.needs-hash"));
            audit.complete(RelyCheck.AUTHORITIES, anchors.size());
        }
        return areKnown ? Signers.of(container) : List.of();
    }

    private static Optional<Authorities> authorities(Audit audit, Evidence evidence, boolean trustConfirms) {
        boolean testCertificates = audit.pins().takeTestCertificates();
        if (audit.pins().hasTrust()) {
            UserTrust trust = UserTrust.load(
                    audit.pins().takeTrust(UserTrust::withAnchors), audit.pins().packagePaths(), audit);
            return Optional.of(
                    new Authorities(trust.root(), trustConfirms ? trust.confirmed() : Set.of(), testCertificates));
        }
        try {
            return VerifiedContainers.ownRoot(new SignedInputs(evidence))
                    .map(root -> new Authorities(root, Set.of(), testCertificates));
        } catch (UnreadableException | Refuted e) {
            // Setup reports what is wrong with the package's root.
            return Optional.empty();
        }
    }

    private UnreadableException garbled(Defect defect) {
        return file.unreadable(Message.of("export.garbled-container", defect.reason()));
    }
}
