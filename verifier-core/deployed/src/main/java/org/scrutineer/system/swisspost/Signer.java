package org.scrutineer.system.swisspost;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** One of the seven who sign. Each has a certificate of its own, and there is no chain. */
enum Signer {
    CANTON,
    SDM_CONFIG,
    SDM_TALLY,
    CONTROL_COMPONENT_1,
    CONTROL_COMPONENT_2,
    CONTROL_COMPONENT_3,
    CONTROL_COMPONENT_4;

    static Optional<Signer> named(String name) {
        return Stream.of(values()).filter(signer -> signer.id().equals(name)).findFirst();
    }

    /** Who must have signed a payload whose component exists. */
    static Signer of(Payload payload) {
        return switch (payload.kind()) {
            case KEYS, CONTEXT, CARDS -> SDM_CONFIG;
            case FINAL, DECODED -> SDM_TALLY;
            case NODE_KEYS, VOTES, PARTIAL ->
                named("control_component_" + payload.node()).orElseThrow();
        };
    }

    /** Its alias in a keystore, and the common name in its certificate. */
    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isNode() {
        return compareTo(CONTROL_COMPONENT_1) >= 0;
    }
}
