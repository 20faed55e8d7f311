package org.scrutineer.audit;

import java.util.Locale;
import org.scrutineer.model.Stage;

/** The checks that tie a package to what was published elsewhere. Each is declared only if its pin was given. */
public enum PinCheck implements Check {
    SYSTEM,
    ELECTION,
    KEY,
    SIGNER,
    RESULT;

    @Override
    public String id() {
        return "pin." + name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Stage stage() {
        return Stage.SETUP;
    }
}
