package org.scrutineer.system.verificatum;

import java.util.Arrays;
import java.util.List;
import org.scrutineer.audit.Check;
import org.scrutineer.model.Stage;

/** The checks of a Verificatum session. */
public enum VerificatumCheck implements Check {
    SETUP_VERSION,
    SETUP_THRESHOLD,
    SETUP_GROUP,
    SETUP_STRENGTH,
    SETUP_KEY,
    SETUP_POLYNOMIAL,
    SHUFFLE_PARTIES,
    SHUFFLE_LENGTHS,
    SHUFFLE_ELEMENTS,
    SHUFFLE_KEEP_LIST,
    SHUFFLE_EQUATION_A,
    SHUFFLE_EQUATION_B,
    SHUFFLE_EQUATION_C,
    SHUFFLE_EQUATION_D,
    SHUFFLE_EQUATION_F,
    SHUFFLE_OUTPUT,
    DECRYPTION_PARTIES,
    DECRYPTION_LENGTHS,
    DECRYPTION_ELEMENTS,
    DECRYPTION_KEY_EQUATION,
    DECRYPTION_FACTOR_EQUATION,
    DECRYPTION_PLAINTEXTS;

    private final Stage stage = Check.stageOf(this);

    public static List<VerificatumCheck> of(Stage stage) {
        return Arrays.stream(values()).filter(check -> check.stage == stage).toList();
    }

    @Override
    public String id() {
        return Check.idOf("verificatum", stage, this);
    }

    @Override
    public Stage stage() {
        return stage;
    }
}
