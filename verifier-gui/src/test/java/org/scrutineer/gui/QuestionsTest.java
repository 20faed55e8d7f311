package org.scrutineer.gui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.LedgerRows;
import org.scrutineer.Verifier;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.model.BallotLedger;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Report;
import org.scrutineer.model.Result;
import org.scrutineer.model.Standing;
import org.scrutineer.report.ReportFormat;

/** Drives each of an observer's questions to its answer. */
class QuestionsTest extends WindowCase {
    private static final String PUBLIC = "Everything public passed";
    private static final String STRANGE = "12".repeat(32);

    private static String base64(String hex) {
        return Base64.getEncoder()
                .withoutPadding()
                .encodeToString(HexFormat.of().parseHex(hex));
    }

    private String fingerprint(String id) {
        return window.report().fingerprints().stream()
                .filter(print -> print.id().equals(id))
                .findFirst()
                .orElseThrow()
                .sha256();
    }

    private String countedBallot() {
        return WindowDriver.onFx(() ->
                        ((Phase.Answered) window.session.phase().get()).run().ledger())
                .matching(Set.of(Fate.COUNTED), "", List.of())
                .getFirst()
                .sha256()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "honest, key, PÄRJA TESTVAHER, It is in these files",
        "belenios, election, Option B, 'Yes, it is counted'",
        "zeus, election, Prize: South, 'Yes, it is counted'",
        "electionguard, election, Yes, 'Yes, it is counted'",
        "egk, election, Mo Dale, 'Yes, it is counted'",
        "swiss, key, Ja, 'Yes, it is counted'"
    })
    void anHonestElectionAnswersEach(String sample, String print, String winner, String fate) throws IOException {
        AtomicInteger heard = new AtomicInteger();
        watcher = progress -> heard.incrementAndGet();
        window.click("sample-" + sample).ready("published");
        assertThat(window.shows("signers")).isEqualTo(sample.matches("honest|swiss"));
        assertThat(window.shows("test-certificates")).isEqualTo(sample.equals("honest"));
        assertThat(window.shows("counting")).isEqualTo(sample.equals("zeus"));
        window.lookInBoth(sample + "-opened")
                .verify("VERIFIED")
                .reads("leading", winner)
                .reads("tie", "Not tied");
        int ofOneRun = heard.get();

        window.click("tie")
                .fill("published", STRANGE)
                .reads("verdict", "FAILED")
                .reads("tie", "Not the expected");
        window.lookInBoth(sample + "-other").click("withdraw").reads("verdict", "VERIFIED");
        window.fill("published", base64(fingerprint(print)));
        if (!sample.equals("zeus")) {
            window.reads("tie", "The key matches, but is no tie").lookInBoth(sample + "-key-only");
            window.fill(
                    "published", window.report().subject().getFirst().sha256().orElseThrow());
        }
        window.reads("tie", "Tied to the real election");
        window.reads("matches", "fingerprint of").lookInBoth(sample + "-tied");
        assertThat(heard).hasValue(ofOneRun);
        window.click("tab-overview").lookInBoth(sample + "-overview");

        window.click("tab-recount").reads("recount", winner).lookInBoth(sample + "-recount");
        window.click("tab-ballots").fill("hash", STRANGE).reads("ballot-answer", "It is not in these files");
        window.fill("hash", base64(countedBallot()))
                .reads("ballot-answer", fate)
                .lookInBoth(sample + "-ballot");
    }

    @Test
    void anObserverLearnsThatThePublicPartPassedAndAddsTheAuditorsReport() throws IOException {
        window.lookInBoth("start")
                .click("sample-partial")
                .reads("gaps", "These are the public files")
                .lookInBoth("public-opened");
        window.verify(PUBLIC).reads("label", "verdict: INCOMPLETE").reads("leading", "SYNTHETIC CANDIDATE");
        window.reads("state-ballot-box", "Confidential").lookInBoth("public");
        assertThat(window.title()).startsWith("INCOMPLETE");
        window.click("tab-ballots")
                .fill("hash", STRANGE)
                .reads("ballot-answer", "cannot tell")
                .lookInBoth("public-ballot");
        window.click("tab-election")
                .fill("published", "SYNTHETIC")
                .reads("tie", "by its id only")
                .lookInBoth("public-named");
        window.fill("published", window.report().subject().getFirst().sha256().orElseThrow())
                .reads("matches", "result file")
                .reads("tie", "Give the key's fingerprint too")
                .lookInBoth("public-result-only");
        window.fill("published", fingerprint("key")).reads("tie", "Tied to the real election");

        window.click("tab-overview")
                .lookInBoth("public-tied")
                .choose("add-report", WindowDriver.sample("../audited/auditor.asice"));
        window.reads("verdict", "VERIFIED")
                .reads("chain", "signed by AUDITOR,SYNTHETIC")
                .reads("state-processing", "Vouched for");
        window.reads("tie", "Tied to the real election").lookInBoth("vouched");
        assertThat(window.text("relied")).isEqualTo("Report relied on: auditor.asice");
        window.click("back")
                .fill("auditors", "SOMEONE,ELSE")
                .choose("auditor-trust", WindowDriver.sample("../audited/public/conf.bdoc"))
                .lookInBoth("auditor-options");
        window.verify("FAILED").reads("finding", "expected auditor");
        assertThat(window.report().run().options()).contains("--auditor-trust");
    }

    @Test
    void aValueGivenFirstIsMatchedAtOnceAndIsInEverySavedReport() throws IOException {
        window.click("sample-belenios").ready("published");
        String published = Verifier.builder()
                .build()
                .inspect(List.of(WindowDriver.sample("belenios-mixed")))
                .fingerprints()
                .getFirst()
                .sha256();
        window.fill("published", base64(published).substring(1))
                .reads("published-garbled", "not copied exactly")
                .lookInBoth("garbled");
        window.await(
                "Verify to be disabled",
                () -> window.find("verify").orElseThrow().isDisabled());
        window.fill("published", "")
                .fill("published", base64(published))
                .reads("matches", "fingerprint of this election");
        window.lookInBoth("matched-early").verify("VERIFIED").reads("tie", "The key matches");

        Report report = window.report();
        window.click("save")
                .click("save-csv")
                .choose("save-ticked", folder.resolve("my.report.pdf"))
                .reads("notice", "my.report.csv")
                .lookInBoth("saved");
        for (ReportFormat format : List.of(ReportFormat.PDF, ReportFormat.HTML, ReportFormat.JSON, ReportFormat.CSV)) {
            assertThat(folder.resolve("my.report." + format.extension()))
                    .hasBinaryContent(format.render(report, Locale.ENGLISH));
        }
        assertThat(folder.resolve("my.report.html"))
                .content()
                .contains("The key matches", "--expect-election " + published);
        window.click("save")
                .choose("save-ticked", folder.resolve("my.report.pdf"))
                .reads("notice", "my.report.html is there already");

        window.click("tab-recount")
                .click("next-question")
                .reads("question-title", "2. Rank the plans")
                .reads("recount", "Plan 1: ")
                .reads("recount-summary", "No winner of question 2")
                .look("belenios-ranking");
        window.pick("language", 1)
                .click("next-question")
                .reads("recount-summary", "Küsimuse 2")
                .look("belenios-ranking-et");
    }

    /** The file is cut short before it is opened, so that no key of 2 GiB is derived. */
    @Test
    void anEncryptedDatasetAsksForItsPassword() throws IOException {
        Path dataset = Files.write(folder.resolve("Dataset-context-ZZ.zip"), new byte[99]);
        window.drop(dataset).reads("identity", "encrypted").reads("gaps", "2 GiB");
        assertThat(window.find("unlock").orElseThrow().isDisabled()).isTrue();
        window.fill("password", "secret").lookInBoth("password");
        Files.write(dataset, new byte[9]);
        window.click("unlock").reads("gaps", "damaged");
        assertThat(window.shows("password")).isFalse();
    }

    @Test
    void aKeyDoesNotTieFilesThatDoNotVerify() throws IOException {
        window.drop(WindowDriver.sample("swiss-small"))
                .verify("INCOMPLETE")
                .lookInBoth("swiss")
                .click("tie");
        window.fill("published", fingerprint("key"))
                .reads("tie", "Matches, but is not tied")
                .lookInBoth("unproven");
        window.click("reset")
                .click("sample-honest")
                .click("only-decryption")
                .verify("VERIFIED IN PART")
                .click("tie");
        window.fill("published", fingerprint("key")).reads("tie", "Matches, but is not tied");
    }

    @Test
    void aKeyAloneDoesNotTieThePublicFiles() throws IOException {
        window.click("sample-partial").verify(PUBLIC).click("tie");
        window.fill("published", fingerprint("key"))
                .reads("tie", "Give the fingerprint of each result")
                .lookInBoth("public-key-only");
    }

    @Test
    void aReportOnTheWholeChainLeavesThePublicStagesCheckedHere() throws IOException {
        Report whole =
                Verifier.builder().testCertificates(true).build().verify(List.of(WindowDriver.sample("ivxv-full")));
        Path saved = Files.write(folder.resolve("whole.json"), ReportFormat.JSON.render(whole, Locale.ENGLISH));
        Path all = copy("ivxv-full");
        Path open = Files.createDirectory(folder.resolve("public"));
        for (String name : List.of("conf.bdoc", "decout", "mix", "out-4")) {
            Files.move(all.resolve(name), open.resolve(name));
        }
        for (String end : List.of("-pub.der", "-sign.pem", ".ballot-proofs.bdoc", ".choices.bdoc", ".districts.bdoc")) {
            Files.move(all.resolve("RK_LIFTED" + end), open.resolve("RK_LIFTED" + end));
        }
        window.choose("choose-folder", open).click("test-certificates").verify(PUBLIC);
        window.choose("add-report", saved).reads("verdict", "VERIFIED").reads("state-processing", "Vouched for");
        window.reads("state-shuffle", "Passed")
                .reads("state-decryption", "Passed")
                .click("tie");
        window.fill("published", fingerprint("key")).reads("tie", "The key matches, but is no tie");
    }

    @Test
    void theReportOnAnotherElectionVouchesForNothing() throws IOException {
        window.choose("choose-folder", WindowDriver.sample("ivxv-observer")).verify(PUBLIC);
        window.choose("add-report", WindowDriver.sample("../audited/auditor.asice"))
                .await(
                        "a second run",
                        () -> window.session.phase().get() instanceof Phase.Answered answer
                                && answer.report().run().options().contains("--rely-on"));
        assertThat(window.text("verdict")).isNotIn("VERIFIED", PUBLIC);
        window.lookInBoth("other-report").click("tab-overview");
        assertThat(window.text("chain")).doesNotContain("Vouched for");
        window.click("back").click("reports-clear").verify(PUBLIC);
    }

    @Test
    void stagesAndTheKindOfAPollCanBeChosen() throws IOException {
        window.click("sample-zeus")
                .click("only-shuffle")
                .verify("VERIFIED IN PART")
                .reads("state-shuffle", "Skipped")
                .lookInBoth("in-part");
        window.click("tab-recount").reads("recount-summary", "state no totals");
        assertThat(window.text("recount")).doesNotContain("Published", "District");
        window.pick("counting", 2)
                .await(
                        "a second run",
                        () -> window.session.phase().get() instanceof Phase.Answered answer
                                && answer.report().run().options().contains("ranked"));
        window.reads("recount", "1-3");
    }

    @Test
    void aReceiptOnTheFirstScreenLeadsToItsBallot() throws IOException {
        window.drop(WindowDriver.sample("egk-chain/encrypted_ballots/hall/eballot-h1.json"))
                .reads("hash-kept", "Now open")
                .lookInBoth("start-receipt");
        window.click("sample-egk").verify("VERIFIED").reads("sightings", "Fate: challenged");
        assertThat(window.text("ballot-answer")).isEqualTo("It is in these files");
        window.drop(WindowDriver.sample("egk-chain/encrypted_ballots/hall/eballot-h0.json"))
                .reads("ballot-answer", "Yes, it is counted");
        window.choose("receipt", Files.writeString(folder.resolve("mail.txt"), "No tracker."))
                .reads("notice", "no receipt");

        window.click("reset").click("sample-zeus").verify("VERIFIED");
        window.drop(Files.writeString(
                folder.resolve("signature.txt"), "CAST VOTE\nFINGERPRINT: " + countedBallot() + "\n"));
        window.reads("ballot-answer", "Yes, it is counted")
                .lookInBoth("zeus-receipt")
                .click("add-receipt")
                .reads("files", "signature.txt");
    }

    @Test
    void aTamperedMixLeadsWithItsEquationAndItsValues() throws IOException {
        window.click("sample-tampered").verify("FAILED").reads("kinds", "First cause · Shuffle");
        window.reads("finding", "equation F").reads("finding", "Enc(−k_F)").lookInBoth("failed");
        Node finding = window.ready("finding");
        assertThat(WindowDriver.onFx(
                        () -> finding.localToScene(finding.getLayoutBounds()).getMaxY()))
                .isLessThan(window.scene().getHeight());
        window.click("explain")
                .reads("values", "FAILS")
                .reads("first-false", "1 of 10")
                .look("values");
        window.click("to-false").look("values-false").click("copy-json");
        assertThat(WindowDriver.onFx(() -> Clipboard.getSystemClipboard().getString()))
                .contains("\"equations\"", "\"holds\" : false");
        window.click("close-values")
                .click("tab-overview")
                .reads("state-shuffle", "Failed")
                .lookInBoth("failed-overview");
        window.click("tab-findings")
                .pick("language", 1)
                .click("explain")
                .click("to-false")
                .look("values-false-et");
    }

    @Test
    void aBadBallotIsFollowedToItsRowInTheLedger() throws IOException {
        Path ballot = copy("egk-chain").resolve("encrypted_ballots/hall/eballot-h4.json");
        Files.writeString(
                ballot,
                Files.readString(ballot)
                        .replaceFirst("(\"confirmation_code\": ?\")[^\"]+", "$1" + "A".repeat(43) + "="));
        window.choose("choose-folder", folder.resolve("egk-chain"))
                .verify("FAILED")
                .reads("finding", "eballot-h4.json")
                .lookInBoth("egk-failed");
        window.click("show-ballots")
                .reads("ledger-count", "1 of 9")
                .reads("ballot", "eballot-h4.json")
                .look("ledger-narrowed");
        window.click("all-ballots").reads("ledger-count", "9 of 9").lookInBoth("ledger");
        window.click("tab-findings")
                .pick("language", 1)
                .click("show-ballots")
                .reads("ballot", "eballot-h4.json")
                .look("ledger-narrowed-et");
    }

    @Test
    void aZeusPollThatFailsLeadsWithItsFirstCause() throws IOException {
        Path poll =
                Path.of(System.getProperty("project.root"), "verifier-core/api/src/test/resources/packages/zeus-2013");
        window.choose("choose-folder", poll)
                .verify("FAILED")
                .reads("kinds", "First cause · Shuffle")
                .lookInBoth("zeus-failed");
    }

    @Test
    void aBeleniosArchiveWithAnotherResultFails() throws IOException {
        Path archive = copy("belenios-mixed").resolve("kaJLF9zXuEzvga.bel");
        Files.writeString(archive, Files.readString(archive).replace("{\"result\":[[3,", "{\"result\":[[9,"));
        window.choose("choose-files", archive)
                .verify("FAILED")
                .reads("kinds", "First cause")
                .lookInBoth("belenios-failed");
        window.click("explain").reads("values", "FAILS");
    }

    @Test
    void tenThousandCandidatesAndAMillionBallotsAreBrowsed() throws IOException {
        Report real = Verifier.builder().build().verify(List.of(WindowDriver.sample("ivxv-observer")));
        List<Result> results = IntStream.range(0, 10_000)
                .mapToObj(i -> new Result(
                        "KOV.question-1",
                        "%04d.1".formatted(i / 125),
                        "%04d.%d".formatted(i / 125, 101 + i % 125),
                        i == 9_998
                                ? "A NAME SO LONG THAT IT NEEDS MORE THAN ONE LINE OF ITS COLUMN TO BE SHOWN WHOLE"
                                : "CANDIDATE " + i,
                        i,
                        OptionalLong.of(i == 130 ? 1 : i)))
                .toList();
        LedgerRows ledger = new LedgerRows();
        String zeros = "0".repeat(48);
        for (long i = 0; i < 1_000_000; i++) {
            Standing standing = Standing.of(i % 10 == 0 ? Fate.SUPERSEDED : Fate.COUNTED, false);
            String hash = HexFormat.of().toHexDigits(i * 0x9e3779b97f4a7c15L) + zeros;
            ledger.add(new BallotLedger.Row(
                    "votes.zip", i, Optional.of(hash), standing, Map.of("district", i % 80 + ".1")));
        }
        ledger.end();
        Report national = altered(real, Map.of("results", results, "isConfidential", true));
        window.show(national, ledger, Words.closestTo("en"));
        window.click("tab-recount")
                .reads("recount-summary", "1 figure differs")
                .reads("recount", "SHOWN WHOLE")
                .look("national-recount");
        window.pick("district", 3)
                .reads("recount", "CANDIDATE 374")
                .fill("name-filter", "date 251")
                .reads("recount", "CANDIDATE 251");

        window.click("tab-ledger")
                .reads("ledger-count", "1,000,000 of 1,000,000")
                .look("national-ledger");
        window.pick("fate", 2)
                .reads("ledger-count", "100,000 of")
                .fill("ledger-filter", "765430")
                .reads("ledger-count", "1 of");
        Node table = window.ready("ledger");
        assertThat(WindowDriver.onFx(() -> table.lookupAll(".table-row-cell").size()))
                .isLessThan(50);

        window.show(national, ledger, Words.closestTo("et"))
                .reads("ledger", "Loetud")
                .look("national-ledger-et");
        window.click("tab-recount").reads("recount", "SHOWN WHOLE").look("national-recount-et");
    }
}
