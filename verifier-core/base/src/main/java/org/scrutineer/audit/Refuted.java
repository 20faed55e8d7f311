package org.scrutineer.audit;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Message;

/** A check fails in a way that leaves nothing sound to go on with, such as an element outside the group. */
public final class Refuted extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Check check;
    private final transient Place place;
    private final transient Message reason;
    private transient @Nullable Consumer<Worksheet> values;

    public Refuted(Check check, Place place, Message reason) {
        super(check.id());
        this.check = check;
        this.place = place;
        this.reason = reason;
    }

    /** With the check's {@linkplain Check#failure usual finding}. */
    public static Refuted of(Check check, Place place, Object... arguments) {
        return new Refuted(check, place, check.failure(arguments));
    }

    /** Adds the values that explain it, which are withheld as {@linkplain Worksheet#refused refused}. */
    public Refuted showing(Consumer<Worksheet> shown) {
        return showingPublic(sheet -> sheet.refused(shown));
    }

    /** Adds values that cannot hold a plaintext or a voter's words, such as lengths and the election's parameters. */
    public Refuted showingPublic(Consumer<Worksheet> shown) {
        values = shown;
        return this;
    }

    Optional<Consumer<Worksheet>> values() {
        return Optional.ofNullable(values);
    }

    Check check() {
        return check;
    }

    Place place() {
        return place;
    }

    public Message reason() {
        return reason;
    }
}
