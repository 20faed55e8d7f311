package org.scrutineer.system.swisspost;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.bouncycastle.crypto.digests.SHAKEDigest;
import org.scrutineer.audit.HashTape;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Numbers;

/**
 * Hashes nested values: a tag for the type, then the value's bytes or the hashes of a list's items. These are
 * Algorithms 5.5 to 5.7 of Swiss Post's Crypto-Primitives Specification 1.5.2.
 */
public final class RecursiveHash {
    /** RecursiveHash. */
    public static final RecursiveHash SHA3 = new RecursiveHash(() -> {
        MessageDigest digest = HashTape.hasher("SHA3-256");
        return new Sponge(digest::update, digest::digest);
    });

    private static final int EXTRA_BITS = 256;

    private final Supplier<Sponge> sponges;

    private record Sponge(Consumer<byte[]> absorb, Supplier<byte[]> squeeze) {}

    /** A list that need not be held. */
    interface Items {
        void forEach(Consumer<Object> action);
    }

    /** Stands for a value that has been hashed already. */
    record Hashed(Digest digest) {
        static Hashed of(Object value) {
            return new Hashed(Digest.wrap(SHA3.of(value)));
        }
    }

    private RecursiveHash(Supplier<Sponge> sponges) {
        this.sponges = sponges;
    }

    /** RecursiveHashToZq: SHAKE256 at every level, cut to 256 bits more than q has. The result is reduced. */
    static BigInteger toScalar(BigInteger q, List<?> values) {
        int bits = q.bitLength() + EXTRA_BITS;
        RecursiveHash wide = new RecursiveHash(() -> {
            SHAKEDigest shake = new SHAKEDigest(256);
            return new Sponge(bytes -> shake.update(bytes, 0, bytes.length), () -> {
                byte[] out = new byte[Math.ceilDiv(bits, 8)];
                shake.doFinal(out, 0, out.length);
                return Numbers.toBytes(Numbers.lowBits(out, 0, bits), out.length);
            });
        });
        List<Object> all = new ArrayList<>(List.of(q, "RecursiveHash"));
        all.addAll(values);
        return wide.number(all).mod(q);
    }

    /** The hash as a number, which is not reduced. */
    public BigInteger number(Object value) {
        return new BigInteger(1, of(value));
    }

    /** The hash in Base64. */
    String text(Object value) {
        return Base64.getEncoder().encodeToString(of(value));
    }

    byte[] of(Object value) {
        return switch (value) {
            case Hashed known -> known.digest().bytes();
            case byte[] bytes -> leaf(0, bytes);
            case BigInteger number -> leaf(1, Numbers.toBytes(number, Math.ceilDiv(number.bitLength(), 8)));
            case String text -> leaf(2, text.getBytes(UTF_8));
            case List<?> list -> list(list::forEach);
            case Items items -> list(items);
            default -> throw new IllegalArgumentException("a value that has no hash");
        };
    }

    private byte[] leaf(int tag, byte[] bytes) {
        Sponge sponge = start(tag);
        sponge.absorb().accept(bytes);
        return sponge.squeeze().get();
    }

    private byte[] list(Items items) {
        Sponge sponge = start(3);
        items.forEach(item -> sponge.absorb().accept(of(item)));
        return sponge.squeeze().get();
    }

    private Sponge start(int tag) {
        Sponge sponge = sponges.get();
        sponge.absorb().accept(new byte[] {(byte) tag});
        return sponge;
    }
}
