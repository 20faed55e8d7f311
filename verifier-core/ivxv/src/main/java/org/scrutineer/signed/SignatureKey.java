package org.scrutineer.signed;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.Map;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.oiw.OIWObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.RSAPublicKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.DigestInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.operator.ContentVerifier;
import org.bouncycastle.operator.ContentVerifierProvider;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Exhaustion;

/** A public key for RSA with PKCS #1 v1.5 or PSS, or for ECDSA on a named curve. Hashes are SHA-256, -384 or -512. */
public final class SignatureKey {
    private static final String PSS = "RSASSA-PSS";
    private static final int LEAST_RSA_BITS = 2048;
    private static final int LEAST_CURVE_BITS = 224;

    private static final Map<ASN1ObjectIdentifier, Method> METHODS = Map.of(
            PKCSObjectIdentifiers.sha256WithRSAEncryption, new Method(true, "SHA-256"),
            PKCSObjectIdentifiers.sha384WithRSAEncryption, new Method(true, "SHA-384"),
            PKCSObjectIdentifiers.sha512WithRSAEncryption, new Method(true, "SHA-512"),
            X9ObjectIdentifiers.ecdsa_with_SHA256, new Method(false, "SHA-256"),
            X9ObjectIdentifiers.ecdsa_with_SHA384, new Method(false, "SHA-384"),
            X9ObjectIdentifiers.ecdsa_with_SHA512, new Method(false, "SHA-512"));

    private static final Map<String, ASN1ObjectIdentifier> HASHES = Map.of(
            "SHA-256", NISTObjectIdentifiers.id_sha256,
            "SHA-384", NISTObjectIdentifiers.id_sha384,
            "SHA-512", NISTObjectIdentifiers.id_sha512);

    private final @Nullable PublicKey rsa;
    private final @Nullable ECPublicKeyParameters ecdsa;
    private final boolean weak;
    private final Ecdsa.Decider decider;

    /** RSA or ECDSA, and the name of a hash function. */
    public record Method(boolean rsa, String hash) {}

    SignatureKey(SubjectPublicKeyInfo info) throws IOException, GeneralSecurityException {
        this.decider = Ecdsa.AT_ONCE;
        ASN1ObjectIdentifier algorithm = info.getAlgorithm().getAlgorithm();
        if (algorithm.equals(PKCSObjectIdentifiers.rsaEncryption)) {
            RSAPublicKey numbers = RSAPublicKey.getInstance(info.parsePublicKey());
            this.rsa = KeyFactory.getInstance("RSA")
                    .generatePublic(new RSAPublicKeySpec(numbers.getModulus(), numbers.getPublicExponent()));
            this.ecdsa = null;
            this.weak = numbers.getModulus().bitLength() < LEAST_RSA_BITS;
        } else if (algorithm.equals(X9ObjectIdentifiers.id_ecPublicKey)) {
            ASN1ObjectIdentifier name =
                    ASN1ObjectIdentifier.getInstance(info.getAlgorithm().getParameters());
            X9ECParameters curve = Optional.ofNullable(CustomNamedCurves.getByOID(name))
                    .orElseGet(() -> ECNamedCurveTable.getByOID(name));
            ECPoint point = curve.getCurve().decodePoint(info.getPublicKeyData().getOctets());
            this.rsa = null;
            this.ecdsa = new ECPublicKeyParameters(point, new ECDomainParameters(curve));
            this.weak = curve.getN().bitLength() < LEAST_CURVE_BITS;
        } else {
            throw new GeneralSecurityException("neither RSA nor ECDSA");
        }
    }

    private SignatureKey(SignatureKey key, Ecdsa.Decider decider) {
        this.rsa = key.rsa;
        this.ecdsa = key.ecdsa;
        this.weak = key.weak;
        this.decider = decider;
    }

    /** The same key, with another judge of its ECDSA signatures. */
    SignatureKey decidedBy(Ecdsa.Decider other) {
        return new SignatureKey(this, other);
    }

    /** The key in the DER of a SubjectPublicKeyInfo. */
    public static SignatureKey of(byte[] der) throws Defect {
        return Defect.parsing(
                Defect.Part.FORM, "signed.key", () -> new SignatureKey(SubjectPublicKeyInfo.getInstance(der)));
    }

    public static boolean isOne(byte[] der) {
        try {
            var unused = of(der);
            return true;
        } catch (Defect e) {
            return false;
        }
    }

    static Optional<String> hashNamed(ASN1ObjectIdentifier oid) {
        return HASHES.keySet().stream()
                .filter(name -> oid.equals(HASHES.get(name)))
                .findFirst();
    }

    public boolean isWeak() {
        return weak;
    }

    /** Whether this is a signature on a message with that digest. An ECDSA signature is in DER. */
    public boolean verifies(Method method, byte[] digest, byte[] signature) {
        try {
            if (method.rsa() && rsa != null) {
                Signature verifier = Signature.getInstance("NONEwithRSA");
                verifier.initVerify(rsa);
                verifier.update(new DigestInfo(
                                new AlgorithmIdentifier(
                                        method.hash().equals("SHA-1")
                                                ? OIWObjectIdentifiers.idSHA1
                                                : HASHES.get(method.hash()),
                                        DERNull.INSTANCE),
                                digest)
                        .getEncoded());
                return verifier.verify(signature);
            }
            if (!method.rsa() && ecdsa != null) {
                BigInteger[] rs = StandardDSAEncoding.INSTANCE.decode(
                        ecdsa.getParameters().getN(), signature);
                return verifies(digest, rs[0], rs[1]);
            }
            return false;
        } catch (GeneralSecurityException | IOException | RuntimeException | StackOverflowError e) {
            Exhaustion.rethrow(e);
            return false;
        }
    }

    /** The same for XML, where an ECDSA signature is r and s in equal halves. */
    boolean verifiesInXml(Method method, byte[] digest, byte[] signature) {
        if (method.rsa()) {
            return verifies(method, digest, signature);
        }
        int half = signature.length / 2;
        return signature.length == 2 * half
                && verifies(digest, new BigInteger(1, signature, 0, half), new BigInteger(1, signature, half, half));
    }

    /** Whether an XML signature by this key has so many bytes when nothing is padded or trimmed. */
    boolean isUsualLengthInXml(int bytes) {
        return ecdsa == null
                || bytes == 2 * Math.ceilDiv(ecdsa.getParameters().getN().bitLength(), Byte.SIZE);
    }

    private boolean verifies(byte[] digest, BigInteger r, BigInteger s) {
        return ecdsa != null && decider.accepts(new Ecdsa(ecdsa, digest, r, s));
    }

    /** Whether this is a signature on the bytes, by the method that a certificate or a status response names. */
    boolean verifies(AlgorithmIdentifier algorithm, byte[] signed, byte[] signature) {
        Optional<PSSParameterSpec> pss = pssParameters(algorithm);
        if (pss.isPresent()) {
            return verifiesPss(pss.get(), signed, signature);
        }
        Method method = METHODS.get(algorithm.getAlgorithm());
        return method != null && verifies(method, Digest.hasher(method.hash()).digest(signed), signature);
    }

    static boolean isKnown(AlgorithmIdentifier algorithm) {
        return METHODS.containsKey(algorithm.getAlgorithm())
                || pssParameters(algorithm).isPresent();
    }

    static boolean isKnownForCertificates(AlgorithmIdentifier algorithm) {
        return isKnown(algorithm) || algorithm.getAlgorithm().equals(PKCSObjectIdentifiers.sha1WithRSAEncryption);
    }

    /** Empty unless this is RSASSA-PSS with one of the allowed hashes. */
    private static Optional<PSSParameterSpec> pssParameters(AlgorithmIdentifier algorithm) {
        if (!algorithm.getAlgorithm().equals(PKCSObjectIdentifiers.id_RSASSA_PSS)
                || algorithm.getParameters() == null) {
            return Optional.empty();
        }
        try {
            AlgorithmParameters parameters = AlgorithmParameters.getInstance(PSS);
            parameters.init(algorithm.getParameters().toASN1Primitive().getEncoded());
            return Optional.of(parameters.getParameterSpec(PSSParameterSpec.class))
                    .filter(spec -> HASHES.containsKey(spec.getDigestAlgorithm()));
        } catch (GeneralSecurityException | IOException | RuntimeException e) {
            Exhaustion.rethrow(e);
            return Optional.empty();
        }
    }

    /** RSASSA-PSS as XML names it: MGF1 with the same hash, and a salt as long as the hash. */
    boolean verifiesPss(String hash, byte[] signed, byte[] signature) {
        int salt = Digest.hasher(hash).getDigestLength();
        return verifiesPss(
                new PSSParameterSpec(
                        hash, "MGF1", new MGF1ParameterSpec(hash), salt, PSSParameterSpec.TRAILER_FIELD_BC),
                signed,
                signature);
    }

    private boolean verifiesPss(PSSParameterSpec parameters, byte[] signed, byte[] signature) {
        if (rsa == null) {
            return false;
        }
        try {
            Signature verifier = Signature.getInstance(PSS);
            verifier.setParameter(parameters);
            verifier.initVerify(rsa);
            verifier.update(signed);
            return verifier.verify(signature);
        } catch (GeneralSecurityException | RuntimeException e) {
            Exhaustion.rethrow(e);
            return false;
        }
    }

    /** Whether this key signed a certificate. SHA-1 is allowed here too, since older ID cards were issued with it. */
    boolean hasIssued(AlgorithmIdentifier algorithm, byte[] signed, byte[] signature) {
        return algorithm.getAlgorithm().equals(PKCSObjectIdentifiers.sha1WithRSAEncryption)
                ? verifies(new Method(true, "SHA-1"), Digest.hasher("SHA-1").digest(signed), signature)
                : verifies(algorithm, signed, signature);
    }

    /** This key as BouncyCastle's CMS code asks for it. */
    ContentVerifierProvider asProvider() {
        return new ContentVerifierProvider() {
            @Override
            public boolean hasAssociatedCertificate() {
                return false;
            }

            @Override
            public @Nullable X509CertificateHolder getAssociatedCertificate() {
                return null;
            }

            @Override
            public ContentVerifier get(AlgorithmIdentifier algorithm) {
                return new Collecting(algorithm);
            }
        };
    }

    private final class Collecting implements ContentVerifier {
        private final AlgorithmIdentifier algorithm;
        private final ByteArrayOutputStream signed = new ByteArrayOutputStream();

        Collecting(AlgorithmIdentifier algorithm) {
            this.algorithm = algorithm;
        }

        @Override
        public AlgorithmIdentifier getAlgorithmIdentifier() {
            return algorithm;
        }

        @Override
        public OutputStream getOutputStream() {
            return signed;
        }

        @Override
        public boolean verify(byte[] signature) {
            return verifies(algorithm, signed.toByteArray(), signature);
        }
    }
}
