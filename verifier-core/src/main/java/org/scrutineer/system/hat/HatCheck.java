package org.scrutineer.system.hat;

import org.scrutineer.audit.Check;
import org.scrutineer.model.Stage;

/** The checks of a hat shuffle. */
enum HatCheck implements Check {
    SETUP_LENGTHS,
    SETUP_ELEMENTS,
    SETUP_KEY,
    SETUP_SUMS,
    SHUFFLE_LENGTHS,
    SHUFFLE_ELEMENTS,
    SHUFFLE_UNIT_VECTOR,
    SHUFFLE_SAME_MESSAGE,
    SHUFFLE_CONSISTENCY;

    @Override
    public String id() {
        return Check.idOf("hat-shuffle", stage(), this);
    }

    @Override
    public Stage stage() {
        return Check.stageOf(this);
    }
}
