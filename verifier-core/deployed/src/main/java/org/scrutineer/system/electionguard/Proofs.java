package org.scrutineer.system.electionguard;

import static org.scrutineer.system.shared.Outcome.reportedAs;

import java.math.BigInteger;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.FailureBudget;

/** Decides the proofs of one stage in batches, and reports each as a case of its check. */
final class Proofs {
    private final Audit audit;
    private final ClaimQueue<Equation<BigInteger>> equations;
    private final ClaimQueue<ChallengeProof<BigInteger>> compact;

    Proofs(Audit audit, Engine<BigInteger> engine, FailureBudget budget) {
        this.audit = audit;
        this.equations = ClaimQueue.ofEquations(engine, budget);
        this.compact = ClaimQueue.ofProofs(engine);
    }

    /** The arguments are those of the check's finding. */
    void add(Proof proof, Check check, Place place, Object... arguments) {
        switch (proof) {
            case Proof.Compact one -> compact.add(one.proof(), reportedAs(audit, check, place, arguments));
            case Proof.Committed one -> {
                BigInteger due = one.hashed().result();
                if (one.stated().stream().allMatch(due::equals)) {
                    equations.add(
                            one.equations(),
                            reportedAs(audit, check, place, arguments).hashed(one.hashed()));
                } else {
                    audit.showing(sheet -> {
                                sheet.hashes(one.hashed());
                                one.stated().forEach(stated -> sheet.challenge(due, stated));
                            })
                            .expect(false, check, place, arguments);
                }
            }
        }
    }

    void add(Equation<BigInteger> equation, Check check, Place place, Object... arguments) {
        equations.add(equation, reportedAs(audit, check, place, arguments));
    }

    void settle() {
        equations.settle();
        compact.settle();
    }
}
