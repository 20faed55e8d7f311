package org.scrutineer.system.ballots;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Worksheet;

/** Ends the reading of a ballot at the first check that it fails. */
public final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Fault fault;
    private transient @Nullable Consumer<Worksheet> values;

    public Rejection(Fault fault) {
        super(fault.check().id(), null, false, false);
        this.fault = fault;
    }

    /** {@code values} explain the fault. */
    static void unless(boolean holds, BallotCheck check, Consumer<Worksheet> values) {
        if (!holds) {
            throw new Rejection(check.fault()).showing(values);
        }
    }

    Rejection showing(Consumer<Worksheet> shown) {
        values = shown;
        return this;
    }

    /** The usual explanation: some values of the ballot. */
    static Consumer<Worksheet> reading(String what, Object value) {
        return sheet -> sheet.read(what, Focus.from(value, "explain.from.ballot"));
    }

    /** Explains challenges of which one is zero. */
    static Consumer<Worksheet> zeroAmong(List<BigInteger> challenges) {
        return sheet ->
                sheet.read("explain.what.challenge", Focus.from(challenges, "explain.from.proof"), Focus.due("≠ 0"));
    }

    /** The ballot is its voter's work, so any value of it may tell the vote. */
    void show(Worksheet sheet) {
        if (values != null) {
            sheet.refused(values);
        }
    }

    public Fault fault() {
        return fault;
    }
}
