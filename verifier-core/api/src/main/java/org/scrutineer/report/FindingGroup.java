package org.scrutineer.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;

/**
 * The findings of one severity, stage and check. A report's groups come in its order, so the first cause leads, and the
 * groups that follow from another stand right behind it.
 *
 * @param follows whether these follow from the last group before them that does not
 * @param remarks whether they are the first cause, and how many ballots they touch
 */
public record FindingGroup(List<Finding> findings, boolean follows, List<Message> remarks) {
    public static List<FindingGroup> of(Report report) {
        Causes causes = new Causes(report.findings());
        List<FindingGroup> groups = new ArrayList<>();
        for (List<Finding> kind : Wording.byKind(causes.unfolded())) {
            groups.add(new FindingGroup(
                    kind,
                    false,
                    causes.remarks(kind).stream()
                            .filter(remark -> !remark.key().equals("explain.report.follow"))
                            .toList()));
            Set<Finding> roots = Set.copyOf(kind);
            List<Finding> effects = report.findings().stream()
                    .filter(finding -> finding.cause().filter(roots::contains).isPresent())
                    .toList();
            Wording.byKind(effects).forEach(same -> groups.add(new FindingGroup(same, true, List.of())));
        }
        return List.copyOf(groups);
    }

    public Finding first() {
        return findings.getFirst();
    }

    /** The command that explains a finding, quoted for a POSIX shell; empty if there is none. */
    public static Optional<String> command(Finding finding) {
        return Causes.commandLine(finding);
    }
}
