package org.scrutineer.report;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Result;
import org.scrutineer.model.ResultNote;
import org.scrutineer.model.Verdict;

/** A report's recount as people read it: by question, the totals first, and then by district. */
public final class Recount {
    private static final int LEADING = 3;
    private static final Comparator<Line> ORDER = Comparator.comparing(Line::differs)
            .thenComparing(Line::isCandidate)
            .thenComparingLong(Line::count)
            .reversed();

    /**
     * One question.
     *
     * @param title in full; empty if the files give none
     * @param totals over all districts
     * @param districts empty if there are fewer than two
     * @param notes to stand beside its figures
     */
    public record Question(String title, List<Line> totals, List<District> districts, List<ResultNote> notes) {
        private boolean doubtsNames() {
            return notes.stream().anyMatch(ResultNote::doubtsNames);
        }

        /** Whether the organiser published any figure to compare with. */
        public boolean hasPublished() {
            return totals.stream().anyMatch(line -> line.published().isPresent());
        }

        /** Whether the choices' ids tell a reader anything: where candidates stand in districts, two share a name, or the names are in doubt. */
        public boolean hasIds() {
            List<Line> named =
                    totals.stream().filter(line -> !line.id().isEmpty()).toList();
            return named.stream()
                            .anyMatch(line -> doubtsNames()
                                    || !districts.isEmpty()
                                    || !line.sum().district().isEmpty())
                    || named.stream().map(line -> line.sum().name()).distinct().count() < named.size();
        }

        public boolean differs() {
            return totals.stream().anyMatch(Line::differs);
        }
    }

    /** The lines of one district. */
    public record District(String id, List<Line> lines) {
        public boolean differs() {
            return lines.stream().anyMatch(Line::differs);
        }
    }

    /**
     * One choice. Those that differ come first, then the candidates by their votes, and last the invalid and blank ballots.
     *
     * @param sum over its districts. It names a district only if there is one, and is published only if each part is.
     * @param id empty if it would only repeat the name
     * @param differs whether it does in any district, also if the differences cancel out
     */
    public record Line(Result sum, String id, boolean differs) {
        /** The name in full. It may come from the election's files, so escape it for the medium. */
        public String name(Locale locale) {
            return sum.name().isEmpty() ? sum.label().render(locale) : sum.name();
        }

        public long count() {
            return sum.count();
        }

        public OptionalLong published() {
            return sum.published();
        }

        public boolean isCandidate() {
            return sum.isCandidate();
        }
    }

    /**
     * The top of the first question, to stand near the verdict.
     *
     * @param question its title; empty if it is the only one
     * @param rest how close the others are, since the cut may part a tie; empty if there are none
     */
    public record Lead(String question, List<Line> lines, Optional<Message> rest, List<ResultNote> notes) {
        /** The line's name, after its id if the names are in doubt. Escape it for the medium. */
        public String label(Line line, Locale locale) {
            return notes.stream().anyMatch(ResultNote::doubtsNames)
                            && !line.id().isEmpty()
                    ? line.id() + " · " + line.name(locale)
                    : line.name(locale);
        }

        /** A line's votes beside those of the first, from 0 to 1. */
        public double share(Line line) {
            return line.count() / (double) Math.max(1, lines.getFirst().count());
        }
    }

    private Recount() {}

    /** Empty unless all that was checked has passed, and there is a candidate. */
    public static Optional<Lead> lead(Report report) {
        if (report.verdict() != Verdict.VERIFIED && !report.isPublicPartVerified()) {
            return Optional.empty();
        }
        List<Question> questions = of(report);
        List<Line> candidates = questions.stream()
                .limit(1)
                .flatMap(first -> first.totals().stream())
                .filter(Line::isCandidate)
                .toList();
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Lead(
                questions.size() > 1 ? questions.getFirst().title() : "",
                candidates.stream().limit(LEADING).toList(),
                candidates.stream()
                        .skip(LEADING)
                        .findFirst()
                        .map(next -> Message.of("report.leading.more", candidates.size() - LEADING, next.count())),
                questions.getFirst().notes()));
    }

    /** The questions, in the election's order. Empty if there was no recount. */
    public static List<Question> of(Report report) {
        return grouped(report.results(), Result::question).stream()
                .map(results -> {
                    List<District> districts = grouped(results, Result::district).stream()
                            .map(own -> new District(own.getFirst().district(), lines(own)))
                            .toList();
                    String id = results.getFirst().question();
                    return new Question(
                            report.wording(id),
                            lines(results),
                            districts.size() > 1 ? districts : List.of(),
                            report.resultNotes().stream()
                                    .filter(note -> note.isAbout(id))
                                    .toList());
                })
                .toList();
    }

    /** What must be said above the figures, if the run does not bear them out. */
    public static Optional<Message> caution(Report report) {
        boolean holds = (report.verdict() == Verdict.VERIFIED && !report.isPartial()) || report.isPublicPartVerified();
        return holds ? Optional.empty() : Optional.of(Message.of("report.results.unverified"));
    }

    private static List<Line> lines(List<Result> results) {
        return grouped(results, result -> List.of(result.choice(), result.name())).stream()
                .map(Recount::sum)
                .sorted(ORDER)
                .toList();
    }

    private static Line sum(List<Result> same) {
        Result first = same.getFirst();
        boolean isNamed = !first.name().isEmpty() && !first.choice().contains(first.name());
        return new Line(
                new Result(
                        first.question(),
                        same.size() == 1 ? first.district() : "",
                        first.choice(),
                        first.name(),
                        same.stream().mapToLong(Result::count).sum(),
                        same.stream().allMatch(result -> result.published().isPresent())
                                ? OptionalLong.of(same.stream()
                                        .mapToLong(result -> result.published().orElseThrow())
                                        .sum())
                                : OptionalLong.empty()),
                isNamed ? first.choice() : "",
                same.stream().anyMatch(Result::differs));
    }

    private static Collection<List<Result>> grouped(List<Result> results, Function<Result, ?> key) {
        return results.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }
}
