package org.scrutineer.system.ivxv.export;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.scrutineer.audit.Check;
import org.scrutineer.model.Remedy;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.Defect;

/** The checks of IVXV's signed inputs, its ballot box and its processing. */
public enum ExportCheck implements Check {
    SETUP_TRUST_ROOT,
    SETUP_CONTAINERS,
    SETUP_AUTHORITIES,
    SETUP_CONFIGURATION,
    SETUP_VOTER_LISTS,
    BALLOT_BOX_CHECKSUMS,
    BALLOT_BOX_WHOLE,
    BALLOT_BOX_ELIGIBLE,
    BALLOT_BOX_SIGNATURE,
    BALLOT_BOX_CERTIFICATE,
    BALLOT_BOX_TIMESTAMP,
    BALLOT_BOX_STATUS,
    BALLOT_BOX_REGISTERED,
    BALLOT_BOX_SIGNER,
    BALLOT_BOX_CONTENT,
    BALLOT_BOX_PERIOD,
    BALLOT_BOX_REPLAY,
    BALLOT_BOX_AUTHORITIES,
    BALLOT_BOX_WITHHELD,
    BALLOT_BOX_ACCEPTED,
    BALLOT_BOX_LOG,
    PROCESSING_SIGNED_CHECKSUMS,
    PROCESSING_LISTS,
    PROCESSING_SQUASH,
    PROCESSING_REVOKE,
    PROCESSING_ANONYMISE,
    PROCESSING_LOGS,
    PROCESSING_VOTERS,
    SETUP_PROOF_LISTS,
    BALLOT_PROOFS_PRESENT;

    private final Stage stage = Check.stageOf(this);

    /** Those that every election has, with or without ballot proofs. */
    static List<ExportCheck> ofEveryElection() {
        return List.copyOf(EnumSet.complementOf(EnumSet.of(SETUP_PROOF_LISTS, BALLOT_PROOFS_PRESENT)));
    }

    /** Those that judge a record by itself or beside the others. */
    static Set<ExportCheck> ofRecords() {
        return EnumSet.range(BALLOT_BOX_WHOLE, BALLOT_BOX_REPLAY);
    }

    static ExportCheck answeringFor(Defect defect) {
        return switch (defect.part()) {
            case FORM, SIGNATURE -> BALLOT_BOX_SIGNATURE;
            case CERTIFICATE -> BALLOT_BOX_CERTIFICATE;
            case TIMESTAMP -> BALLOT_BOX_TIMESTAMP;
            case STATUS -> BALLOT_BOX_STATUS;
        };
    }

    @Override
    public String id() {
        return Check.idOf("ivxv", stage, this);
    }

    @Override
    public Stage stage() {
        return stage;
    }

    @Override
    public Optional<Remedy> remedy() {
        return this == SETUP_AUTHORITIES || this == BALLOT_BOX_AUTHORITIES
                ? Optional.of(Remedy.TEST_CERTIFICATES)
                : Optional.empty();
    }
}
