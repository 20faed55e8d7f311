package org.scrutineer.signed;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.ocsp.BasicOCSPRespBuilder;
import org.bouncycastle.cert.ocsp.CertificateID;
import org.bouncycastle.cert.ocsp.CertificateStatus;
import org.bouncycastle.cert.ocsp.OCSPRespBuilder;
import org.bouncycastle.cert.ocsp.RespID;
import org.bouncycastle.cert.ocsp.RevokedStatus;
import org.bouncycastle.cert.ocsp.UnknownStatus;
import org.bouncycastle.cms.SignerInfoGeneratorBuilder;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.DigestCalculator;
import org.bouncycastle.operator.bc.BcDigestCalculatorProvider;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.tsp.TSPAlgorithms;
import org.bouncycastle.tsp.TimeStampRequestGenerator;
import org.bouncycastle.tsp.TimeStampTokenGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;
import org.scrutineer.testing.Delivery;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

/** Certificates, timestamps and status responses that BouncyCastle makes, each with one thing wrong. */
class QualificationTest {
    private static final Instant NOW = Instant.parse("2026-06-01T10:00:00Z");
    private static final Duration DAY = Duration.ofDays(1);
    private static final KeyPair CA = key("EC", 256);
    private static final KeyPair UNIT = key("EC", 256);
    private static final KeyPair RESPONDER = key("EC", 256);
    private static final KeyPair STRANGER = key("EC", 256);
    private static final String XML = new String(
            Zips.unpack(Delivery.of("combined-tools").get("RH_TEST.choices.bdoc"))
                    .get("META-INF/signatures0.xml"),
            UTF_8);

    /** A certificate of the authority's, valid for a day on either side of {@code middle}. */
    static final class Draft {
        String issuer = "CN=CA";
        String holder = "CN=Holder";
        KeyPair signedBy = CA;
        Instant middle = NOW;
        KeyPair key;
        X509.Use use;

        Draft(KeyPair key, X509.Use use) {
            this.key = key;
            this.use = use;
        }

        X509CertificateHolder issue() throws Exception {
            X509v3CertificateBuilder builder = new X509v3CertificateBuilder(
                    new X500Name(issuer),
                    ONE,
                    Date.from(middle.minus(DAY)),
                    Date.from(middle.plus(DAY)),
                    new X500Name(use == X509.Use.AUTHORITY ? issuer : holder),
                    SubjectPublicKeyInfo.getInstance(key.getPublic().getEncoded()));
            switch (use) {
                case AUTHORITY -> builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(true));
                case SIGNING -> builder.addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.nonRepudiation));
                case STATUS, TIMESTAMPS ->
                    builder.addExtension(
                            Extension.extendedKeyUsage,
                            true,
                            new ExtendedKeyUsage(
                                    use == X509.Use.STATUS
                                            ? KeyPurposeId.id_kp_OCSPSigning
                                            : KeyPurposeId.id_kp_timeStamping));
            }
            return builder.build(signer(signedBy, "SHA256"));
        }
    }

    /** An honest signature's evidence, until something is changed. */
    static final class Case {
        final Draft authority = new Draft(CA, X509.Use.AUTHORITY);
        final Draft voter = new Draft(STRANGER, X509.Use.SIGNING);
        final Draft unit = new Draft(UNIT, X509.Use.TIMESTAMPS);
        final Draft responder = new Draft(RESPONDER, X509.Use.STATUS);
        KeyPair stampedBy = UNIT;
        boolean namesTheListedUnit = true;
        KeyPair answersFor = CA;
        BigInteger serial = ONE;
        int answers = 1;
        int outcome = OCSPRespBuilder.SUCCESSFUL;
        CertificateStatus status = CertificateStatus.GOOD;
        Duration delay = Duration.ZERO;
        String hash = "SHA256";
        UnaryOperator<byte[]> written = der -> der;

        boolean isResponderListed;
        UnaryOperator<TrustRoot> widened = root -> root;

        List<String> verify() throws Exception {
            return qualify().doubts().stream().map(Message::key).toList();
        }

        Qualification qualify() throws Exception {
            X509CertificateHolder listed = unit.issue();
            TrustRoot trust = TrustRoot.of(Map.of(
                    "ca",
                    authority.issue().getEncoded(),
                    "tsa",
                    listed.getEncoded(),
                    "ocsp",
                    isResponderListed ? responder.issue().getEncoded() : new byte[0]));
            String certificate =
                    Base64.getEncoder().encodeToString(voter.issue().getEncoded());
            XmlSignature signature = new XmlSignature(
                    XML.replaceFirst("(<ds:X509Certificate>)[^<]*", "$1" + certificate)
                            .getBytes(UTF_8),
                    new XmlTools());
            byte[] timestamp = stamp(signature.canonicalValue(), namesTheListedUnit ? listed : unit.issue());
            return Qualification.verify(signature, timestamp, written.apply(respond()), widened.apply(trust));
        }

        private byte[] stamp(byte[] data, X509CertificateHolder named) throws Exception {
            return new TimeStampTokenGenerator(
                            new SignerInfoGeneratorBuilder(new BcDigestCalculatorProvider())
                                    .build(signer(stampedBy, "SHA256"), named),
                            sha256(),
                            new ASN1ObjectIdentifier("1.2.3"))
                    .generate(
                            new TimeStampRequestGenerator()
                                    .generate(
                                            TSPAlgorithms.SHA256,
                                            Digest.of(data).bytes()),
                            ONE,
                            Date.from(NOW))
                    .getEncoded("DL");
        }

        private byte[] respond() throws Exception {
            CertificateID id = new CertificateID(sha256(), new Draft(answersFor, X509.Use.AUTHORITY).issue(), serial);
            BasicOCSPRespBuilder builder = new BasicOCSPRespBuilder(new RespID(new X500Name("CN=Holder")));
            IntStream.range(0, answers).forEach(i -> builder.addResponse(id, status));
            return new OCSPRespBuilder()
                    .build(
                            outcome,
                            builder.build(
                                    signer(RESPONDER, hash),
                                    new X509CertificateHolder[] {responder.issue()},
                                    Date.from(NOW.plus(delay))))
                    .getEncoded();
        }
    }

    private static KeyPair key(String algorithm, int bits) {
        KeyPairGenerator generator = Sample.parsing(() -> KeyPairGenerator.getInstance(algorithm));
        generator.initialize(bits);
        return generator.generateKeyPair();
    }

    private static ContentSigner signer(KeyPair key, String hash) throws Exception {
        return new JcaContentSignerBuilder(hash + "withECDSA").build(key.getPrivate());
    }

    private static DigestCalculator sha256() throws Exception {
        return new BcDigestCalculatorProvider().get(new AlgorithmIdentifier(TSPAlgorithms.SHA256));
    }

    private static Arguments says(String key, Consumer<Case> change) {
        return Arguments.of("signed." + key, change);
    }

    /** The same value, with a needless zero in its length. */
    private static byte[] longWinded(byte[] der) {
        return ByteBuffer.allocate(der.length + 1)
                .put(der[0])
                .put((byte) (der[1] + 1))
                .put((byte) 0)
                .put(der, 2, der.length - 2)
                .array();
    }

    static Stream<Arguments> faults() {
        Instant past = NOW.minus(DAY).minusSeconds(1);
        Instant future = NOW.plus(DAY).plusSeconds(1);
        return Stream.of(
                says("trust.empty", c -> c.authority.use = X509.Use.SIGNING),
                says("certificate.untrusted", c -> c.authority.middle = past),
                says("certificate.untrusted", c -> c.voter.signedBy = STRANGER),
                says("certificate.untrusted", c -> c.voter.issuer = "CN=Other"),
                says("certificate.expired", c -> c.voter.middle = past),
                says("certificate.expired", c -> c.voter.middle = future),
                says("certificate.not-for-signing", c -> c.voter.use = X509.Use.STATUS),
                says("timestamp.untrusted", c -> c.unit.middle = past),
                says("timestamp.untrusted", c -> c.namesTheListedUnit = false),
                says("timestamp.false", c -> c.stampedBy = STRANGER),
                says("status.garbled", c -> c.outcome = OCSPRespBuilder.TRY_LATER),
                says("status.garbled", c -> c.answers = 2),
                says("status.garbled", c -> c.written = QualificationTest::longWinded),
                says("status.other", c -> c.serial = TWO),
                says("status.other", c -> c.answersFor = STRANGER),
                says("status.untrusted", c -> c.responder.middle = past),
                says("status.untrusted", c -> c.responder.use = X509.Use.SIGNING),
                says("status.untrusted", c -> c.responder.signedBy = STRANGER),
                says("status.untrusted", c -> c.responder.key = STRANGER),
                says("signature.algorithm", c -> c.hash = "SHA1"),
                says("status.not-good", c -> c.status = new UnknownStatus()),
                says("status.not-good", c -> c.status = new RevokedStatus(Date.from(NOW))),
                says("status.untimely", c -> c.delay = Duration.ofSeconds(-61)),
                says("status.untimely", c -> {
                    c.delay = DAY.plusSeconds(1);
                    c.responder.middle = future;
                }));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void refuses(String key, Consumer<Case> change) {
        Case evidence = new Case();
        change.accept(evidence);
        assertThatThrownBy(evidence::verify).isInstanceOf(Defect.class).hasMessage(key);
    }

    static Stream<Arguments> doubts() {
        return Stream.of(
                says("doubt.weak-key", c -> c.voter.key = key("RSA", 1024)),
                says("doubt.revoked-later", c -> c.status = new RevokedStatus(Date.from(NOW.plusSeconds(1)))),
                says("doubt.early-status", c -> c.delay = Duration.ofMinutes(-1)),
                says("doubt.late-status", c -> c.delay = DAY));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("doubts")
    void verifiesWithADoubt(String key, Consumer<Case> change) throws Exception {
        Case evidence = new Case();
        assertThat(evidence.verify()).isEmpty();
        change.accept(evidence);
        assertThat(evidence.verify()).containsExactly(key);
    }

    @Test
    void aSmallCurveIsWeak() throws Exception {
        ASN1ObjectIdentifier curve = SECObjectIdentifiers.secp192r1;
        SubjectPublicKeyInfo key = new SubjectPublicKeyInfo(
                new AlgorithmIdentifier(X9ObjectIdentifiers.id_ecPublicKey, curve),
                CustomNamedCurves.getByOID(curve).getG().getEncoded(false));
        assertThat(new SignatureKey(key).isWeak()).isTrue();
    }

    @Test
    void aListedCertificateMustBeThere() {
        assertThatThrownBy(() -> TrustRoot.of(Map.of(TrustRoot.PROPERTIES, "ca = a.pem".getBytes(UTF_8))))
                .isInstanceOfSatisfying(
                        Defect.class,
                        e -> assertThat(e.reason()).isEqualTo(Message.of("signed.trust.absent", "a.pem")));
    }

    @Test
    void anRsaSignatureInXmlIsChecked() throws Exception {
        KeyPair pair = key("RSA", 1024);
        Signature signer = Signature.getInstance("SHA256withRSA");
        signer.initSign(pair.getPrivate());
        byte[] signature = signer.sign();
        SignatureKey key = SignatureKey.of(pair.getPublic().getEncoded());
        byte[] digest = Digest.of(new byte[0]).bytes();
        assertThat(key.verifiesInXml(new SignatureKey.Method(true, "SHA-256"), digest, signature))
                .isTrue();
        assertThat(key.verifiesInXml(new SignatureKey.Method(true, "SHA-256"), digest, Sample.flipped(signature, 1)))
                .isFalse();
        assertThat(key.verifiesInXml(new SignatureKey.Method(false, "SHA-256"), digest, signature))
                .isFalse();
    }

    @Test
    void aListedResponderRestsOnTheSignersAuthorityOnlyAsItsValidDelegate() throws Exception {
        List<Consumer<Draft>> changes = List.of(
                draft -> {},
                draft -> draft.middle = NOW.minus(DAY).minusSeconds(1),
                draft -> draft.signedBy = STRANGER);
        List<X509.Use> uses = new ArrayList<>();
        for (Consumer<Draft> change : changes) {
            Case evidence = new Case();
            evidence.isResponderListed = true;
            change.accept(evidence.responder);
            uses.add(evidence.qualify().anchors().get(1).use());
        }
        assertThat(uses).containsExactly(X509.Use.AUTHORITY, X509.Use.STATUS, X509.Use.STATUS);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "C=EE,SERIALNUMBER=1|1",
                "SERIALNUMBER=1|1",
                "C=LT,SERIALNUMBER=1|",
                "C=LT,SERIALNUMBER=PNOEE-1|1",
                "C=EE,CN=A\\,B\\,1|1",
                "C=LT,CN=A\\,B\\,1|"
            })
    void anotherCountrysCodeIsNoIdCode(String subject, String code) throws Exception {
        Draft draft = new Draft(STRANGER, X509.Use.SIGNING);
        draft.holder = subject;
        assertThat(X509.parse(draft.issue().getEncoded()).personalCode()).isEqualTo(Optional.ofNullable(code));
    }

    /** A twin has the authority's key, and its name in either case. A status response fits only the true spelling. */
    @ParameterizedTest
    @CsvSource({"CN=ca, true, false", "CN=CA, true, true", "CN=CA, false, false"})
    void aTwinOfTheAuthoritySpoilsNothingAndServesOnlyIfPreferred(String name, boolean isConfirmed, boolean serves)
            throws Exception {
        Draft draft = new Draft(CA, X509.Use.AUTHORITY);
        draft.issuer = name;
        draft.signedBy = STRANGER;
        TrustRoot twin = TrustRoot.partOf(Map.of("twin", draft.issue().getEncoded()));
        Case evidence = new Case();
        evidence.widened = root ->
                Sample.parsing(() -> TrustRoot.joined(List.of(root, twin), isConfirmed ? twin.all() : root.all()));
        assertThat(twin.all().contains(evidence.qualify().anchors().getFirst())).isEqualTo(serves);
    }
}
