package org.scrutineer.system.zeus;

import static org.scrutineer.system.zeus.ZeusCheck.TALLY_FINGERPRINT;
import static org.scrutineer.system.zeus.ZeusCheck.TALLY_REPORT;
import static org.scrutineer.system.zeus.ZeusCheck.TALLY_RESULTS;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.ReportFacts;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Column;
import org.scrutineer.model.Flow;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Exhibits;

/** Compares the published codes with the plaintexts, checks the document's closing words, and counts. */
record TallyStage(Setup setup) {
    static final List<String> KEYS = List.of("results", "election_fingerprint", "election_report");

    void checkResults(Column<BigInteger> votes) {
        AtomicInteger seen = new AtomicInteger();
        setup.document().top().stream(
                "results",
                reader -> reader.array(() -> {
                    int i = seen.getAndIncrement();
                    BigInteger published = reader.integer();
                    if (i < votes.size()) {
                        setup.audit()
                                .showing(sheet ->
                                        sheet.personal(own -> own.differ(setup.place(), published, votes.get(i))))
                                .expect(
                                        published.equals(votes.get(i)),
                                        TALLY_RESULTS,
                                        setup.place().at(i),
                                        Message.of("zeus.results.other"));
                    }
                }));
        setup.audit()
                .showing(Exhibits.length(setup.place(), seen.get(), votes.size()))
                .expect(
                        seen.get() == votes.size(),
                        TALLY_RESULTS,
                        setup.place(),
                        Message.of("zeus.results.length", seen.get(), votes.size()));
    }

    void checkClosing(Digest fingerprint, Map<String, String> excluded) {
        Document.Part top = setup.document().top();
        String stated = top.tree("election_fingerprint").string();
        setup.audit()
                .focus()
                .compare(
                        TALLY_FINGERPRINT,
                        setup.place(),
                        Message.of("explain.what.sha256"),
                        Focus.from(stated, "explain.from.package"),
                        Focus.from(fingerprint.hex(), "explain.from.hash"));
        setup.audit().expect(stated.equals(fingerprint.hex()), TALLY_FINGERPRINT, setup.place());
        String report = top.tree("election_report").string();
        Optional<String> due = dueReport(report, stated, excluded);
        // The report names the excluded voters.
        setup.audit()
                .showing(sheet -> sheet.personal(own -> due.ifPresentOrElse(
                        text -> own.differ(
                                setup.place(),
                                report.lines().toList(),
                                text.lines().toList()),
                        () -> own.read(
                                "explain.what.voters",
                                Focus.in(setup.place(), report),
                                Focus.derived(excluded.entrySet())))))
                .expect(due.equals(Optional.of(report)), TALLY_REPORT, setup.place());
    }

    /** Empty if the report does not name each excluded voter once. */
    private Optional<String> dueReport(String report, String fingerprint, Map<String, String> excluded) {
        StringBuilder expected = new StringBuilder();
        numbered(expected, "TRUSTEE", setup.trustees().stream().map(Hex::of).toList());
        numbered(expected, "CANDIDATE", setup.candidates());
        // The excluded voters come in any order, so the report itself says whose turn it is.
        Map<String, String> left = new HashMap<>(excluded);
        for (int i = 0; i < excluded.size(); i++) {
            int start =
                    expected.append("EXCLUDED VOTER ").append(i).append(": ").length();
            int end = report.indexOf(" (", start);
            String reason = end < 0 ? null : left.remove(report.substring(start, end));
            if (reason == null) {
                return Optional.empty();
            }
            expected.append(report, start, end).append(" (").append(reason).append(left.isEmpty() ? ")\n\n" : ")\n");
        }
        return Optional.of(expected + "ZEUS ELECTION FINGERPRINT: " + fingerprint + "\n");
    }

    private static void numbered(StringBuilder out, String label, List<String> entries) {
        for (int i = 0; i < entries.size(); i++) {
            out.append(label)
                    .append(' ')
                    .append(i)
                    .append(": ")
                    .append(entries.get(i))
                    .append('\n');
        }
        out.append('\n');
    }

    /** Gives no totals if the ballots leave open which of the rules is the poll's. */
    void count(Column<BigInteger> votes, List<CountingRule> rules) {
        List<Count> counts = rules.stream().map(rule -> Count.of(rule, votes)).toList();
        Optional<Count> decided = Count.decide(counts);
        decided.ifPresentOrElse(count -> report(count, votes.size()), () -> explain(counts));
        if (counts.size() > 1) {
            decided.map(count -> Message.of("zeus.kind.guessed", count.rule().id(), count.invalid(), votes.size()))
                    .ifPresent(setup.audit().facts()::notice);
        } else {
            // Only the user can have left out the ranking, which fits any entries.
            decided.filter(count -> !(count.rule() instanceof CountingRule.Ranking) && count.invalid() > 0)
                    .map(count -> Message.of("zeus.kind.named", count.rule().id(), count.invalid(), votes.size()))
                    .ifPresent(setup.audit().facts()::notice);
        }
    }

    private void explain(List<Count> counts) {
        Count strict = counts.getFirst();
        long selections = counts.getLast().valid();
        Message why = selections == 0
                ? Message.of("zeus.kind.no-selection")
                : Message.of("zeus.kind.undecided", strict.rule().id(), strict.valid(), selections);
        setup.audit().warn(Stage.TALLY, setup.place(), why);
        setup.audit().facts().notice(why);
    }

    private void report(Count count, int ballots) {
        ReportFacts facts = setup.audit().facts();
        IntStream.range(0, count.rule().entries())
                .filter(count.rule()::isCandidate)
                .forEach(entry -> facts.result(count.rule()
                        .line(setup.candidates().get(entry), count.totals().getOrDefault(entry, 0L))));
        facts.flow(new Flow(
                Message.of("zeus.flow.decrypted"),
                new Flow.Part(Message.of("zeus.flow.weighted"), ballots),
                List.of(
                        new Flow.Part(Message.of("zeus.flow.blank"), count.blank()),
                        new Flow.Part(Message.of("zeus.flow.invalid"), count.invalid())),
                new Flow.Part(Message.of("zeus.flow.valid"), count.valid())));
        setup.audit()
                .assume(
                        Stage.TALLY,
                        Message.of("zeus.assumed.rule." + count.rule().id()));
    }
}
