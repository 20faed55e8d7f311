package org.scrutineer.system.belenios;

import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_CEREMONY;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_ELEMENTS;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_THRESHOLD;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_TRUSTEE_KEY;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_TRUSTEE_PROOF;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_VERIFICATION_KEY;
import static org.scrutineer.system.shared.Outcome.reportedAs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Engine;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.proof.threshold.Shares;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks the trustees' keys: single ones, and those that a set has made together in Pedersen's ceremony. */
final class Trustees<E> {
    static final int MOST = 1_000;

    private static final Form SIGNED = Form.of("message").then("signature", Form.PROOF);

    private final Audit audit;
    private final Suite<E> suite;
    private final String groupName;
    private final RecordAdmission<E> admission;
    private final ClaimQueue<ChallengeProof<E>> proofs;
    private final Place place;
    private int owners;

    /** So many of these keys must decrypt, which is one of one for a single trustee. {@code part} goes into the election key. */
    record Quorum<E>(int threshold, List<E> keys, E part) {}

    Trustees(Audit audit, Suite<E> suite, String groupName, Engine<E> engine, Place place) {
        this.audit = audit;
        this.suite = suite;
        this.groupName = groupName;
        this.admission = new RecordAdmission<>(audit, suite, engine);
        this.proofs = ClaimQueue.ofProofs(engine);
        this.place = place;
    }

    /** Each trustee's key as it is written, by its number less one. */
    static List<JsonTree> keys(JsonTree trustees) {
        List<JsonTree> keys = trustees.list().stream()
                .flatMap(entry ->
                        isSingle(entry) ? Stream.of(content(entry)) : content(entry).list("verification_keys").stream())
                .toList();
        if (keys.size() > MOST) {
            throw trustees.problem(Message.of("shared.too-many-trustees", MOST));
        }
        return keys;
    }

    /** The messages of the certificates of the trustees in sets. */
    static List<String> certificates(JsonTree trustees) {
        return trustees.list().stream()
                .filter(entry -> !isSingle(entry))
                .flatMap(entry -> content(entry).list("certs").stream())
                .limit(MOST)
                .map(certificate -> certificate.string("message"))
                .toList();
    }

    private static boolean isSingle(JsonTree entry) {
        JsonTree kind = entry.tuple(2).getFirst();
        if (!List.of("Single", "Pedersen").contains(kind.string())) {
            throw kind.problem(Message.of("belenios.unknown-kind"));
        }
        return kind.string().equals("Single");
    }

    private static JsonTree content(JsonTree entry) {
        return entry.tuple(2).getLast();
    }

    List<Quorum<E>> verify(JsonTree trustees) {
        List<Quorum<E>> quorums = new ArrayList<>();
        for (JsonTree entry : trustees.list()) {
            if (isSingle(entry)) {
                E key = checkKey(content(entry));
                quorums.add(new Quorum<>(1, List.of(key), key));
            } else {
                quorums.add(checkSet(content(entry)));
            }
        }
        proofs.settle();
        return quorums;
    }

    private E checkKey(JsonTree json) {
        owners++;
        E key = read(decoder -> decoder.element(json.get("public_key")));
        audit.showing(sheet -> sheet.read("explain.what.key", Focus.in(place, key)))
                .expect(!key.equals(suite.group().identity()), SETUP_TRUSTEE_KEY, place, owners);
        Reply pok = read(decoder -> decoder.reply(json.get("pok")));
        proofs.add(
                suite.schnorr(key, "pok|" + groupName + "|" + suite.text(key) + "|", pok),
                reportedAs(audit, SETUP_TRUSTEE_PROOF, place, owners));
        return key;
    }

    private Quorum<E> checkSet(JsonTree set) {
        int first = owners + 1;
        int t = set.smallInteger("threshold");
        List<JsonTree> keys = set.list("verification_keys");
        List<JsonTree> certificates = set.list("certs");
        List<JsonTree> vectors = set.list("coefexps");
        Optional<List<JsonTree>> signatures = set.find("signatures").map(JsonTree::list);
        int n = keys.size();
        audit.showing(sheet -> sheet.read("explain.what.bound", Focus.in(place, t))
                        .read("explain.what.count", Focus.in(place, List.of(n, certificates.size(), vectors.size()))))
                .insist(
                        1 <= t
                                && t <= n
                                && certificates.size() == n
                                && vectors.size() == n
                                && signatures.map(List::size).orElse(n) == n,
                        SETUP_THRESHOLD,
                        place,
                        first);
        List<JsonTree> identities = certificates.stream()
                .map(signed -> signed.get("message").embedded())
                .toList();
        // No field states the version of the ceremony, so any trace of a later one demands all of it.
        boolean keysSigned = keys.stream().anyMatch(key -> key.find("signature").isPresent());
        boolean bound = keysSigned
                || signatures.isPresent()
                || identities.stream()
                        .anyMatch(identity -> identity.find("context").isPresent());
        if (!keysSigned) {
            audit.assume(Stage.SETUP, Message.of("belenios.assumed.old-ceremony"));
        }
        String allCertificates = SIGNED.write(set.get("certs"));
        List<E> polynomial = Collections.nCopies(t, suite.group().identity());
        for (int i = 0; i < n; i++) {
            JsonTree identity = identities.get(i);
            Signer signer = new Signer(first + i, read(decoder -> {
                decoder.element(identity.get("encryption"));
                return decoder.element(identity.get("verification"));
            }));
            signer.signed(certificates.get(i), "certs");
            signer.signed(vectors.get(i), "coefexps");
            JsonTree vector = vectors.get(i).get("message").embedded().get("coefexps");
            List<E> coefficients = read(decoder -> decoder.elements(vector));
            audit.showing(Exhibits.length(place, coefficients.size(), t))
                    .insist(coefficients.size() == t, SETUP_THRESHOLD, place, first);
            polynomial = times(polynomial, coefficients);
            if (bound) {
                int index = i;
                signer.require(
                        hasContext(identity, n, t, i + 1),
                        "context",
                        sheet -> sheet.read(
                                Message.of("explain.what.field", "context"),
                                Focus.in(place, identity.find("context").map(JsonTree::written)),
                                Focus.derived(List.of(groupName, n, t, index + 1))));
                String all = "certs_sig|{\"certs\":" + allCertificates + ",\"coefexps\":"
                        + Form.of().write(vector) + "}";
                signer.signed(all, signatures.map(each -> each.get(index)), "signatures");
            }
            if (keysSigned) {
                signer.signed(keys.get(i).string("public_key"), keys.get(i).find("signature"), "verification_keys");
            }
        }
        List<E> shares = new ArrayList<>();
        for (int j = 1; j <= n; j++) {
            shares.add(checkKey(keys.get(j - 1)));
            audit.expectSame(
                    shares.getLast(),
                    Shares.publicShare(suite.group(), polynomial, j),
                    SETUP_VERIFICATION_KEY,
                    place,
                    owners);
        }
        return new Quorum<>(t, shares, polynomial.getFirst());
    }

    private boolean hasContext(JsonTree identity, int size, int threshold, int index) {
        return identity.find("context")
                .filter(context -> context.string("group").equals(groupName)
                        && context.smallInteger("size") == size
                        && context.smallInteger("threshold") == threshold
                        && context.smallInteger("index") == index)
                .isPresent();
    }

    private List<E> times(List<E> first, List<E> second) {
        return IntStream.range(0, first.size())
                .mapToObj(k -> suite.group().multiply(first.get(k), second.get(k)))
                .toList();
    }

    private <T> T read(Function<Decoder<E>, T> reader) {
        return admission.one(SETUP_ELEMENTS, place, reader);
    }

    /** A member of a set, with the key that it signs by. */
    private final class Signer {
        private final int owner;
        private final E key;

        Signer(int owner, E key) {
            this.owner = owner;
            this.key = key;
        }

        void require(boolean holds, String field, Consumer<Worksheet> values) {
            audit.showing(values).expect(holds, SETUP_CEREMONY, place, owner, field);
        }

        void signed(JsonTree signed, String field) {
            signed(signed.string("message"), Optional.of(signed.get("signature")), field);
        }

        /** It is settled at once, since a message may hold all the certificates. */
        void signed(String message, Optional<JsonTree> signature, String field) {
            signature.ifPresentOrElse(
                    proof -> proofs.add(
                            suite.signature(key, message, read(decoder -> decoder.reply(proof))),
                            reportedAs(audit, SETUP_CEREMONY, place, owner, field)),
                    () -> require(
                            false,
                            field,
                            sheet -> sheet.read("explain.what.signature", Focus.in(place, signature))
                                    .read("explain.what.key", Focus.in(place, key))));
            proofs.settle();
        }
    }
}
