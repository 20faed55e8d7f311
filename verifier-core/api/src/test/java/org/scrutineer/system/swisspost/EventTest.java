package org.scrutineer.system.swisspost;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.system.swisspost.EventChecksTest.BOX;
import static org.scrutineer.system.swisspost.EventChecksTest.CARDS;
import static org.scrutineer.system.swisspost.EventChecksTest.CONFIGURATION;
import static org.scrutineer.system.swisspost.EventChecksTest.CONTEXT;
import static org.scrutineer.system.swisspost.EventChecksTest.COPY;
import static org.scrutineer.system.swisspost.EventChecksTest.DECODED;
import static org.scrutineer.system.swisspost.EventChecksTest.KEYS;
import static org.scrutineer.system.swisspost.EventChecksTest.LAST;
import static org.scrutineer.system.swisspost.EventChecksTest.NODE;
import static org.scrutineer.system.swisspost.EventChecksTest.RESULT;
import static org.scrutineer.system.swisspost.EventChecksTest.STEP;
import static org.scrutineer.system.swisspost.EventChecksTest.TOY;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Report;
import org.scrutineer.model.Result;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Table;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.Recount;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Rows;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Sweep;

class EventTest {
    static final String WHOLE = "swiss-event";

    private static final String RECORDS = "swiss-post.tally.records";

    @TempDir
    Path folder;

    private Sample toy() {
        return Sample.copy(TOY, folder);
    }

    /** With no certificates no signature is checked, so a change to a signed file shows only in the other checks. */
    private Sample unsigned() {
        return toy().remove("canton.pem", "sdm_config.pem", "sdm_tally.pem");
    }

    private static List<String> passed(Report report) {
        return Reports.checks(report, Status.PASSED);
    }

    @Tag("slow")
    @Test
    void anHonestElectionIsVerifiedWithItsNames() {
        Report report = Sample.copy(WHOLE, folder).verify(Verifier.builder().expectSystem("swiss-post-mix"));
        Reports.assertVerdict(report, Verdict.VERIFIED, "marks a test event");
        assertThat(report.system()).hasValue("swiss-post");
        assertThat(report.assumptions().getFirst().key()).isEqualTo("swiss-post.assumed.certificates");
        assertThat(Recount.of(report))
                .extracting(Recount.Question::title)
                .containsExactly("Wollen Sie die neue Brücke bauen?", "Gemeindepräsidium");
        assertThat(Recount.of(report).getLast().totals())
                .extracting(line -> line.name(Locale.ENGLISH) + " " + line.count() + " "
                        + line.published().orElseThrow())
                .containsExactly("Doris Dohle 2 2", "Emil Elster 0 0", "Write-ins 1 1", "Empty positions 0 0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGroupForTestsPassesEveryCheckAndNoStage(boolean plain) {
        Report report = toy().verify(Verifier.builder().plain(plain));
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "for tests only", "has 1,024 bits");
        assertThat(Reports.stages(report).values()).containsOnly(Status.INCOMPLETE);
        assertThat(passed(report))
                .containsAll(Stream.of(EventCheck.values()).map(EventCheck::id).toList());
        assertThat(Reports.words(report)).doesNotContain("Zeisig");
    }

    @Test
    void theTestBoxIsAmongTheBallotsAndOutsideTheTotals() {
        Rows rows = Rows.of(Sample.original(TOY));
        Report report = rows.report();
        assertThat(report.ballots()).hasValue(11);
        assertThat(report.tally())
                .containsEntry("bridge|YES", 6L)
                .containsEntry("council|candidate|c2", 3L)
                .containsEntry("council|list|l0", 1L)
                .containsEntry("council|empty", 3L)
                .containsEntry("mayor|write-in", 1L);
        assertThat(report.tables())
                .filteredOn(table -> table.id().equals("test-votes"))
                .flatExtracting(Table::rows)
                .containsExactly(List.of("test", "bridge|YES", "Ja", "1"));
        assertThat(rows.with(Fate.COUNTED)).hasSize(10);
        assertThat(rows.with(Fate.ACCEPTED)).hasSize(1);
    }

    @Test
    void theLedgerNamesAFalseVoteAndTheSearchFindsIt() {
        Sample sample =
                toy().json(BOX, SwissChecksTest.other("/confirmedEncryptedVotes/1/exponentiationProof/z")::accept);
        JsonNode vote = sample.json(BOX).at("/confirmedEncryptedVotes/1/encryptedVote");
        String lines = Stream.concat(
                        Stream.of(vote.get("gamma")), vote.get("phis").valueStream())
                .map(number -> SwissChecksTest.number(number).toString(16) + "\n")
                .collect(Collectors.joining());
        String hash = Digest.of(lines.getBytes(UTF_8)).hex();
        Rows rows = Rows.of(sample.root());
        assertThat(rows.with(Fate.REJECTED))
                .singleElement()
                .satisfies(row -> assertThat(row.sha256()).hasValue(hash));
        assertThat(rows.report().ballotSearch().orElseThrow().find(hash)).hasSize(1);
    }

    static Stream<Arguments> gaps() {
        return Stream.of(
                Arguments.of("canton.pem", "setup"),
                Arguments.of("sdm_tally.pem", "setup"),
                Arguments.of("control_component_2.pem", "setup ballot-box"),
                Arguments.of(CONTEXT, "setup ballot-box ballot-proofs shuffle decryption tally"),
                Arguments.of(KEYS, "setup ballot-box ballot-proofs shuffle decryption tally"),
                Arguments.of(CONFIGURATION, "setup tally"),
                Arguments.of(NODE, "setup"),
                Arguments.of(CARDS, "setup ballot-box ballot-proofs"),
                Arguments.of(BOX, "ballot-box"),
                Arguments.of(STEP, "shuffle decryption"),
                Arguments.of(LAST, "shuffle decryption tally"),
                Arguments.of(DECODED, "tally"),
                Arguments.of(RESULT, "tally"));
    }

    @ParameterizedTest
    @MethodSource("gaps")
    void aMissingFileHoldsUpItsStagesAndFailsNothing(String file, String stages) {
        Report report = toy().remove(file).verify();
        Reports.assertVerdict(report, Verdict.INCOMPLETE);
        assertThat(report.missing().stream().map(gap -> gap.stage().id()).distinct())
                .containsExactly(stages.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(strings = {KEYS, CARDS, NODE, STEP, DECODED})
    void aMissingFileHidesNoFalseResult(String file) {
        Report report =
                unsigned().remove(file).replace(RESULT, "Zeisig", "Zaunkönig").verify();
        assertThat(Reports.checks(report, Status.FAILED)).containsExactly(RECORDS);
    }

    @Test
    void aBoxThatIsLeftOutWholeIsMissed() {
        Sample sample = toy();
        sample.files().stream()
                .map(Path::toString)
                .filter(path -> path.contains("BBB3"))
                .forEach(sample::remove);
        Report report = sample.verify();
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "all files of the ballot box");
        assertThat(report.missing()).hasSize(5);
        assertThat(report.ballots()).isEmpty();
    }

    @Tag("slow")
    @Test
    void theContextAloneVerifiesTheSetup() {
        Sample sample = Sample.copy(WHOLE, folder);
        sample.files().stream()
                .map(Path::toString)
                .filter(path -> path.contains("/tally/"))
                .forEach(sample::remove);
        Reports.assertVerdict(sample.verify(), Verdict.INCOMPLETE);
        Reports.assertVerdict(sample.verify(Verifier.builder().only(Set.of(Stage.SETUP))), Verdict.VERIFIED);
    }

    @Test
    void aFileWithoutItsSignatureLeavesItsCheckIncomplete() {
        Report report = toy().json(COPY, Edits.drop("/signature")::accept)
                .replace(RESULT, "<ds:Signature .*</ds:Signature>", "")
                .verify();
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "is not signed");
        assertThat(Reports.checks(report, Status.INCOMPLETE))
                .containsExactly("swiss-post.ballot-box.signed", "swiss-post.tally.signed-result");
    }

    @Test
    void contentDecidesAndAContraryNameIsAWarning() {
        Sample sample = toy();
        byte[] cards = sample.bytes(CARDS);
        byte[] keys = sample.bytes(KEYS);
        sample.edit(CARDS, old -> keys)
                .edit(KEYS, old -> cards)
                .move(CONFIGURATION, "a")
                .move(RESULT, "b");
        sample.add("again/pretty.json", sample.json(DECODED).toPrettyString());
        Report report = sample.verify();
        assertThat(passed(report))
                .containsAll(Stream.of(EventCheck.values()).map(EventCheck::id).toList());
        assertThat(report.findings())
                .filteredOn(finding -> finding.severity() == Severity.WARNING)
                .hasSize(2);
    }

    @Test
    void orderAndSpellingInTheResultDoNotMatter() {
        Report report = unsigned()
                .replace(RESULT, "(<countingCircleId>.*?</countingCircleId>)(.*?)(</countingCircleRawData>)", "$2$1$3")
                .replace(RESULT, "(<voteIdentification>v1</voteIdentification>)(.*?)(</voteRawData>)", "$2$1$3")
                .replace(
                        RESULT,
                        "(<ballotPosition>.*?</ballotPosition>)(<ballotPosition>.*?</ballotPosition>)",
                        "$2\n$1")
                .replace(RESULT, "<isEmpty>true", "<isEmpty>")
                .replace(RESULT, "<isUnchangedBallot>false", "<isUnchangedBallot> 0")
                .replace(RESULT, " Zeisig", "\n Zei<!-- x -->sig ")
                .replace(RESULT, "<a:answerText>", "<a:answerTextShort>x</a:answerTextShort>$0")
                .verify();
        assertThat(passed(report)).contains(RECORDS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <castedVote>        | <weight>9</weight>$0                             | does not belong
            <castedVote>        | <castedVote>1</castedVote>$0                     | more than once
            <castedVote>        | <a:castedVote>1</a:castedVote>$0                 | does not belong
            <castedVote>        | <castedVote times="2">                           | attribute
            <castedVote>        | $0<x></x>                                        | does not belong
            <casted>            | $0yes                                            | between elements
            <voteRawData>.*?</voteRawData> | $0$0                                  | more than once
            <rawData>           | <rawData></rawData>$0                            | more than once
            <rawData>           | <reportingBody><rawData></rawData></reportingBody>$0 | does not belong
            <rawDataDelivery>   | <deliveryHeader><result>9</result></deliveryHeader>$0 | does not belong
            <rawDataDelivery>   | <deliveryHeader result="9"></deliveryHeader>$0   | attribute
            <rawDataDelivery>   | <rawDataDelivery result="9">                     | attribute
            <delivery           | $0 result="9"                                    | attribute
            <rawData>           | <x></x>$0                                        | does not belong
            <countingCircleId>  | <x></x>$0                                        | does not belong
            <extension>         | <extension result="9">                           | attribute
            <rawDataDelivery>   | <rawData></rawData>$0                            | does not belong
            <extension>         | $0<x></x>                                        | and nothing else
            (<extension>)(.*)(</extension>)(</rawDataDelivery>) | <reportingBody>$2</reportingBody>$4 | and nothing else
            </ds:SignatureValue> | $0<ds:Object></ds:Object>                       | one shape
            eCH-0222/3          | eCH-0222/1                                       | version 1.5
            """)
    void whatAnotherReaderMightCountIsUnreadable(String regex, String replacement, String words) {
        Reports.assertVerdict(unsigned().replace(RESULT, regex, replacement).verify(), Verdict.UNREADABLE, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            config/7                 ; config/6                   ; version 1.5
            </ds:Signature>          ; $0<x></x>                  ; and nothing else
            (?<=<answerInfo><language>)rm ; en                    ; in the language rm
            <answerIdentification>   ; $0a|                       ; vertical bar
            <candidateAccumulation>2 ; <candidateAccumulation>999999999 ; more than 100,000 options
            """)
    void aConfigurationThatCannotBeFollowedIsUnreadable(String regex, String replacement, String words) {
        Reports.assertVerdict(toy().replace(CONFIGURATION, regex, replacement).verify(), Verdict.UNREADABLE, words);
    }

    @ParameterizedTest
    @ValueSource(strings = {LAST, DECODED})
    void aFileOfTheTallyComponentHasNoFurtherMember(String file) {
        Reports.assertVerdict(
                toy().json(file, json -> json.put("winner", "no")).verify(), Verdict.UNREADABLE, "winner");
    }

    @Test
    void aListWithTooFewCandidatesExcusesOneRecordAndNeverPasses() {
        Sample sample = unsigned().replace(CONFIGURATION, "InList>1", "InList>2");
        Reports.assertVerdict(sample.verify(), Verdict.INCOMPLETE, "too few candidates");
        assertThat(passed(sample.verify())).doesNotContain(RECORDS);

        String half =
                "<electionGroupBallotRawData>(?:(?!</electionGroupBallotRawData>).)*>l1<(?:(?!</electionGroupBallotRawData>).)*isEmpty.*?</electionGroupBallotRawData>";
        sample.replace(RESULT, half, "")
                .replace(RESULT, "ValidVotingCardsTotal>5", "ValidVotingCardsTotal>4")
                .replace(RESULT, "InvalidVotingCardsTotal>0", "InvalidVotingCardsTotal>1");
        Reports.assertVerdict(sample.verify(), Verdict.INCOMPLETE, "too few candidates");

        byte[] dropped = sample.bytes(RESULT);
        for (List<String> more : List.of(
                List.of("<ballotRawData>.*?</ballotRawData>", "$0$0"),
                List.of("<electionGroupBallotRawData>.*?</electionGroupBallotRawData>", "$0$0$0"),
                List.of("ValidVotingCardsTotal>4", "ValidVotingCardsTotal>3"))) {
            sample.edit(RESULT, old -> dropped).replace(RESULT, more.getFirst(), more.getLast());
            Reports.assertVerdict(sample.verify(), Verdict.FAILED);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <abstentionAllowed>false         | <abstentionAllowed>1
            <eligibility>explicit            | <eligibility>implicit
            </election>                      | $0<implicitWriteInCandidate></implicitWriteInCandidate>
            <standardAnswerType>NO           | <standardAnswerType>YES
            <typeOfElection>2                | <typeOfElection>1
            <candidateReferenceOnPosition>1  | <candidateReferenceOnPosition>9
            (?<=city</domainOfInfluenceIdentification></domainOfInfluence><countingCircle><countingCircleIdentification>)city | other
            """)
    void underAnUnseenConfigurationAgreementPassesAndADifferenceAccusesNobody(String regex, String replacement) {
        Sample sample = unsigned().replace(CONFIGURATION, regex, replacement);
        assertThat(passed(sample.verify())).contains(RECORDS, "swiss-post.setup.options");
        Report report = sample.replace(RESULT, "Zeisig", "Zaunkönig")
                .replace(CONFIGURATION, "Elster", "Eule")
                .verify();
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "That may be honest");
        assertThat(Reports.checks(report, Status.INCOMPLETE)).containsExactly("swiss-post.setup.options", RECORDS);
    }

    @Test
    void twoBoxesOfOneCircleAreAddedUp() {
        Sample sample = unsigned()
                .replace(CONFIGURATION, "<countingCircleIdentification>test", "<countingCircleIdentification>town")
                .replace(
                        RESULT,
                        "(<countingCircleId>town.*?Total>)5(.*?)(</voteRawData>.*?</countingCircleRawData>).*?(<ballotRawData>.*?</ballotRawData>).*?</countingCircleRawData>",
                        "$16$2$4$3");
        Report report = sample.verify();
        assertThat(passed(report)).contains(RECORDS, "swiss-post.tally.cards");
        assertThat(report.results()).noneMatch(Result::differs);
    }

    /** A certificate is the package's own word, whatever its bytes are, so only signed files are changed. */
    @Tag("slow")
    @Test
    void noChangeGivesAnErrorOrGoesUnnoticed() {
        Sweep.run(WHOLE, folder, EventTest::changeSomething, "(?!)");
    }

    private static String changeSomething(Sample sample, Random random) {
        List<String> files = sample.files().stream()
                .map(Path::toString)
                .filter(name -> !name.endsWith(".pem"))
                .toList();
        String file = files.get(random.nextInt(files.size()));
        if (file.endsWith(".xml")) {
            int fromEnd = 1 + random.nextInt(sample.bytes(file).length);
            sample.flip(file, fromEnd);
            return "flip " + fromEnd + " in " + file;
        }
        ObjectNode json = sample.json(file);
        String what = Edits.anything(json, random);
        sample.write(file, json.toString());
        return what + " in " + file;
    }
}
