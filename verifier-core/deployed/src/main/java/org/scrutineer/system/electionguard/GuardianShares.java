package org.scrutineer.system.electionguard;

import static java.math.BigInteger.ONE;
import static java.util.Objects.requireNonNull;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_PLAINTEXT;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_PROOF;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_RECOVERY;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_SHARES;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Legend;
import org.scrutineer.model.Message;
import org.scrutineer.proof.threshold.Shares;
import org.scrutineer.system.shared.Decoder;

/**
 * Checks a decryption of 1.x. Each guardian gives a share M_i = A^s_i with a proof. For one who is absent, a quorum of the others
 * give parts, from which its share is interpolated.
 */
final class GuardianShares {
    private final Setup setup;
    private final Audit audit;
    private final Formulas1 formulas;
    private final Proofs proofs;
    private final Map<String, Guardian> guardians;
    private final Map<List<Integer>, BigInteger> recoveryKeys = new HashMap<>();
    private final Map<List<Integer>, List<BigInteger>> weights = new HashMap<>();

    record Decryption(Cipher<BigInteger> cipher, BigInteger plaintext, List<Share> shares) {
        static Decryption read(JsonTree json, Decoder<BigInteger> decoder) {
            return new Decryption(
                    decoder.cipher(json.get("message", "pad"), json.get("message", "data")),
                    decoder.element(json.get("value")),
                    json.each("shares", share -> Share.read(share, decoder)));
        }
    }

    record Share(String guardian, BigInteger value, Optional<Transcript> proof, List<Part> parts) {
        static Share read(JsonTree json, Decoder<BigInteger> decoder) {
            return new Share(
                    json.string("guardian_id"),
                    decoder.element(json.get("share")),
                    json.find("proof").map(proof -> Transcript.read(proof, decoder)),
                    json.find("recovered_parts").stream()
                            .flatMap(parts -> parts.keys().stream().map(key -> Part.read(key, parts.get(key), decoder)))
                            .toList());
        }
    }

    /** What {@code guardian} gives for the {@code missing} one, filed under {@code key}. */
    record Part(
            String key, String guardian, String missing, BigInteger value, BigInteger recoveryKey, Transcript proof) {
        static Part read(String key, JsonTree json, Decoder<BigInteger> decoder) {
            return new Part(
                    key,
                    json.string("guardian_id"),
                    json.string("missing_guardian_id"),
                    decoder.element(json.get("share")),
                    decoder.element(json.get("recovery_key")),
                    Transcript.read(json.get("proof"), decoder));
        }
    }

    GuardianShares(Setup setup, Formulas1 formulas, Map<String, Guardian> guardians, Proofs proofs) {
        this.setup = setup;
        this.audit = setup.audit();
        this.formulas = formulas;
        this.guardians = guardians;
        this.proofs = proofs;
    }

    void verify(Decryption decryption, Place place, Counts.Name name) {
        List<Share> shares = decryption.shares();
        BigInteger product = shares.stream().map(Share::value).reduce(decryption.plaintext(), setup.group()::multiply);
        audit.expectSame(decryption.cipher().beta(), product, DECRYPTION_PLAINTEXT, place, name.toString());
        List<String> givers = shares.stream().map(Share::guardian).sorted().toList();
        List<String> due = guardians.keySet().stream().sorted().toList();
        boolean isOneEach = givers.equals(due)
                && shares.stream()
                        .allMatch(share ->
                                share.proof().isPresent() == share.parts().isEmpty());
        if (!audit.showing(sheet -> sheet.differ(place, givers, due))
                .expect(isOneEach, DECRYPTION_SHARES, place, name.toString())) {
            return;
        }
        for (Share share : shares) {
            Guardian guardian = guardian(share.guardian());
            share.proof()
                    .ifPresentOrElse(
                            proof -> proofs.add(
                                    formulas.shareProof(decryption.cipher(), guardian.key(), share.value(), proof),
                                    DECRYPTION_PROOF,
                                    place,
                                    name.toString()),
                            () -> recover(decryption.cipher(), share, place, name.toString(), guardian.id()));
        }
    }

    /** {@code finding} are the arguments of the check's finding. */
    private void recover(Cipher<BigInteger> cipher, Share share, Place place, Object... finding) {
        Guardian missing = guardian(share.guardian());
        List<Part> parts = share.parts();
        boolean isQuorum = parts.size() >= setup.context().quorum()
                && parts.stream()
                        .allMatch(part -> part.key().equals(part.guardian())
                                && guardians.containsKey(part.guardian())
                                && !part.guardian().equals(missing.id())
                                && part.missing().equals(missing.id()));
        if (!audit.showing(sheet -> sheet.read(
                                Message.of("explain.what.field", "recovered_parts"),
                                Focus.in(
                                        place,
                                        parts.stream()
                                                .map(part ->
                                                        part.key() + ": " + part.guardian() + " → " + part.missing())
                                                .toList()))
                        .read(
                                "explain.what.bound",
                                Focus.derived(setup.context().quorum())))
                .expect(isQuorum, DECRYPTION_RECOVERY, place, finding)) {
            return;
        }
        if (missing.isBare()) {
            audit.doubt(DECRYPTION_RECOVERY, missing.place(), Message.of("electionguard.recovery.bare"));
            return;
        }
        List<Integer> xs =
                parts.stream().map(part -> guardian(part.guardian()).x()).toList();
        List<BigInteger> lagrange = weights.computeIfAbsent(
                xs, first -> Shares.lagrange(xs, ONE, setup.group().order()));
        Equation.Builder<BigInteger> interpolation = Equation.of(share.value(), ONE.negate());
        for (int l = 0; l < parts.size(); l++) {
            Part part = parts.get(l);
            BigInteger key = recoveryKeys.computeIfAbsent(
                    List.of(missing.x(), xs.get(l)),
                    both -> Shares.publicShare(setup.group(), missing.commitments(), both.getLast()));
            if (audit.expectSame(part.recoveryKey(), key, DECRYPTION_RECOVERY, place, finding)) {
                proofs.add(
                        formulas.shareProof(cipher, key, part.value(), part.proof()),
                        DECRYPTION_RECOVERY,
                        place,
                        finding);
            }
            interpolation.times(part.value(), lagrange.get(l));
        }
        proofs.add(
                interpolation.build(new Legend("M = ∏ M_l^w_l", i -> i == 0 ? "M" : "M_" + xs.get(i - 1))),
                DECRYPTION_RECOVERY,
                place,
                finding);
    }

    private Guardian guardian(String id) {
        return requireNonNull(guardians.get(id));
    }
}
