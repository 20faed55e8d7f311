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
import java.util.zip.ZipEntry;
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
                verify(Verifier.builder().auditorTrust(PUBLIC.resolve("conf.bdoc")), SIGNED),
                Verdict.INCOMPLETE,
                "rely.setup.authorities");
        Path outside = Files.copy(PUBLIC.resolve("conf.bdoc"), folder.resolve("conf.bdoc"));
        assertRefused(verify(Verifier.builder().trust(outside), SIGNED), Verdict.INCOMPLETE, "rely.setup.authorities");
        Report trusted = verify(Verifier.builder().auditorTrust(outside), SIGNED);
        assertThat(trusted.run().options()).containsSequence("--auditor-trust", outside.toString());
        assertThat(trusted.inputs()).anyMatch(input -> input.path().equals(outside.toString()));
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
        Report report = verify(test(), rogue);
        assertRefused(report, Verdict.FAILED, "rely.setup.signature");
        assertThat(report.findings())
                .anyMatch(finding -> finding.message().key().equals("rely.other-root"));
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
    void anotherSystemHasNoRootForTheAuditorButTheOneGivenForThem() throws IOException {
        List<Path> election = List.of(SAMPLE.resolveSibling("elections/egk-chain"));
        Path signed = signedReport(election, AUDITOR);
        Path root = PUBLIC.resolve("conf.bdoc");
        Verifier.Builder options = Verifier.builder().relyOn(signed).auditorTrust(root);
        Report report = options.build().verify(election);
        assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(report.reliedOn()).hasSize(1);
        Report rechecked = Verifier.builder()
                .relyOn(signed)
                .auditorTrust(root)
                .recheck(List.of(Stage.values()))
                .build()
                .verify(election);
        Path bare = Files.writeString(
                folder.resolve("bare.json"), JsonReport.compact(Locale.ENGLISH).render(rechecked));
        assertThat(Verifier.builder().relyOn(bare).build().verify(election).reliedOn())
                .hasSize(1);
        assertThat(options.auditorTrust(folder.resolve("none"))
                        .build()
                        .verify(election)
                        .verdict())
                .isEqualTo(Verdict.UNREADABLE);
        assertRefused(
                Verifier.builder().relyOn(signed).trust(root).build().verify(election),
                Verdict.UNREADABLE,
                "rely.setup.signature");
    }

    /** The canton's key is that of the sample, whose seed is 1. */
    @Test
    void noSignerOfTheElectionIsTheAuditorsAuthority() throws IOException {
        List<Path> election = List.of(SAMPLE.resolveSibling("elections/swiss-event"));
        Issuer canton = new Issuer(
                Subject.service("canton", Subject.Use.AUTHORITY),
                RsaKey.generate(3072, new SeededRandom(1, "canton", 0)).withPss());
        Verifier.Builder forged = Verifier.builder()
                .trust(election.getFirst().resolve("direct-trust"))
                .relyOn(signedReport(election, Official.auditor(PLAN, PKI, canton)))
                .expectAuditor(NAME);
        assertRefused(forged.build().verify(election), Verdict.INCOMPLETE, "rely.setup.signature");
        forged.auditorTrust(PUBLIC.resolve("conf.bdoc"));
        assertRefused(forged.build().verify(election), Verdict.FAILED, "rely.setup.signature");
        Report honest = Verifier.builder()
                .auditorTrust(PUBLIC.resolve("conf.bdoc"))
                .relyOn(signedReport(election, AUDITOR))
                .expectAuditor(NAME)
                .build()
                .verify(election);
        assertThat(honest.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(honest.reliedOn()).hasSize(1);
    }

    @Test
    void theAuditorsRootVouchesForNothingInTheElection() throws IOException {
        Path outside = Files.copy(PUBLIC.resolve("conf.bdoc"), folder.resolve("conf.bdoc"));
        Verifier.Builder named = Verifier.builder().auditorTrust(outside).expectSigner("99999999999");
        assertThat(verify(named, SIGNED).findings())
                .anyMatch(finding -> finding.check().equals(Optional.of("ivxv.setup.authorities")));
        Verifier.Builder narrower = Verifier.builder().auditorTrust(outside).trust(PUBLIC.resolve("conf.bdoc"));
        assertThat(verify(narrower, SIGNED).findings())
                .extracting(finding -> finding.message().key())
                .contains("rely.trust.unapplied");
    }

    @Test
    void trustMeetsTheReportsRootAlsoInAPackageWithNoContainer() throws IOException {
        Path files = Files.createDirectory(folder.resolve("public"));
        try (Stream<Path> all = Files.walk(PUBLIC)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                Path copy = files.resolve(PUBLIC.relativize(file));
                Files.createDirectories(copy.getParent());
                if (!file.toString().endsWith(".bdoc")) {
                    Files.copy(file, copy);
                } else if (!file.endsWith("conf.bdoc")) {
                    unwrap(file, files);
                }
            }
        }
        Path root = PUBLIC.resolve("conf.bdoc");
        Verifier.Builder options =
                Verifier.builder().relyOn(SIGNED).auditorTrust(root).trust(root);
        Report report = options.build().verify(List.of(files));
        assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(report.inputs()).extracting(input -> input.role().key()).contains("audit.role.trust");
        assertThat(options.only(List.of(Stage.TALLY))
                        .build()
                        .verify(List.of(files))
                        .findings())
                .extracting(finding -> finding.message().key())
                .contains("pin.trust.unapplied");
    }

    private static void unwrap(Path container, Path into) throws IOException {
        try (ZipFile zip = new ZipFile(container.toFile())) {
            ZipEntry list = zip.stream()
                    .filter(entry -> entry.getName().endsWith(".json"))
                    .findFirst()
                    .orElseThrow();
            Files.copy(zip.getInputStream(list), into.resolve(list.getName()));
        }
    }

    @Test
    void aReportDoesNotBringItsOwnTrustRoot() throws IOException {
        TreeMap<String, byte[]> files = new TreeMap<>(Map.of("report.json", json()));
        try (ZipFile root = new ZipFile(PUBLIC.resolve("conf.bdoc").toFile())) {
            for (ZipEntry entry :
                    root.stream().filter(one -> one.getName().endsWith(".pem")).toList()) {
                files.put(entry.getName(), root.getInputStream(entry).readAllBytes());
            }
        }
        byte[] signed = AUDITOR.sign(files, Schedule.COUNT);
        Path trusted = Files.createDirectory(folder.resolve("trusted"));
        Path copy = Files.write(trusted.resolve("copy.asice"), signed);
        Verifier verifier =
                Verifier.builder().auditorTrust(trusted).relyOn(save(signed)).build();
        assertRefused(verifier.verify(List.of(PUBLIC)), Verdict.INCOMPLETE, "rely.setup.authorities");
        Files.delete(copy);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.write(trusted.resolve(file.getKey()), file.getValue());
        }
        assertRefused(verifier.verify(List.of(PUBLIC)), Verdict.INCOMPLETE, "rely.setup.authorities");
    }

    @Test
    void norDoesItTakeTheListFromATrustedFolder() throws IOException {
        Path trusted = Files.createDirectory(folder.resolve("trusted"));
        try (ZipFile root = new ZipFile(PUBLIC.resolve("conf.bdoc").toFile())) {
            for (ZipEntry entry :
                    root.stream().filter(one -> one.getName().endsWith(".pem")).toList()) {
                Files.copy(root.getInputStream(entry), trusted.resolve(entry.getName()));
            }
        }
        Path other = SAMPLE.resolveSibling("elections/swiss-event/direct-trust/canton.pem");
        TreeMap<String, byte[]> files = new TreeMap<>(
                Map.of("ivxv.properties", "ca = other.pem".getBytes(UTF_8), "other.pem", Files.readAllBytes(other)));
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.write(trusted.resolve(file.getKey()), file.getValue());
        }
        files.put("report.json", json());
        Report report = verify(Verifier.builder().auditorTrust(trusted), save(AUDITOR.sign(files, Schedule.COUNT)));
        assertThat(report.verdict()).isEqualTo(Verdict.UNREADABLE);
        assertThat(report.findings())
                .anyMatch(finding -> finding.message().key().equals("export.trust.with-report"));
    }

    @Test
    void aRootForTheAuditorNeedsASignedReport() throws IOException {
        Verifier.Builder options = test().auditorTrust(PUBLIC.resolve("conf.bdoc"));
        assertThat(options.build().verify(List.of(PUBLIC)).verdict()).isEqualTo(Verdict.UNREADABLE);
        Report bare = verify(options, Files.write(folder.resolve("bare.json"), json()));
        assertThat(bare.verdict()).isEqualTo(Verdict.UNREADABLE);
        assertThat(bare.reliedOn()).isEmpty();
    }

    private Path signedReport(List<Path> election, Official signer) throws IOException {
        String json = JsonReport.compact(Locale.ENGLISH)
                .render(Verifier.builder().build().verify(election));
        return save(signer.sign("report.json", json.getBytes(UTF_8), Schedule.COUNT));
    }

    private static String auditorsCertificate() {
        return verify(test(), SIGNED).fingerprints().stream()
                .filter(print -> print.id().equals("auditor"))
                .findFirst()
                .orElseThrow()
                .sha256();
    }
}
