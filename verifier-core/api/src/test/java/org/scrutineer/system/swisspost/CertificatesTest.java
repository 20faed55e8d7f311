package org.scrutineer.system.swisspost;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.Verifier;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Input;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.ReportFormat;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;

class CertificatesTest {
    private static final String SIGNED = "swiss-post.setup.signed-configuration";
    private static final String ASSUMED = "swiss-post.assumed.certificates";

    @TempDir
    Path folder;

    private Sample sample;
    private final Map<String, X509Certificate> certificates = new TreeMap<>();

    @BeforeEach
    void readCertificates() throws CertificateException {
        sample = Sample.copy(EventChecksTest.TOY, folder.resolve("package"));
        for (Signer signer : Signer.values()) {
            certificates.put(signer.id(), (X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(sample.bytes(signer.id() + ".pem"))));
        }
    }

    private Report verify(Verifier.Builder options) {
        return sample.verify(options.only(Set.of(Stage.SETUP)));
    }

    private Report verify() {
        return verify(Verifier.builder());
    }

    private void removeOwn() {
        certificates.keySet().forEach(role -> sample.remove(role + ".pem"));
    }

    private byte[] der(String role) {
        return Sample.parsing(requireNonNull(certificates.get(role))::getEncoded);
    }

    private byte[] keystore() {
        return Sample.parsing(() -> {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (Map.Entry<String, X509Certificate> entry : certificates.entrySet()) {
                store.setCertificateEntry(entry.getKey(), entry.getValue());
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            store.store(bytes, "secret".toCharArray());
            return bytes.toByteArray();
        });
    }

    private Path outside() throws IOException {
        Path trust = Files.createDirectories(folder.resolve("trust"));
        Files.writeString(trust.resolve("pw.txt"), "secret\r\n");
        return Files.write(trust.resolve("keystore.p12"), keystore());
    }

    private static List<String> assumed(Report report) {
        return report.assumptions().stream().map(Message::key).toList();
    }

    @Test
    void oneFileMayHoldSeveralAndAnyMayBeDer() {
        String chain = Stream.of("sdm_config", "sdm_tally")
                .map(role -> new String(sample.bytes(role + ".pem"), UTF_8))
                .collect(Collectors.joining());
        sample.remove("sdm_config.pem", "sdm_tally.pem", "canton.pem")
                .add("both", chain)
                .add("other", der("canton"));
        assertThat(Reports.checks(verify(), Status.PASSED)).contains(SIGNED, "swiss-post.setup.signed-keys");
    }

    @Test
    void aKeystoreOpensWithThePasswordBesideItWhichIsNoInput() {
        removeOwn();
        sample.add("a/keys", keystore()).add("a/notes.txt", "Monday");
        Reports.assertVerdict(verify(), Verdict.UNREADABLE, "holds its password");
        sample.add("a/pw.txt", "secret\n");
        Report report = verify();
        assertThat(Reports.checks(report, Status.PASSED)).contains(SIGNED);
        assertThat(report.inputs()).extracting(Input::path).contains("a/keys").doesNotContain("a/pw.txt");
    }

    @Test
    void twoCertificatesForOneRoleOrAGarbledOneAreUnreadable() {
        sample.add("other.der", Sample.flipped(der("canton"), 1));
        Reports.assertVerdict(verify(), Verdict.UNREADABLE, "two different certificates");
        sample.remove("other.der").replace("canton.pem", "MII", "MI");
        Reports.assertVerdict(verify(), Verdict.UNREADABLE, "no X.509 certificate");
    }

    @Test
    void trustTakesThePlaceOfThePackagesOwn() throws IOException {
        Report report = verify(Verifier.builder().trust(outside()));
        assertThat(Reports.checks(report, Status.PASSED)).contains(SIGNED);
        assertThat(assumed(report)).doesNotContain(ASSUMED);
        assertThat(report.fingerprints()).filteredOn(Fingerprint::pinned).hasSize(7);

        certificates.put("canton", certificates.get("sdm_tally"));
        assertThat(Reports.checks(verify(Verifier.builder().trust(outside())), Status.FAILED))
                .containsExactly(SIGNED);
        certificates.remove("canton");
        assertThat(verify(Verifier.builder().trust(outside())).missing()).hasSize(1);
    }

    @Test
    void trustInsideThePackageConfirmsNothing() {
        Report report = verify(Verifier.builder().trust(sample.root().resolve("direct-trust")));
        assertThat(assumed(report)).contains(ASSUMED);
        assertThat(report.fingerprints()).noneMatch(Fingerprint::pinned);
    }

    private Report pinning(Stream<String> roles) {
        Verifier.Builder options = Verifier.builder().expectSigner("0".repeat(64));
        roles.forEach(role -> options.expectSigner(Digest.of(der(role)).hex()));
        return verify(options);
    }

    @Test
    void theHashOfACertificatesFilePinsItToo() {
        Verifier.Builder options = Verifier.builder();
        certificates
                .keySet()
                .forEach(role -> options.expectSigner(
                        Digest.of(sample.bytes(role + ".pem")).hex()));
        Report report = verify(options);
        assertThat(Reports.checks(report, Status.FAILED)).isEmpty();
        assertThat(report.fingerprints())
                .filteredOn(print -> print.id().equals("certificate"))
                .hasSize(7)
                .allMatch(Fingerprint::pinned);
    }

    @Test
    void oneSignersFileVouchesForNoOther() {
        String all = certificates.keySet().stream()
                .map(role -> new String(sample.bytes(role + ".pem"), UTF_8))
                .collect(Collectors.joining());
        removeOwn();
        sample.add("canton.pem", all);
        Report report = verify(Verifier.builder()
                .expectSigner(Digest.of(sample.bytes("canton.pem")).hex()));
        assertThat(Reports.checks(report, Status.FAILED)).containsExactly("pin.signer");
    }

    @Test
    void norDoesAFileThatShowsAnotherBlock() {
        sample.edit(
                "canton.pem",
                pem -> ("-----BEGIN TRUSTED CERTIFICATE-----\nAAAA\n-----END TRUSTED CERTIFICATE-----\n"
                                + new String(pem, UTF_8))
                        .getBytes(UTF_8));
        Verifier.Builder options = Verifier.builder();
        certificates
                .keySet()
                .forEach(role -> options.expectSigner(
                        Digest.of(sample.bytes(role + ".pem")).hex()));
        assertThat(Reports.checks(verify(options), Status.FAILED)).containsExactly("pin.signer");
    }

    @Test
    void aTextBesideAKeystoreIsOnlyEverAPassword() throws IOException {
        byte[] canton = der("canton");
        certificates.remove("canton");
        Path keystore = outside();
        Files.write(keystore.resolveSibling("old.txt"), canton);
        Report report = verify(Verifier.builder().trust(keystore));
        Reports.assertVerdict(report, Verdict.INCOMPLETE);
        assertThat(report.fingerprints())
                .filteredOn(print -> print.id().equals("certificate"))
                .hasSize(6);
    }

    @Test
    void allSevenMustBeAmongTheExpectedSigners() {
        Report report = pinning(certificates.keySet().stream());
        Reports.assertVerdict(report, Verdict.INCOMPLETE);
        assertThat(assumed(report)).doesNotContain(ASSUMED);
        assertThat(Reports.checks(pinning(certificates.keySet().stream().skip(1)), Status.FAILED))
                .containsExactly("pin.signer");
        Reports.assertVerdict(
                verify(Verifier.builder().expectSigner("canton")), Verdict.UNREADABLE, "cannot be applied");
    }

    @Test
    void aPinnedCertificateCountsOnlyInTheRoleThatItNames() {
        Verifier.Builder options = Verifier.builder();
        certificates
                .keySet()
                .forEach(role -> options.expectSigner(Digest.of(der(role)).hex()));
        removeOwn();
        certificates.put("control_component_1", certificates.get("sdm_tally"));
        sample.add("a/keys", keystore()).add("a/pw.txt", "secret");
        Report report = verify(options);

        assertThat(Reports.words(report)).contains("gives control_component_1 a pinned certificate that does not name");
        assertThat(report.fingerprints()).filteredOn(Fingerprint::pinned).hasSize(6);
    }

    @ParameterizedTest
    @CsvSource({
        "BallotBoxPayload_1, BALLOT_PROOFS",
        "controlComponentShufflePayload_1, DECRYPTION",
        "tallyComponentShufflePayload, TALLY"
    })
    void pinnedSignersMustHaveSignedWhatAnyCoveredStageReads(String name, Stage stage) throws IOException {
        Verifier.Builder options = Verifier.builder().trust(outside()).only(Set.of(stage));
        String words = "no signature that holds under the pinned";
        assertThat(Reports.words(sample.verify(options))).doesNotContain(words);

        String file = sample.files().stream()
                .map(Path::toString)
                .filter(path -> path.contains(name))
                .findFirst()
                .orElseThrow();
        sample.json(file, Edits.drop("/signature")::accept);
        assertThat(Reports.words(sample.verify(options))).contains(words);
    }

    @Test
    void thePinsAlsoHoldForAStageThatIsTakenFromAReport() throws IOException {
        Verifier.Builder options = Verifier.builder()
                .trust(Sample.original("swiss-event").resolve("direct-trust"))
                .only(Set.of(Stage.DECRYPTION, Stage.TALLY));
        Sample real = Sample.copy("swiss-event", folder.resolve("real"));
        real.files().stream()
                .map(Path::toString)
                .filter(path -> path.contains("controlComponentShufflePayload_1"))
                .forEach(path -> real.json(path, Edits.drop("/signature")::accept));
        Report unpinned = real.verify(Verifier.builder().only(Set.of(Stage.DECRYPTION)));
        Reports.assertVerdict(unpinned, Verdict.VERIFIED);
        Path report = Files.write(folder.resolve("r.json"), ReportFormat.JSON.render(unpinned, Locale.ENGLISH));
        Reports.assertVerdict(
                real.verify(options.relyOn(report)), Verdict.INCOMPLETE, "no signature that holds under the pinned");
    }

    @Test
    void keystoresAreTriedOnlySoOften() {
        byte[] keystore = keystore();
        for (int i = 0; i <= CertificateFiles.MOST_TRIES; i++) {
            sample.add("a/keys" + i, keystore);
        }
        Reports.assertVerdict(verify(Verifier.builder()), Verdict.UNREADABLE, "holds its password");
        sample.add("a/pw.txt", "secret");
        Reports.assertVerdict(verify(), Verdict.UNREADABLE, "more than 32 tries");
    }

    @Test
    void aPasswordUnderAnotherNameIsNoCompanionOfARenamedResult() {
        String words = "RESULTS.txt";
        sample.move(EventChecksTest.RESULT, "cache.dat")
                .add("a/local_direct_trust_keystore_verifier.p12", keystore())
                .add("a/" + words, "secret");
        assertThat(sample.verify().findings())
                .anyMatch(finding -> finding.message().key().equals("audit.result.unusual-name"));
        sample.move(words, "a/local_direct_trust_pw_verifier.txt");
        assertThat(sample.verify().findings())
                .noneMatch(finding -> finding.message().key().equals("audit.result.unusual-name"));
    }

    @Test
    void thePackagesOwnCertificatesAreCompanionsUnderTrust() throws IOException {
        assertThat(sample.move(EventChecksTest.RESULT, "result.xml")
                        .verify(Verifier.builder().trust(outside()))
                        .findings())
                .noneMatch(finding -> finding.message().key().equals("audit.result.unusual-name"));
    }

    @Test
    void theTextAroundACertificateIsNoArchive() {
        sample.edit("canton.pem", pem -> ("[canton]\n" + new String(pem, UTF_8) + "begin 644 a\n").getBytes(UTF_8));
        Reports.assertVerdict(verify(), Verdict.UNREADABLE, "no X.509 certificate");
    }
}
