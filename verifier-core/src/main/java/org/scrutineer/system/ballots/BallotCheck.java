package org.scrutineer.system.ballots;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.scrutineer.audit.Check;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** The checks of ballot proofs: of the setup, of each ballot in format 1, and of the authors' prototype. */
public enum BallotCheck implements Check {
    SETUP_SUITE,
    SETUP_ABORT_BITS,
    SETUP_NAMES,
    SETUP_LIST_RANGE,
    SETUP_LIST_MAP,
    SETUP_KEY_FORM,
    SETUP_KEY_ELEMENT,
    SETUP_KEY_ELECTION,
    SETUP_KEY_LIFTED,
    BALLOT_CONTEXT,
    BALLOT_CIPHERTEXT_FORM,
    BALLOT_PROOF_FORM,
    BALLOT_ELEMENT,
    BALLOT_IDENTITY,
    BALLOT_SCALAR,
    BALLOT_Z_BOUNDS,
    BALLOT_ZERO_CHALLENGE,
    BALLOT_B1,
    BALLOT_B2,
    BALLOT_S1,
    BALLOT_S2,
    BALLOT_S3,
    BALLOT_S4,
    BALLOT_CHALLENGE,
    PROTOTYPE_GROUPS,
    PROTOTYPE_BITS,
    PROTOTYPE_AGREEMENT,
    PROTOTYPE_GENERATORS,
    PROTOTYPE_ELEMENT,
    PROTOTYPE_SCALAR,
    PROTOTYPE_LENGTHS,
    PROTOTYPE_CHALLENGE,
    PROTOTYPE_Z_BOUNDS,
    PROTOTYPE_R1,
    PROTOTYPE_R2,
    PROTOTYPE_R3,
    PROTOTYPE_R4,
    PROTOTYPE_S1,
    PROTOTYPE_S2,
    PROTOTYPE_S3,
    PROTOTYPE_S4;

    public static List<BallotCheck> ofSetup() {
        return named("SETUP_");
    }

    public static List<BallotCheck> ofBallots() {
        return named("BALLOT_");
    }

    public static List<BallotCheck> ofPrototype() {
        return named("PROTOTYPE_");
    }

    private static List<BallotCheck> named(String prefix) {
        return Stream.of(values())
                .filter(check -> check.name().startsWith(prefix))
                .toList();
    }

    @Override
    public String id() {
        return "ballot-proofs."
                + name().toLowerCase(Locale.ROOT).replaceFirst("_", ".").replace('_', '-');
    }

    @Override
    public Stage stage() {
        return name().startsWith("SETUP_") ? Stage.SETUP : Stage.BALLOT_PROOFS;
    }

    /** That this check fails, in its own words. */
    public Fault fault(Object... arguments) {
        return new Fault(this, Message.of(id() + ".fails", arguments));
    }

    /** Whether a ballot that fails this check is kept from the equations. */
    boolean isBeforeEquations() {
        return compareTo(BALLOT_CONTEXT) >= 0 && compareTo(BALLOT_B1) < 0;
    }
}
