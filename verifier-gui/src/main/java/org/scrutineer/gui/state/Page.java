package org.scrutineer.gui.state;

import java.util.Locale;
import org.scrutineer.model.Report;
import org.scrutineer.model.Tie;
import org.scrutineer.model.Verdict;

/** The pages of an answer: first the questions that anyone asks, then what an auditor looks up. */
public enum Page {
    OVERVIEW,
    ELECTION,
    RECOUNT,
    BALLOTS,
    FINDINGS,
    LEDGER,
    CHECKS,
    FILES,
    TABLES;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Where a new answer opens. */
    static Page first(Report report, boolean asksForBallot) {
        if (report.verdict() == Verdict.FAILED) {
            return report.tie() == Tie.OTHER ? ELECTION : FINDINGS;
        }
        return asksForBallot && !report.stages().isEmpty() ? BALLOTS : OVERVIEW;
    }
}
