package org.scrutineer.audit;

import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Exhibit;

/**
 * Records what one thread hashes while it derives a challenge. An explanation thus shows the bytes that the check itself
 * hashes, and no second account of them. A system takes the hash functions of its challenges from here; while no tape runs,
 * they are the platform's own.
 */
public final class HashTape {
    /** The statement of a shuffle can be gigabytes. Of a longer input, only the length is kept. */
    static final int LONGEST_INPUT = 1 << 20;

    private static final ThreadLocal<HashTape> RUNNING = new ThreadLocal<>();

    private final List<Exhibit.Hash> hashes = new ArrayList<>();
    private String label = "c";

    /** What some work gave, and what it hashed. */
    public record Recording<T>(T result, List<Exhibit.Hash> hashes) {
        /** For what is made of the result with no hashing that is to be shown. */
        public <U> Recording<U> map(Function<T, U> next) {
            return new Recording<>(next.apply(result), hashes);
        }
    }

    private HashTape() {}

    /** Runs the work with a tape. What it hands to other threads is not recorded. */
    static <T> Recording<T> record(Supplier<T> work) {
        HashTape tape = new HashTape();
        RUNNING.set(tape);
        try {
            T result = work.get();
            return new Recording<>(result, tape.numbered());
        } finally {
            RUNNING.remove();
        }
    }

    /** For work whose hashes are not shown. */
    public static <T> Recording<T> unrecorded(T result) {
        return new Recording<>(result, List.of());
    }

    /** Keeps work off the tape that takes a hash for each ciphertext of a list. */
    public static <T> T paused(Supplier<T> work) {
        HashTape tape = RUNNING.get();
        RUNNING.remove();
        try {
            return work.get();
        } finally {
            if (tape != null) {
                RUNNING.set(tape);
            }
        }
    }

    public static boolean isRunning() {
        return RUNNING.get() != null;
    }

    /** Names the value that the next hashes make. */
    public static void label(String name) {
        HashTape tape = RUNNING.get();
        if (tape != null) {
            tape.label = name;
        }
    }

    public static MessageDigest hasher(String algorithm) {
        return isRunning() ? keeping(algorithm) : Digest.hasher(algorithm);
    }

    /** A hash function that keeps its input, so that it can be begun now and ended while a tape runs. */
    public static MessageDigest keeping(String algorithm) {
        return new Keeping(Digest.hasher(algorithm), Optional.empty());
    }

    /** HMAC-SHA-256 under this key. It cannot be cloned. */
    public static MessageDigest hmac(byte[] key) {
        MessageDigest hmac = new Hmac(key);
        return isRunning() ? new Keeping(hmac, Optional.of(HexFormat.of().formatHex(key))) : hmac;
    }

    /** Numbers the hashes of a value that takes several. */
    private List<Exhibit.Hash> numbered() {
        Map<String, Integer> all = new HashMap<>();
        hashes.forEach(hash -> all.merge(hash.name(), 1, Integer::sum));
        Map<String, Integer> seen = new HashMap<>();
        List<Exhibit.Hash> numbered = new ArrayList<>();
        for (Exhibit.Hash hash : hashes) {
            int block = seen.merge(hash.name(), 1, Integer::sum);
            numbered.add(renamed(hash, hash.name() + (all.getOrDefault(hash.name(), 1) > 1 ? ", block " + block : "")));
        }
        return numbered;
    }

    static Exhibit.Hash renamed(Exhibit.Hash hash, String name) {
        return new Exhibit.Hash(name, hash.algorithm(), hash.key(), hash.bytes(), hash.input(), hash.output());
    }

    private static final class Keeping extends MessageDigest {
        private final MessageDigest real;
        private final Optional<String> key;
        private @Nullable ByteArrayOutputStream input = new ByteArrayOutputStream();
        private long length;

        Keeping(MessageDigest real, Optional<String> key) {
            super(real.getAlgorithm());
            this.real = real;
            this.key = key;
        }

        @Override
        protected void engineUpdate(byte value) {
            engineUpdate(new byte[] {value}, 0, 1);
        }

        @Override
        protected void engineUpdate(byte[] bytes, int offset, int count) {
            real.update(bytes, offset, count);
            length += count;
            if (length > LONGEST_INPUT) {
                input = null;
            } else if (input != null) {
                input.write(bytes, offset, count);
            }
        }

        @Override
        protected byte[] engineDigest() {
            byte[] output = real.digest();
            HashTape tape = RUNNING.get();
            if (tape != null) {
                HexFormat hex = HexFormat.of();
                Optional<String> kept = Optional.ofNullable(input).map(bytes -> hex.formatHex(bytes.toByteArray()));
                tape.hashes.add(new Exhibit.Hash(tape.label, getAlgorithm(), key, length, kept, hex.formatHex(output)));
            }
            engineReset();
            return output;
        }

        @Override
        protected void engineReset() {
            real.reset();
            input = new ByteArrayOutputStream();
            length = 0;
        }

        @Override
        protected int engineGetDigestLength() {
            return real.getDigestLength();
        }

        @Override
        public Object clone() throws CloneNotSupportedException {
            Keeping copy = new Keeping((MessageDigest) real.clone(), key);
            copy.length = length;
            if (input == null) {
                copy.input = null;
            } else {
                copy.input = new ByteArrayOutputStream();
                copy.input.writeBytes(input.toByteArray());
            }
            return copy;
        }
    }

    private static final class Hmac extends MessageDigest {
        private final Mac mac;

        Hmac(byte[] key) {
            super("HMAC-SHA-256");
            try {
                mac = Mac.getInstance("HmacSHA256");
                mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        protected void engineUpdate(byte value) {
            mac.update(value);
        }

        @Override
        protected void engineUpdate(byte[] bytes, int offset, int count) {
            mac.update(bytes, offset, count);
        }

        @Override
        protected byte[] engineDigest() {
            return mac.doFinal();
        }

        @Override
        protected void engineReset() {
            mac.reset();
        }
    }
}
