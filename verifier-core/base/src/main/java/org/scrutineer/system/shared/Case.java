package org.scrutineer.system.shared;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;

/** Reports an outcome as one case of a check. A {@link ClaimQueue} that is given one can also explain it. */
public final class Case implements Consumer<Outcome> {

    private final Audit audit;
    private final Check check;
    private final Place place;
    private final Object[] arguments;
    private Runnable ifFalse = () -> {};
    private boolean revealsPlaintext;
    private HashTape.@Nullable Recording<?> hashes;

    Case(Audit audit, Check check, Place place, Object[] arguments) {
        this.audit = audit;
        this.check = check;
        this.place = place;
        this.arguments = arguments;
    }

    public Case ifFalse(Runnable action) {
        ifFalse = action;
        return this;
    }

    /** Adds what was hashed for the challenges of its equations. */
    public Case hashed(HashTape.Recording<?> recording) {
        hashes = recording.hashes().isEmpty() ? null : recording;
        return this;
    }

    /** See {@link Worksheet#revealsPlaintext}. */
    public Case revealingPlaintext(boolean reveals) {
        revealsPlaintext = reveals;
        return this;
    }

    @Override
    public void accept(Outcome outcome) {
        if (!outcome.holds() && !outcome.fails()) {
            audit.leaveUnfinished(check);
        } else if (!audit.expect(outcome.holds(), check, place, arguments)) {
            ifFalse.run();
        }
    }

    boolean isPassedOver() {
        return audit.focus().passesOver(place);
    }

    boolean isWanted() {
        return audit.focus().wants(check, place);
    }

    /** Reports the outcome, and offers it to the focus with these values. */
    Consumer<Outcome> shownWith(Consumer<Worksheet> values) {
        return andThen(outcome -> audit.focus().offer(check, place, !outcome.fails(), sheet -> {
            if (hashes != null) {
                sheet.hashes(hashes);
            }
            values.accept(revealsPlaintext ? sheet.revealsPlaintext() : sheet);
        }));
    }
}
