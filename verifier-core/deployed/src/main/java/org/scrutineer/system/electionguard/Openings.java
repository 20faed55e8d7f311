package org.scrutineer.system.electionguard;

import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_ELEMENTS;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_PROOF;

import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Place;
import org.scrutineer.math.Cipher;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.FailureBudget;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks that lines of a decrypted file hold what their ciphertexts decrypt to, in the way of their version. */
final class Openings {
    private final Setup setup;
    private final Proofs proofs;
    private final RecordAdmission<BigInteger>.Queue queue;
    private final Optional<GuardianShares> shares;

    Openings(Setup setup) {
        this.setup = setup;
        this.proofs = new Proofs(setup.audit(), setup.engine(), FailureBudget.forOneCheck());
        this.queue = setup.admission().lenient(DECRYPTION_ELEMENTS);
        this.shares = setup.formulas() instanceof Formulas1 formulas
                ? setup.guardians().map(guardians -> new GuardianShares(setup, formulas, guardians, proofs))
                : Optional.empty();
    }

    /**
     * Adds every line. One of 1.x names its own ciphertext, which the caller compares with the due one. One of 1.91 names none,
     * so without the {@code due} one its proof is left unfinished.
     */
    void add(Counts<Counts.Plaintext> counts, Map<Counts.Name, Cipher<BigInteger>> due) {
        Place place = counts.place();
        long bytes = counts.json().weight() / Math.max(1, counts.lines().size());
        counts.lines().forEach((name, line) -> {
            Cipher<BigInteger> cipher = due.get(name);
            if (!(setup.formulas() instanceof Formulas191 formulas)) {
                queue.add(
                        place,
                        bytes,
                        decoder -> GuardianShares.Decryption.read(line.json(), decoder),
                        decryption -> shares.ifPresent(known -> known.verify(decryption, place, name)));
            } else if (cipher == null) {
                setup.audit().leaveUnfinished(DECRYPTION_PROOF);
            } else {
                queue.add(
                        place,
                        bytes,
                        decoder -> formulas.decryptionProof(
                                admitted(cipher, name, decoder),
                                decoder.element(line.json().get("value")),
                                Transcript.read(line.json().get("proof"), decoder)),
                        proof -> proofs.add(proof, DECRYPTION_PROOF, place, name.toString()));
            }
        });
    }

    private Cipher<BigInteger> admitted(Cipher<BigInteger> cipher, Counts.Name name, Decoder<BigInteger> decoder) {
        cipher.parts()
                .forEach(part -> decoder.element(
                        Optional.of(part).filter(setup.group()::inRange), () -> name + "/ciphertext", () -> part));
        return cipher;
    }

    void finish() {
        queue.finish();
        proofs.settle();
    }
}
