package org.scrutineer.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Result;
import org.scrutineer.testing.Sample;

class RecountTest {
    private static Result line(String district, String choice, String name, long count, long published) {
        return new Result("q", district, choice, name, count, OptionalLong.of(published));
    }

    private static List<Recount.Question> of(String sample) {
        return Recount.of(Verifier.builder().build().verify(List.of(Sample.original(sample))));
    }

    @Test
    void differencesThatCancelOutStillLeadTheTotals() {
        Report report = Altered.report(Map.of(
                "results",
                List.of(
                        line("1", "a", "Ann", 1, 2),
                        line("1", "b", "Bo", 5, 5),
                        line("1", "invalid", "", 9, 9),
                        line("2", "a", "Ann", 2, 1))));
        Recount.Question question = Recount.of(report).getFirst();
        assertThat(question.totals())
                .extracting(line -> line.name(Locale.ENGLISH), Recount.Line::count, Recount.Line::differs)
                .containsExactly(tuple("Ann", 3L, true), tuple("Bo", 5L, false), tuple("Invalid ballots", 9L, false));
        assertThat(question.districts()).extracting(Recount.District::id).containsExactly("1", "2");
    }

    @Test
    void namesakesKeepTheirIds() {
        List<Result> results = List.of(line("", "1", "Ann", 1, 1), line("", "2", "Ann", 2, 2));
        assertThat(Recount.of(Altered.report(Map.of("results", results))))
                .singleElement()
                .matches(Recount.Question::hasIds);
    }

    @Test
    void theLeadersStandNearTheVerdictOnlyIfNothingFailed() {
        List<Result> results = IntStream.range(0, 5)
                .mapToObj(i -> line("", "c" + i, "Name " + i, i / 2, i / 2))
                .toList();
        Recount.Lead lead =
                Recount.lead(Altered.report(Map.of("results", results))).orElseThrow();
        assertThat(lead.lines()).extracting(Recount.Line::count).containsExactly(2L, 1L, 1L);
        assertThat(lead.rest().orElseThrow().render(Locale.ENGLISH)).isEqualTo("… and 2 more, with at most 0 each");
        Report failed = Verifier.builder().build().verify(List.of(Sample.original("ivxv-vote-changed")));
        assertThat(failed.results()).isNotEmpty();
        assertThat(Recount.lead(failed)).isEmpty();
    }

    @Test
    void eachSystemsQuestionsAndChoicesHaveTheirNames() {
        List<Recount.Question> belenios = of("belenios-mixed");
        assertThat(belenios.get(1).title()).isEqualTo("2. Rank the plans");
        assertThat(belenios.get(1).totals().getFirst().name(Locale.ENGLISH)).matches("Plan 1: . · Plan 2: .*");
        assertThat(belenios.get(2).totals().getLast().name(Locale.ENGLISH)).isEqualTo("Blank ballots");
        assertThat(belenios).allMatch(question -> question.districts().isEmpty() && !question.hasIds());
        assertThat(of("egk-chain")).extracting(Recount.Question::title).containsExactly("Warden", "Board");
        assertThat(of("zeus-json")).singleElement().satisfies(question -> {
            assertThat(question.title()).isEqualTo("Uchwała");
            assertThat(question.hasIds() || question.hasPublished()).isFalse();
        });
    }

    @Test
    void aPageHasTheTotalsAndThenEveryDistrictClosedUnlessItDiffers() {
        List<Result> results = IntStream.range(0, 10_000)
                .mapToObj(i -> line("d" + i % 80, "c" + i, "Name " + i, i, i == 7 ? 8 : i))
                .toList();
        String html =
                new String(ReportFormat.HTML.render(Altered.report(Map.of("results", results)), Locale.ENGLISH), UTF_8);
        // AssertJ's containsSubsequence takes a minute on a page of this size.
        int at = 0;
        for (String part : List.of(
                "Everything public passed",
                "verdict: INCOMPLETE",
                "Not tied to the real election",
                "… and 9,997 more",
                "class=\"apart\"",
                "Totals of all districts",
                "Name 7<",
                "Name 9999<",
                "The first 10 of 10,000",
                "<details><summary>District d6<",
                "<details open=\"open\"><summary>District d7<")) {
            at = html.indexOf(part, at);
            assertThat(at).as(part).isNotNegative();
        }
    }
}
