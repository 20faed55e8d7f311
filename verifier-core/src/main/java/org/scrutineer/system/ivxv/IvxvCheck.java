package org.scrutineer.system.ivxv;

import org.scrutineer.audit.Check;
import org.scrutineer.model.Stage;

/** The checks of an IVXV election. Its shuffle also has those of Verificatum. */
enum IvxvCheck implements Check {
    SETUP_GROUP,
    SETUP_KEY,
    SETUP_KEY_COPIES,
    SETUP_CERTIFICATES,
    SETUP_LISTS,
    SETUP_STATIONS,
    SETUP_ELECTION,
    SETUP_CHECKSUM,
    PROCESSING_ELECTION,
    PROCESSING_CHECKSUM,
    SHUFFLE_ELECTION,
    SHUFFLE_CHECKSUM,
    SHUFFLE_COPIES,
    SHUFFLE_PARAMETERS,
    SHUFFLE_GROUP,
    SHUFFLE_KEY,
    SHUFFLE_INPUT,
    SHUFFLE_OUTPUT,
    DECRYPTION_ELECTION,
    DECRYPTION_CHECKSUM,
    DECRYPTION_RECORD,
    DECRYPTION_MESSAGE,
    DECRYPTION_PROOF,
    DECRYPTION_BOX,
    DECRYPTION_VALIDITY,
    DECRYPTION_INVALID_LIST,
    TALLY_ELECTION,
    TALLY_CHECKSUM,
    TALLY_STATIONS,
    TALLY_DISTRICTS,
    TALLY_PLAIN,
    TALLY_SIGNATURE,
    TALLY_OTHER_RUN,
    TALLY_LIFTED;

    private final Stage stage = Check.stageOf(this);

    @Override
    public String id() {
        return Check.idOf("ivxv", stage, this);
    }

    @Override
    public Stage stage() {
        return stage;
    }
}
