package org.scrutineer.system.ivxv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.CheckCase;
import org.scrutineer.Verifier;
import org.scrutineer.model.BallotLedger;
import org.scrutineer.model.Explanation;
import org.scrutineer.model.Explanation.Answer;
import org.scrutineer.model.Stage;
import org.scrutineer.report.JsonReport;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

/** A row of the ledger leads to the values of its record, and those name nobody unless asked to. */
class RecordExplanationTest {
    private static final Path REJECTIONS = Sample.original("rejections");
    private static final List<BallotLedger.Row> LEDGER = new ArrayList<>();

    static {
        var unused = Verifier.builder()
                .testCertificates(true)
                .only(List.of(Stage.BALLOT_BOX))
                .build()
                .verify(List.of(REJECTIONS), LEDGER::add);
    }

    @TempDir
    Path folder;

    private static Explanation explain(Path election, CheckCase asked, boolean personal) {
        return Verifier.builder()
                .testCertificates(true)
                .showPersonalData(personal)
                .build()
                .explain(List.of(election), asked);
    }

    private static CheckCase row(String check, Optional<String> breaks) {
        BallotLedger.Row row = LEDGER.stream()
                .filter(one -> one.standing().check().equals(breaks))
                .findFirst()
                .orElseThrow();
        return CheckCase.of(check).file(row.file()).index(row.record());
    }

    private static String json(Explanation explanation) {
        return JsonReport.compact(Locale.ENGLISH).render(explanation);
    }

    /** ID codes, names and times, also as they would stand in a certificate's hex. */
    private List<String> personal() {
        Sample sample = Sample.copy("rejections", folder.resolve("personal"));
        Set<String> personal = new TreeSet<>(sample.json("bb-1.json").findValuesAsText("name"));
        sample.json("bb-1.json").findValuesAsText("time").forEach(time -> personal.add(time.replace("Z", "")));
        Zips.unpack(sample.bytes("votes.zip"))
                .keySet()
                .forEach(name -> Pattern.compile("\\d{11,17}")
                        .matcher(name)
                        .results()
                        .forEach(found -> personal.add(found.group())));
        // One ballot was cast in the very second of the start, which is public.
        personal.remove("2026-06-01T06:00:00");
        return personal.stream()
                .flatMap(text -> Stream.of(text, HexFormat.of().formatHex(text.getBytes(UTF_8))))
                .toList();
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "whole",
                "eligible",
                "signature",
                "certificate",
                "timestamp",
                "status",
                "registered",
                "signer",
                "content",
                "period",
                "replay"
            })
    void aRejectedRecordFailsItsRuleAndAGoodOneHolds(String rule) {
        String check = "ivxv.ballot-box." + rule;
        Explanation rejected = explain(REJECTIONS, row(check, Optional.of(check)), false);
        Explanation good = explain(REJECTIONS, row(check, Optional.empty()), true);

        assertThat(rejected.answer()).isEqualTo(Answer.FAILS);
        assertThat(json(rejected)).contains("The record breaks this rule").doesNotContain(personal());
        assertThat(good.answer()).isEqualTo(Answer.HOLDS);
        assertThat(good.exhibit().comparisons().size()
                        + good.exhibit().readings().size())
                .isGreaterThan(1);
        assertThat(json(good)).doesNotContain("cannot be read");
    }

    @Test
    void aRuleThatARecordDidNotComeToIsUndecided() {
        assertThat(explain(REJECTIONS, row("ivxv.ballot-box.status", Optional.of("ivxv.ballot-box.signature")), false)
                        .answer())
                .isEqualTo(Answer.UNDECIDED);
    }

    @Test
    void anEntryThatNamesAnotherVoterShowsBothOnlyIfAsked() {
        Sample sample = Sample.copy("rejections", folder.resolve("misfiled"))
                .replace("bb-1.json", "(\"voterId\" *: *\")\\d+", "$1SOMEONE");
        CheckCase asked = CheckCase.of("ivxv.ballot-box.accepted");

        assertThat(json(explain(sample.root(), asked, false)))
                .contains("these differ: The voter")
                .doesNotContain("SOMEONE")
                .doesNotContain(personal());
        assertThat(json(explain(sample.root(), asked, true))).contains("SOMEONE");
    }

    @Test
    void aFieldThatDiffersIsNamedAndShownOnlyIfAsked() {
        Sample sample = Sample.copy("rejections", folder).replace("bb-1.json", "EEDU TESTVAHER", "SOMEONE ELSE");
        CheckCase asked = CheckCase.of("ivxv.ballot-box.accepted");

        assertThat(json(explain(sample.root(), asked, false)))
                .contains("these differ: The value of name")
                .doesNotContain("SOMEONE")
                .doesNotContain(personal());
        assertThat(json(explain(sample.root(), asked, true))).contains("SOMEONE ELSE", "EEDU TESTVAHER");
    }
}
