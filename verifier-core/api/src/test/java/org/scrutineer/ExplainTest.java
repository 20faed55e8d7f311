package org.scrutineer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Explanation;
import org.scrutineer.model.Explanation.Answer;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.report.JsonReport;
import org.scrutineer.report.TextReport;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Sceptic;

class ExplainTest {
    private static final String PROOF = "ivxv.decryption.proof";
    private static final String OBSERVER = "ivxv-observer";
    private static final Verifier PUBLIC =
            Verifier.builder().testCertificates(true).build();
    private static final Verifier CONFIDENTIAL =
            Verifier.builder().testCertificates(true).showPersonalData(true).build();

    /** For each system, packages among which one has a case of each of its checks. */
    private static final Map<String, List<String>> PACKAGES = Map.ofEntries(
            Map.entry("ivxv", List.of(OBSERVER, "ivxv-full")),
            Map.entry("ballot-proofs", List.of("same-p384-batchable", "cross-ristretto255-compact", "prototype")),
            Map.entry("verificatum", List.of("verificatum-mix", OBSERVER)),
            Map.entry(
                    "belenios", List.of("belenios-small", "belenios-lists", "belenios-shuffle", "belenios-threshold")),
            Map.entry("egk", List.of("egk-styles", "egk-chain")),
            Map.entry("zeus", List.of("zeus-json")),
            Map.entry("belenios-rf", List.of("belenios-rf-one")),
            Map.entry("hat-shuffle", List.of("hat-shuffle")),
            Map.entry("swiss-post", List.of("swiss-toy")),
            Map.entry("swiss-post-mix", List.of("swiss-small")),
            Map.entry("bayer-groth", List.of("grnet-curve")),
            Map.entry("electionguard", List.of("electionguard-quorum")));

    @TempDir
    private Path folder;

    static Stream<Arguments> promises() throws IOException {
        String page = Files.readString(Path.of(System.getProperty("project.root"), "docs/explain.md"));
        return Pattern.compile(
                        "(?m)^\\| (`.*`) \\| (hashes and equations|equations|hashes and two values|two values) \\|$")
                .matcher(page)
                .results()
                .flatMap(row -> Stream.of(row.group(1).replace("`", "").split(", ", -1))
                        .map(check -> Arguments.of(check, row.group(2))));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("promises")
    void showsWhatItsPagePromisesSoThatAnotherProgramCanRedoIt(String check, String shown) {
        Explanation explanation = PACKAGES.get(check.substring(0, check.indexOf('.'))).stream()
                .map(name -> CONFIDENTIAL.explain(List.of(Sample.original(name)), CheckCase.of(check)))
                .filter(one -> one.answer() == Answer.HOLDS && !keys(one).contains("explain.no-values"))
                .findFirst()
                .orElseThrow();
        Exhibit exhibit = explanation.exhibit();
        assertThat(Sceptic.redo(json(explanation))).isTrue();
        assertThat(exhibit.hashes().isEmpty()).isEqualTo(!shown.startsWith("hashes"));
        assertThat(shown.endsWith("equations") ? exhibit.equations() : exhibit.comparisons())
                .isNotEmpty();
        assertThat(exhibit.equations())
                .flatExtracting(Exhibit.Equation::terms)
                .noneMatch(term -> term.name().startsWith("x_"));
        assertThat(text(explanation).lines()).allMatch(line -> line.length() <= 80);
    }

    @Test
    void showsTheFirstFalseRecordAndAnyOtherThatIsAskedFor() {
        Sample sample = withFalseProof();
        Explanation first = explain(sample, CheckCase.of(PROOF));
        assertThat(first.answer()).isEqualTo(Answer.FAILS);
        assertThat(first.index()).hasValue(2);
        assertThat(first.findings()).hasSize(1);
        assertThat(Sceptic.redo(json(first))).isFalse();
        assertThat(explain(sample, CheckCase.of(PROOF).index(2)).exhibit()).isEqualTo(first.exhibit());

        Explanation other = explain(sample, CheckCase.of(PROOF).index(1));
        assertThat(other.answer()).isEqualTo(Answer.HOLDS);
        assertThat(other.findings()).isEmpty();
        assertThat(Sceptic.redo(json(other))).isTrue();
    }

    @Test
    void neverSaysThatACaseHoldsWhichItDidNotSee() {
        Sample sample = Sample.copy(OBSERVER, folder);
        assertThat(Stream.of(
                        CheckCase.of(PROOF).index(1_000_000),
                        CheckCase.of(PROOF).file("no-such-file"),
                        CheckCase.of("ivxv.decryption.box").index(1),
                        CheckCase.of("verificatum.shuffle.equation-a").index(1),
                        CheckCase.of("verificatum.shuffle.equation-b").index(1L << 32),
                        CheckCase.of("ivxv.ballot-box.signature"),
                        CheckCase.of("zeus.decryption.proof")))
                .allSatisfy(asked -> assertThat(explain(sample, asked).answer()).isEqualTo(Answer.UNDECIDED));
        assertThat(PUBLIC.explain(List.of(sample.root()), CheckCase.of(PROOF), progress -> {}, () -> true)
                        .answer())
                .isEqualTo(Answer.ERROR);
        sample.edit("TEST_KOV-proof", bytes -> Arrays.copyOf(bytes, bytes.length / 2));
        assertThat(explain(sample, CheckCase.of(PROOF)).answer()).isEqualTo(Answer.UNREADABLE);
    }

    @Test
    void aProofWithAWeakTranscriptDoesNotHold() {
        Explanation explanation =
                PUBLIC.explain(List.of(Sample.original("zeus-2013")), CheckCase.of("zeus.setup.key-proof"));
        assertThat(explanation.answer()).isEqualTo(Answer.UNDECIDED);
        assertThat(explanation.findings()).extracting(Finding::severity).contains(Severity.INCOMPLETE);
    }

    @Test
    void saysSoWhereItHasNoValues() {
        Explanation explanation = explain(Sample.copy(OBSERVER, folder), CheckCase.of("ivxv.tally.signature"));
        assertThat(explanation.answer()).isEqualTo(Answer.HOLDS);
        assertThat(keys(explanation)).containsExactly("explain.no-values");
    }

    @Test
    void withholdsEveryValueOfAnInvalidBallot() {
        Sample sample = Sample.copy(OBSERVER, folder);
        CheckCase asked = CheckCase.of(PROOF).file("TEST_KOV-proof-invalid").index(0);
        assertWithheld(explain(sample, asked));
        assertThat(CONFIDENTIAL.explain(List.of(sample.root()), asked).exhibit().equations())
                .hasSize(2);

        // Declared valid, it is still no vote.
        JsonNode invalid = sample.json("TEST_KOV-proof-invalid").at("/proofs/0");
        sample.json("TEST_KOV-proof", json -> json.withArray("proofs").set(0, invalid));
        assertWithheld(explain(sample, CheckCase.of(PROOF).index(0)));
    }

    private static void assertWithheld(Explanation explanation) {
        assertThat(explanation.answer()).isEqualTo(Answer.HOLDS);
        assertThat(keys(explanation)).contains("explain.withheld.all");
        assertThat(json(explanation) + text(explanation)).doesNotContainPattern("\\p{XDigit}{16}");
    }

    @Test
    void withholdsTheHashesThatNameAVoter() {
        Sample sample = Sample.copy("ballot-proofs", folder);
        String line = new String(sample.bytes("ballots.jsonl"), UTF_8)
                .lines()
                .toList()
                .get(1);
        String voter = Sample.parsing(() -> new ObjectMapper().readTree(line))
                .get("voter")
                .asText();
        String hashed = HexFormat.of().formatHex(voter.getBytes(UTF_8));
        CheckCase asked = CheckCase.of("ballot-proofs.ballot.b1").index(1);

        Explanation explanation = explain(sample, asked);
        assertThat(explanation.exhibit().equations()).hasSize(1);
        assertThat(json(explanation).toString()).doesNotContain(voter, hashed);
        Explanation whole = CONFIDENTIAL.explain(List.of(sample.root()), asked);
        assertThat(json(whole).toString()).contains(hashed);
        assertThat(text(whole)).containsIgnoringCase("confidential");
    }

    @Test
    void findsTheProofOfARecordOfTheExport() {
        List<Path> paths = List.of(Sample.original("ivxv-full"));
        Explanation first = PUBLIC.explain(paths, CheckCase.of("ballot-proofs.ballot.b2"));
        Explanation again = PUBLIC.explain(
                paths,
                CheckCase.of("ballot-proofs.ballot.b2").index(first.index().orElseThrow()));
        assertThat(again.answer()).isEqualTo(Answer.HOLDS);
        assertThat(again.exhibit()).isEqualTo(first.exhibit());
        assertThat(Sceptic.redo(json(again))).isTrue();
        assertThat(again.exhibit().hashes()).isEmpty();
    }

    @Test
    void showsAProductOverAColumnAsOneTerm() {
        List<Path> paths = List.of(Sample.original("ivxv-vote-changed"));
        Finding failure = PUBLIC.verify(paths).findings().getFirst();
        assertThat(failure.ballots()).hasValue(6);
        JsonNode json = json(PUBLIC.explain(paths, CheckCase.of(failure)));
        assertThat(Sceptic.redo(json)).isFalse();
        assertThat(json.at("/equations/9/holds").asBoolean()).isFalse();
        assertThat(json.at("/equations/9/terms/0/productOf").asText()).isEqualTo("w_i^e_i");
        assertThat(json.get("sources").toString()).contains("PoSReply01.bt");
    }

    @Test
    void showsTheTwoValuesThatDifferAndWhereEachCameFrom() {
        Explanation explanation = Verifier.builder()
                .expectElection("OTHER")
                .build()
                .explain(List.of(Sample.original(OBSERVER)), CheckCase.of("pin.election"));
        assertThat(explanation.answer()).isEqualTo(Answer.FAILS);
        assertThat(text(explanation)).containsSubsequence("as the package has it", "TEST_KOV", "pinned", "OTHER");

        Sample sample = Sample.copy(OBSERVER, folder);
        sample.json("TEST_KOV-proof", json -> json.withArray("proofs").remove(0));
        Explanation lost = explain(sample, CheckCase.of("ivxv.decryption.box"));
        assertThat(lost.answer()).isEqualTo(Answer.FAILS);
        assertThat(text(lost)).contains("TEST_KOV-proof has no counterpart");
    }

    @Test
    void foldsTheEquationsThatFailWithTheFirst() {
        Report report = Sample.copy(OBSERVER, folder)
                .tree("PoSCommitment01.bt", tree -> tree.swap(3, 4))
                .verify();
        List<Finding> failures = failures(report);
        assertThat(failures).hasSizeGreaterThan(5);
        assertThat(failures).filteredOn(Finding::isFirstCause).containsExactly(failures.getFirst());
        assertThat(failures.subList(1, failures.size()))
                .allMatch(failure -> failure.cause().equals(Optional.of(failures.getFirst())));
        assertThat(Reports.words(report)).contains("\"followsFrom\" : 0", "This is the first cause");
        assertThat(TextReport.plain(Locale.ENGLISH).render(report)).containsOnlyOnce("  failure  ");
    }

    @Test
    void doesNotFoldACountThatTheCauseCannotAccountFor() {
        Sample sample = withFalseProof();
        AtomicInteger gap = new AtomicInteger(1);
        sample.json("question-1.tally", tally -> {
            ObjectNode district =
                    (ObjectNode) tally.get("bydistrict").iterator().next();
            district.properties().stream()
                    .limit(2)
                    .toList()
                    .forEach(count ->
                            district.put(count.getKey(), count.getValue().asInt() + gap.getAndSet(1000)));
        });
        List<Finding> counts = failures(sample.verify()).stream()
                .filter(failure -> failure.check().equals(Optional.of("ivxv.tally.districts")))
                .toList();
        assertThat(counts)
                .extracting(count ->
                        count.ballots().orElseThrow() + " " + count.cause().isPresent())
                .containsExactlyInAnyOrder("1 true", "1000 false");
        assertThat(explain(sample, CheckCase.of("ivxv.tally.districts"))
                        .exhibit()
                        .comparisons())
                .filteredOn(comparison -> !comparison.holds())
                .hasSize(2);
    }

    @Test
    void theCommandOfAFindingHoldsNoIdCode() {
        Report report = Verifier.builder()
                .testCertificates(true)
                .expectSigner("99999999999")
                .only(List.of(Stage.SETUP))
                .build()
                .verify(List.of(Sample.original("ivxv-full")));

        assertThat(Reports.words(report)).contains("scrutineer explain").doesNotContain("99999999999");
    }

    /** Record 2 has the proof of record 3. */
    private Sample withFalseProof() {
        return Sample.copy(OBSERVER, folder)
                .json(
                        "TEST_KOV-proof",
                        json -> ((ObjectNode) json.at("/proofs/2")).set("proof", json.at("/proofs/3/proof")));
    }

    private static List<Finding> failures(Report report) {
        return report.findings().stream()
                .filter(finding -> finding.severity() == Severity.FAILURE)
                .toList();
    }

    private static Explanation explain(Sample sample, CheckCase asked) {
        return PUBLIC.explain(List.of(sample.root()), asked);
    }

    private static List<String> keys(Explanation explanation) {
        return explanation.notes().stream().map(Message::key).toList();
    }

    private static String text(Explanation explanation) {
        return TextReport.plain(Locale.ENGLISH).render(explanation);
    }

    private static JsonNode json(Explanation explanation) {
        return Sample.parsing(() ->
                new ObjectMapper().readTree(JsonReport.compact(Locale.ENGLISH).render(explanation)));
    }
}
