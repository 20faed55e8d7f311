package org.scrutineer.audit;

import java.util.List;
import java.util.Map;
import org.scrutineer.model.Message;

/**
 * Holds what an earlier report rests on to this run's {@code --expect-signer} and {@code --trust}. The files of a stage that is
 * taken need not be here, so the pins meet the signers and the trust root that the report lists.
 */
final class ReportedPins {
    private final Audit audit;
    private final SavedReport.Signing signing;
    private final Place place;
    private final List<SignerPin> persons;

    ReportedPins(Audit audit, EarlierAudit earlier) {
        this.audit = audit;
        this.signing = earlier.report().signing();
        this.place = Place.of(earlier.file());
        this.persons = audit.request().signers().stream()
                .filter(pin -> pin.role() != SignerPin.Role.RESULT)
                .toList();
    }

    /** Whether the pins are shown to hold. If not, a finding says why. */
    boolean verify() {
        boolean signed =
                !audit.pins().signers().expectsPersons() || signing.containers().isEmpty() || verifySigners();
        return (!audit.pins().hasTrust() || verifyTrust()) && signed;
    }

    private boolean verifySigners() {
        audit.declare(List.of(RelyCheck.SIGNERS));
        boolean holds = true;
        for (Map.Entry<SavedReport.Container, List<SavedReport.Signer>> container :
                signing.containers().entrySet()) {
            List<SavedReport.Signer> signers = container.getValue();
            if (signers.stream().noneMatch(this::isExpected)) {
                holds = false;
                List<String> names =
                        signers.stream().map(SavedReport.Signer::name).toList();
                List<String> unchecked = signers.stream()
                        .filter(signer -> signer.pinned() && isNamed(signer))
                        .map(SavedReport.Signer::certificate)
                        .toList();
                if (!unchecked.isEmpty()) {
                    audit.doubt(
                            RelyCheck.SIGNERS,
                            place,
                            Message.of(
                                    "rely.signer.unchecked", container.getKey().path(), names, unchecked));
                } else if (signers.stream().anyMatch(this::mayBeExpected)) {
                    audit.leaveUnfinished(RelyCheck.SIGNERS);
                    audit.pins()
                            .refuse(
                                    place,
                                    Message.of(
                                            "rely.signer.unapplied",
                                            container.getKey().path(),
                                            names,
                                            signers.stream()
                                                    .map(SavedReport.Signer::certificate)
                                                    .toList()));
                } else {
                    audit.fail(
                            RelyCheck.SIGNERS,
                            place,
                            Message.of("rely.signer.differs", container.getKey().path(), names));
                }
            }
        }
        audit.complete(RelyCheck.SIGNERS, signing.containers().size());
        return holds;
    }

    /** A name is worth as much as its authority. For a certificate that signed a file here, this run checks that. */
    private boolean isExpected(SavedReport.Signer signer) {
        return audit.pins().signers().expects(signer.certificate()) || (signer.certified() && isNamed(signer));
    }

    private boolean isNamed(SavedReport.Signer signer) {
        return persons.contains(new SignerPin.Name(signer.name()));
    }

    /** A report holds no ID code, so a pin that has one can rule out only a certificate that is here too. */
    private boolean mayBeExpected(SavedReport.Signer signer) {
        boolean isHere = audit.pins().signers().officials().stream()
                .anyMatch(official -> official.certificate().hex().equals(signer.certificate()));
        return !isHere && (isNamed(signer) || persons.stream().anyMatch(SignerPin::hasIdCode));
    }

    /** The report does not say which anchors its signatures rest on, so one that the user lacks accuses nobody. */
    private boolean verifyTrust() {
        List<String> untrusted = signing.anchors().stream()
                .filter(anchor -> !audit.pins().trusts(anchor.list(), anchor.certificate()))
                .map(SavedReport.Anchor::certificate)
                .toList();
        if (!untrusted.isEmpty()) {
            audit.pins().refuse(place, Message.of("rely.trust.unapplied", untrusted));
        }
        return untrusted.isEmpty();
    }
}
