package org.scrutineer.system.beleniosrf;

import org.scrutineer.audit.Check;
import org.scrutineer.model.Stage;

/** The checks of a BeleniosRF record. */
enum RfCheck implements Check {
    SETUP_CANDIDATES,
    SETUP_ELEMENTS,
    SETUP_BINDING,
    SETUP_CREDENTIAL,
    SETUP_DISTINCT,
    BALLOT_BOX_LISTED,
    BALLOT_BOX_ELEMENTS,
    BALLOT_BOX_SIGNATURE,
    BALLOT_PROOFS_ELEMENTS,
    BALLOT_PROOFS_RANDOMNESS,
    BALLOT_PROOFS_PLAINTEXT,
    BALLOT_PROOFS_SAME,
    BALLOT_PROOFS_BIT,
    PROCESSING_ONE_BALLOT,
    DECRYPTION_COMMITMENTS,
    DECRYPTION_SCALARS,
    DECRYPTION_PROOF,
    TALLY_LAYOUT,
    TALLY_BALLOTS,
    TALLY_RANGE;

    @Override
    public String id() {
        return Check.idOf("belenios-rf", stage(), this);
    }

    @Override
    public Stage stage() {
        return Check.stageOf(this);
    }
}
