package org.scrutineer.audit;

import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Message;
import org.scrutineer.model.ReliedReport;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;

/** Derives the verdict from the stages and the findings, and makes the report. */
final class Conclusion {
    private final Audit audit;
    private final Screen screen;
    private final List<Input> inputs;
    private final List<String> ignored;

    /** What a report says about the verifier, and what the voting system claims if all is well. */
    record About(String version, String engine, @Nullable Message claim) {}

    Conclusion(Audit audit, Screen screen, List<Input> inputs, List<String> ignored) {
        this.audit = audit;
        this.screen = screen;
        this.inputs = inputs;
        this.ignored = ignored;
    }

    Inspection inspection() {
        ReportFacts facts = audit.facts();
        return new InspectionImpl(
                facts.system(),
                facts.election(),
                List.copyOf(audit.ledger().stages()),
                each(inputs, screen::input),
                each(ignored, screen::text),
                each(audit.request().ignore(), screen::text),
                each(facts.paths(), screen::text),
                audit.request().showPersonalData(),
                each(facts.fingerprints(), screen::fingerprint),
                each(facts.missing(), screen::missing),
                findings(),
                facts.reworded());
    }

    private List<Finding> findings() {
        ReportFacts facts = audit.facts();
        List<Finding> sorted = audit.findings().sorted(screen);
        return Diagnosis.of(
                sorted,
                audit.findings().checks(),
                facts.results().isEmpty() ? OptionalLong.empty() : facts.ballots(),
                new ExplainArguments(audit, screen, sorted));
    }

    Report report(List<Input> subject, About about) {
        if (audit.focus().isOn()) {
            throw new IllegalStateException("a run that explains leaves out work, and so has no verdict");
        }
        Ledger ledger = audit.ledger();
        List<StageResult> stages = ledger.stages().stream().map(this::result).toList();
        List<ReliedReport> relied = audit.reliance().relied(stages, screen);
        Set<Stage> scope = EnumSet.noneOf(Stage.class);
        ledger.stages().stream().filter(audit::isAsked).forEach(scope::add);
        for (Stage stage : audit.request().only()) {
            if (!stages.isEmpty() && scope.add(stage)) {
                audit.doubt(stage, Place.NOWHERE, Message.of("audit.no-such-stage", stage));
            }
        }
        for (StageResult result : stages) {
            if (result.status() == Status.INCOMPLETE && !audit.findings().holdsBack(result.stage())) {
                audit.doubt(result.stage(), Place.NOWHERE, Message.of("audit.not-finished"));
            }
        }

        Inspection inspection = inspection();
        Verdict verdict = verdict(stages, inspection.findings());
        ReportFacts facts = audit.facts();
        return new ReportImpl(
                inspection,
                about.version(),
                about.engine(),
                verdict,
                screen.message(Headline.of(verdict, stages, relied, audit, about.claim())),
                facts.isTestElection(),
                relied,
                RunRecord.of(audit, about.engine().equals("plain"), inputs, screen),
                each(subject, screen::input),
                each(facts.notices(), screen::message),
                List.copyOf(scope),
                facts.ballots(),
                stages,
                each(facts.assumptions(), screen::message),
                facts.results(),
                each(facts.tables(), screen::table),
                facts.flows(),
                facts.ballotSearch().map(screen::search));
    }

    private StageResult result(Stage stage) {
        if (audit.reliance().takes(stage)) {
            return audit.reliance().result(stage);
        }
        return audit.covers(stage)
                ? audit.ledger().result(stage)
                : audit.ledger().skipped(stage);
    }

    private static Verdict verdict(List<StageResult> stages, List<Finding> findings) {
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

    private static <T> List<T> each(List<T> items, UnaryOperator<T> screened) {
        return items.stream().map(screened).toList();
    }
}
