package org.scrutineer;

import java.util.Optional;
import java.util.function.Supplier;
import org.scrutineer.evidence.Keyring;

/**
 * The password of an election's encrypted archives, such as Swiss Post's datasets. No report holds it. It remembers the keys
 * that it has given, so use one object for all runs over the same files.
 */
public final class Password {
    private final Keyring keyring;

    private Password(Supplier<Optional<String>> source) {
        this.keyring = new Keyring(source);
    }

    public static Password of(String text) {
        Optional<String> known = Optional.of(text);
        return new Password(() -> known);
    }

    /** A password that is asked for at most once, and only if an encrypted archive is met. The source may have none. */
    public static Password askedFrom(Supplier<Optional<String>> source) {
        return new Password(source);
    }

    Keyring keyring() {
        return keyring;
    }
}
