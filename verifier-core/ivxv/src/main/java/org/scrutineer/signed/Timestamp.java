package org.scrutineer.signed;

import java.math.BigInteger;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.cms.Attribute;
import org.bouncycastle.asn1.cms.AttributeTable;
import org.bouncycastle.asn1.cms.ContentInfo;
import org.bouncycastle.asn1.cms.SignerInfo;
import org.bouncycastle.asn1.ess.ESSCertIDv2;
import org.bouncycastle.asn1.ess.SigningCertificate;
import org.bouncycastle.asn1.ess.SigningCertificateV2;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cms.DefaultCMSSignatureAlgorithmNameGenerator;
import org.bouncycastle.cms.SignerInformationVerifier;
import org.bouncycastle.operator.DefaultSignatureAlgorithmIdentifierFinder;
import org.bouncycastle.operator.bc.BcDigestCalculatorProvider;
import org.bouncycastle.tsp.TimeStampRequest;
import org.bouncycastle.tsp.TimeStampToken;
import org.bouncycastle.tsp.TimeStampTokenInfo;
import org.scrutineer.evidence.Digest;

/** An RFC 3161 timestamp token. Until {@link #verify} has passed, what it says is only a claim. */
public final class Timestamp {
    private static final Defect.Part PART = Defect.Part.TIMESTAMP;

    /** Costly to make, and only read afterwards. */
    private static final DefaultCMSSignatureAlgorithmNameGenerator ALGORITHM_NAMES =
            new DefaultCMSSignatureAlgorithmNameGenerator();

    private final TimeStampToken token;
    private final Stamped stamped;
    private final Instant time;

    /**
     * What a request asks to have stamped, and a token repeats.
     *
     * @param hash the name of the imprint's hash function; empty if it is none of the SHA-2 three
     * @param nonce the content bytes of the nonce
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Stamped(Optional<String> hash, byte[] imprint, Optional<byte[]> nonce) {}

    private Timestamp(TimeStampToken token) {
        TimeStampTokenInfo info = token.getTimeStampInfo();
        this.token = token;
        this.time = info.getGenTime().toInstant();
        this.stamped = new Stamped(
                SignatureKey.hashNamed(info.getMessageImprintAlgOID()),
                info.getMessageImprintDigest(),
                Optional.ofNullable(info.getNonce()).map(BigInteger::toByteArray));
    }

    /** A token in a file of its own, which must be DER. */
    public static Timestamp parse(byte[] der) throws Defect {
        return parse(() -> Asn1.whole(der));
    }

    /**
     * A token inside a signature, which some tools write in BER with indefinite lengths. The token's signature does not
     * cover those lengths.
     */
    static Timestamp parseEmbedded(byte[] ber) throws Defect {
        return parse(() -> ASN1Primitive.fromByteArray(ber));
    }

    private static Timestamp parse(Defect.Parsing<ASN1Primitive> value) throws Defect {
        return Defect.parsing(PART, "signed.timestamp.garbled", () -> {
            ContentInfo content = ContentInfo.getInstance(value.parse());
            Defect.unless(
                    content.getContentType().equals(PKCSObjectIdentifiers.signedData),
                    PART,
                    "signed.timestamp.garbled");
            return new Timestamp(new TimeStampToken(content));
        });
    }

    /** What the DER of a request for a timestamp asks for. */
    public static Stamped parseRequest(byte[] der) throws Defect {
        return Defect.parsing(PART, "signed.timestamp.garbled", () -> {
            TimeStampRequest request =
                    new TimeStampRequest(org.bouncycastle.asn1.tsp.TimeStampReq.getInstance(Asn1.whole(der)));
            return new Stamped(
                    SignatureKey.hashNamed(request.getMessageImprintAlgOID()),
                    request.getMessageImprintDigest(),
                    Optional.ofNullable(request.getNonce()).map(BigInteger::toByteArray));
        });
    }

    public Instant time() {
        return time;
    }

    public Stamped stamped() {
        return stamped;
    }

    public boolean isOf(byte[] data) {
        return stamped.hash()
                .filter(hash -> Arrays.equals(Digest.hasher(hash).digest(data), stamped.imprint()))
                .isPresent();
    }

    /**
     * Requires that the timestamp authority which the token names is in the trust root, and signed the token while its
     * certificate was valid. Gives that authority.
     */
    public Anchor verify(TrustRoot trust) throws Defect {
        return verify(trust, Ecdsa.AT_ONCE);
    }

    public Anchor verify(TrustRoot trust, Ecdsa.Decider decider) throws Defect {
        Predicate<X509> isNamed = Defect.parsing(PART, "signed.timestamp.garbled", this::namedSigner);
        X509 unit = trust.anchors(X509.Use.TIMESTAMPS).stream()
                .filter(isNamed.and(anchor -> anchor.isValidAt(time)))
                .findFirst()
                .orElseThrow(() -> new Defect(PART, "signed.timestamp.untrusted"));
        Defect.unlessKnown(Defect.parsing(PART, "signed.timestamp.garbled", this::hasKnownAlgorithms));
        SignerInformationVerifier verifier = new SignerInformationVerifier(
                ALGORITHM_NAMES,
                new DefaultSignatureAlgorithmIdentifierFinder(),
                unit.key().decidedBy(decider).asProvider(),
                new BcDigestCalculatorProvider());
        boolean holds = Defect.parsing(PART, "signed.timestamp.false", () -> token.isSignatureValid(verifier));
        Defect.unless(holds, PART, "signed.timestamp.false");
        return Anchor.of(X509.Use.TIMESTAMPS, unit);
    }

    /** CMS may name only the kind of key, and leave the hash to the digest algorithm. */
    private boolean hasKnownAlgorithms() {
        SignerInfo signer =
                token.toCMSSignedData().getSignerInfos().iterator().next().toASN1Structure();
        AlgorithmIdentifier method = signer.getDigestEncryptionAlgorithm();
        return SignatureKey.hashNamed(signer.getDigestAlgorithm().getAlgorithm())
                        .isPresent()
                && (SignatureKey.isKnown(method)
                        || method.getAlgorithm().equals(PKCSObjectIdentifiers.rsaEncryption)
                        || method.getAlgorithm().equals(X9ObjectIdentifiers.id_ecPublicKey));
    }

    private Predicate<X509> namedSigner() throws Defect {
        AttributeTable attributes = token.getSignedAttributes();
        Attribute first = attributes.get(PKCSObjectIdentifiers.id_aa_signingCertificate);
        if (first != null) {
            return hashesTo(
                    "SHA-1",
                    SigningCertificate.getInstance(value(first)).getCerts()[0].getCertHash());
        }
        ESSCertIDv2 id = SigningCertificateV2.getInstance(
                        value(attributes.get(PKCSObjectIdentifiers.id_aa_signingCertificateV2)))
                .getCerts()[0];
        Optional<String> hash = SignatureKey.hashNamed(id.getHashAlgorithm().getAlgorithm());
        Defect.unlessKnown(hash.isPresent());
        return hashesTo(hash.orElseThrow(), id.getCertHash());
    }

    private static ASN1Encodable value(Attribute attribute) {
        return attribute.getAttributeValues()[0];
    }

    private static Predicate<X509> hashesTo(String hash, byte[] digest) {
        return certificate -> Arrays.equals(Digest.hasher(hash).digest(certificate.der()), digest);
    }
}
