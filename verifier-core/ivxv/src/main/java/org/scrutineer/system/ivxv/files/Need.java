package org.scrutineer.system.ivxv.files;

import org.scrutineer.model.Message;

/** The kinds of evidence that a package can lack. What each means for the verdict is up to the {@link Listener}. */
public enum Need {
    KEY,
    KEY_OF_VOTER_LISTS,
    /** The export and all that goes with it, of which the package has no trace. */
    CONFIDENTIAL_PART,
    EXPORT,
    /** Anything else that the records are judged by: the trust root, the parameters, the keys and the voter lists. */
    INPUT_OF_PROCESSOR,
    SIGNED_DISTRICTS,
    REGISTRATION,
    CHECKSUM_OF_BALLOT_BOX,
    /** The box that shows which records the processor accepted. */
    FIRST_BOX,
    PROOF_PARAMETERS,
    SIGNED_PROOF_PARAMETERS,
    REVOCATION_LIST,
    /** The parameters, the box or the checksum of a step after the first. */
    LATER_STEP,
    PROOF_OF_MIX,
    SHUFFLED_BOX,
    DECRYPTION_PROOFS,
    DECRYPTED_BOX,
    CHOICES,
    TALLY;

    /** Hears of evidence that turns out to be absent. */
    public interface Listener {
        void lacks(Need need, Message what);
    }
}
