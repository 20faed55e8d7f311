package org.scrutineer.system.electionguard;

import java.math.BigInteger;
import java.util.List;
import org.scrutineer.audit.HashTape;
import org.scrutineer.math.Equation;
import org.scrutineer.proof.sigma.ChallengeProof;

/** A proof that is ready for the engine, once its elements are known to be in the group. */
sealed interface Proof {
    /**
     * One that publishes its commitments, so that its equations can be batched.
     *
     * @param hashed the challenge as the verifier hashes it
     * @param stated each way in which the proof states its challenge
     */
    record Committed(
            HashTape.Recording<BigInteger> hashed, List<BigInteger> stated, List<Equation<BigInteger>> equations)
            implements Proof {}

    /**
     * One whose commitments must be worked out.
     *
     * @param isOpen whether its branches' challenges fail to add up to its challenge, so that it shows nothing even if it holds
     */
    record Compact(ChallengeProof<BigInteger> proof, boolean isOpen) implements Proof {}
}
