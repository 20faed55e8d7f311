package org.scrutineer.system.zeus;

import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_PROOFS_DISTINCT;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_PROOFS_ELEMENTS;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_PROOFS_PROOF;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.Spool;
import org.scrutineer.evidence.DigestSet;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Column;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks that each voter knew the randomness of the ballot, also where the vote was replaced or excluded. */
record ProofStage(Setup setup, Register register) {
    /** A cast vote: its ciphertext's place in {@link Cast#ciphertexts}, its record, and the vote that it says it replaces. */
    record Entry(int stored, Place place, String previous) {}

    record Cast(Map<String, Entry> byFingerprint, Column<Cipher<BigInteger>> ciphertexts) {}

    private record Read(Place place, String fingerprint, String previous, Optional<Vote.Ballot> ballot) {}

    /** Empty unless each cast vote has one record, and that could be read. */
    Optional<Cast> verify() {
        Audit audit = setup.audit();
        setup.audit()
                .begin(
                        Stage.BALLOT_PROOFS,
                        register.order().size(),
                        9.0 * register.order().size());
        Proofs proofs = setup.equations(BALLOT_PROOFS_PROOF);
        Spool<Cipher<BigInteger>> ciphertexts = setup.ciphertexts();
        Map<String, Entry> entries = new HashMap<>();
        DigestSet alphas = new DigestSet();
        audit.count(BALLOT_PROOFS_DISTINCT, 0);
        RecordAdmission<BigInteger>.Queue queue = setup.admission().lenient(BALLOT_PROOFS_ELEMENTS);
        setup.document().top().stream(
                "votes",
                reader -> queue.each(
                        reader,
                        setup.place(),
                        "/votes",
                        this::read,
                        vote -> vote.ballot().ifPresent(ballot -> {
                            entries.put(
                                    vote.fingerprint(), new Entry(ciphertexts.size(), vote.place(), vote.previous()));
                            ciphertexts.add(ballot.cipher());
                            proofs.add(ballot.proof(), vote.place());
                            audit.showing(sheet -> sheet.read(
                                            "explain.what.element",
                                            Focus.in(
                                                    vote.place(),
                                                    ballot.cipher().alpha())))
                                    .expect(
                                            alphas.add(ballot.cipher().alpha().toByteArray()),
                                            BALLOT_PROOFS_DISTINCT,
                                            vote.place());
                        })));
        queue.finish();
        proofs.settle();
        if (setup.rule() == Cryptosystem.Rule.OLD) {
            setup.audit().doubt(BALLOT_PROOFS_PROOF, setup.place(), Message.of("zeus.old.ballot"));
        }
        if (entries.size() != register.order().size() || ciphertexts.size() != entries.size()) {
            return Optional.empty();
        }
        audit.close(Stage.BALLOT_PROOFS);
        return Optional.of(new Cast(entries, ciphertexts));
    }

    private Read read(Decoder<BigInteger> decoder, JsonTree json) {
        Vote vote = new Vote(json);
        Optional<Vote.Ballot> ballot =
                register.position(vote.fingerprint()).map(position -> vote.ballot(setup, decoder));
        return new Read(decoder.place(), vote.fingerprint(), vote.previous(), ballot);
    }
}
