package org.scrutineer.generator.ivxv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scrutineer.Verifier;
import org.scrutineer.generator.SeededRandom;
import org.scrutineer.generator.ivxv.pki.Container;
import org.scrutineer.generator.ivxv.pki.Issuer;
import org.scrutineer.generator.ivxv.pki.Official;
import org.scrutineer.generator.ivxv.pki.Pki;
import org.scrutineer.generator.ivxv.pki.RsaKey;
import org.scrutineer.generator.ivxv.pki.Subject;
import org.scrutineer.generator.ivxv.plan.Plan;
import org.scrutineer.generator.ivxv.plan.Schedule;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.JsonReport;
import org.scrutineer.report.ReportFormat;
import org.scrutineer.spi.Generator;

/** An auditor's signed report beside an observer's files. {@code -Dregenerate} writes the sample of both again. */
class SignedReportTest {
    private static final Path SAMPLE = Path.of(System.getProperty("project.root"), "samples/audited");
    private static final Path PUBLIC = SAMPLE.resolve("public");
    private static final Path SIGNED = SAMPLE.resolve("auditor.asice");
    private static final String NAME = "AUDITOR,SYNTHETIC";
    private static final Plan PLAN = new Plan(8, 1, false, Optional.empty());
    private static final Pki PKI = new Pki(PLAN);
    private static final Official AUDITOR = Official.auditor(PLAN, PKI, PKI.cardAuthority());
    private static final String IS_PUBLIC = "(decout|mix)/.*|.*(pem|der|bb-4.json|(choices|districts).bdoc)|conf.bdoc";

    @TempDir
    Path folder;

    @BeforeAll
    static void writeTheSampleIfAsked(@TempDir Path export) throws IOException {
        if (System.getProperty("regenerate") == null) {
            return;
        }
        new IvxvGenerator().generate(new Generator.Order(PLAN.counted(), PLAN.seed(), Map.of("group", "p384"), export));
        Report report = Verifier.builder()
                .testCertificates(true)
                .only(List.of(Stage.BALLOT_BOX, Stage.PROCESSING))
                .build()
                .verify(List.of(export));
        String json = JsonReport.indented(Locale.ENGLISH).render(report).replace(export.toString(), "export");
        try (Stream<Path> files = Files.walk(export)) {
            for (Path file :
                    files.filter(Files::isRegularFile).map(export::relativize).toList()) {
                if (file.toString().matches(IS_PUBLIC)) {
                    Files.createDirectories(PUBLIC.resolve(file).getParent());
                    Files.write(PUBLIC.resolve(file), Files.readAllBytes(export.resolve(file)));
                }
            }
        }
        Files.write(SIGNED, AUDITOR.sign("report.json", json.getBytes(UTF_8), Schedule.COUNT));
    }

    private static byte[] json() throws IOException {
        try (ZipFile zip = new ZipFile(SIGNED.toFile())) {
            return zip.getInputStream(zip.getEntry("report.json")).readAllBytes();
        }
    }

    private static Report verify(Verifier.Builder options, Path report) {
        return options.relyOn(report).build().verify(List.of(PUBLIC));
    }

    private static Verifier.Builder test() {
        return Verifier.builder().testCertificates(true);
    }

    private Path save(byte[] container) throws IOException {
        return Files.write(Files.createTempFile(folder, "report", ".asice"), container);
    }

    private static void assertRefused(Report report, Verdict verdict, String check) {
        assertThat(report.verdict()).isEqualTo(verdict);
        assertThat(report.findings())
                .flatExtracting(finding -> finding.check().stream().toList())
                .contains(check);
        assertThat(report.reliedOn()).isEmpty();
    }

    @Test
    void theSampleIsAWholeChainAndNamesWhoVouches() {
        Report report = verify(test(), SIGNED);
        assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(report.headline().render(Locale.ENGLISH)).contains("signed by " + NAME + ": ballot-box, processing");
        assertThat(report.assumptions()).extracting(Message::key).contains("rely.assumed.auditor");
    }

    @Test
    void theAuditorIsPinnedByACodeThatTheReportDoesNotRepeat() {
        Report report = verify(test().expectAuditor("99999999998"), SIGNED);
        assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(report.run().options()).containsSequence("--expect-auditor", NAME);
        assertThat(JsonReport.compact(Locale.ENGLISH).render(report)).doesNotContain("99999999998");
        assertRefused(verify(test().expectAuditor("99999999999"), SIGNED), Verdict.FAILED, "rely.setup.auditor");
    }

    @Test
    void thePackagesOwnAuthorityDoesNotVouchForTheAuditor() throws IOException {
        assertRefused(verify(Verifier.builder(), SIGNED), Verdict.INCOMPLETE, "rely.setup.authorities");
        assertRefused(
                verify(Verifier.builder().trust(PUBLIC.resolve("conf.bdoc")), SIGNED),
                Verdict.INCOMPLETE,
                "rely.setup.authorities");
        Path outside = Files.copy(PUBLIC.resolve("conf.bdoc"), folder.resolve("conf.bdoc"));
        Report trusted = verify(Verifier.builder().trust(outside), SIGNED);
        assertThat(trusted.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(trusted.isTestElection()).isTrue();

        assertThat(verify(Verifier.builder().expectAuditor(auditorsCertificate()), SIGNED)
                        .verdict())
                .isEqualTo(Verdict.VERIFIED);
    }

    @Test
    void withoutATrustRootNobodyIsShownToHaveSigned() {
        assertRefused(verify(test().ignore("conf.bdoc"), SIGNED), Verdict.INCOMPLETE, "rely.setup.signature");
    }

    @Test
    void aReportChangedAfterSigningOrSignedUnderAnotherAuthorityFails() throws IOException {
        byte[] signature = AUDITOR.signature(new TreeMap<>(Map.of("report.json", new byte[1])), Schedule.COUNT);
        Path changed = save(Container.pack(new TreeMap<>(Map.of("report.json", json())), signature));
        assertRefused(verify(test(), changed), Verdict.FAILED, "rely.setup.signature");
        Path rogue =
                save(Official.auditor(PLAN, PKI, PKI.rogueAuthority()).sign("report.json", json(), Schedule.COUNT));
        assertRefused(verify(test(), rogue), Verdict.FAILED, "rely.setup.signature");
    }

    @Test
    void aContainerMayHoldThePdfTooButNoSecondReport() throws IOException {
        Path withPdf =
                save(AUDITOR.sign(new TreeMap<>(Map.of("a.json", json(), "a.pdf", new byte[1])), Schedule.COUNT));
        assertThat(verify(test(), withPdf).verdict()).isEqualTo(Verdict.VERIFIED);
        Path two = save(AUDITOR.sign(new TreeMap<>(Map.of("a.json", json(), "b.json", json())), Schedule.COUNT));
        assertThat(verify(test(), two).verdict()).isEqualTo(Verdict.UNREADABLE);
    }

    /** The election has what a national one has: re-votes, revocations, rejected records and several districts. */
    @Test
    @Tag("slow")
    void aDefaultReportCanBePublished() throws IOException {
        new IvxvGenerator()
                .generate(new Generator.Order(200, 1, Map.of("group", "p384", "fault", "earlier-vote-kept"), folder));
        List<String> personal;
        try (ZipFile export = new ZipFile(folder.resolve("SYNTHETIC.votes.zip").toFile())) {
            personal = export.stream()
                    .flatMap(entry ->
                            Pattern.compile("\\d{11,}").matcher(entry.getName()).results())
                    .map(MatchResult::group)
                    .distinct()
                    .toList();
        }
        Report report = test().only(List.of(Stage.BALLOT_BOX, Stage.PROCESSING))
                .expectSigner("99999999999")
                .build()
                .verify(List.of(folder));
        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(personal).as("ID codes and voting times").hasSizeGreaterThan(400);
        for (ReportFormat format :
                List.of(ReportFormat.JSON, ReportFormat.TEXT, ReportFormat.HTML, ReportFormat.JUNIT)) {
            assertThat(new String(format.render(report, Locale.ENGLISH), UTF_8))
                    .doesNotContain(personal)
                    .doesNotContain("99999999999");
        }
    }

    @Test
    void aSignedReportOfAnotherSystemServesUnderTheUsersRoot() throws IOException {
        List<Path> election = List.of(SAMPLE.resolveSibling("elections/egk-chain"));
        String json = JsonReport.compact(Locale.ENGLISH)
                .render(Verifier.builder().build().verify(election));
        Path signed = save(AUDITOR.sign("report.json", json.getBytes(UTF_8), Schedule.COUNT));
        Report report = Verifier.builder()
                .relyOn(signed)
                .trust(PUBLIC.resolve("conf.bdoc"))
                .build()
                .verify(election);
        assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(report.reliedOn()).hasSize(1);

        Verifier.Builder more = Verifier.builder()
                .relyOn(signed)
                .trust(PUBLIC.resolve("conf.bdoc"))
                .trust(folder.resolve("none"));
        assertThat(more.build().verify(election).verdict()).isEqualTo(Verdict.UNREADABLE);
    }

    /** The canton's key is that of the sample, whose seed is 1. */
    @Test
    void noSignerOfTheElectionIsTheAuditorsAuthority() throws IOException {
        Path election = SAMPLE.resolveSibling("elections/swiss-event");
        Verifier.Builder options = Verifier.builder()
                .trust(Files.copy(election.resolve("direct-trust/canton.pem"), folder.resolve("canton.pem")));
        String json = JsonReport.compact(Locale.ENGLISH)
                .render(Verifier.builder().build().verify(List.of(election)));
        Issuer canton = new Issuer(
                Subject.service("canton", Subject.Use.AUTHORITY),
                RsaKey.generate(3072, new SeededRandom(1, "canton", 0)).withPss());
        Path signed =
                save(Official.auditor(PLAN, PKI, canton).sign("report.json", json.getBytes(UTF_8), Schedule.COUNT));

        Report report = options.trust(PUBLIC.resolve("conf.bdoc"))
                .relyOn(signed)
                .build()
                .verify(List.of(election));
        assertThat(report.findings())
                .extracting(finding -> finding.message().key())
                .contains("rely.auditor.needs-hash");
        assertThat(report.reliedOn()).isEmpty();

        Path honest = save(AUDITOR.sign("report.json", json.getBytes(UTF_8), Schedule.COUNT));
        Verifier.Builder noRoot =
                Verifier.builder().trust(election.resolve("direct-trust")).relyOn(honest);
        assertRefused(noRoot.build().verify(List.of(election)), Verdict.INCOMPLETE, "rely.setup.signature");
        Verifier.Builder pinned = Verifier.builder()
                .trust(PUBLIC.resolve("conf.bdoc"))
                .relyOn(honest)
                .expectAuditor(auditorsCertificate());
        assertThat(pinned.build().verify(List.of(election)).fingerprints())
                .anyMatch(print -> print.id().equals("auditor") && print.pinned());
    }

    private static String auditorsCertificate() {
        return verify(test(), SIGNED).fingerprints().stream()
                .filter(print -> print.id().equals("auditor"))
                .findFirst()
                .orElseThrow()
                .sha256();
    }
}
