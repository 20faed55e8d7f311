package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.model.Message;
import org.scrutineer.model.Remedy;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;

/** Decides which stages an earlier report can vouch for, by what it says itself. */
final class Standing {
    private Standing() {}

    /**
     * The stages that passed there. Setup is never among them, since the join rests on it; nor is the last stage, so that
     * the result which the verdict names is always recounted here. Says beside the verdict why the report gives less.
     *
     * @param disputed the stages that failed in any report that the user gave
     */
    static Set<Stage> of(SavedReport report, String path, Set<Stage> disputed, Joints joints, Audit audit) {
        Set<Stage> stages = EnumSet.noneOf(Stage.class);
        Optional<Message> flaw = flaw(report);
        if (flaw.isPresent()) {
            tell(audit, path, Message.of("rely.nothing", flaw.get()));
            return stages;
        }
        Stage last = Collections.max(report.stages().keySet());
        report.stages().forEach((stage, status) -> {
            if (status == Status.PASSED && stage != Stage.SETUP && stage != last) {
                stages.add(stage);
            }
        });
        stages.removeAll(audit.reliance().request().rechecked());
        if (stages.isEmpty()) {
            tell(audit, path, Message.of("rely.nothing", Message.of("rely.nothing.no-stage")));
        }
        List<Stage> contradicted = stages.stream().filter(disputed::contains).toList();
        if (!contradicted.isEmpty()) {
            tell(audit, path, Message.of("rely.disputed", contradicted));
            contradicted.forEach(stages::remove);
        }
        Map<String, List<Stage>> lacking = new TreeMap<>();
        for (Stage stage : stages) {
            joints.indispensable(stage).stream()
                    .filter(check -> !report.checks().containsKey(check.id()) && !isWaived(check, audit))
                    .forEach(check -> lacking.computeIfAbsent(check.id(), first -> new ArrayList<>())
                            .add(stage));
        }
        lacking.forEach((check, without) -> {
            tell(audit, path, Message.of("rely.outdated", without, check, Message.of(check + ".claim")));
            without.forEach(stages::remove);
        });
        List<Stage> repeated =
                stages.stream().filter(stage -> !joints.canTake(stage, stages)).toList();
        if (!repeated.isEmpty()) {
            tell(audit, path, Message.of("rely.repeated", repeated));
            repeated.forEach(stages::remove);
        }
        return stages;
    }

    /** Every stage rests on the setup, and this run may lack the files on which that has failed. */
    static Set<Stage> failedIn(Stream<SavedReport> reports) {
        Set<Stage> failed = reports.flatMap(report -> report.stages().entrySet().stream())
                .filter(stage -> stage.getValue() == Status.FAILED)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return failed.contains(Stage.SETUP) ? EnumSet.allOf(Stage.class) : failed;
    }

    private static Optional<Message> flaw(SavedReport report) {
        Verdict verdict = report.verdict();
        if (report.stages().containsValue(Status.FAILED) || report.checks().containsValue(Status.FAILED)) {
            verdict = Verdict.FAILED;
        }
        for (SavedReport.Remark finding : report.findings()) {
            verdict = verdict.worse(finding.severity().bestVerdict());
        }
        if (verdict != Verdict.VERIFIED && verdict != Verdict.INCOMPLETE) {
            return Optional.of(Message.of("rely.nothing.verdict", Message.of("report.verdict." + verdict.id())));
        }
        if (report.stages().get(Stage.SETUP) != Status.PASSED) {
            return Optional.of(Message.of("rely.nothing.setup"));
        }
        // What was left unopened there could be evidence for any stage.
        return report.findings().stream()
                .filter(finding -> finding.severity() == Severity.INCOMPLETE
                        && finding.stage().isEmpty()
                        && !StrictRule.isObjection(finding.text()))
                .findFirst()
                .map(finding -> Message.of("rely.nothing.unseen"));
    }

    private static boolean isWaived(Check check, Audit audit) {
        return check.remedy().equals(Optional.of(Remedy.TEST_CERTIFICATES))
                && audit.pins().takeTestCertificates();
    }

    private static void tell(Audit audit, String path, Message why) {
        audit.warn(Stage.SETUP, Place.of(path), why);
        audit.facts().notice(why);
    }
}
