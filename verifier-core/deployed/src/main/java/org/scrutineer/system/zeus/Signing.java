package org.scrutineer.system.zeus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.scrutineer.encoding.Der;
import org.scrutineer.encoding.DerReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;

/**
 * One signature on an order: ECDSA with SHA-1, with the signer's public key.
 *
 * @param encoded the key and the signature, as the log has them
 * @param point 04 ‖ x ‖ y
 * @param signature r ‖ s
 */
record Signing(String statedKeyId, String encoded, String curve, Bytes point, Bytes signature) {
    /** A key's id does not cover its curve. With a curve or a generator of their own, anyone could sign under any id. */
    private static final List<String> CURVES = List.of("P-192", "P-224", "P-256", "P-384", "P-521", "secp256k1");

    private static final byte UNCOMPRESSED = 4;

    static Signing read(String path, JsonTree json) {
        JsonTree signature = Order.decode(path, json.get("signature"), Set.of("public", "sig"));
        String pem = signature.string("public");
        try {
            DerReader key = DerReader.sequence(Pem.der(pem.getBytes(UTF_8)));
            DerReader algorithm = key.sequence();
            byte[] kind = algorithm.content(Der.OID);
            byte[] named = algorithm.content(Der.OID);
            byte[] point = key.bitString();
            algorithm.end();
            key.end();
            for (String curve : CURVES) {
                if (pem.contains("-----BEGIN PUBLIC KEY-----")
                        && is(kind, X9ObjectIdentifiers.id_ecPublicKey)
                        && is(named, CustomNamedCurves.getOID(curve))
                        && point.length == parameters(curve).getCurve().getAffinePointEncodingLength(false)
                        && point[0] == UNCOMPRESSED) {
                    return new Signing(
                            json.string("signer_key_id"),
                            json.string("signature"),
                            curve,
                            Bytes.of(point),
                            Bytes.of(signature.base64("sig")));
                }
            }
        } catch (MalformedException e) {
            // Every key that is not taken gets the same words.
        }
        throw signature.problem(Message.of("zeus.log.key", CURVES));
    }

    private static boolean is(byte[] content, ASN1ObjectIdentifier oid) {
        try {
            return oid.equals(ASN1ObjectIdentifier.fromContents(content));
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static X9ECParameters parameters(String curve) {
        return CustomNamedCurves.getByName(curve);
    }

    /** The SHA-256 of x ‖ y. */
    Digest keyId() {
        return Digest.of(point.slice(1, point.size() - 1));
    }

    /** Whether the signature holds under the key, and is filed under that key's id. */
    boolean signs(String text) {
        ECDomainParameters domain = new ECDomainParameters(parameters(curve));
        int half = Math.ceilDiv(domain.getN().bitLength(), Byte.SIZE);
        if (!statedKeyId.equals(keyId().hex()) || signature.size() != 2L * half) {
            return false;
        }
        ECDSASigner ecdsa = new ECDSASigner();
        try {
            ecdsa.init(
                    false,
                    new ECPublicKeyParameters(domain.getCurve().decodePoint(point.head(Integer.MAX_VALUE)), domain));
        } catch (IllegalArgumentException offTheCurve) {
            return false;
        }
        return ecdsa.verifySignature(
                Digest.hasher("SHA-1").digest(text.getBytes(UTF_8)),
                new BigInteger(1, signature.head(half)),
                new BigInteger(1, signature.tail(half)));
    }
}
