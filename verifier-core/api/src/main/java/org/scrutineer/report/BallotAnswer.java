package org.scrutineer.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.scrutineer.model.BallotSearch;
import org.scrutineer.model.BallotSearch.Sighting;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Standing;
import org.scrutineer.model.Verdict;

/** What a verification can tell of one ballot. It says that a ballot is absent only if all that were received were read. */
public final class BallotAnswer {
    private final Report report;
    private final List<Sighting> sightings;

    public enum Outcome {
        FOUND,
        ABSENT,
        /** It was not found, but the ballots are not all here, or were not all read. */
        UNKNOWN;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private BallotAnswer(Report report, List<Sighting> sightings) {
        this.report = report;
        this.sightings = sightings;
    }

    /** Looks for a hash as {@link BallotSearch#find} does. */
    public static BallotAnswer of(Report report, String sha256) {
        return new BallotAnswer(
                report, report.ballotSearch().map(search -> search.find(sha256)).orElse(List.of()));
    }

    public Report report() {
        return report;
    }

    public List<Sighting> sightings() {
        return sightings;
    }

    public Outcome outcome() {
        if (!sightings.isEmpty()) {
            return Outcome.FOUND;
        }
        return report.ballotSearch().filter(BallotSearch::isWhole).isPresent() ? Outcome.ABSENT : Outcome.UNKNOWN;
    }

    /** Whether the ballot enters the count by the rules, and the verdict shows that the count follows them. */
    public boolean isCounted() {
        return report.verdict() == Verdict.VERIFIED
                && !report.isPartial()
                && sightings.stream()
                        .flatMap(found -> found.standing().stream())
                        .anyMatch(standing -> standing.fate() == Fate.COUNTED && !standing.provisional());
    }

    /** 0 if it is there and 1 if it is not; else the code of {@code error}, {@code unreadable} or {@code incomplete}. */
    public int exitCode() {
        return switch (outcome()) {
            case FOUND -> 0;
            case ABSENT -> 1;
            case UNKNOWN ->
                obstacle()
                        .map(finding -> finding.severity().bestVerdict())
                        .orElse(Verdict.INCOMPLETE)
                        .exitCode();
        };
    }

    private Optional<Finding> obstacle() {
        return report.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR || finding.severity() == Severity.UNREADABLE)
                .findFirst();
    }

    /** Why there is no sighting, and how far the answer can be relied on. */
    public List<Message> remarks() {
        List<Message> remarks = new ArrayList<>();
        if (outcome() == Outcome.ABSENT) {
            remarks.add(Message.of("ledger.answer.absent.why"));
        } else if (outcome() == Outcome.UNKNOWN) {
            remarks.add(obstacle()
                    .map(finding -> Message.of(
                            "ledger.answer.unknown.cut-short",
                            finding.file().map(file -> file + ": ").orElse(""),
                            finding.message()))
                    .orElse(Message.of("ledger.answer.unknown.nothing")));
        }
        remarks.add(Message.of("ledger.answer.verdict", Caption.brief(report)));
        if (outcome() == Outcome.FOUND && (report.verdict() != Verdict.VERIFIED || report.isPartial())) {
            remarks.add(Message.of("ledger.answer.verdict.caution"));
        }
        if (report.isConfidential()) {
            remarks.add(Message.of("ledger.answer.confidential"));
        }
        return List.copyOf(remarks);
    }

    /** For a terminal. Text from the package never starts a line. */
    public String text(Locale locale) {
        Wording words = new Wording(locale);
        List<String> lines = new ArrayList<>(
                List.of(words.say(Message.of("ledger.answer." + outcome().id()))));
        for (Sighting found : sightings) {
            lines.add("");
            lines.add(
                    "  - " + words.say(Message.of("ledger.answer.place", found.file(), Long.toString(found.index()))));
            found.standing().ifPresent(standing -> lines.add("    " + words.say(fate(standing))));
            lines.add("    " + words.say(found.what()));
            found.standing().flatMap(BallotAnswer::grounds).ifPresent(why -> lines.add("    " + words.say(why)));
        }
        lines.add("");
        remarks().forEach(remark -> lines.add(words.say(remark)));
        return String.join("\n", lines) + "\n";
    }

    /** The fate as a line, which says if it is provisional. */
    public static Message fate(Standing standing) {
        Message word = Message.of("ledger.fate." + standing.fate().id());
        return Message.of(
                "ledger.answer.fate", standing.provisional() ? Message.of("ledger.answer.provisional", word) : word);
    }

    /** The rule that the ballot breaks, or why the rules leave a choice. */
    public static Optional<Message> grounds(Standing standing) {
        return standing.reason()
                .map(reason -> standing.check()
                        .map(check -> Message.of("ledger.answer.rule", check, reason))
                        .orElse(Message.of("ledger.answer.doubt", reason)));
    }
}
