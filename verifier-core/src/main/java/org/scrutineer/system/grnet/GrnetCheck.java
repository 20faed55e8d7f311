package org.scrutineer.system.grnet;

import org.scrutineer.audit.Check;
import org.scrutineer.model.Stage;

/** What can be checked in a file of GRNET's mixer. These checks find damage; together they still prove no shuffle. */
enum GrnetCheck implements Check {
    SHUFFLE_GROUP,
    SHUFFLE_LENGTHS,
    SHUFFLE_ELEMENTS,
    SHUFFLE_CHALLENGES,
    SHUFFLE_INPUTS,
    SHUFFLE_IDENTITIES,
    SHUFFLE_REDUCTION,
    SHUFFLE_PRODUCT,
    SHUFFLE_OUTPUTS;

    @Override
    public String id() {
        return Check.idOf("bayer-groth", stage(), this);
    }

    @Override
    public Stage stage() {
        return Check.stageOf(this);
    }
}
