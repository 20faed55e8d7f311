package org.scrutineer.generator.ivxv.pki;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.bouncycastle.asn1.ASN1Object;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.util.Arrays;
import org.scrutineer.encoding.Der;
import org.scrutineer.evidence.Digest;

/** The DER values that certificates, timestamps and OCSP responses have in common. */
final class Asn1 {
    static final int SET = 0x31;

    private static final int NULL = 0x05;
    private static final int UTF8_STRING = 0x0c;
    private static final int PRINTABLE_STRING = 0x13;
    private static final int UTC_TIME = 0x17;
    private static final int GENERALIZED_TIME = 0x18;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private Asn1() {}

    static byte[] of(ASN1Object value) {
        try {
            return value.getEncoded();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An AlgorithmIdentifier. */
    static byte[] algorithm(ASN1ObjectIdentifier oid, byte[]... parameters) {
        return Der.sequence(of(oid), Arrays.concatenate(parameters));
    }

    /** An X.509 extension that is not critical. */
    static byte[] extension(ASN1ObjectIdentifier type, byte[] value) {
        return Der.sequence(of(type), octets(value));
    }

    static byte[] nothing() {
        return Der.encode(NULL);
    }

    static byte[] yes() {
        return Der.encode(Der.BOOLEAN, new byte[] {-1});
    }

    static byte[] integer(long value) {
        return Der.integer(BigInteger.valueOf(value));
    }

    static byte[] octets(byte[] content) {
        return Der.encode(Der.OCTET_STRING, content);
    }

    static byte[] bits(byte[] content) {
        return Der.encode(Der.BIT_STRING, new byte[1], content);
    }

    static byte[] tagged(int number, byte[]... content) {
        return Der.encode(Der.CONTEXT + number, content);
    }

    static byte[] utf8(String text) {
        return Der.encode(UTF8_STRING, text.getBytes(UTF_8));
    }

    static byte[] printable(String text) {
        return Der.encode(PRINTABLE_STRING, text.getBytes(UTF_8));
    }

    static byte[] time(Instant time) {
        return Der.encode(GENERALIZED_TIME, TIME.format(time).getBytes(UTF_8));
    }

    static byte[] utcTime(Instant time) {
        return Der.encode(UTC_TIME, TIME.format(time).substring(2).getBytes(UTF_8));
    }

    static byte[] hash(String algorithm, byte[] data) {
        return Digest.hasher(algorithm).digest(data);
    }
}
