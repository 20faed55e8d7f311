package org.scrutineer.audit;

import java.util.function.Consumer;
import org.scrutineer.model.Message;

/**
 * Reports a case as the {@link Audit} does, with the values that explain it if it fails. They are worked out only in a run that
 * explains that very failure.
 */
public final class Showing {
    private final Audit audit;
    private final Consumer<Worksheet> values;

    Showing(Audit audit, Consumer<Worksheet> values) {
        this.audit = audit;
        this.values = values;
    }

    public void fail(Check check, Place place, Message message) {
        offer(false, check, place);
        audit.fail(check, place, message);
    }

    public boolean require(boolean holds, Check check, Place place, Message otherwise) {
        return audit.require(offer(holds, check, place), check, place, otherwise);
    }

    public boolean expect(boolean holds, Check check, Place place, Object... arguments) {
        return audit.expect(offer(holds, check, place), check, place, arguments);
    }

    public void insist(boolean holds, Check check, Place place, Object... arguments) {
        audit.insist(offer(holds, check, place), check, place, arguments);
    }

    private boolean offer(boolean holds, Check check, Place place) {
        if (!holds) {
            audit.focus().refute(check, place, values);
        }
        return holds;
    }
}
