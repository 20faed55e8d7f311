package org.scrutineer.evidence;

import org.scrutineer.model.Message;

/** The run cannot finish, through no fault of the evidence: no room for a temporary file or a key, or an input that changed while it was read. */
public final class CannotFinishException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Message reason;

    public CannotFinishException(Message reason) {
        super(reason.key());
        this.reason = reason;
    }

    public Message reason() {
        return reason;
    }
}
