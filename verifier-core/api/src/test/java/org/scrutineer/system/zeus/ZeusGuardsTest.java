package org.scrutineer.system.zeus;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.testing.Edits.bump;
import static org.scrutineer.testing.Edits.drop;
import static org.scrutineer.testing.Edits.set;
import static org.scrutineer.testing.Edits.twice;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;

/** Rules that another would hide if they were lost, so each is known by the key of its message, or tried alone. */
class ZeusGuardsTest {
    @TempDir
    Path folder;

    private Report only(Stage stage, Consumer<JsonNode> edit) {
        return Documents.change(Sample.copy("zeus-short", folder), edit)
                .verify(Verifier.builder().only(Set.of(stage)));
    }

    @Test
    void aModulusOneBitShortIsWeakBeforeItIsTriedForPrimality() {
        BigInteger p = ONE.shiftLeft(2047).subtract(ONE);
        Report report = only(Stage.SETUP, set("/cryptosystem", List.of(p, ONE.shiftLeft(2040), p.shiftRight(1))));
        assertThat(Reports.words(report)).contains(Message.of("zeus.group.weak").render(Locale.ENGLISH));
    }

    @Test
    void aStageThatNeedsAbsentPartsOfASkippedOneSaysWhich() {
        Report report = only(Stage.DECRYPTION, drop("/votes").andThen(drop("/mixes")));

        Reports.assertVerdict(
                report, Verdict.INCOMPLETE, Message.of("zeus.missing.mixes").render(Locale.ENGLISH));
        assertThat(Reports.labels(report)).containsExactly("decryption audit.not-finished.skipped");
    }

    private static String votesOf(JsonNode root, int vote) {
        return "/cast_votes/" + root.at("/votes/" + vote + "/voter").asText();
    }

    static Stream<Consumer<JsonNode>> crookedRegisters() {
        return Stream.of(
                root -> twice("/cast_vote_index/0")
                        .andThen(twice(votesOf(root, 1) + "/0"))
                        .accept(root),
                root -> set(votesOf(root, 1) + "/0", "a").accept(root),
                root -> twice(votesOf(root, 1) + "/0").accept(root));
    }

    @ParameterizedTest
    @MethodSource("crookedRegisters")
    void eachVoteStandsOnceInTheOrderAndOnceUnderAVoter(Consumer<JsonNode> edit) {
        Report report = only(Stage.BALLOT_BOX, edit);
        assertThat(report.findings())
                .anyMatch(finding -> finding.message()
                        .render(Locale.ENGLISH)
                        .contains(Message.of("zeus.index.voters").render(Locale.ENGLISH)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theProofsDoNotPassUnlessEachVoteHasOneRecord(boolean doubled) {
        Report report = only(Stage.BALLOT_PROOFS, doubled ? twice("/votes/4") : drop("/votes/4"));
        assertThat(Reports.checks(report, Status.PASSED)).doesNotContain("zeus.ballot-proofs.proof");
    }

    @Test
    void aPollWithoutMixesIsIncomplete() {
        assertThat(Reports.labels(only(Stage.SHUFFLE, set("/mixes", List.of()))))
                .contains("shuffle zeus.missing.mixes");
    }

    @Test
    void aPollWithoutTrusteesIsWarnedOf() {
        assertThat(Reports.labels(only(Stage.SETUP, set("/trustees", Map.of()))))
                .contains("setup zeus.no-trustees");
    }

    @Test
    void aPartThatIsNeededIsNamed() {
        Reports.assertVerdict(only(Stage.SETUP, drop("/zeus_public")), Verdict.UNREADABLE, "zeus_public");
    }

    @ParameterizedTest
    @EnumSource(names = {"DECRYPTION", "TALLY"})
    void eachStageAloneChecksTheFactors(Stage stage) {
        Report report = only(stage, bump("/zeus_decryption_factors/2/1/3").andThen(bump("/results/1")));
        Reports.assertVerdict(report, Verdict.FAILED);
        assertThat(report.results()).isEmpty();
    }

    @Test
    void aReceiptMayLoseItsLastLineEnd() {
        Sample sample = Sample.copy("zeus-short", folder);
        sample.add(
                "mine", Documents.read(sample).at("/votes/1/signature").asText().stripTrailing());
        Reports.assertVerdict(sample.verify(Verifier.builder().only(Set.of(Stage.BALLOT_BOX))), Verdict.VERIFIED);
    }

    @Test
    void nobodyKnowsASecretOfTheIdentityOrChoosesAnOldChallenge() {
        BigInteger four = BigInteger.valueOf(4);
        Cryptosystem system = new Cryptosystem(ModularGroup.squares(BigInteger.valueOf(23), four));
        Function<Cryptosystem.Rule, Cryptosystem.Proof> proof =
                rule -> new Cryptosystem.Proof(rule, List.of(four), new Reply(four, ONE));
        assertThat(system.knowledge(four, proof.apply(Cryptosystem.Rule.CURRENT), List.of()))
                .isPresent();
        assertThat(system.knowledge(ONE, proof.apply(Cryptosystem.Rule.CURRENT), List.of()))
                .isEmpty();
        assertThat(system.knowledge(four, proof.apply(Cryptosystem.Rule.OLD), List.of()))
                .isEmpty();
    }

    @Test
    void aNumberInAReceiptHasOneSpelling() {
        assertThat(Hex.parse("a0")).contains(BigInteger.valueOf(160));
        assertThat(List.of("", "A0", "0a0", "g", "1".repeat(8193)))
                .allMatch(text -> Hex.parse(text).isEmpty());
    }
}
