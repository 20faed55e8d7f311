package org.scrutineer.gui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.LedgerRows;
import org.scrutineer.Verifier;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.model.Input;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.report.Recount;

/** Takes the window through its files, options and manners. */
class WindowTest extends WindowCase {
    private static final String KEY = "ef42b3188187163160a69d51abb976b2ed957849d366274128f132443cc9c4bf";
    private static final String PUBLIC = "Everything public passed";

    @Test
    void anAuditorFollowsAnElectionDown() throws IOException {
        window.click("sample-honest").reads("identity", "RK_LIFTED").reads("gaps", "No file seems to be missing");
        window.fill("published", KEY.toUpperCase(Locale.ROOT))
                .reads("matches", "election key")
                .verify("VERIFIED");
        assertThat(window.text("assumptions")).contains("trust root").doesNotContain("election key", "--");
        assertThat(Stage.values())
                .allMatch(stage -> window.text("state-" + stage.id()).equals("Passed"));

        String revoked = Files.readAllLines(
                        WindowDriver.sample("ivxv-full").resolve("out-3/RK_LIFTED.question-1.revoke.log2"))
                .get(3)
                .split("\t", -1)[1];
        window.click("tab-ballots").reads("page", "Replaced by a re-vote");
        window.fill("hash", "x").reads("hash-garbled", "64 characters");
        window.fill("hash", revoked).reads("sightings", "told only with “Show personal data”");
        window.click("tab-checks")
                .lookInBoth("checks")
                .fill("check-filter", "decryption.proof")
                .reads("check", "u^s = a");
        window.click("tab-election").reads("fingerprints", KEY);
        window.click("tab-files").reads("files", "RK_LIFTED-enc.pem").lookInBoth("files");
        window.click("tab-tables").reads("table", "TESTKORRALDAJA").lookInBoth("tables");

        window.click("tab-ledger").lookInBoth("ledger-curtain");
        assertThat(window.shows("ledger")).isFalse();
        window.click("reveal")
                .reads("ledger", "Revoked")
                .reads("facts", "CONFIDENTIAL")
                .lookInBoth("ivxv-ledger");
        window.click("tab-ballots").reads("sightings", "A signed list revokes it");
        window.click("back").click("remove").click("sample-partial").reads("matches", "It is not");
        window.click("reset").click("sample-partial").ready("published");
        assertThat(window.shows("matches")).isFalse();
    }

    @Test
    void aWrongFileGetsAPlainAnswer() throws IOException {
        window.choose("choose-files", Files.writeString(folder.resolve("minutes_2027.txt"), "no election"));
        window.reads("identity", "No election was found")
                .lookInBoth("opened-wrong")
                .verify("UNREADABLE")
                .lookInBoth("unreadable-wrong");
        assertThat(window.text("reasons")).contains("No election was found").doesNotContain("Exception");
    }

    @Test
    void aDamagedFileIsNamedAndMoreFilesCanBeAdded() throws IOException {
        Path copy = copy("ivxv-observer");
        Path proofs = Files.move(copy.resolve("TEST_KOV-proof"), folder.resolve("TEST_KOV-proof"));
        Files.write(proofs, Arrays.copyOf(Files.readAllBytes(proofs), 9000));
        window.choose("choose-folder", copy).reads("gaps", "Missing: the decryption proofs");
        window.choose("choose-files", proofs).verify("UNREADABLE").lookInBoth("unreadable");
        assertThat(window.text("reasons")).contains("TEST_KOV-proof", "ends too early");
    }

    @Test
    void aValueIsNeverPassedOver() throws IOException {
        window.click("sample-partial").click("published");
        window.robot.write("RK");
        window.verify("FAILED")
                .reads("matches", "not the id of this election")
                .click("withdraw")
                .reads("verdict", PUBLIC);
        window.click("back")
                .fill("signers", "0".repeat(64) + "; ")
                .verify("FAILED")
                .reads("tie", "Not the expected");
        window.click("tab-findings")
                .reads("finding", "not the election that you expected")
                .lookInBoth("signer");
    }

    @Test
    void filesCanBeSetAsideAndTheAnswerSaysSo() throws IOException {
        window.click("sample-partial").ready("verify");
        window.fill("ignore", "*-proof; *.xz").reads("gaps", "Missing: the decryption proofs");
        window.click("personal")
                .lookInBoth("opened-options")
                .verify("INCOMPLETE")
                .lookInBoth("confidential");
        assertThat(window.text("facts")).contains("Set aside as asked: *-proof, *.xz", "CONFIDENTIAL");
        window.click("back").click("personal").verify("INCOMPLETE");
        assertThat(window.text("facts")).doesNotContain("CONFIDENTIAL");
    }

    @Test
    void testCertificatesHoldOnlyForTheFilesThatTheyWereAcceptedFor() throws IOException {
        window.click("sample-honest").verify("VERIFIED").reads("label", "test election");
        window.drop(WindowDriver.sample("ivxv-full")).reads("notice", "take the place");
        assertThat(window.isTicked("test-certificates")).isFalse();
        window.verify("INCOMPLETE")
                .reads("reasons", "“Accept test certificates”")
                .lookInBoth("remedy");
        assertThat(window.find("label")).isEmpty();
        window.click("remedy").reads("verdict", "VERIFIED").reads("label", "test election");
        window.click("back").choose("choose-files", Files.createFile(folder.resolve("one more")));
        assertThat(window.isTicked("test-certificates")).isFalse();
        window.verify("INCOMPLETE").click("tab-findings").ready("finding-remedy");
        window.look("remedy-findings").click("finding-remedy").reads("verdict", "VERIFIED");
    }

    @ParameterizedTest
    @CsvSource({"en, VERIFIED IN PART", "et, OSALISELT KINNITATUD"})
    void aCrowdedVerdictLeavesRoomForThePages(String language, String word) throws IOException {
        Report real = Verifier.builder()
                .only(List.of(Stage.TALLY))
                .ignore("*.xz")
                .showPersonalData(true)
                .build()
                .verify(List.of(WindowDriver.sample("ivxv-observer")));
        List<Input> files = IntStream.range(0, 50)
                .mapToObj(i -> new Input(
                        "long/".repeat(30 * i) + "E.tally", real.headline(), 1, Optional.of("%064x".formatted(i))))
                .toList();
        Map<String, Object> altered = Map.of(
                "subject",
                files,
                "isTestElection",
                true,
                "notices",
                List.of(real.assumptions().getLast()));

        Words words = Words.closestTo(language);
        window.show(altered(real, altered), new LedgerRows(), words)
                .reads("verdict", word)
                .look(language + "-crowded");
        assertThat(window.text("facts"))
                .contains(" 47", words.say(real.assumptions().getLast()));
        Node tabs = window.ready("tabs");
        assertThat(WindowDriver.onFx(() -> tabs.localToScene(0, 0).getY())).isLessThan(400);
    }

    @Test
    void chosenCertificatesReplaceTheTrustRoot() {
        window.click("sample-honest").ready("verify");
        window.choose("trust", WindowDriver.sample("ivxv-vote-changed").resolve("conf.bdoc"))
                .reads("trust-chosen", "conf.bdoc");
        window.verify("FAILED").reads("finding", "not validly signed");
    }

    @Test
    void cancelReturnsWhileTheVerifierIsStillBusyAndStopsIt() throws Exception {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        List<Stage> heard = new CopyOnWriteArrayList<>();
        watcher = progress -> {
            heard.add(progress.stage());
            if (progress.stage() == Stage.SHUFFLE && progress.fraction() > 0.3) {
                released.join();
            }
        };
        try {
            window.click("sample-honest")
                    .click("verify")
                    .reads("state-processing", "Examined")
                    .reads("time", "this step needs about");
            window.reads("state-decryption", "Waiting").lookInBoth("running");
            window.press(KeyCode.ESCAPE).reads("notice", "cancelled").lookInBoth("cancelled");
        } finally {
            released.complete(true);
        }
        window.choose("choose-files", Files.createFile(folder.resolve("one more")))
                .ready("verify");
        assertThat(heard).contains(Stage.SHUFFLE).doesNotContain(Stage.DECRYPTION);
        assertThat(window.find("verdict")).isEmpty();
    }

    @Test
    void anErrorIsNoVerdictOnTheElection() throws IOException {
        watcher = progress -> {
            throw new OutOfMemoryError();
        };
        window.click("sample-partial")
                .verify("ERROR")
                .reads("reasons", "ran out of memory")
                .lookInBoth("error");
    }

    @Test
    void noReportGoesAmongTheInputs() throws IOException {
        Path copy = copy("ivxv-observer");
        window.choose("choose-folder", copy).verify(PUBLIC);
        window.click("save")
                .choose("save-ticked", copy.resolve("choices.json"))
                .reads("notice", "among the inputs")
                .lookInBoth("not-saved");
        assertThat(copy.resolve("choices.json"))
                .hasSameBinaryContentAs(WindowDriver.sample("ivxv-observer").resolve("choices.json"));
    }

    @Test
    void theKeyboardAloneLeadsToTheRecount() {
        window.ready("choose-folder");
        tabTo("sample-honest");
        window.press(KeyCode.SPACE).ready("verify");
        window.press(KeyCode.ENTER).reads("verdict", "VERIFIED");
        tabTo("tab-overview");
        window.press(KeyCode.RIGHT).press(KeyCode.DOWN).ready("recount");
        tabTo("recount");
        window.press(KeyCode.SHORTCUT, KeyCode.DIGIT1);
        TableView<?> recount = (TableView<?>) window.ready("recount");
        window.await(
                "the names in order",
                () -> ((Recount.Line) recount.getItems().getFirst())
                        .sum()
                        .name()
                        .startsWith("AADU"));
    }

    private void tabTo(String id) {
        for (int presses = 0;
                !id.equals(
                        WindowDriver.onFx(() -> window.scene().getFocusOwner().getId()));
                presses++) {
            assertThat(presses).as("presses of Tab to reach " + id).isLessThan(10);
            window.press(KeyCode.TAB);
        }
    }

    @Test
    void aChangeOfLanguageKeepsThePageAndIsRemembered() throws Exception {
        Path copy = copy("ivxv-observer");
        Files.writeString(
                copy.resolve("choices.json"),
                Files.readString(copy.resolve("choices.json")).replace("MARI MUDEL", "<b>_Ελένη\\u202e\\u001b"));
        window.choose("choose-folder", copy)
                .verify("FAILED")
                .click("tab-recount")
                .ready("recount");
        window.click("dark")
                .click("language")
                .press(KeyCode.DOWN)
                .press(KeyCode.ENTER)
                .reads("verdict", "VASTUOLU");
        window.reads("recount", "<b>_Ελένη\\u202e\\u001b")
                .reads("recount-summary", "erineb")
                .look("et-recount");
        window.click("tab-findings").click("explain").ready("copy-values");
        window.look("et-values").click("tab-checks").reads("checks", "Vastuolu");

        window.close();
        assertThat(Files.readAllLines(folder.resolve("settings/window.properties")))
                .filteredOn(line -> !line.startsWith("#"))
                .containsExactlyInAnyOrder("dark=true", "language=et", "width=1240", "height=680");
        open();
        window.reads("choose-folder", "Vali kaust");
        assertThat(window.isTicked("dark")).isTrue();
    }

    @Test
    void aHundredThousandFindingsAreListedAndFiltered() throws IOException {
        Path copy = copy("ballot-proofs");
        String line = "{\"voter\":\"v\",\"list\":\"none\",\"question\":\"q\",\"ciphertext\":\"\",\"proof\":\"\"}";
        Files.write(copy.resolve("ballots.jsonl"), Collections.nCopies(100_000, line));
        window.choose("choose-folder", copy)
                .verify("FAILED")
                .reads("shown", "100,001 of 100,001")
                .lookInBoth("many-findings");
        Node table = window.ready("findings");
        assertThat(WindowDriver.onFx(() -> table.lookupAll(".table-row-cell").size()))
                .isLessThan(50);
        window.fill("filter", "record 76543")
                .reads("shown", "1 of 100,001")
                .reads("finding", "ballots.jsonl, record 76543");
    }

    @Test
    void aDropAddsToAPartialElectionAndReplacesAWholeOne() {
        window.drop(WindowDriver.sample("verificatum-mix"))
                .verify("VERIFIED")
                .drop(WindowDriver.sample("ivxv-observer"));
        window.verify(PUBLIC).drop(folder).reads("identity", "TEST_KOV");
        assertThat(WindowDriver.onFx(
                        () -> ((Phase.Opened) window.session.phase().get()).paths()))
                .containsExactly(WindowDriver.sample("ivxv-observer"), folder);
    }

    @Test
    void aFreshCopyMeetsTheSameFingerprint() {
        Path sample = WindowDriver.sample("ballot-proofs");
        window.choose("choose-folder", sample).fill("published", KEY).verify("FAILED");
        window.drop(sample).reads("notice", "still apply").verify("FAILED");
    }

    @Test
    void moreFilesLeaveTheFocusInAFieldAndAStrayCertificateIsPointedOut() throws IOException {
        window.click("sample-partial").click("signers");
        window.chooseByKeys(Files.writeString(folder.resolve("root.crt"), "no role"), KeyCode.SHORTCUT, KeyCode.O);
        window.reads("gaps", "root.crt has no role");
        assertThat(WindowDriver.onFx(() -> window.scene().getFocusOwner().getId()))
                .isEqualTo("signers");
        window.lookInBoth("opened-stray");
    }

    @Test
    void theShortcutOpensAFolderFromTheStart() {
        window.ready("choose-folder");
        window.chooseByKeys(WindowDriver.sample("ballot-proofs"), KeyCode.SHORTCUT, KeyCode.O)
                .reads("identity", "DEMO_RANGE");
    }
}
