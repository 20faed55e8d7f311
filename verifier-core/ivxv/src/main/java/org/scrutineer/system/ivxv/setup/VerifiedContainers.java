package org.scrutineer.system.ivxv.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.system.ivxv.files.ExportCheck.SETUP_AUTHORITIES;
import static org.scrutineer.system.ivxv.files.ExportCheck.SETUP_CONTAINERS;
import static org.scrutineer.system.ivxv.files.ExportCheck.SETUP_TRUST_ROOT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.Anchor;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.Qualification;
import org.scrutineer.signed.SignatureExhibit;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.signed.XmlSignature;
import org.scrutineer.system.ivxv.files.SignedInput;
import org.scrutineer.system.ivxv.files.SignedInputs;
import org.scrutineer.system.ivxv.files.Signers;
import org.scrutineer.system.ivxv.files.Tables;
import org.scrutineer.system.ivxv.files.UserTrust;

/** The trust root, and what it makes of the signatures on the organiser's containers. */
public final class VerifiedContainers {
    private final SignedInputs inputs;
    private final Optional<Authorities> authorities;
    private final Set<EvidenceFile> valid = new HashSet<>();
    private final Map<EvidenceFile, Defect.Part> refuted = new HashMap<>();

    /** Verifies every container. */
    VerifiedContainers(SignedInputs inputs, Signers signers, Audit audit) {
        this.inputs = inputs;
        Optional<TrustRoot> trust = audit.pins().hasTrust()
                ? signers.pinned().map(UserTrust::root)
                : audit.read(Stage.SETUP, () -> ownRoot(inputs));
        Set<Anchor> confirmed = signers.pinned().map(UserTrust::confirmed).orElse(Set.of());
        this.authorities = trust.map(root -> new Authorities(root, confirmed, signers.testCertificates()));
        audit.completeOrSkip(SETUP_TRUST_ROOT, trust.stream().count());
        if (authorities.isEmpty()) {
            inputs.all().forEach(input -> verifyUncertified(input, audit));
            List.of(SETUP_CONTAINERS, SETUP_AUTHORITIES).forEach(audit::skip);
            return;
        }
        TrustRoot root = authorities.get().root();
        if (!confirmed.containsAll(root.all())) {
            audit.assume(Stage.SETUP, Message.of("export.assumed.trust"));
        }
        show(root, audit);
        List<Qualification> signed = new ArrayList<>();
        inputs.all().forEach(input -> signed.addAll(verify(input, root, audit)));
        audit.completeOrSkip(SETUP_CONTAINERS, inputs.all().size());
        Stream<Anchor> behindPins = signed.stream()
                .filter(one -> audit.pins().signers().restsOnAuthority(Signers.identity(one.signer())))
                .flatMap(one -> one.anchors().stream());
        authorities.get().verify(audit, SETUP_AUTHORITIES, behindPins);
    }

    /** The package's own trust root. Throws if that is garbled or false. */
    public static Optional<TrustRoot> ownRoot(SignedInputs inputs) {
        return inputs.one(SignedInput.Kind.TRUST_ROOT).map(input -> {
            try {
                return input.trustRoot();
            } catch (Defect e) {
                Message reason = Message.of("export.bad-trust", e.reason());
                throw e.part() == Defect.Part.FORM
                        ? input.file().unreadable(reason)
                        : new Refuted(SETUP_TRUST_ROOT, Place.of(input.file()), reason)
                                .showingPublic(sheet -> sheet.read(
                                        Message.of("explain.what.field", TrustRoot.PROPERTIES),
                                        Focus.in(
                                                input.file(),
                                                Optional.ofNullable(input.container()
                                                                .files()
                                                                .get(TrustRoot.PROPERTIES))
                                                        .stream()
                                                        .flatMap(list -> new String(
                                                                        list.head(Limits.SMALL_FILE_BYTES), UTF_8)
                                                                .lines())
                                                        .filter(line -> !line.isBlank())
                                                        .toList())));
            }
        });
    }

    private static void show(TrustRoot root, Audit audit) {
        List<List<String>> rows = root.lists().entrySet().stream()
                .flatMap(list -> list.getValue().stream()
                        .map(anchor -> List.of(
                                list.getKey(),
                                anchor.holder(),
                                anchor.fingerprint().hex())))
                .toList();
        audit.facts().table(Tables.of("trust-root", List.of("list", "holder", "sha256"), rows));
    }

    /** Gives the container's signatures if they all hold, and else none. */
    private List<Qualification> verify(SignedInput input, TrustRoot trust, Audit audit) {
        Place place = Place.of(input.file());
        try {
            List<Qualification> signed = input.container().verify(trust);
            signed.stream()
                    .flatMap(one -> one.doubts().stream())
                    .forEach(doubt -> audit.warn(Stage.SETUP, place, Message.of("export.doubtful-container", doubt)));
            valid.add(input.file());
            audit.facts().readings().add(input.file());
            return signed;
        } catch (Defect e) {
            reject(input, e, audit);
            return List.of();
        }
    }

    /** Without a trust root no signature can be shown good, but one that does not fit the content is false. */
    private void verifyUncertified(SignedInput input, Audit audit) {
        for (XmlSignature signature : input.container().signatures()) {
            try {
                signature.verify(input.container().files());
                audit.facts().readings().add(input.file());
            } catch (Defect e) {
                reject(input, e, audit);
            }
        }
    }

    private void reject(SignedInput input, Defect defect, Audit audit) {
        if (defect.part() == Defect.Part.FORM) {
            audit.unreadable(
                    Stage.SETUP, input.file().unreadable(Message.of("export.garbled-container", defect.reason())));
            return;
        }
        refuted.put(input.file(), defect.part());
        audit.showing(sheet -> show(sheet, input))
                .fail(SETUP_CONTAINERS, Place.of(input.file()), Message.of("export.bad-container", defect.reason()));
    }

    /** Empty if there is no trust root that can be used. */
    public Optional<Authorities> authorities() {
        return authorities;
    }

    /** Whether a signature on the container is false. One that could not be checked is not. */
    public boolean isRefuted(SignedInput input) {
        return refuted.containsKey(input.file());
    }

    /** Writes down why a container {@linkplain #isRefuted is refuted}. */
    public void show(Worksheet sheet, SignedInput input) {
        new SignatureExhibit(new SignatureSheet(sheet), inputs.xml(), authorities.map(Authorities::root))
                .container(input.container(), refuted.getOrDefault(input.file(), Defect.Part.SIGNATURE));
    }

    /** Whether any of the copies is the one file in a container whose signatures hold. */
    public boolean signOneOf(List<EvidenceFile> copies) {
        return copies.stream()
                .flatMap(file -> inputs.holding(file).stream())
                .anyMatch(input -> valid.contains(input.file()));
    }

    public boolean areAllValid() {
        return inputs.damage().isEmpty() && valid.size() == inputs.all().size();
    }
}
