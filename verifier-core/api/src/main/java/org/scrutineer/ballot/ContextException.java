package org.scrutineer.ballot;

import java.util.Locale;
import java.util.Optional;
import org.scrutineer.model.Message;

/**
 * The program made a mistake in what it says about a ballot, such as a list that the election does not have. The ballot was
 * not judged, and may be good. No bytes that a voter sends can cause this.
 *
 * <p>The message lists the valid ids, and never names a voter.
 */
public final class ContextException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private ContextException(Message mistake) {
        super(mistake.render(Locale.ENGLISH));
    }

    static void throwIfAny(Optional<Message> mistake) {
        if (mistake.isPresent()) {
            throw new ContextException(mistake.get());
        }
    }
}
