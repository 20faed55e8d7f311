package org.scrutineer.system.zeus;

import org.scrutineer.audit.Check;
import org.scrutineer.model.Stage;

/** The checks of a Zeus poll. */
enum ZeusCheck implements Check {
    SETUP_GROUP,
    SETUP_ELEMENTS,
    SETUP_KEY_PROOF,
    SETUP_ELECTION_KEY,
    SETUP_CANDIDATES,
    SETUP_VOTERS,
    BALLOT_BOX_ELEMENTS,
    BALLOT_BOX_RECEIPT,
    BALLOT_BOX_SIGNATURE,
    BALLOT_BOX_FINGERPRINT,
    BALLOT_BOX_INDEX,
    BALLOT_BOX_VOTER,
    BALLOT_BOX_AUDIT,
    BALLOT_BOX_OWN_RECEIPT,
    BALLOT_PROOFS_ELEMENTS,
    BALLOT_PROOFS_PROOF,
    BALLOT_PROOFS_DISTINCT,
    PROCESSING_REVOTES,
    PROCESSING_EXCLUSIONS,
    PROCESSING_MIX_INPUT,
    SHUFFLE_PARAMETERS,
    SHUFFLE_LINK,
    SHUFFLE_LENGTHS,
    SHUFFLE_ELEMENTS,
    SHUFFLE_PERMUTATION,
    SHUFFLE_CHALLENGE,
    SHUFFLE_ROUNDS,
    DECRYPTION_TRUSTEES,
    DECRYPTION_LENGTHS,
    DECRYPTION_ELEMENTS,
    DECRYPTION_PROOF,
    TALLY_RESULTS,
    TALLY_FINGERPRINT,
    TALLY_REPORT;

    @Override
    public String id() {
        return Check.idOf("zeus", stage(), this);
    }

    @Override
    public Stage stage() {
        return Check.stageOf(this);
    }
}
