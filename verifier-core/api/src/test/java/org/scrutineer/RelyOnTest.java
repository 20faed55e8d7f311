package org.scrutineer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;
import org.scrutineer.model.ReliedReport;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.Caption;
import org.scrutineer.report.ReportFormat;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

/** Every way in which a bare report could lend its word to files that it has not seen. */
class RelyOnTest {
    private static final List<Stage> AUDITED = List.of(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.PROCESSING);
    private static final Report AUDITORS =
            verify(Verifier.builder().only(AUDITED).testCertificates(true), Sample.original("ivxv-full"));
    private static final Path FIRST_RELEASE = Path.of(
            System.getProperty("project.root"), "verifier-core/api/src/test/resources/reports/ivxv-full-0.1.0.json");
    private static final String BOX = "RK_LIFTED-bb-4.json";
    private static final String OFFICIAL = "TESTKORRALDAJA,MALLE";
    private static final String OFFICIALS_CERTIFICATE =
            "cb965889f67d8ee68c37a9f0e3e4abe024c0adacfd8af39717b07f933f981c4e";
    private static final String OTHER_CERTIFICATE = "ab".repeat(32);

    @TempDir
    Path folder;

    private Sample observer;

    @BeforeEach
    void giveTheObserverWhatIsPublic() {
        observer = Sample.copy("ivxv-full", folder.resolve("public"));
        observer.files().stream()
                .map(file -> observer.root().relativize(file).toString())
                .filter(path -> !path.matches(
                        "(decout|mix)/.*|.*(pem|der|bb-4.json|(choices|districts|ballot-proofs).bdoc)|conf.bdoc"))
                .forEach(path -> assertThat(
                                observer.root().resolve(path).toFile().delete())
                        .isTrue());
    }

    private static Report verify(Verifier.Builder options, Path path) {
        return options.build().verify(List.of(path));
    }

    private Path save(Report report, Consumer<ObjectNode> change) {
        return Sample.parsing(() -> {
            ObjectNode json =
                    (ObjectNode) new ObjectMapper().readTree(ReportFormat.JSON.render(report, Locale.ENGLISH));
            change.accept(json);
            return Files.writeString(Files.createTempFile(folder, "report", ".json"), json.toString());
        });
    }

    private Report relyOn(Path report) {
        return verify(Verifier.builder().relyOn(report), observer.root());
    }

    private Report relyOn(Consumer<ObjectNode> change) {
        return relyOn(save(AUDITORS, change));
    }

    private static List<ObjectNode> inputs(ObjectNode report, String role) {
        List<ObjectNode> found = new ArrayList<>();
        report.get("inputs").forEach(input -> found.add((ObjectNode) input));
        return found.stream()
                .filter(input -> input.get("role").asText().equals(role))
                .toList();
    }

    private static void assertRefused(Report report, Verdict verdict, String label) {
        Reports.assertVerdict(report, verdict);
        assertThat(Reports.labels(report)).contains(label);
        assertThat(report.reliedOn()).isEmpty();
        assertThat(Reports.stages(report)).containsEntry(Stage.BALLOT_BOX, Status.INCOMPLETE);
    }

    @Test
    void anObserversFilesAndTheAuditorsReportMakeTheWholeChain() {
        Report report = relyOn(json -> {});
        Reports.assertVerdict(
                report,
                Verdict.VERIFIED,
                "taken from an unsigned report",
                "Nobody signed it",
                "In the report relied on: The revocation lists match");
        assertThat(Reports.stages(report))
                .containsEntry(Stage.PROCESSING, Status.SKIPPED)
                .containsEntry(Stage.SHUFFLE, Status.PASSED);
        assertThat(report.reliedOn())
                .singleElement()
                .extracting(ReliedReport::stages)
                .isEqualTo(AUDITED);
        assertThat(report.isPartial()).isFalse();
        assertThat(report.isTestElection()).isTrue();
        assertThat(report.scope()).isEqualTo(report.chain());
        assertThat(report.assumptions()).extracting(Message::key).doesNotContain("ivxv.assumed.box");
        assertThat(Caption.brief(report).render(Locale.ENGLISH))
                .isEqualTo("VERIFIED, relying on an earlier audit, test election");
    }

    @ParameterizedTest
    @ValueSource(strings = {"processing", "setup"})
    void aStageThatFailedInAnotherReportIsCheckedHere(String id) {
        Path failed = save(
                AUDITORS,
                json -> json.get("stages").forEach(stage -> {
                    if (stage.get("id").asText().equals(id)) {
                        ((ObjectNode) stage).put("status", "failed");
                    }
                }));
        Report report =
                verify(Verifier.builder().relyOn(save(AUDITORS, json -> {})).relyOn(failed), observer.root());
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "Another report that was given found a failure");
        assertThat(report.reliedOn()).isEmpty();
    }

    @Test
    void aReportInEstonianServesToo() throws IOException {
        Path report = Files.write(folder.resolve("et.json"), ReportFormat.JSON.render(AUDITORS, Locale.of("et")));
        Reports.assertVerdict(relyOn(report), Verdict.VERIFIED);
    }

    @Test
    void aReportThatMerelyLiesInThePackageIsNotReliedOn() {
        observer.add("report.json", ReportFormat.JSON.render(AUDITORS, Locale.ENGLISH));
        Reports.assertVerdict(observer.verify(), Verdict.INCOMPLETE);
    }

    @ParameterizedTest
    @ValueSource(strings = {BOX, "renamed.json"})
    void anotherBoxFailsUnderAnyName(String name) {
        observer.remove("mix/BallotBox.json").move(BOX, name);
        Report report =
                relyOn(json -> inputs(json, "anonymised box").forEach(box -> box.put("sha256", "0".repeat(64))));
        assertRefused(report, Verdict.FAILED, "rely.setup.handover rely.differs");
        assertThat(Reports.words(report)).doesNotContain("scrutineer explain");
        assertThat(report.headline().render(Locale.ENGLISH))
                .contains("not about these files")
                .doesNotContain("contradicts");
    }

    @Test
    void aSecondBoxInTheReportLeavesOpenWhichWasChecked() {
        assertRefused(
                relyOn(json -> inputs(json, "anonymised box").getLast().put("sha256", "0".repeat(64))),
                Verdict.INCOMPLETE,
                "rely.setup.handover rely.handover.several");
    }

    @Test
    void aSecondBoxHereIsNotVouchedFor() {
        observer.add("second.json", new String(observer.bytes(BOX), UTF_8) + " ");
        assertRefused(relyOn(json -> {}), Verdict.INCOMPLETE, "rely.setup.handover rely.handover.several");
    }

    @Test
    void boxesThatHaveChangedPlacesAreNotVouchedFor() {
        Sample whole = Sample.copy("ivxv-full", folder.resolve("whole"))
                .remove("bb-4.json.sha256sum.bdoc", "bb-4.json.sha256sum");
        byte[] forged = whole.bytes("/shuffled.json");
        byte[] box = whole.bytes(BOX);
        Path report = save(
                whole.edit("mix/BallotBox.json", old -> forged)
                        .verify(Verifier.builder().only(AUDITED)),
                json -> {});
        whole.edit(BOX, old -> forged).edit("mix/BallotBox.json", old -> box);
        Reports.assertVerdict(
                whole.verify(Verifier.builder().only(AUDITED).relyOn(report)),
                Verdict.INCOMPLETE,
                "Copies of a box differ");
    }

    @Test
    void withoutABoxHereNothingIsJoined() {
        observer.remove(BOX, "mix/BallotBox.json");
        assertRefused(relyOn(json -> {}), Verdict.INCOMPLETE, "rely.setup.handover rely.handover.not-here");
    }

    @Test
    void theBoxsHashInAnotherRoleJoinsNothing() {
        assertRefused(
                relyOn(json -> inputs(json, "anonymised box").forEach(box -> box.put("role", "checksum"))),
                Verdict.INCOMPLETE,
                "rely.setup.handover rely.handover.not-there");
    }

    @Test
    void aTruncatedBoxIsDamageAndNoDifference() {
        observer.remove("mix/BallotBox.json").edit(BOX, bytes -> Arrays.copyOf(bytes, bytes.length / 2));
        Reports.assertVerdict(relyOn(json -> {}), Verdict.UNREADABLE);
    }

    @Test
    void anotherElectionKeyOrSystemFails() {
        String label = "rely.setup.election rely.differs";
        assertRefused(relyOn(json -> json.put("election", "OTHER")), Verdict.FAILED, label);
        assertRefused(relyOn(json -> json.put("system", "zeus")), Verdict.FAILED, label);
        assertRefused(
                relyOn(json -> ((ObjectNode) json.at("/fingerprints/0")).put("sha256", "0".repeat(64))),
                Verdict.FAILED,
                label);
        assertRefused(
                relyOn(json -> json.putArray("fingerprints")), Verdict.INCOMPLETE, "rely.setup.election rely.unknown");
    }

    @Test
    void anyOtherSharedFileThatDiffersFails() {
        String label = "rely.setup.files rely.differs";
        assertRefused(
                relyOn(json -> inputs(json, "tally").getFirst().put("sha256", "0".repeat(64))), Verdict.FAILED, label);
        assertRefused(
                relyOn(json -> inputs(json, "choices list")
                        .getFirst()
                        .put("sha256", "0".repeat(64))
                        .put("path", "other.json")),
                Verdict.FAILED,
                label);
    }

    @Test
    void evidenceThatTheReportHasNotSeenOutdatesIt() {
        observer.add(
                "RK_LIFTED.revoke_1.bdoc",
                Sample.read(Sample.original("ivxv-full").resolve("RK_LIFTED.revoke_1.bdoc")));
        Report report = relyOn(
                json -> inputs(json, "revocation or restoration list").forEach(list -> list.put("role", "checksum")));
        assertRefused(report, Verdict.INCOMPLETE, "rely.setup.files rely.unseen");
    }

    @Test
    void aBareChoicesListNeedsAReportThatHadItSigned() {
        observer.add("choices.json", Zips.unpack(observer.bytes("choices.bdoc")).get("RK_LIFTED.choices.json"))
                .remove("choices.bdoc");
        Reports.assertVerdict(relyOn(json -> {}), Verdict.VERIFIED);
        Report unsigned =
                relyOn(json -> inputs(json, "signed choices list").forEach(list -> list.put("role", "checksum")));
        assertThat(Reports.labels(unsigned)).contains("tally ivxv.missing.signed");
    }

    @Test
    void aListsContainerCountsOnlyIfOneOfTheRunsHasVerifiedIt() {
        Consumer<ObjectNode> noList =
                json -> inputs(json, "choices list").forEach(list -> list.put("role", "checksum"));
        Reports.assertVerdict(relyOn(noList), Verdict.VERIFIED);
        observer.remove("conf.bdoc");
        Reports.assertVerdict(relyOn(json -> {}), Verdict.VERIFIED);
        assertThat(Reports.labels(relyOn(noList))).contains("tally ivxv.missing.signed");
    }

    @Test
    void aListThatTheReportHasInAnotherRoleIsNotVouchedFor() {
        String list = new String(Zips.unpack(observer.bytes("choices.bdoc")).get("RK_LIFTED.choices.json"), UTF_8);
        observer.remove("choices.bdoc").add("choices.json", list.replace("JUHAN", "JAAN"));
        String hash = Digest.of(observer.bytes("choices.json")).hex();
        assertRefused(
                relyOn(json -> inputs(json, "checksum").getFirst().put("sha256", hash)),
                Verdict.INCOMPLETE,
                "rely.setup.files rely.other-role");
    }

    @Test
    void aRenamedShuffledBoxIsListedAsOne() {
        observer.move("/shuffled.json", "output.json");
        Report report = relyOn(json -> {});
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.inputs())
                .filteredOn(input -> input.path().endsWith("output.json"))
                .singleElement()
                .matches(input -> input.role().key().equals("ivxv.role.shuffled-box"));
    }

    @Test
    void aShuffledBoxThatNothingTellsAccusesNobody() {
        byte[] shuffled = observer.bytes("/shuffled.json");
        observer.files().stream()
                .filter(file -> file.toString().contains("/mix/") || file.endsWith(BOX))
                .forEach(file -> observer.remove(file.toString()));
        Reports.assertVerdict(
                observer.add("output.json", shuffled).verify(Verifier.builder().relyOn(save(AUDITORS, json -> {}))),
                Verdict.INCOMPLETE);
    }

    @Test
    void aBoxOfTheProcessorIsNotVouchedForUnderAnotherName() {
        observer.add("RK-bb-3.json", Sample.read(Sample.original("ivxv-full").resolve("out-2/RK_LIFTED-bb-2.json")));
        Reports.assertVerdict(relyOn(json -> {}), Verdict.INCOMPLETE, "has not seen");
    }

    @Test
    void noSessionsResultIsLeftToAReport() {
        Path sessions = folder.resolve("sessions");
        Sample.copy("precomputed", sessions.resolve("a"));
        Sample.copy("verificatum-mix", sessions.resolve("b"));
        Path report = save(verify(Verifier.builder(), sessions), json -> {});
        Reports.assertVerdict(
                verify(Verifier.builder().relyOn(report), sessions), Verdict.INCOMPLETE, "--recheck shuffle");
    }

    @Test
    void aResultThatNoProofCoversIsNotLeftToAReport() {
        Path sessions = folder.resolve("sessions");
        Sample decryption = Sample.copy("decryption-modp", sessions.resolve("a"));
        Sample.copy("verificatum-mix", sessions.resolve("b"));
        Path report = save(verify(Verifier.builder(), sessions), json -> {});
        decryption.add("nizkp/ShuffledCiphertexts.bt", decryption.bytes("/Ciphertexts.bt"));
        assertThat(Reports.labels(verify(Verifier.builder().relyOn(report), sessions)))
                .contains("setup verificatum.uncovered");
    }

    @Test
    void whatThisRunFindsAgainstAStageOutweighsTheReport() {
        observer.add("out-4/" + BOX + ".sha256sum", "0".repeat(64));
        Report report = verify(
                Verifier.builder()
                        .only(AUDITED)
                        .relyOn(save(AUDITORS, json -> inputs(json, "checksum").forEach(sum -> sum.put("path", "x")))),
                observer.root());
        Reports.assertVerdict(report, Verdict.FAILED);
        assertThat(Reports.stages(report)).containsEntry(Stage.PROCESSING, Status.FAILED);
    }

    @Test
    void aReportThatDidNotEndWellGivesNothing() {
        List<Consumer<ObjectNode>> changes = List.of(
                json -> json.put("verdict", "failed"),
                json -> json.put("verdict", "error"),
                json -> ((ObjectNode) json.at("/stages/1/checks/0")).put("status", "failed"),
                json -> ((ObjectNode) json.at("/stages/0")).put("status", "incomplete"),
                json -> json.withArray("findings")
                        .addObject()
                        .put("severity", "incomplete")
                        .put("message", "unopened"));
        changes.forEach(change -> assertRefused(relyOn(change), Verdict.INCOMPLETE, "setup rely.nothing"));
    }

    @Test
    void aStageThatDidNotPassThereIsNotTaken() {
        Reports.assertVerdict(
                relyOn(json -> ((ObjectNode) json.at("/stages/2")).put("status", "incomplete")), Verdict.INCOMPLETE);
    }

    @Test
    void warningsCarryOverWholeButNotFromAConfidentialReport() {
        String warning = "word ".repeat(100) + "secret";
        Consumer<ObjectNode> warn = json -> json.withArray("findings")
                .addObject()
                .put("severity", "warning")
                .put("stage", "ballot-box")
                .put("message", warning);
        assertThat(Reports.words(relyOn(warn))).contains(warning);
        assertThat(Reports.words(relyOn(warn.andThen(json -> json.put("confidential", true)))))
                .doesNotContain("word secret");
    }

    @Test
    void theFirstReleasesBallotBoxCountsOnlyForATestElection() {
        Report real = relyOn(FIRST_RELEASE);
        Reports.assertVerdict(real, Verdict.INCOMPLETE, "lacked the check ivxv.ballot-box.authorities");
        assertThat(real.isReliedOn(Stage.BALLOT_BOX)).isFalse();
        Report test = observer.verify(Verifier.builder().relyOn(FIRST_RELEASE));
        Reports.assertVerdict(test, Verdict.VERIFIED, "test election");
        assertThat(Reports.stages(test))
                .containsEntry(Stage.DECRYPTION, Status.SKIPPED)
                .containsEntry(Stage.TALLY, Status.PASSED);
        assertThat(test.subject()).isNotEmpty();
    }

    @Test
    void anotherSystemNeedsTheSameFilesInBothRuns() {
        Path mix = Sample.original("verificatum-mix");
        Report shuffle = verify(Verifier.builder().only(List.of(Stage.SHUFFLE)), mix);
        Report joined = verify(Verifier.builder().relyOn(save(shuffle, json -> {})), mix);
        Reports.assertVerdict(joined, Verdict.VERIFIED);
        assertThat(joined.isReliedOn(Stage.SHUFFLE)).isTrue();
        Path fewer = save(shuffle, json -> json.withArray("inputs").remove(0));
        Reports.assertVerdict(verify(Verifier.builder().relyOn(fewer), mix), Verdict.INCOMPLETE, "has not seen");
        Path more = save(
                shuffle,
                json -> json.withArray("inputs")
                        .addObject()
                        .put("path", "x")
                        .put("role", "x")
                        .put("sha256", "0".repeat(64)));
        Reports.assertVerdict(verify(Verifier.builder().relyOn(more), mix), Verdict.INCOMPLETE, "not here");
    }

    @Test
    void filesThatWereSeenMayNotStandInFurtherPlaces() {
        Sample mix = Sample.copy("verificatum-mix", folder.resolve("mix"));
        Path report = save(mix.verify(), json -> {});
        for (Path file : mix.files()) {
            String path = mix.root().relativize(file).toString();
            if (path.contains("default")) {
                mix.add(path.replace("default", "final"), Sample.read(file));
            }
        }

        Reports.assertVerdict(mix.verify(Verifier.builder().relyOn(report)), Verdict.INCOMPLETE, "has not seen");
    }

    @Test
    void aChecksumWithoutItsFileMustBeInTheReport() {
        String signed = "RK_LIFTED.votes.zip.sha256sum.bdoc";
        observer.add(signed, Sample.read(Sample.original("ivxv-full").resolve(signed)));
        Reports.assertVerdict(relyOn(json -> {}), Verdict.VERIFIED);

        Report unseen = relyOn(json -> json.withArray("inputs").forEach(input -> {
            if (input.get("path").asText().endsWith(signed)) {
                ((ObjectNode) input).put("sha256", "0".repeat(64));
            }
        }));
        assertThat(Reports.labels(unseen)).contains("setup ivxv.seal.checksum");
        Report underAnotherName = relyOn(json -> json.withArray("inputs")
                .forEach(input -> ((ObjectNode) input)
                        .put("path", input.get("path").asText().replace(signed, "old-invalid"))));
        assertThat(Reports.labels(underAnotherName)).contains("setup ivxv.seal.checksum");
    }

    @Test
    void onlyTheReportThatGivesItsStageAnswersForAChecksum() {
        Path decryption =
                save(observer.verify(Verifier.builder().only(List.of(Stage.SHUFFLE, Stage.DECRYPTION))), json -> {});
        String sum = "final-proof.sha256sum";
        observer.add(sum, "0".repeat(64));
        Path box = save(
                AUDITORS,
                json -> json.withArray("inputs")
                        .addObject()
                        .put("path", sum)
                        .put("role", "checksum")
                        .put("sha256", Digest.of(observer.bytes(sum)).hex()));

        assertThat(Reports.labels(observer.verify(Verifier.builder().relyOn(box).relyOn(decryption))))
                .contains("setup ivxv.seal.checksum");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parameters.json", "mix/proof.zip.sha256sum", "x-ivoterlist.json"})
    void otherProofParametersAreFoundUnderAnyRolesName(String name) {
        Verifier.Builder options =
                Verifier.builder().testCertificates(true).only(List.of(Stage.SHUFFLE, Stage.DECRYPTION));
        Path report = save(observer.verify(options), json -> {});
        byte[] parameters = Zips.unpack(observer.bytes("ballot-proofs.bdoc")).get("ballot-proofs.json");
        observer.remove("ballot-proofs.bdoc").add(name, new String(parameters, UTF_8) + " ");

        Report relying = observer.verify(options.only(List.of(Stage.SHUFFLE, Stage.DECRYPTION, Stage.TALLY))
                .relyOn(report));

        Reports.assertVerdict(
                relying, Verdict.FAILED, "differs from this run in the", "for which choice each vote counts");
    }

    /** The report is made to say that it saw the parameters' bytes as a checksum, and other parameters. */
    @Test
    void aFileThatAReportSawInOneRoleIsNotVouchedForAsTheParameters() {
        Verifier.Builder options =
                Verifier.builder().testCertificates(true).only(List.of(Stage.SHUFFLE, Stage.DECRYPTION));
        String name = "mix/proof.zip.sha256sum";
        String other =
                new String(Zips.unpack(observer.bytes("ballot-proofs.bdoc")).get("ballot-proofs.json"), UTF_8) + " ";
        Path report = save(
                observer.verify(options),
                json -> json.withArray("inputs")
                        .addObject()
                        .put("path", name)
                        .put("role", "checksum")
                        .put("sha256", Digest.of(other.getBytes(UTF_8)).hex()));
        observer.remove("ballot-proofs.bdoc").add(name, other);

        Report relying = observer.verify(options.only(List.of(Stage.SHUFFLE, Stage.DECRYPTION, Stage.TALLY))
                .relyOn(report));

        Reports.assertVerdict(relying, Verdict.INCOMPLETE, "took this file for something else");
    }

    @Test
    void trustedCertificatesMayLieAnywhere() {
        Sample event = Sample.copy("swiss-event", folder.resolve("event"));
        Path keys = Sample.original("swiss-event").resolve("direct-trust");
        Path report = save(event.verify(Verifier.builder().trust(keys)), json -> {});
        Path ownKeys = Sample.copy("swiss-event", folder.resolve("own")).root().resolve("direct-trust");

        Reports.assertVerdict(event.verify(Verifier.builder().trust(ownKeys).relyOn(report)), Verdict.VERIFIED);
        Path ofOwnCertificates = save(event.verify(), json -> {});
        Reports.assertVerdict(
                event.verify(Verifier.builder().trust(ownKeys).relyOn(ofOwnCertificates)), Verdict.VERIFIED);
    }

    @Test
    void aTrustedCertificateDoesNotStandInForEvidenceWithItsBytes() {
        Sample event = Sample.copy("swiss-event", folder.resolve("event"));
        Verifier.Builder options =
                Verifier.builder().trust(Sample.original("swiss-event").resolve("direct-trust"));
        Path report = save(
                event.verify(options),
                json -> json.withArray("inputs")
                        .addObject()
                        .put("path", "tally/shuffle.json")
                        .put("role", "shuffle")
                        .put(
                                "sha256",
                                Digest.of(event.bytes("direct-trust/canton.pem"))
                                        .hex()));

        Reports.assertVerdict(event.verify(options.relyOn(report)), Verdict.INCOMPLETE, "a file that is not here");
    }

    @Test
    void theBallotBoxIsCheckedAgainWhereProcessingIs() {
        Path full = Sample.original("ivxv-full");
        Report night = verify(Verifier.builder().only(List.of(Stage.BALLOT_BOX)).testCertificates(true), full);

        Report report = verify(Verifier.builder().relyOn(save(night, json -> json.put("testElection", false))), full);

        Reports.assertVerdict(report, Verdict.INCOMPLETE, "not known as the state's", "needs the same work");
        assertThat(report.reliedOn()).isEmpty();
    }

    @Test
    void filesThatHaveChangedPlacesAreNotTheOnesThatWereChecked() {
        Sample mix = Sample.copy("verificatum-mix", folder.resolve("mix"));
        Path report = save(mix.verify(), json -> {});
        byte[] first = mix.bytes("PoSReply01.bt");
        mix.edit("PoSReply01.bt", old -> mix.bytes("PoSReply02.bt")).edit("PoSReply02.bt", old -> first);

        assertThat(mix.verify(Verifier.builder().relyOn(report)).verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void aFileThatHasMovedToAnotherFolderIsNotVouchedFor() {
        Path mix = Sample.original("verificatum-mix");
        Path report = save(verify(Verifier.builder(), mix), json -> {
            ObjectNode file = (ObjectNode) json.at("/inputs/0");
            file.put(
                    "path",
                    "dir/elsewhere/" + Path.of(file.get("path").asText()).getFileName());
        });

        Reports.assertVerdict(verify(Verifier.builder().relyOn(report), mix), Verdict.INCOMPLETE, "same place");
    }

    @Test
    void anotherRunOfTheDecryptionAccusesNobody() {
        Reports.assertVerdict(
                relyOn(json ->
                        inputs(json, "list of invalid ballots").getFirst().put("sha256", "0".repeat(64))),
                Verdict.VERIFIED);
    }

    @Test
    void aLogThatHasTakenAnothersPlaceIsNotVouchedFor() {
        Sample whole = Sample.copy("ivxv-full", folder.resolve("whole"));
        Path report = save(whole.verify(), json -> {});
        whole.edit("squash.log2", old -> whole.bytes("check.log1"));

        Reports.assertVerdict(whole.verify(Verifier.builder().relyOn(report)), Verdict.INCOMPLETE, "has not seen");
    }

    @Test
    void theSameFilesInAnotherLayoutAreVouchedFor() {
        Sample whole = Sample.copy("ivxv-full", folder.resolve("whole"));
        Path report = save(whole.verify(), json -> {});
        String log = "RK_LIFTED.question-1.squash.log2";
        whole.move(log, "out-3/" + log).move(".plain.signature", "a/RK_LIFTED.question-1.plain.signature");
        whole.move(".plain", "a/RK_LIFTED.question-1.plain");
        Sample.parsing(
                () -> Files.move(whole.root().resolve("out-2"), whole.root().resolve("squash")));
        Reports.assertVerdict(whole.verify(Verifier.builder().relyOn(report)), Verdict.VERIFIED);
    }

    @Test
    void aListThatAnotherBoxHasMovedToIsNotVouchedFor() {
        String list = "RK_LIFTED-ivoterlist.json";
        Sample whole = Sample.copy("ivxv-full", folder.resolve("whole")).remove("out-3/" + list);
        Path report = save(whole.move(list, "out-1/" + list).verify(), json -> {});

        for (String name : List.of("RK_LIFTED-bb-3.json", "RK_LIFTED-bb-3.json.sha256sum.bdoc")) {
            whole.move(name, "out-1/" + name);
        }
        Reports.assertVerdict(whole.verify(), Verdict.FAILED);
        Reports.assertVerdict(
                whole.verify(Verifier.builder().relyOn(report)), Verdict.INCOMPLETE, "saw it beside others");
    }

    @Test
    void aListThatHasMovedToAnotherBoxIsNotVouchedFor() {
        String list = "RK_LIFTED-ivoterlist.json";
        Sample whole = Sample.copy("ivxv-full", folder.resolve("whole")).remove("out-3/" + list);
        Path report = save(whole.verify(), json -> {});
        Reports.assertVerdict(
                whole.move(list, "lists/" + list).verify(Verifier.builder().relyOn(report)), Verdict.VERIFIED);

        whole.move(list, "out-3/" + list);
        Reports.assertVerdict(whole.verify(), Verdict.FAILED);
        Reports.assertVerdict(
                whole.verify(Verifier.builder().relyOn(report)), Verdict.INCOMPLETE, "saw it beside others");
    }

    @Test
    void whatIsNoReportIsUnreadable() {
        Reports.assertVerdict(relyOn(folder.resolve("absent.json")), Verdict.UNREADABLE);
        Reports.assertVerdict(relyOn(json -> json.put("schema", 2)), Verdict.UNREADABLE, "only schema 1");
        Reports.assertVerdict(relyOn(json -> json.remove("findings")), Verdict.UNREADABLE, "lacks the member");
    }

    @Test
    void anAuditorCannotBeExpectedOfABareReportOrOfNone() {
        Reports.assertVerdict(observer.verify(Verifier.builder().expectAuditor("A,B")), Verdict.UNREADABLE);
        assertRefused(
                observer.verify(Verifier.builder().expectAuditor("A,B").relyOn(save(AUDITORS, json -> {}))),
                Verdict.UNREADABLE,
                " rely.auditor.unapplied");
    }

    /** The report says that a revocation list, which the observer lacks, has these signers. */
    private static Consumer<ObjectNode> revokedBy(String... names) {
        return json -> Stream.of(names)
                .forEach(name -> rows(json, "signers")
                        .addArray()
                        .add("revoke_9.bdoc")
                        .add(name)
                        .add(name.equals(OFFICIAL) ? OFFICIALS_CERTIFICATE : OTHER_CERTIFICATE));
    }

    private static ArrayNode rows(ObjectNode report, String table) {
        return (ArrayNode) report.withArray("tables")
                .valueStream()
                .filter(one -> one.get("id").asText().equals(table))
                .findFirst()
                .orElseThrow()
                .get("rows");
    }

    private Report expecting(Consumer<ObjectNode> change, String... signers) {
        Verifier.Builder options = Verifier.builder().relyOn(save(AUDITORS, change));
        Stream.of(signers).forEach(options::expectSigner);
        return observer.verify(options);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1a2b3c4d-5e6f-11ee-8c99-a38001085718", "4F0AC38001085718D2B7E91C05AA6F3B"})
    void aRandomIdThatHasTheDigitsOfAnIdCodeIsNotWithheld(String id) {
        Sample sample =
                Sample.copy("electionguard-town", folder.resolve("town")).move("context.json", id + ".json");
        Report report = sample.verify(Verifier.builder().relyOn(save(sample.verify(), json -> {})));
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.reliedOn()).hasSize(1);
    }

    @Test
    void aSystemThatIsToldFromDamagedFilesContradictsNoReport() {
        Sample sample = Sample.copy("electionguard-town", folder.resolve("town"));
        Path report = save(sample.verify(), json -> {});
        sample.edit("context.json", json -> Arrays.copyOf(json, 400));
        Reports.assertVerdict(sample.verify(Verifier.builder().relyOn(report)), Verdict.UNREADABLE, "look like those");
        Verifier.Builder onDamaged = Verifier.builder().relyOn(save(sample.verify(), json -> {}));
        Reports.assertVerdict(verify(onDamaged, Sample.original("electionguard-town")), Verdict.VERIFIED);
    }

    @ParameterizedTest
    @CsvSource({"nothing, VERIFIED", "path, INCOMPLETE", "assumption, INCOMPLETE"})
    void aListThatOnlyTheReportHasSeenMustBeSignedIfAPersonIsPinned(String bareBy, Verdict due) {
        Path report = save(AUDITORS, json -> {
            if (bareBy.equals("assumption")) {
                json.withArray("assumptions")
                        .add(Message.of("ivxv.assumed.choices").render(Locale.ENGLISH));
            } else if (bareBy.equals("path")) {
                json.get("inputs").forEach(input -> {
                    String path = input.get("path").asText();
                    ((ObjectNode) input).put("path", path.replaceFirst(".*choices\\.bdoc/", ""));
                });
            }
        });
        Verifier.Builder options = Verifier.builder()
                .only(List.of(Stage.BALLOT_BOX, Stage.PROCESSING, Stage.SHUFFLE))
                .relyOn(report)
                .expectSigner("person:" + OFFICIALS_CERTIFICATE);
        Reports.assertVerdict(observer.remove("choices.bdoc").verify(options), due);
    }

    @Test
    void theSignerPinsHoldForTheContainersThatOnlyTheReportHasSeen() {
        assertRefused(
                expecting(revokedBy("OTHER,ONE"), OFFICIAL), Verdict.FAILED, "rely.setup.signers rely.signer.differs");
        Reports.assertVerdict(expecting(revokedBy("OTHER,ONE", OFFICIAL), OFFICIAL), Verdict.VERIFIED);
        Reports.assertVerdict(
                expecting(revokedBy("OTHER,ONE"), OFFICIAL, "person:" + OTHER_CERTIFICATE), Verdict.VERIFIED);
        Reports.assertVerdict(expecting(json -> {}, "29901010018"), Verdict.VERIFIED);
        Reports.assertVerdict(expecting(revokedBy("OTHER,ONE")), Verdict.VERIFIED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void twoContainersThatAreShownAlikeDoNotShareTheirSigners(boolean areTwo) {
        Path report = save(AUDITORS, json -> {
            ObjectNode revocations =
                    inputs(json, "revocation or restoration list").getFirst();
            rows(json, "signers")
                    .addArray()
                    .add(revocations.get("path"))
                    .add("OTHER,ONE")
                    .add(OTHER_CERTIFICATE);
            if (areTwo) {
                json.withArray("inputs").add(revocations.deepCopy().put("sha256", "0".repeat(64)));
            }
        });

        Reports.assertVerdict(
                verify(
                        Verifier.builder().relyOn(report).expectSigner("person:" + OFFICIALS_CERTIFICATE),
                        observer.root()),
                areTwo ? Verdict.FAILED : Verdict.VERIFIED);
    }

    @Test
    void whatTheAuditorTrustedIsTold() {
        Path report = save(
                AUDITORS,
                json -> json.withArray("inputs")
                        .addObject()
                        .put("path", "./conf.bdoc")
                        .put("role", "x")
                        .put("sha256", "0".repeat(64)));

        assertThat(Reports.words(relyOn(report))).contains("that its author gave");
        assertThat(Reports.words(relyOn(json -> {}))).doesNotContain("that its author gave");
    }

    @Test
    void aSignerWhomTheReportCannotTieToAPinAccusesNobody() {
        String label = " rely.signer.unapplied";
        assertRefused(expecting(revokedBy("OTHER,ONE"), OFFICIAL, "39901010011"), Verdict.UNREADABLE, label);
        assertRefused(expecting(revokedBy("OTHER,ONE"), OFFICIAL, "OTHER,ONE"), Verdict.UNREADABLE, label);
    }

    @Test
    void aNameCountsOnlyIfTheReportShowsThatItsAuthorityWasChecked() {
        Report byName = auditExpecting(OFFICIAL, "OTHER,ONE");
        Reports.assertVerdict(expectingBothNames(byName, json -> {}), Verdict.VERIFIED);

        assertThat(List.of(
                        expectingBothNames(
                                auditExpecting(OFFICIAL, "OTHER,ONE", "person:" + OTHER_CERTIFICATE), json -> {}),
                        expectingBothNames(byName, json -> json.remove("run")),
                        expectingBothNames(AUDITORS, json -> {})))
                .allSatisfy(report ->
                        assertRefused(report, Verdict.INCOMPLETE, "rely.setup.signers rely.signer.unchecked"));
    }

    private static Report auditExpecting(String... signers) {
        Verifier.Builder options = Verifier.builder().only(AUDITED).testCertificates(true);
        Stream.of(signers).forEach(options::expectSigner);
        return verify(options, Sample.original("ivxv-full"));
    }

    /** The report says that its run expected a second signer, whose container the observer lacks. */
    private Report expectingBothNames(Report audited, Consumer<ObjectNode> change) {
        Consumer<ObjectNode> pinnedThere = json -> json.withArray("fingerprints")
                .addObject()
                .put("id", "person")
                .put("sha256", OTHER_CERTIFICATE)
                .put("pinned", true);
        Path report = save(audited, revokedBy("OTHER,ONE").andThen(pinnedThere).andThen(change));
        return observer.verify(
                Verifier.builder().relyOn(report).expectSigner(OFFICIAL).expectSigner("OTHER,ONE"));
    }

    @Test
    void aReportThatTrustedMoreThanTheUserGivesNothing() throws IOException {
        Path trust = Files.write(folder.resolve("published.bdoc"), observer.bytes("conf.bdoc"));
        Path wider = save(
                AUDITORS,
                json -> rows(json, "trust-root").addArray().add("ca").add("X").add(OTHER_CERTIFICATE));

        Reports.assertVerdict(
                observer.verify(Verifier.builder().trust(trust).relyOn(save(AUDITORS, json -> {}))), Verdict.VERIFIED);
        assertRefused(
                observer.verify(Verifier.builder().trust(trust).relyOn(wider)),
                Verdict.UNREADABLE,
                " rely.trust.unapplied");
    }

    @Test
    void theAssumptionOfAStageThatIsTakenIsTheReports() {
        Path election = Sample.original("belenios-small");
        Report report =
                verify(Verifier.builder().relyOn(save(verify(Verifier.builder(), election), json -> {})), election);

        Reports.assertVerdict(report, Verdict.VERIFIED, "In the report relied on: No trustee acted together");
    }

    @Test
    void aRootInsideThePackageConfirmsTheReportsOnlyInATestElection() {
        Verifier.Builder options =
                Verifier.builder().relyOn(save(AUDITORS, json -> {})).trust(observer.path("conf.bdoc"));
        Reports.assertVerdict(verify(options, observer.root()), Verdict.UNREADABLE, "from outside the package");
        Reports.assertVerdict(verify(options.testCertificates(true), observer.root()), Verdict.VERIFIED);
    }

    @Test
    void aReportThatOnlyStrictnessHeldBackServes() {
        Report strict = verify(
                Verifier.builder().only(AUDITED).testCertificates(true).strict(true), Sample.original("ivxv-full"));
        Reports.assertVerdict(strict, Verdict.INCOMPLETE);
        Reports.assertVerdict(relyOn(save(strict, json -> {})), Verdict.VERIFIED);
    }
}
