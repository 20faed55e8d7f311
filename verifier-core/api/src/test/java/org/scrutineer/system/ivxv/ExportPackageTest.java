package org.scrutineer.system.ivxv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.testing.Reports.assertVerdict;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.JsonReport;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

@Tag("slow")
class ExportPackageTest {
    private static final String FULL = "ivxv-full";
    private static final String COMBINED = "combined-tools";

    @TempDir
    Path folder;

    private static Verifier.Builder upToTheBox() {
        return Verifier.builder().only(List.of(Stage.BALLOT_BOX, Stage.PROCESSING));
    }

    private static List<List<String>> table(Report report, String id) {
        return report.tables().stream()
                .filter(table -> table.id().equals(id))
                .findFirst()
                .orElseThrow()
                .rows();
    }

    @Test
    void verifiesAllSevenStagesAndAccountsForEveryBallot() {
        Report report = Sample.copy(FULL, folder).verify();
        assertVerdict(
                report,
                Verdict.VERIFIED,
                "11 received = 0 rejected + 1 superseded + 0 invalid + 1 revoked + 9 counted");
        assertThat(Reports.stages(report))
                .hasSize(7)
                .allSatisfy((stage, status) -> assertThat(status).isEqualTo(Status.PASSED));
        assertThat(table(report, "account"))
                .hasSize(3)
                .allSatisfy(row -> assertThat(
                                row.stream().skip(2).mapToInt(Integer::parseInt).sum())
                        .isEqualTo(Integer.parseInt(row.get(1))));
        assertThat(report.ignored())
                .hasSize(8)
                .allMatch(path -> path.matches("mix/conf.yaml|.*_errors.txt|.*-revocation-report.*"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rejections", COMBINED})
    void badRecordsThatWereLeftOutAreNoFailure(String name) {
        Report report = Sample.copy(name, folder).verify(upToTheBox());
        assertVerdict(report, Verdict.VERIFIED);
        assertThat(table(report, "account").getFirst().get(2))
                .isEqualTo(Integer.toString(table(report, "rejections").stream()
                        .filter(row -> row.get(1).equals("*"))
                        .mapToInt(row -> Integer.parseInt(row.get(2)))
                        .sum()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "conf.bdoc",
                "processor.yaml.bdoc",
                "election.bdoc",
                "districts.bdoc",
                "choices.bdoc",
                "ballot-proofs.bdoc",
                "votes.zip",
                "votes.zip.sha256sum.bdoc",
                "registration.zip",
                "registration.zip.sha256sum.asice",
                "ts.key",
                "voterfile.pub.key",
                ".voters",
                ".voters.signature",
                "revoke_1.bdoc",
                "bb-1.json",
                "bb-2.json",
                "bb-3.json",
                "bb-2.json.sha256sum.bdoc"
            })
    void aMissingInputIsIncompleteAndATruncatedOneUnreadable(String file) {
        Sample sample = Sample.copy(FULL, folder);
        Verifier.Builder options = file.equals("choices.bdoc")
                ? Verifier.builder()
                : Verifier.builder().only(List.of(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.PROCESSING));
        assertVerdict(
                sample.edit(file, bytes -> Arrays.copyOf(bytes, bytes.length * 2 / 3))
                        .verify(options),
                Verdict.UNREADABLE);
        assertVerdict(sample.remove(file).verify(options), Verdict.INCOMPLETE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"choices.bdoc", "ballot-proofs.bdoc"})
    void aListWithoutItsContainerDoesNotVerify(String file) {
        Sample sample = Sample.copy(FULL, folder);
        Zips.unpack(sample.bytes(file)).forEach((name, content) -> {
            if (name.endsWith(".json")) {
                sample.add("bare.json", content);
            }
        });
        assertVerdict(sample.remove(file).verify(), Verdict.INCOMPLETE, "in a validly signed container");
    }

    @ParameterizedTest
    @ValueSource(strings = {FULL, COMBINED})
    void withoutTheConfigurationTheOtherChecksStillRun(String name) {
        Sample sample = Sample.copy(name, folder).remove("election.bdoc");
        Report honest = sample.verify();
        assertVerdict(honest, Verdict.INCOMPLETE, "Without the election configuration");
        assertThat(Reports.checks(honest, Status.PASSED))
                .contains("ivxv.ballot-box.signature", "ivxv.processing.anonymise")
                .doesNotContain("ivxv.ballot-box.period", "ivxv.ballot-box.content");
        assertThat(Reports.checks(sample.zip("votes.zip", files -> {}).verify(), Status.FAILED))
                .containsExactly("ivxv.ballot-box.checksums");
    }

    @Test
    void liftedVotesWithoutTheirParametersAreNeitherCountedNorAccused() {
        Sample sample = Sample.copy(FULL, folder).remove("ballot-proofs.bdoc", "processor.yaml.bdoc");
        assertVerdict(
                sample.verify(Verifier.builder().only(List.of(Stage.TALLY))),
                Verdict.INCOMPLETE,
                "parameter file of the ballot proofs");
    }

    @Test
    void theUsersTrustRootReplacesThePackages(@TempDir Path elsewhere) throws IOException {
        Sample sample = Sample.copy(COMBINED, folder);
        assertThat(Reports.words(sample.verify(upToTheBox()))).contains("--trust");
        Report pinned =
                sample.verify(upToTheBox().trust(Sample.original(COMBINED).resolve("conf.bdoc")));
        assertVerdict(pinned, Verdict.VERIFIED);
        assertThat(pinned.assumptions()).map(Message::key).doesNotContain("export.assumed.trust");

        for (Map.Entry<String, byte[]> file :
                Zips.unpack(sample.bytes("conf.bdoc")).entrySet()) {
            if (file.getKey().endsWith(".pem")) {
                Files.write(elsewhere.resolve(file.getKey()), file.getValue());
            }
        }
        assertVerdict(sample.verify(upToTheBox().trust(elsewhere)), Verdict.VERIFIED);
        assertVerdict(
                sample.verify(upToTheBox().trust(elsewhere.resolve("root-ca.pem"))),
                Verdict.FAILED,
                "not validly signed");
        assertVerdict(sample.verify(upToTheBox().trust(elsewhere.resolve("absent"))), Verdict.UNREADABLE);
    }

    @Test
    void onlyExpectedPersonsMaySign() {
        Sample sample = Sample.copy(COMBINED, folder);
        Report unpinned = sample.verify(upToTheBox().showPersonalData(true));
        assertThat(Reports.words(unpinned)).contains("Any holder of an ID card");
        Verifier.Builder options = upToTheBox();
        table(unpinned, "signers")
                .forEach(row -> options.expectSigner(row.get(1).replaceAll(".*,", "")));
        assertVerdict(sample.verify(options), Verdict.VERIFIED, "as expected");
        assertThat(Reports.checks(sample.verify(upToTheBox().expectSigner("39901010000")), Status.FAILED))
                .containsExactly("pin.signer");
    }

    @Test
    void noOutputNamesAVoterUnlessAsked() {
        Sample sample = Sample.copy("rejections", folder);
        Set<String> personal = new TreeSet<>();
        Map<String, byte[]> export = Zips.unpack(sample.bytes("votes.zip"));
        export.keySet()
                .forEach(name -> Pattern.compile("\\d{11,17}")
                        .matcher(name)
                        .results()
                        .forEach(found -> personal.add(found.group())));
        sample.json("bb-1.json").findValues("name").forEach(name -> personal.add(name.asText()));
        sample.json("bb-1.json").findValues("time").forEach(time -> personal.add(time.asText()));
        ExportChecksTest.acceptAll(sample);
        export.forEach((name, content) -> sample.add("unpacked/" + name, content));
        sample.replace("bb-2.json", "(\"\\d{11}\") *:", "$1: {\"voterId\": \"\", \"ballots\": []}, $1:")
                .replace("check.log1", "\t0000\t", "\t0001\t");

        Report report = sample.verify();
        assertThat(personal).hasSizeGreaterThan(50);
        assertThat(Reports.words(report))
                .doesNotContain(personal)
                .contains("occurs twice")
                .containsPattern("file \\d+ of the export \\(its container's SHA-256 and its name: withheld");
        assertThat(JsonReport.compact(Locale.ENGLISH)
                        .render(Verifier.builder().build().inspect(List.of(folder))))
                .doesNotContain(personal);
        assertThat(Reports.words(sample.verify(Verifier.builder().showPersonalData(true))))
                .containsPattern("name: \\p{XDigit}{64}, \\d{11}/\\d{17}");
    }

    @Test
    void whateverOneVoterSentSpoilsOnlyThatRecord() {
        Sample sample = Sample.copy(COMBINED, folder);
        Random random = new Random(1);
        sample.zip("votes.zip", files -> {
            Map<String, byte[]> honest = Map.copyOf(files);
            String record = new TreeSet<>(honest.keySet())
                    .stream()
                            .filter(name -> name.endsWith(".bdoc"))
                            .findFirst()
                            .orElseThrow()
                            .replace(".bdoc", "");
            for (int i = 0; i < 300; i++) {
                for (String type : List.of(".bdoc", ".tspreg", ".ocsp", ".version")) {
                    byte[] content = honest.get(record + type);
                    boolean spoilt = !type.equals(".version") && random.nextInt(3) == 0;
                    files.put(record + "z" + i + type, spoilt ? spoil(content, type, random) : content);
                }
            }
        });
        assertThat(Reports.checks(sample.verify(upToTheBox()), Status.FAILED))
                .containsExactly("ivxv.ballot-box.checksums");
    }

    private static byte[] spoil(byte[] content, String type, Random random) {
        if (type.equals(".bdoc") && random.nextBoolean()) {
            return Zips.changed(
                    content,
                    files -> files.replaceAll(
                            (name, xml) -> name.contains("signatures") ? spoil(xml, "", random) : xml));
        }
        byte[] changed = content.clone();
        changed[random.nextInt(changed.length)] = (byte) random.nextInt();
        return changed;
    }

    @Test
    void aPersonAndTheResultSignerArePinnedApart() {
        Sample sample = Sample.copy(FULL, folder);
        Map<String, String> prints = Verifier.builder().build().inspect(List.of(folder)).fingerprints().stream()
                .collect(Collectors.toMap(Fingerprint::id, Fingerprint::sha256));
        Supplier<Verifier.Builder> setup = () -> Verifier.builder().only(List.of(Stage.SETUP));
        assertVerdict(
                sample.verify(setup.get().expectSigner(prints.get("person"))),
                Verdict.VERIFIED,
                "that signs the results was taken");
        assertVerdict(
                sample.verify(setup.get().expectSigner(prints.get("signer"))),
                Verdict.VERIFIED,
                "Any holder of an ID card");
        assertVerdict(
                sample.remove("conf.bdoc")
                        .verify(setup.get().expectSigner(prints.get("signer")).expectSigner("39901010000")),
                Verdict.UNREADABLE);
    }

    @Test
    void anotherSignedArchiveCannotStandInForTheRegistrationExport() {
        Sample sample = Sample.copy(COMBINED, folder);
        sample.edit("registration.zip", old -> sample.bytes("votes.zip"))
                .edit("registration.zip.sha256sum.asice", old -> sample.bytes("votes.zip.sha256sum.bdoc"));
        assertVerdict(
                sample.verify(upToTheBox()),
                Verdict.INCOMPLETE,
                "Most good records have no request",
                "named for another");
    }

    @Test
    void oneRevocationListCannotStandInForAnother() {
        Sample sample = Sample.copy(COMBINED, folder);
        sample.add("second.bdoc", sample.bytes("revoke_1.bdoc"))
                .zip(
                        "processor.yaml.bdoc",
                        files -> Zips.replace(files, ".yaml", "( +- )RH_TEST.revoke_1.bdoc\n", "$0$1second.bdoc\n"));
        assertThat(Reports.checks(sample.verify(), Status.INCOMPLETE)).contains("ivxv.processing.lists");
    }

    @Test
    void proofParametersThatAreAbsentOrUnsignedExcuseNoBallotThatWasLeftOut() {
        Sample sample = Sample.copy(FULL, folder);
        byte[] parameters = Zips.unpack(sample.bytes("ballot-proofs.bdoc")).entrySet().stream()
                .filter(file -> file.getKey().endsWith(".json"))
                .findFirst()
                .orElseThrow()
                .getValue();
        sample.remove("ballot-proofs.bdoc").add("bare.json", parameters);
        assertVerdict(sample.verify(upToTheBox()), Verdict.INCOMPLETE);
        sample.remove("bare.json")
                .json(
                        "bb-1.json",
                        box -> box.withObjectProperty("ballots")
                                .remove(box.get("ballots").fieldNames().next()));
        assertThat(Reports.words(sample.verify())).contains("Nothing shows that it was right to");
    }

    @ParameterizedTest
    @EnumSource(names = {"BALLOT_PROOFS", "PROCESSING"})
    void aLaterStageAloneDoesNotPassOnAnExportThatIsNotTheSignedOne(Stage stage) {
        Sample sample = Sample.copy(FULL, folder).zip("votes.zip", files -> {});
        assertVerdict(sample.verify(Verifier.builder().only(List.of(stage))), Verdict.INCOMPLETE);
    }

    /** The run is cancelled at checkpoints all along its way, and no stage may take that for a fault or pass over it. */
    @Test
    void cancellingAnywhereIsAnErrorAndNoAccusation() {
        Verifier verifier = Verifier.builder().threads(1).build();
        List<Path> paths = List.of(Sample.original(COMBINED));
        AtomicLong all = new AtomicLong();
        verifier.verify(paths, progress -> {}, () -> all.incrementAndGet() < 0);
        int cuts = 24;
        for (int cut = 0; cut < cuts; cut++) {
            AtomicLong left = new AtomicLong(all.get() * cut / cuts);
            Report report = verifier.verify(paths, progress -> {}, () -> left.getAndDecrement() == 0);
            assertVerdict(report, Verdict.ERROR, "cancelled");
            assertThat(Reports.stages(report)).doesNotContainValue(Status.FAILED);
        }
    }

    @Test
    void withoutTheConfigurationNoPinnedSignerVouchesForTheVoterLists() {
        Sample sample = Sample.copy("ivxv-full", folder).remove("election.bdoc");
        Verifier.Builder setup = Verifier.builder().only(List.of(Stage.SETUP));
        assertThat(sample.verify(setup).assumptions()).map(Message::key).contains("export.register-key.unsigned");
        assertThat(Reports.labels(sample.verify(setup.expectSigner("29901010018"))))
                .contains("ivxv.setup.voter-lists export.register-key.unsigned");
    }
}
