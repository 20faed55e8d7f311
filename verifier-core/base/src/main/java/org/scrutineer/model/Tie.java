package org.scrutineer.model;

import java.util.Locale;

/** How far the pins tie the files to the real election. Show it beside the verdict. */
public enum Tie {
    /** The pins bind both the key and the result, and the files bear them out. Ballots that change no count may not be bound. */
    TIED,
    /** The key is bound, and the result is not: anyone can select among published decryptions, and count those. */
    KEY_ONLY,
    /** A result is the expected one, and the key is not bound: anyone can make that result under a key of their own. */
    RESULT_ONLY,
    /** The pins would tie the files, but another value that was given is no pin. It may be the real result's, kept in another role. */
    UNSETTLED,
    /** Only the election's id is the expected one, and whoever makes a package chooses its id. */
    NAMED,
    /** The pins match, but the files did not verify, or not with a decryption. A published value can be copied into any package. */
    UNPROVEN,
    /** No key, election or result was confirmed by a pin. */
    UNTIED,
    /** A pin differs. */
    OTHER;

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The answer in a few words. */
    public Message title() {
        return Message.of("pin.tie." + id());
    }

    /** What that means. */
    public Message meaning() {
        return Message.of("pin.tie." + id() + ".meaning");
    }
}
