package org.scrutineer.system.electionguard;

import java.math.BigInteger;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Message;

/** What was done with a submitted ballot. No hash covers it. */
enum State {
    CAST(1, Fate.COUNTED, "egk.ballot.cast"),
    /** 1.x calls it spoiled. */
    CHALLENGED(2, Fate.CHALLENGED, "egk.ballot.challenged"),
    /** Set aside without being decrypted. Only 1.91 has it, and calls it spoiled. */
    DISCARDED(3, Fate.REVOKED, "electionguard.ballot.discarded"),
    UNKNOWN(999, Fate.UNKNOWN, "egk.ballot.unknown");

    final Fate fate;
    private final int number;
    private final String words;

    State(int number, Fate fate, String words) {
        this.number = number;
        this.fate = fate;
        this.words = words;
    }

    static Stream<State> of(Dialect dialect) {
        return Stream.of(values()).filter(state -> state != DISCARDED || !dialect.isFirst());
    }

    static Optional<State> of(Dialect dialect, BigInteger number) {
        return of(dialect)
                .filter(state -> number.equals(BigInteger.valueOf(state.number)))
                .findFirst();
    }

    Message words() {
        return Message.of(words);
    }
}
