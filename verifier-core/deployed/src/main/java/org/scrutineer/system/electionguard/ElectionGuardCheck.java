package org.scrutineer.system.electionguard;

import org.scrutineer.audit.Check;

/** The checks of a record of ElectionGuard 1.x or 1.91. */
enum ElectionGuardCheck implements Check {
    SETUP_MANIFEST_HASH("electionguard.setup.manifest-hash"),
    SETUP_MANIFEST("electionguard.setup.manifest"),
    SETUP_BASE_HASH("electionguard.setup.base-hash"),
    SETUP_EXTENDED_HASH("electionguard.setup.extended-hash"),
    SETUP_ELEMENTS("electionguard.setup.elements"),
    SETUP_GUARDIANS("electionguard.setup.guardians"),
    SETUP_GUARDIAN_PROOF("electionguard.setup.guardian-proof"),
    SETUP_JOINT_KEY("electionguard.setup.joint-key"),
    SETUP_COMMITMENT_HASH("electionguard.setup.commitment-hash"),
    BALLOT_PROOFS_ELEMENTS("electionguard.ballot-proofs.elements"),
    BALLOT_PROOFS_ELECTION("electionguard.ballot-proofs.election"),
    BALLOT_PROOFS_LAYOUT("electionguard.ballot-proofs.layout"),
    BALLOT_PROOFS_SELECTION("electionguard.ballot-proofs.selection"),
    BALLOT_PROOFS_CONTEST("electionguard.ballot-proofs.contest"),
    BALLOT_PROOFS_HASHES("electionguard.ballot-proofs.hashes"),
    BALLOT_PROOFS_CONFIRMATION_CODE("electionguard.ballot-proofs.confirmation-code"),
    BALLOT_PROOFS_DISTINCT("electionguard.ballot-proofs.distinct"),
    DECRYPTION_ELEMENTS("electionguard.decryption.elements"),
    DECRYPTION_CIPHERTEXT("electionguard.decryption.ciphertext"),
    DECRYPTION_SHARES("electionguard.decryption.shares"),
    DECRYPTION_PROOF("electionguard.decryption.proof"),
    DECRYPTION_RECOVERY("electionguard.decryption.recovery"),
    DECRYPTION_PLAINTEXT("electionguard.decryption.plaintext"),
    DECRYPTION_CHALLENGED("electionguard.decryption.challenged"),
    DECRYPTION_VOTES("electionguard.decryption.votes"),
    TALLY_LAYOUT("electionguard.tally.layout"),
    TALLY_PRODUCT("electionguard.tally.product"),
    TALLY_BALLOT_IDS("electionguard.tally.ballot-ids"),
    TALLY_COUNT("electionguard.tally.count"),
    TALLY_LIMIT("electionguard.tally.limit");

    private final String id;

    ElectionGuardCheck(String id) {
        this.id = id;
    }

    @Override
    public String id() {
        return id;
    }
}
