package org.scrutineer.audit;

import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.model.Remedy;

/** The checks that tie an earlier report to this run. Each is declared only where it applies. */
public enum RelyCheck implements Check {
    SIGNATURE("rely.setup.signature"),
    AUTHORITIES("rely.setup.authorities"),
    AUDITOR("rely.setup.auditor"),
    SIGNERS("rely.setup.signers"),
    ELECTION("rely.setup.election"),
    FILES("rely.setup.files"),
    HANDOVER("rely.setup.handover");

    private final String id;

    RelyCheck(String id) {
        this.id = id;
    }

    static boolean isOne(String id) {
        return Stream.of(values()).anyMatch(check -> check.id.equals(id));
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public Optional<Remedy> remedy() {
        return this == AUTHORITIES ? Optional.of(Remedy.TEST_CERTIFICATES) : Optional.empty();
    }
}
