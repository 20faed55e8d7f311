package org.scrutineer.system.zeus;

import static org.scrutineer.system.shared.Outcome.reportedAs;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.FailureBudget;

/** The proofs of one check. Zeus publishes both commitments and challenge, so a proof can be false before any equation. */
record Proofs(Audit audit, Check check, ClaimQueue<Equation<BigInteger>> queue) {
    Proofs(Audit audit, Engine<BigInteger> engine, Check check) {
        this(audit, check, ClaimQueue.ofEquations(engine, FailureBudget.forOneCheck()));
        audit.count(check, 0);
    }

    /** A proof without equations is false on its face. The arguments are those of the check's finding. */
    void add(HashTape.Recording<Optional<List<Equation<BigInteger>>>> proof, Place place, Object... arguments) {
        proof.result()
                .ifPresentOrElse(
                        equations -> queue.add(
                                equations,
                                reportedAs(audit, check, place, arguments).hashed(proof)),
                        () -> audit.showing(sheet -> sheet.hashes(proof).note(Message.of("zeus.explain.on-its-face")))
                                .expect(false, check, place, arguments));
    }

    boolean isExhausted() {
        return queue.isExhausted();
    }

    void settle() {
        queue.settle();
    }
}
