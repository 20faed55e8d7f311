package org.scrutineer.audit;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.scrutineer.model.CheckResult;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;

/**
 * What the checks of a run came to, before it is screened and put into a report. These are all the parts that a pin can
 * change, and they hold no file.
 *
 * @param findings sorted and screened
 * @param checks those that have findings, by their ids
 */
record Outcome(
        Request request,
        List<StageResult> stages,
        List<Finding> findings,
        Map<String, Check> checks,
        List<Fingerprint> fingerprints,
        List<Message> assumptions,
        List<Message> notices) {
    private static final List<String> PINS =
            Stream.of(PinCheck.values()).map(Check::id).toList();

    /** Gives a finding to each stage that would otherwise be incomplete without a word. */
    static Outcome of(Audit audit, List<StageResult> stages, Screen screen) {
        for (StageResult result : stages) {
            if (result.status() == Status.INCOMPLETE && !audit.findings().holdsBack(result.stage())) {
                audit.doubt(result.stage(), Place.NOWHERE, audit.dropped().whyUnfinished(result.stage()));
            }
        }
        ReportFacts facts = audit.facts();
        return new Outcome(
                audit.request(),
                stages.stream().map(Outcome::pinsFirst).toList(),
                audit.findings().sorted(screen),
                audit.findings().checks(),
                facts.fingerprints(),
                facts.assumptions(),
                facts.notices());
    }

    /** In one order, whenever each was compared. */
    private static StageResult pinsFirst(StageResult stage) {
        Comparator<CheckResult> order =
                Comparator.comparingInt(check -> PINS.contains(check.id()) ? PINS.indexOf(check.id()) : PINS.size());
        return new StageResult(
                stage.stage(),
                stage.status(),
                stage.checks().stream().sorted(order).toList());
    }

    /** This outcome with that of an audit which only compared these pins. */
    Outcome pinning(List<Pinnable.Pin> pins, Pinnable pinnable, Screen screen) {
        Audit audit = pinnable.compare(Request.NONE.pinning(pins));
        Outcome late = of(audit, List.of(audit.ledger().result(Stage.SETUP)), screen);
        Map<String, Check> known = new HashMap<>(checks);
        known.putAll(late.checks);
        return new Outcome(
                request.pinning(pins),
                stages.stream()
                        .map(stage -> stage.stage() == Stage.SETUP ? joined(stage, late.stages.getFirst()) : stage)
                        .toList(),
                Stream.concat(late.findings.stream(), findings.stream())
                        .distinct()
                        .sorted(Findings.ORDER)
                        .toList(),
                known,
                fingerprints.stream()
                        .map(print -> isPinned(print, audit, pinnable)
                                ? new Fingerprint(print.id(), print.name(), print.sha256(), true)
                                : print)
                        .toList(),
                Pins.stillAssumed(assumptions, late.request),
                Stream.concat(notices.stream(), late.notices.stream()).toList());
    }

    private static boolean isPinned(Fingerprint print, Audit late, Pinnable pinnable) {
        return print.id().equals("key")
                ? late.facts().fingerprints().contains(new Fingerprint(print.id(), print.name(), print.sha256(), true))
                : late.request().elections().stream().filter(pinnable::isHash).anyMatch(print.sha256()::equals);
    }

    private static StageResult joined(StageResult first, StageResult second) {
        Status status =
                first.status() == Status.FAILED || second.status() == Status.PASSED ? first.status() : second.status();
        return pinsFirst(new StageResult(
                first.stage(),
                status,
                Stream.concat(first.checks().stream(), second.checks().stream()).toList()));
    }

    /** This outcome, kept from {@code verified} for these reasons, which concern no stage. */
    Outcome holdingBack(List<Message> reasons) {
        List<Finding> all = Stream.concat(reasons.stream().map(Findings::incomplete), findings.stream())
                .toList();
        return new Outcome(request, stages, all, checks, fingerprints, assumptions, notices);
    }

    Verdict verdict() {
        Verdict verdict = stages.isEmpty() ? Verdict.INCOMPLETE : Verdict.VERIFIED;
        for (StageResult stage : stages) {
            verdict = verdict.worse(
                    switch (stage.status()) {
                        case FAILED -> Verdict.FAILED;
                        case INCOMPLETE -> Verdict.INCOMPLETE;
                        case PASSED, SKIPPED -> Verdict.VERIFIED;
                    });
        }
        for (Finding finding : findings) {
            verdict = verdict.worse(finding.severity().bestVerdict());
        }
        return verdict;
    }

    /** Whether every stage was asked for, and only the absence of the withheld ones' evidence stands against a verdict. */
    boolean lacksOnly(List<Stage> withheld) {
        return verdict() == Verdict.INCOMPLETE
                && !withheld.isEmpty()
                && stages.stream()
                        .allMatch(stage -> request.asksFor(stage.stage())
                                && (stage.status() != Status.INCOMPLETE || withheld.contains(stage.stage())))
                && findings.stream()
                        .filter(finding -> finding.severity() == Severity.INCOMPLETE)
                        .allMatch(finding -> finding.message().key().equals("audit.missing")
                                && finding.stage().filter(withheld::contains).isPresent());
    }

    boolean has(PinCheck pin, Status status) {
        return stages.stream()
                .flatMap(stage -> stage.checks().stream())
                .anyMatch(check -> check.id().equals(pin.id()) && check.status() == status);
    }
}
