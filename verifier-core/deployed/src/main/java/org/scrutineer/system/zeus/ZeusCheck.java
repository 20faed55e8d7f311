package org.scrutineer.system.zeus;

import org.scrutineer.audit.Check;

/** The checks of a Zeus poll. */
enum ZeusCheck implements Check {
    SETUP_GROUP("zeus.setup.group"),
    SETUP_ELEMENTS("zeus.setup.elements"),
    SETUP_KEY_PROOF("zeus.setup.key-proof"),
    SETUP_ELECTION_KEY("zeus.setup.election-key"),
    SETUP_CANDIDATES("zeus.setup.candidates"),
    SETUP_VOTERS("zeus.setup.voters"),
    SETUP_ORDERS("zeus.setup.orders"),
    SETUP_LOG("zeus.setup.log"),
    BALLOT_BOX_ELEMENTS("zeus.ballot-box.elements"),
    BALLOT_BOX_RECEIPT("zeus.ballot-box.receipt"),
    BALLOT_BOX_SIGNATURE("zeus.ballot-box.signature"),
    BALLOT_BOX_FINGERPRINT("zeus.ballot-box.fingerprint"),
    BALLOT_BOX_INDEX("zeus.ballot-box.index"),
    BALLOT_BOX_VOTER("zeus.ballot-box.voter"),
    BALLOT_BOX_AUDIT("zeus.ballot-box.audit"),
    BALLOT_BOX_OWN_RECEIPT("zeus.ballot-box.own-receipt"),
    BALLOT_BOX_ORDERS("zeus.ballot-box.orders"),
    BALLOT_BOX_LOG("zeus.ballot-box.log"),
    BALLOT_PROOFS_ELEMENTS("zeus.ballot-proofs.elements"),
    BALLOT_PROOFS_PROOF("zeus.ballot-proofs.proof"),
    BALLOT_PROOFS_DISTINCT("zeus.ballot-proofs.distinct"),
    PROCESSING_REVOTES("zeus.processing.revotes"),
    PROCESSING_EXCLUSIONS("zeus.processing.exclusions"),
    PROCESSING_MIX_INPUT("zeus.processing.mix-input"),
    PROCESSING_LOG("zeus.processing.log"),
    SHUFFLE_PARAMETERS("zeus.shuffle.parameters"),
    SHUFFLE_LINK("zeus.shuffle.link"),
    SHUFFLE_LENGTHS("zeus.shuffle.lengths"),
    SHUFFLE_ELEMENTS("zeus.shuffle.elements"),
    SHUFFLE_PERMUTATION("zeus.shuffle.permutation"),
    SHUFFLE_CHALLENGE("zeus.shuffle.challenge"),
    SHUFFLE_ROUNDS("zeus.shuffle.rounds"),
    SHUFFLE_ORDERS("zeus.shuffle.orders"),
    SHUFFLE_LOG("zeus.shuffle.log"),
    DECRYPTION_TRUSTEES("zeus.decryption.trustees"),
    DECRYPTION_LENGTHS("zeus.decryption.lengths"),
    DECRYPTION_ELEMENTS("zeus.decryption.elements"),
    DECRYPTION_PROOF("zeus.decryption.proof"),
    DECRYPTION_ORDERS("zeus.decryption.orders"),
    DECRYPTION_LOG("zeus.decryption.log"),
    TALLY_RESULTS("zeus.tally.results"),
    TALLY_FINGERPRINT("zeus.tally.fingerprint"),
    TALLY_REPORT("zeus.tally.report");

    private final String id;

    ZeusCheck(String id) {
        this.id = id;
    }

    @Override
    public String id() {
        return id;
    }
}
