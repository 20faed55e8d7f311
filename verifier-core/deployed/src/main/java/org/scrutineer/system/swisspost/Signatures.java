package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.EventCheck.BOX_SIGNED;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_SIGNED_CARDS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_SIGNED_CONTEXT;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_SIGNED_KEYS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_SIGNED_NODE_KEYS;
import static org.scrutineer.system.swisspost.EventCheck.SHUFFLE_SIGNED_LAST_STEP;
import static org.scrutineer.system.swisspost.EventCheck.SHUFFLE_SIGNED_STEPS;
import static org.scrutineer.system.swisspost.EventCheck.TALLY_SIGNED_VOTES;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.xml.EnvelopedSignature;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.shared.JsonPart;

/** Verifies that each file is signed by the component that it speaks for. */
final class Signatures {
    /** The later stages that read the files of a check. */
    private static final Map<Check, List<Stage>> READ_BY = Map.of(
            BOX_SIGNED, List.of(Stage.BALLOT_PROOFS, Stage.SHUFFLE, Stage.DECRYPTION, Stage.TALLY),
            SHUFFLE_SIGNED_STEPS, List.of(Stage.DECRYPTION),
            SHUFFLE_SIGNED_LAST_STEP, List.of(Stage.DECRYPTION, Stage.TALLY));

    private final Audit audit;
    private final Certificates certificates;

    Signatures(Audit audit, Certificates certificates) {
        this.audit = audit;
        this.certificates = certificates;
    }

    private static Check checkOf(Payload.Kind kind) {
        return switch (kind) {
            case KEYS -> SETUP_SIGNED_KEYS;
            case CONTEXT -> SETUP_SIGNED_CONTEXT;
            case NODE_KEYS -> SETUP_SIGNED_NODE_KEYS;
            case CARDS -> SETUP_SIGNED_CARDS;
            case VOTES -> BOX_SIGNED;
            case PARTIAL -> SHUFFLE_SIGNED_STEPS;
            case FINAL -> SHUFFLE_SIGNED_LAST_STEP;
            case DECODED -> TALLY_SIGNED_VOTES;
        };
    }

    /** Runs and ends the checks of the payloads in the stages that are covered. */
    void verify(List<Payload> payloads, Workers workers) {
        Map<Check, List<Payload>> byCheck = payloads.stream()
                .collect(Collectors.groupingBy(
                        payload -> checkOf(payload.kind()), LinkedHashMap::new, Collectors.toList()));
        byCheck.forEach((check, all) -> {
            if (audit.covers(check.stage()) && !audit.focus().passesOver(check)) {
                verify(check, all, workers);
            } else if (certificates.arePinned() && isReadLater(check)) {
                all.forEach(this::requireSigned);
            }
        });
    }

    /** Whether the check's stage is not checked here, and one that the verdict speaks of reads its files. */
    private boolean isReadLater(Check check) {
        return !audit.covers(check.stage())
                && READ_BY.getOrDefault(check, List.of()).stream().anyMatch(audit::isAsked);
    }

    /** A pin holds for every file that is read, whatever stage its signature belongs to. */
    private void requireSigned(Payload payload) {
        Optional<Certificate> certificate =
                payload.hasComponent() ? certificates.of(Signer.of(payload)) : Optional.empty();
        certificate.ifPresent(known -> audit.attempt(Stage.SETUP, () -> {
            if (signed(payload)
                    .filter(signed -> known.hasSigned(whole(signed.message()), whole(signed.signature())))
                    .isEmpty()) {
                audit.doubt(
                        Stage.SETUP,
                        payload.place(),
                        Message.of(
                                "swiss-post.signature.unpinned", known.signer().id()));
            }
        }));
    }

    /** A payload of a node that does not exist has no signer, and fails the check of the nodes. */
    private void verify(Check check, List<Payload> all, Workers workers) {
        List<Payload> known = all.stream()
                .filter(payload -> payload.hasComponent()
                        && certificates.of(Signer.of(payload)).isPresent())
                .toList();
        List<Supplier<Optional<Signed>>> read =
                workers.map(known.size(), i -> JsonPart.outcome(() -> signed(known.get(i))));
        for (int i = 0; i < known.size(); i++) {
            Payload payload = known.get(i);
            try {
                read.get(i)
                        .get()
                        .ifPresentOrElse(
                                signed -> verify(check, payload.place(), Signer.of(payload), signed),
                                () -> reportUnsigned(check, payload.place()));
            } catch (UnreadableException e) {
                audit.unreadable(check.stage(), e);
                audit.leaveUnfinished(check);
            }
        }
        end(check, known.size() == all.size());
    }

    private record Signed(Bytes message, Bytes signature) {}

    private static Optional<Signed> signed(Payload payload) {
        JsonPart json = payload.json();
        return json.has("signature")
                ? json.get("signature")
                        .tree()
                        .find("signatureContents")
                        .map(signature ->
                                new Signed(Bytes.of(SignedValues.message(payload)), Bytes.of(signature.base64())))
                : Optional.empty();
    }

    /** Runs and ends the check of an XML file. */
    void verify(Check check, EvidenceFile file, Optional<EnvelopedSignature> signature, Signer signer) {
        Place place = Place.of(file);
        boolean known = certificates.of(signer).isPresent();
        if (known && signature.isEmpty()) {
            reportUnsigned(check, place);
        } else if (known) {
            EnvelopedSignature xml = signature.orElseThrow();
            byte[] stated = whole(xml.stated());
            if (Arrays.equals(stated, xml.digest().bytes())) {
                verify(check, place, signer, new Signed(xml.signedInfo(), xml.value()));
            } else {
                audit.showing(sheet -> sheet.compare(
                                "explain.what.sha256",
                                Focus.from(stated, "explain.from.signature"),
                                Focus.from(xml.digest(), "explain.from.bytes", file.path())))
                        .require(false, check, place, Message.of("swiss-post.signature.changed"));
            }
        }
        end(check, known);
    }

    private void verify(Check check, Place place, Signer signer, Signed signed) {
        Certificate certificate = certificates.of(signer).orElseThrow();
        byte[] message = whole(signed.message());
        byte[] signature = whole(signed.signature());
        audit.showing(sheet -> sheet.read("explain.what.bytes", Focus.derived(message))
                        .read("explain.what.signature", Focus.in(place, signature))
                        .read(
                                "explain.what.key",
                                Focus.in(
                                        certificate.file(),
                                        certificate.x509().getPublicKey().getEncoded())))
                .require(
                        certificate.hasSigned(message, signature),
                        check,
                        place,
                        Message.of("swiss-post.signature.false", signer.id()));
    }

    private void reportUnsigned(Check check, Place place) {
        audit.doubt(check, place, Message.of("swiss-post.signature.none"));
    }

    /** Where a certificate is lacking, {@link Certificates} has held up the stages that rest on it. */
    private void end(Check check, boolean allSignersKnown) {
        if (allSignersKnown) {
            audit.finish(check);
        } else {
            audit.skip(check);
        }
    }

    private static byte[] whole(Bytes bytes) {
        return bytes.head(Integer.MAX_VALUE);
    }
}
