package org.scrutineer.audit;

import java.util.List;
import java.util.regex.Pattern;
import org.scrutineer.model.Message;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;

/** Brings the reservations of an earlier report into this one, which must not claim more than that did. */
final class CarryOver {
    /** A message shortens a long argument, so a sentence is quoted in pieces. */
    private static final Pattern PIECE = Pattern.compile("(?s).{1,250}(?: |\\z)|.{1,250}");

    private static final int MOST_PIECES = 8;

    private CarryOver() {}

    static void from(EarlierAudit earlier, Audit audit) {
        SavedReport.Caveats caveats = earlier.report().caveats();
        ReportFacts facts = audit.facts();
        if (caveats.testElection()) {
            facts.markTestElection();
        }
        List<Message> own = facts.assumptions();
        for (String text : caveats.assumptions()) {
            Message quoted = quoted(text, false);
            facts.assume(quoted);
            own.stream().filter(said -> SavedReport.says(text, said)).forEach(said -> facts.echo(quoted, said));
        }
        unsaid(caveats.notices(), facts.notices()).forEach(facts::notice);
        if (earlier.report().inputs().stream()
                .anyMatch(file -> Join.isOutside(file.path()) && !file.is(Reliance.ROLE))) {
            facts.notice(Message.of("rely.trusted-there"));
        }
        if (!caveats.ignorePatterns().isEmpty()) {
            facts.notice(Message.of("rely.quoted", Message.of("report.set-aside", caveats.ignorePatterns())));
        }
        for (SavedReport.Remark finding : earlier.report().findings()) {
            boolean checkedAgain = finding.stage()
                    .filter(stage -> stage != Stage.SETUP && audit.covers(stage))
                    .isPresent();
            if (finding.severity() == Severity.WARNING && !checkedAgain) {
                audit.findings()
                        .add(
                                Severity.WARNING,
                                finding.stage().orElse(null),
                                null,
                                Place.of(earlier.file()),
                                quoted(finding.text(), caveats.confidential()));
            }
        }
    }

    private static List<Message> unsaid(List<String> texts, List<Message> said) {
        return texts.stream()
                .filter(text -> said.stream().noneMatch(own -> SavedReport.says(text, own)))
                .map(text -> quoted(text, false))
                .toList();
    }

    private static Message quoted(String text, boolean personal) {
        Object whole = PIECE.matcher(text)
                .results()
                .limit(MOST_PIECES)
                .<Object>map(piece -> piece.group())
                .reduce((start, rest) -> Message.of("rely.pieces", start, rest))
                .orElse("");
        return Message.of("rely.quoted", personal ? new Message.Personal(text) : whole);
    }
}
