package org.scrutineer.generator.ivxv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ocsp.OCSPObjectIdentifiers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.scrutineer.generator.ivxv.pki.Identity;
import org.scrutineer.generator.ivxv.pki.Issuer;
import org.scrutineer.generator.ivxv.pki.Means;
import org.scrutineer.generator.ivxv.pki.Pki;
import org.scrutineer.generator.ivxv.pki.SigningKey;
import org.scrutineer.generator.ivxv.pki.Subject;
import org.scrutineer.generator.ivxv.plan.Choice;
import org.scrutineer.generator.ivxv.plan.Country;
import org.scrutineer.generator.ivxv.plan.District;
import org.scrutineer.generator.ivxv.plan.Plan;
import org.scrutineer.generator.ivxv.plan.Voter;

/** What makes a generated election as much work as a real one. The JDK judges the keys and signatures. */
class ShapeTest {
    private static final Plan PLAN = new Plan(8, 1, false, Optional.empty());
    private static final Pki PKI = new Pki(PLAN);

    @ParameterizedTest
    @CsvSource({
        "CARD, EC 384, EC 521, SHA256withECDSAinP1363Format",
        "NEW_CARD, EC 384, EC 384, SHA256withECDSAinP1363Format",
        "MOBILE_ID, EC 256, RSA 4096, SHA256withECDSAinP1363Format",
        "SMART_ID, RSA 6144, RSA 4096, SHA256withRSA"
    })
    void eachMeansSignsWithItsRealAlgorithms(Means means, String holderKey, String authorityKey, String algorithm)
            throws GeneralSecurityException {
        Issuer authority = PKI.authority(means);
        SigningKey key = means.holderKey(PLAN.random("holder", 0));
        X509Certificate holder = read(authority.issue(Subject.person("A", "B", "9", Subject.Use.SIGNING), key));
        PublicKey issuerKey = read(authority.self()).getPublicKey();
        byte[] vote = "a vote".getBytes(UTF_8);
        Signature signature = Signature.getInstance(algorithm);
        signature.initVerify(holder.getPublicKey());
        signature.update(vote);

        holder.verify(issuerKey);
        assertThat(signature.verify(key.signForXml(vote, false))).isTrue();
        assertThat(describe(holder.getPublicKey())).isEqualTo(holderKey);
        assertThat(describe(issuerKey)).isEqualTo(authorityKey);
    }

    @ParameterizedTest
    @EnumSource
    void noTwoVotersShareAKey(Means means) {
        assertThat(IntStream.range(0, 200)
                        .mapToObj(i -> means.holderKey(PLAN.random("holder", i)))
                        .map(key -> HexFormat.of().formatHex(key.publicBits())))
                .doesNotHaveDuplicates();
    }

    /** The official processor refuses every container whose responder lacks this. */
    @ParameterizedTest
    @EnumSource
    void aResponderNeedsNoStatusOfItsOwn(Means means) throws GeneralSecurityException {
        assertThat(read(PKI.responderOf(PKI.authority(means))).getNonCriticalExtensionOIDs())
                .contains(OCSPObjectIdentifiers.id_pkix_ocsp_nocheck.getId());
    }

    @Test
    void votersUseTheMeansInTheirSharesAndTheFirstFourUseAll() {
        assertThat(meansOf(100).collect(Collectors.groupingBy(means -> means, Collectors.counting())))
                .isEqualTo(Map.of(Means.CARD, 50L, Means.NEW_CARD, 10L, Means.MOBILE_ID, 15L, Means.SMART_ID, 25L));
        assertThat(meansOf(4)).containsExactlyInAnyOrder(Means.values());
    }

    @ParameterizedTest
    @CsvSource({"1, 3, 36", "30000, 7, 875", "312181, 80, 10000", "882366, 80, 10000"})
    void districtsAndCandidatesGrowToThoseOfANation(int ballots, int districts, int candidates) {
        List<District> all = Country.forBallots(ballots).districts();

        assertThat(all).hasSize(districts);
        assertThat(all.stream().flatMap(district -> district.choices().stream()).map(Choice::id))
                .hasSize(candidates)
                .doesNotHaveDuplicates()
                .doesNotContain(Choice.NOBODY.id())
                .allMatch(id -> id.matches("\\d{4}\\.\\d{3,4}"));
    }

    private static Stream<Means> meansOf(int voters) {
        return IntStream.range(0, voters).mapToObj(Voter::new).map(Means::of);
    }

    private static X509Certificate read(Identity<?> identity) throws GeneralSecurityException {
        return (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(identity.certificate()));
    }

    private static String describe(PublicKey key) {
        return key instanceof RSAPublicKey rsa
                ? "RSA " + rsa.getModulus().bitLength()
                : "EC " + ((ECPublicKey) key).getParams().getOrder().bitLength();
    }
}
