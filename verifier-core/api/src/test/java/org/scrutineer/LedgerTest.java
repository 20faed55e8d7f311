package org.scrutineer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.model.BallotLedger.Row;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.BallotAnswer;
import org.scrutineer.testing.Bel;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Rows;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

/** Every system that has cast ballots lists them, and the search says what the ledger says. */
@Tag("slow")
class LedgerTest {
    private static final String NO_BALLOT = "0".repeat(64);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "belenios-small, 4, COUNTED, 3",
        "belenios-small, 4, SUPERSEDED, 1",
        "zeus-json, 3, SUPERSEDED, 1",
        "electionguard-town, 4, CHALLENGED, 1",
        "egk-audit, 6, COUNTED, 6",
        "belenios-rf-one, 3, COUNTED, 3",
        "belenios-rf-empty, 0, COUNTED, 0"
    })
    void anHonestElectionHasAFinalFateForEachBallot(String election, int ballots, Fate fate, int with) {
        Rows rows = Rows.of(Sample.original(election));
        assertThat(rows.all())
                .map(row -> (int) row.record())
                .isEqualTo(IntStream.range(0, ballots).boxed().toList());
        assertThat(rows.with(fate)).hasSize(with);
        assertThat(rows.all()).noneMatch(row -> row.standing().provisional());
        assertSearchAgrees(rows);
    }

    private static void assertSearchAgrees(Rows rows) {
        assertThat(rows.all())
                .allSatisfy(row -> assertThat(
                                BallotAnswer.of(rows.report(), row.sha256().orElseThrow())
                                        .sightings())
                        .map(found -> found.standing().orElseThrow())
                        .contains(row.standing()));
        assertThat(BallotAnswer.of(rows.report(), NO_BALLOT).exitCode()).isEqualTo(1);
    }

    @Test
    void aChallengedBallotIsNotCounted() {
        Rows rows = Rows.of(Sample.original("egk-chain"));
        assertThat(rows.with(Fate.CHALLENGED)).hasSize(2);
        assertThat(rows.with(Fate.COUNTED))
                .hasSize((int) rows.report().ballots().orElseThrow());
    }

    @Test
    void aGoodProofIsAcceptedAndThePrototypesShowsNothing() {
        Rows rows = Rows.of(Sample.original("ballot-proofs"));
        assertThat(rows.with(Fate.ACCEPTED)).isNotEmpty().isEqualTo(rows.all());
        assertSearchAgrees(rows);
        assertThat(Rows.of(Sample.original("prototype")).with(Fate.UNKNOWN)).hasSize(2);
    }

    private static void changeBallot(Bel bel, Consumer<JsonNode> edit) {
        bel.edit(
                IntStream.range(0, bel.size())
                        .filter(member -> bel.body(member).contains("\"election_uuid\""))
                        .max()
                        .orElseThrow(),
                edit);
    }

    private static void changeText(Map<String, byte[]> entries, String regex, String replacement) {
        entries.replaceAll((name, bytes) -> new String(bytes, StandardCharsets.UTF_8)
                .replaceFirst(regex, replacement)
                .getBytes(StandardCharsets.UTF_8));
    }

    private static Arguments spoiled(String election, String check, Consumer<Sample> change) {
        return Arguments.of(election, check, change);
    }

    static Stream<Arguments> spoiledBallots() {
        return Stream.of(
                spoiled(
                        "belenios-small",
                        "belenios.ballot-box.signature",
                        s -> Bel.change(s, bel -> changeBallot(bel, Edits.bump("/signature/proof/response")))),
                spoiled(
                        "egk-audit",
                        "egk.ballot-proofs.layout",
                        s -> s.replace("eballot-a1.json", "\"only\"", "\"other\"")),
                spoiled("zeus-json", "zeus.ballot-box.receipt", s -> {
                    Map<String, byte[]> entries =
                            Zips.unpack(Sample.read(Sample.original("zeus-json").resolve("proofs.zip")));
                    changeText(entries, "\"signature\": *\"[^\"]*\"", "\"signature\": \"none\"");
                    s.remove("proofs.zip")
                            .add("proofs.txt", entries.values().iterator().next());
                }),
                spoiled(
                        "belenios-rf-one",
                        "belenios-rf.ballot-box.elements",
                        s -> s.replace("ballots.json", "\"sigma1\":\"....", "\"sigma1\":\"0000")),
                spoiled(
                        "ballot-proofs",
                        "ballot-proofs.",
                        s -> s.replace("ballots.jsonl", "\\A(.*?\"voter\": *\")", "$1x")));
    }

    @ParameterizedTest
    @MethodSource("spoiledBallots")
    void aBallotThatBreaksARuleIsRejectedAndCanBeFound(String election, String check, Consumer<Sample> change) {
        Sample sample = Sample.copy(election, folder);
        change.accept(sample);
        Rows rows = Rows.of(sample.root());
        assertThat(rows.report().verdict()).isEqualTo(Verdict.FAILED);
        assertThat(rows.with(Fate.REJECTED)).hasSize(1);
        Row rejected = rows.with(Fate.REJECTED).getFirst();
        assertThat(rejected.standing().check().orElseThrow()).startsWith(check);
        assertThat(rows.with(Fate.COUNTED)).allMatch(row -> row.standing().provisional());
        assertThat(BallotAnswer.of(rows.report(), rejected.sha256().orElseThrow())
                        .text(Locale.ENGLISH))
                .contains("Fate: rejected", "Rule " + check, "FAILED", "Only a verified election");
        assertSearchAgrees(rows);
    }

    @Test
    void aFateIsProvisionalWhereItsChecksWereLeftOut() {
        assertThat(Rows.of(Sample.original("belenios-small"), Verifier.builder().only(List.of(Stage.BALLOT_BOX)))
                        .all())
                .hasSize(4)
                .allMatch(row -> row.standing().provisional());
    }

    @Test
    void noBallotIsCalledAbsentWhileOneCannotBeRead() {
        Sample sample = Sample.copy("egk-audit", folder).replace("eballot-a1.json", "(?s)\"confirmation_code.*", "");
        Rows rows = Rows.of(sample.root());
        assertThat(rows.with(Fate.UNKNOWN))
                .singleElement()
                .matches(row -> row.sha256().isEmpty());
        BallotAnswer answer = BallotAnswer.of(rows.report(), NO_BALLOT);
        assertThat(answer.exitCode()).isEqualTo(2);
        assertThat(answer.text(Locale.ENGLISH)).contains("CANNOT TELL", "eballot-a1.json");
    }

    @Test
    void anAnonymisedBoxDoesNotShowThatABallotWasNeverReceived() {
        Rows rows = Rows.of(Sample.original("ivxv-observer"), Verifier.builder().showPersonalData(true));
        assertThat(rows.all()).isEmpty();
        assertThat(BallotAnswer.of(rows.report(), NO_BALLOT).exitCode()).isEqualTo(3);
    }
}
