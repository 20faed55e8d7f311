package org.scrutineer.system.egk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.scrutineer.audit.HashTape;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Numbers;

/**
 * The hash functions of a record, from which its ids and Fiat–Shamir challenges come. They hash the bytes that the
 * source of egk-ec does, which other ElectionGuard programs need not. Thread-safe.
 */
record Hashes<E>(Suite<E> suite, Variant variant) {
    /** H(key; …), which is HMAC-SHA-256. */
    Input keyed(Digest key) {
        MessageDigest mac = HashTape.hmac(key.bytes());
        return new Input(mac::update, mac::digest);
    }

    /** H(key; domain, …) */
    Input keyed(Digest key, int domain) {
        return keyed(key).octet(domain);
    }

    /** SHA-256(…) */
    Input plain() {
        MessageDigest hasher = HashTape.hasher("SHA-256");
        return new Input(hasher::update, hasher::digest);
    }

    /** Q(hash) */
    BigInteger scalar(Digest hash) {
        return variant.scalar(hash.bytes(), suite.group().order());
    }

    /** N(seed, name), an endless list of scalars. */
    IntFunction<BigInteger> nonces(BigInteger seed, String name) {
        Digest key = keyed(Digest.wrap(Numbers.toBytes(seed, Suite.SCALAR_BYTES)))
                .text(name)
                .digest();
        return index -> keyed(key).number(index).scalar();
    }

    /** The arguments of one hash. Nothing is written between them. */
    final class Input {
        private final Consumer<byte[]> sink;
        private final Supplier<byte[]> result;

        private Input(Consumer<byte[]> sink, Supplier<byte[]> result) {
            this.sink = sink;
            this.result = result;
        }

        Input bytes(byte[] bytes) {
            sink.accept(bytes);
            return this;
        }

        Input octet(int value) {
            return bytes(new byte[] {(byte) value});
        }

        Input number(int value) {
            return bytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
        }

        Input text(String text) {
            return bytes(text.getBytes(UTF_8));
        }

        Input hash(Digest hash) {
            return bytes(hash.bytes());
        }

        Input element(E element) {
            return bytes(suite.bytes(element));
        }

        Input elements(List<E> elements) {
            elements.forEach(this::element);
            return this;
        }

        Digest digest() {
            return Digest.wrap(result.get());
        }

        BigInteger scalar() {
            return Hashes.this.scalar(digest());
        }
    }
}
