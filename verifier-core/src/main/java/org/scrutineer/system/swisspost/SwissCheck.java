package org.scrutineer.system.swisspost;

import org.scrutineer.audit.Check;
import org.scrutineer.model.Stage;

/** The checks of Swiss Post's mix-and-decrypt chain. */
enum SwissCheck implements Check {
    SETUP_GROUP,
    SETUP_ELEMENTS,
    SETUP_KEYS,
    SETUP_ELECTION_KEY,
    SETUP_EVENT,
    SHUFFLE_NODES,
    SHUFFLE_CARDS,
    SHUFFLE_BOXES,
    SHUFFLE_ELEMENTS,
    SHUFFLE_LENGTHS,
    SHUFFLE_SINGLE_VALUE,
    SHUFFLE_HADAMARD,
    SHUFFLE_ZERO,
    SHUFFLE_MULTI_EXPONENTIATION,
    DECRYPTION_ELEMENTS,
    DECRYPTION_LENGTHS,
    DECRYPTION_GAMMA,
    DECRYPTION_PROOF;

    @Override
    public String id() {
        return Check.idOf("swiss-post-mix", stage(), this);
    }

    @Override
    public Stage stage() {
        return Check.stageOf(this);
    }
}
