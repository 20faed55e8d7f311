package org.scrutineer.evidence;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The password of encrypted archives, and the keys that it has given. The password is asked for when it is first needed, and
 * once. A key takes seconds to derive, so it is kept for later runs. Thread-safe.
 */
public final class Keyring {
    public static final Keyring NONE = new Keyring(Optional::empty);

    private final Supplier<Optional<String>> source;
    private final Map<Digest, byte[]> keys = new HashMap<>();
    private boolean asked;
    private Optional<String> password = Optional.empty();

    public Keyring(Supplier<Optional<String>> source) {
        this.source = source;
    }

    /** The key that {@code derivation} makes of the password and this salt. Empty if there is no password. */
    public synchronized Optional<byte[]> key(byte[] salt, Function<String, byte[]> derivation) {
        if (!asked) {
            password = source.get();
            asked = true;
        }
        return password.map(known -> keys.computeIfAbsent(Digest.of(salt), first -> derivation.apply(known))
                .clone());
    }
}
