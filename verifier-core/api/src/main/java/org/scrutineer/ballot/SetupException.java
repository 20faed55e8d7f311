package org.scrutineer.ballot;

import java.util.List;
import java.util.Locale;
import org.scrutineer.model.Message;

/** The key, the parameter file or the trust root is unreadable, or fails a check. No ballot can be verified against them. */
public final class SetupException extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient List<Reason> reasons;

    SetupException(Message first, List<Reason> reasons) {
        super(first.render(Locale.ENGLISH));
        this.reasons = List.copyOf(reasons);
    }

    /** The checks that fail. Empty if a file is unreadable; the exception's message then says why. */
    public List<Reason> reasons() {
        return reasons;
    }
}
