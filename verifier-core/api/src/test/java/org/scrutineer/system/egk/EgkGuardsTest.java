package org.scrutineer.system.egk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.testing.Edits.bump;
import static org.scrutineer.testing.Edits.set;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.Verifier;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Point;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Delivery;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

/** Rules that another would hide if they were lost, so each is known by the key of its message. */
class EgkGuardsTest {
    private static final String AUDIT = "egk-audit";
    private static final String CHAIN = "egk-chain";
    private static final String BALLOT = "eballot-a1.json";

    @TempDir
    Path folder;

    private Sample copy(String name) {
        return Sample.copy(name, folder);
    }

    private static Report only(Sample sample, Stage stage) {
        return sample.verify(Verifier.builder().only(Set.of(stage)));
    }

    @ParameterizedTest
    @CsvSource({
        "eballot-a1.json, /code_baux, 6D6, hex",
        "eballot-a1.json, /code_baux, 6G, hex",
        "eballot-a1.json, /election_id, AQ==, 32 bytes",
        "constants.json, /constants/h, +1, hex"
    })
    void aBadlyWrittenValueIsRefused(String file, String pointer, String value, String words) {
        Reports.assertVerdict(
                only(copy(AUDIT).json(file, set(pointer, value)::accept), Stage.BALLOT_PROOFS),
                Verdict.UNREADABLE,
                words);
    }

    @Test
    void binaryRowsEndWithARow() {
        Sample sample = copy(AUDIT);
        byte[] rows = EgkChecksTest.binaryRows(sample, "east");
        sample.add("east/ShuffledBallots.bin", Arrays.copyOf(rows, rows.length + 1));
        assertThat(Reports.labels(only(sample, Stage.SHUFFLE))).contains("shuffle egk.mix.binary-size");
    }

    @Test
    void aRowHasALimit() {
        Sample sample = copy(AUDIT);
        IntStream.of(0, 2, 3, 4, 5).forEach(i -> sample.remove("eballot-a" + i + ".json"));
        sample.json("manifest.json", json -> widen(json.at("/contests/0/ballot_selections"), "object_id"))
                .json(BALLOT, json -> widen(json.at("/contests/0/selections"), "selection_id"));
        assertThat(Reports.labels(only(sample, Stage.SHUFFLE))).contains("shuffle shared.too-wide");
    }

    private static void widen(JsonNode selections, String id) {
        for (int i = selections.size(); i < ShuffleStage.WIDEST - 1; i++) {
            ObjectNode more = selections.get(0).deepCopy();
            ((ArrayNode) selections).add(more.put(id, "more" + i).put("sequence_order", 100 + i));
        }
    }

    @Test
    void aFolderHasOneChain() {
        Sample sample = copy(CHAIN);
        sample.add("encrypted_ballots/hall/other", sample.bytes("school/ballot_chain.json"))
                .remove("school/ballot_chain.json");
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, "hall/other");
    }

    @Test
    void movedFilesAccuseNobody() {
        Sample sample =
                copy(CHAIN).move("dballot-h1.json", "challenged_ballots/a").move("dballot-s3.json", "dballot-s3.json");
        sample.files().stream()
                .filter(file -> file.getParent().endsWith("hall"))
                .forEach(file -> sample.move(file.toString(), "attic/" + file.getFileName()));
        Report renamed = sample.verify();
        Reports.assertVerdict(renamed, Verdict.VERIFIED);
        assertThat(Reports.labels(renamed)).contains("ballot-proofs egk.chain.renamed");
        Reports.assertVerdict(sample.move("eballot-h2.json", "eballot-h2.json").verify(), Verdict.INCOMPLETE);
    }

    @Test
    void whatNoProofCoversGivesAWarning() {
        Sample sample = copy(AUDIT);
        JsonNode data = Edits.parse(new String(Delivery.of(CHAIN).get("challenged_ballots/dballot-h1.json"), UTF_8))
                .at("/contests/0/decrypted_contest_data");
        sample.json("pballot_table.json", bump("/entries/0/sn")::accept);
        Stream.of("/tally.json", "701.json")
                .forEach(file -> sample.json(file, set("/contests/0/decrypted_contest_data", data)::accept));
        assertThat(Reports.labels(only(sample, Stage.DECRYPTION)))
                .contains("decryption egk.serial.paper-unmatched", "decryption egk.serial.no-paper")
                .filteredOn("decryption egk.contest-data.unchecked"::equals)
                .hasSize(1);
        Report result = only(sample, Stage.TALLY);
        assertThat(result.verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(Reports.labels(result)).contains("tally egk.contest-data.unchecked");
    }

    @Test
    void noOpenedBallotIsEstablishedAmongSeveralStyles() {
        Sample sample = copy("egk-styles");
        sample.add("dballot-1.json", sample.bytes("/tally.json"));
        assertThat(Reports.labels(only(sample, Stage.DECRYPTION)))
                .contains("decryption egk.serial.styles", "egk.decryption.opened egk.opened.styles");
    }

    /** The proof covers the tag too, so no change to a record shows this check alone. */
    @Test
    void contestDataNeedsItsTag() {
        Sample sample = copy(CHAIN);
        CurveSuite suite = new CurveSuite();
        JsonTree keys = tree(sample.json("election_initialized.json"));
        Point key = suite.element(keys.get("joint_public_key")).orElseThrow();
        Setup<Point> setup = new Setup<>(
                null,
                new Hashes<>(suite, Variant.RAW),
                null,
                null,
                null,
                null,
                Suite.hash(keys, "extended_base_hash"),
                key);
        JsonTree contest = tree(sample.json("dballot-h1.json").at("/contests/0"));
        JsonTree data = contest.get("decrypted_contest_data");
        JsonTree sealed = data.get("encrypted_contest_data");
        JsonTree content = data.get("contest_data");
        Predicate<Digest> opens = tag -> new ContestData.Opening<>(
                        new ContestData<>(
                                suite.element(sealed.get("c0")).orElseThrow(),
                                HexFormat.of().formatHex(sealed.base64("c1")),
                                tag,
                                sealed.smallInteger("numBytes")),
                        suite.element(data.get("beta")).orElseThrow(),
                        null,
                        new ContestData.Content(
                                content.each("over_votes", JsonTree::smallInteger),
                                content.each("write_ins", JsonTree::string),
                                content.string("status")))
                .isTrue(setup, contest.string("contest_id"));
        assertThat(opens).accepts(Suite.hash(sealed, "c2")).rejects(setup.id());
    }

    private static JsonTree tree(JsonNode json) {
        return JsonTree.record("", Bytes.of(json.toString().getBytes(UTF_8)));
    }

    @Test
    void withoutTheBallotsNothingRestsOnThem() {
        Sample sample = copy("egk-4096").remove("dballot-f1.json");
        IntStream.range(0, 4).forEach(i -> sample.remove("eballot-f" + i + ".json"));
        Report report = sample.verify();
        Reports.assertVerdict(report, Verdict.INCOMPLETE);
        assertThat(Reports.stages(report)).containsEntry(Stage.DECRYPTION, Status.INCOMPLETE);
        assertThat(report.results()).isEmpty();
    }

    @Test
    void serialNumbersNeedTheirMixes() {
        Sample sample = copy("egk-styles");
        sample.files().stream()
                .filter(file -> file.toString().matches(".*/mix\\d/[^/]*"))
                .forEach(file -> sample.remove(file.toString()));
        assertThat(Reports.labels(sample.verify())).contains("shuffle egk.mix.first");
    }

    @Test
    void eachStageAloneReadsTheMixesThatItNeeds() {
        Sample sample = copy(AUDIT).json("east/proof_of_shuffle.json", bump("/kA")::accept);
        Reports.assertVerdict(only(sample, Stage.SHUFFLE), Verdict.FAILED);
        Reports.assertVerdict(only(sample, Stage.DECRYPTION), Verdict.VERIFIED);
        Reports.assertVerdict(
                only(
                        sample.json("decrypted_sns.json", bump("/decryptedSnJsons/0/shuffled_row")::accept),
                        Stage.DECRYPTION),
                Verdict.FAILED);
    }

    @ParameterizedTest
    @CsvSource({"/tally.json, /contests/0/selections/0/proof/response", "encrypted_tally.json, /election_id"})
    void noResultIsShownThatIsNotOfTheBallots(String file, String pointer) {
        assertThat(copy(CHAIN).json(file, bump(pointer)::accept).verify().results())
                .isEmpty();
    }

    @Test
    void aCopiedMixIsKnownByItsFoldersName() {
        Sample sample = copy(AUDIT);
        List<String> names = List.of("mix_config.json", "proof_of_shuffle.json", "ShuffledBallots.json");
        names.forEach(file -> sample.move("west/" + file, "mix2/" + file));
        Map<String, byte[]> files =
                names.stream().collect(Collectors.toMap(file -> file, file -> sample.bytes("mix2/" + file)));
        Reports.assertVerdict(only(sample.add("mix2.zip", Zips.pack(files)), Stage.SHUFFLE), Verdict.VERIFIED);
        assertThat(Reports.labels(only(sample.add("mix3.zip", Zips.pack(files)), Stage.SHUFFLE)))
                .contains("egk.shuffle.input egk.shuffle.input.fails");
        Reports.assertVerdict(
                only(sample.move("mix3.zip", "spare.zip"), Stage.SHUFFLE), Verdict.UNREADABLE, "spare.zip", "mix2");
    }

    @Test
    void aCopyThatWasSavedAgainIsStillACopy() {
        Sample mixed = copy(AUDIT);
        Stream.of("mix_config.json", "proof_of_shuffle.json", "ShuffledBallots.json")
                .forEach(file -> mixed.add("z/west/" + file, resaved(mixed.json("west/" + file))));
        Reports.assertVerdict(only(mixed, Stage.SHUFFLE), Verdict.VERIFIED);

        Sample chained = Sample.copy(CHAIN, folder.resolve("chained"));
        ObjectNode ballot = chained.json("eballot-h2.json");
        chained.add("z/ballot_chain.json", resaved(chained.json("hall/ballot_chain.json")))
                .add("z/eballot-h2.json", resaved(ballot));
        Reports.assertVerdict(only(chained, Stage.BALLOT_PROOFS), Verdict.VERIFIED);
        chained.add(
                "z/eballot-again.json",
                resaved(ballot.put("state", "CHALLENGED").put("timestamp", 1)));
        assertThat(Reports.labels(only(chained, Stage.BALLOT_PROOFS)))
                .containsExactly("egk.ballot-proofs.distinct egk.ballot-proofs.distinct.fails");
    }

    private static String resaved(ObjectNode json) {
        return "\ufeff" + json.toPrettyString().replace("\n", "\r\n");
    }

    @Test
    void aCopiedChainCoversOnlyItsOwnBallots() {
        Sample sample = Sample.copy(CHAIN, folder.resolve("copied"));
        Stream.of("ballot_chain.json", "eballot-h2.json")
                .forEach(
                        file -> sample.add("a copy/" + file, Delivery.of(CHAIN).get("encrypted_ballots/hall/" + file)));
        Reports.assertVerdict(only(sample, Stage.BALLOT_PROOFS), Verdict.VERIFIED);
        Sample chained = Sample.copy(CHAIN, folder.resolve("chained"));
        chained.edit("school/ballot_chain.json", old -> chained.bytes("hall/ballot_chain.json"));
        Reports.assertVerdict(only(chained, Stage.BALLOT_PROOFS), Verdict.FAILED);
    }

    @Test
    void aGarbledFileIsRefusedWhateverElseIsAbsentOrOutOfScope() {
        Sample sample = copy(CHAIN).add("eballots.txt", "Notes");
        Reports.assertVerdict(only(sample, Stage.TALLY), Verdict.VERIFIED);
        Reports.assertVerdict(only(sample.write("/tally.json", "{"), Stage.TALLY), Verdict.UNREADABLE);
        Reports.assertVerdict(sample.remove("election_initialized.json").verify(), Verdict.UNREADABLE);
    }
}
