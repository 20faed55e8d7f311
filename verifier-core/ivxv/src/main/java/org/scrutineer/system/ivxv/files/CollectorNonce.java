package org.scrutineer.system.ivxv.files;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.scrutineer.encoding.Der;
import org.scrutineer.encoding.DerReader;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.evidence.Digest;
import org.scrutineer.signed.SignatureKey;
import org.scrutineer.signed.Timestamp;

/** A ballot is registered by a timestamp whose nonce is the collector's signature on the very thing that is stamped. Thread-safe. */
public final class CollectorNonce {
    /** 1.2.840.113549.1.1.11 */
    private static final byte[] RSA_WITH_SHA_256 = HexFormat.of().parseHex("2a864886f70d01010b");

    private static final SignatureKey.Method METHOD = new SignatureKey.Method(true, "SHA-256");
    private static final int NULL = 0x05;
    private static final int SHA_256_BYTES = 32;

    private final SignatureKey collector;

    /** The imprints and signatures that held. Each comes twice: in a timestamp, and in the request for it. */
    private final Set<Digest> verified = ConcurrentHashMap.newKeySet();

    public CollectorNonce(SignatureKey collector) {
        this.collector = collector;
    }

    /** The key of the message that says what is wrong with the nonce, if anything is. */
    public Optional<String> flaw(Timestamp.Stamped stamped) {
        if (stamped.nonce().isEmpty()) {
            return Optional.of("export.flaw.no-nonce");
        }
        try {
            DerReader nonce = DerReader.sequence(stamped.nonce().get());
            DerReader algorithm = nonce.sequence();
            byte[] oid = algorithm.content(Der.OID);
            if (algorithm.nextIs(NULL)) {
                algorithm.constructed(NULL).end();
            }
            algorithm.end();
            byte[] signature = nonce.content(Der.OCTET_STRING);
            nonce.end();
            boolean holds = Arrays.equals(oid, RSA_WITH_SHA_256)
                    && stamped.hash().equals(Optional.of(METHOD.hash()))
                    && isSigned(stamped.imprint(), signature);
            return holds ? Optional.empty() : Optional.of("export.flaw.other-nonce");
        } catch (MalformedException e) {
            return Optional.of("export.flaw.no-nonce");
        }
    }

    private boolean isSigned(byte[] imprint, byte[] signature) {
        Digest both =
                Digest.of(Der.sequence(Der.encode(Der.OCTET_STRING, imprint), Der.encode(Der.OCTET_STRING, signature)));
        if (verified.contains(both)) {
            return true;
        }
        boolean holds = collector.verifies(METHOD, imprint, signature);
        if (holds) {
            verified.add(both);
        }
        return holds;
    }

    /** The imprint, if it is a SHA-256. */
    public static Optional<Digest> imprint(Timestamp.Stamped stamped) {
        return Optional.of(stamped.imprint())
                .filter(bytes -> bytes.length == SHA_256_BYTES)
                .map(Digest::wrap);
    }
}
