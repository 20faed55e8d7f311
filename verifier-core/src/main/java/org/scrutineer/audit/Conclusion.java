package org.scrutineer.audit;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;

/** Derives the verdict from the stages and the findings. */
final class Conclusion {
    /** What a report says about the verifier, and what the voting system claims if all is well. */
    record About(String version, String engine, @Nullable Message claim) {}

    private Conclusion() {}

    static Inspection inspection(Audit audit, List<Input> inputs, List<String> ignored) {
        Dossier dossier = audit.dossier();
        return new Survey(
                dossier.system(),
                dossier.election(),
                List.copyOf(audit.ledger().stages()),
                inputs,
                ignored,
                audit.request().ignore(),
                dossier.paths(),
                audit.request().showPersonalData(),
                dossier.fingerprints(),
                dossier.missing(),
                audit.findings(),
                dossier.reworded());
    }

    static Report report(Audit audit, List<Input> inputs, List<String> ignored, About about) {
        Ledger ledger = audit.ledger();
        List<StageResult> stages = ledger.stages().stream()
                .map(stage -> audit.covers(stage) ? ledger.result(stage) : ledger.skipped(stage))
                .toList();
        Set<Stage> scope = EnumSet.noneOf(Stage.class);
        ledger.stages().stream().filter(audit::covers).forEach(scope::add);
        for (Stage stage : audit.request().only()) {
            if (!stages.isEmpty() && scope.add(stage)) {
                audit.doubt(stage, Place.NOWHERE, Message.of("audit.no-such-stage", stage));
            }
        }
        stages.stream().filter(stage -> stage.status() == Status.INCOMPLETE).forEach(stage -> explain(audit, stage));

        Verdict verdict = stages.isEmpty() ? Verdict.INCOMPLETE : Verdict.VERIFIED;
        for (StageResult stage : stages) {
            verdict = verdict.worse(
                    switch (stage.status()) {
                        case FAILED -> Verdict.FAILED;
                        case INCOMPLETE -> Verdict.INCOMPLETE;
                        case PASSED, SKIPPED -> Verdict.VERIFIED;
                    });
        }
        for (Finding finding : audit.findings()) {
            verdict = verdict.worse(finding.severity().bestVerdict());
        }

        Dossier dossier = audit.dossier();
        return new Outcome(
                inspection(audit, inputs, ignored),
                about.version(),
                about.engine(),
                verdict,
                headline(verdict, stages, about.claim()),
                dossier.isTestElection(),
                inputs.stream()
                        .filter(input -> dossier.subject().stream()
                                .anyMatch(file -> file.path().equals(input.path())))
                        .toList(),
                dossier.notices(),
                List.copyOf(scope),
                dossier.ballots(),
                stages,
                dossier.assumptions(),
                dossier.results(),
                dossier.tables(),
                dossier.flows(),
                dossier.ballotSearch());
    }

    /** No stage is incomplete without a finding that says why. */
    private static void explain(Audit audit, StageResult result) {
        boolean explained = audit.findings().stream()
                .filter(finding -> finding.severity().bestVerdict() != Verdict.VERIFIED)
                .anyMatch(finding -> finding.stage().equals(Optional.of(result.stage())));
        if (!explained) {
            audit.doubt(result.stage(), Place.NOWHERE, Message.of("audit.not-finished"));
        }
    }

    private static Message headline(Verdict verdict, List<StageResult> stages, @Nullable Message claim) {
        List<Stage> passed = with(Status.PASSED, stages);
        List<Stage> skipped = with(Status.SKIPPED, stages);
        Message headline = switch (verdict) {
            case VERIFIED -> skipped.isEmpty() ? requireNonNull(claim) : Message.of("audit.headline.narrowed", passed);
            case FAILED -> Message.of("audit.headline.failed", with(Status.FAILED, stages));
            case INCOMPLETE ->
                passed.isEmpty()
                        ? Message.of("audit.headline.nothing")
                        : Message.of("audit.headline.incomplete", passed);
            case UNREADABLE -> Message.of("audit.headline.unreadable");
            case ERROR -> Message.of("audit.headline.error");
        };
        return skipped.isEmpty() ? headline : Message.of("audit.headline.skipped", headline, skipped);
    }

    private static List<Stage> with(Status status, List<StageResult> stages) {
        return stages.stream()
                .filter(stage -> stage.status() == status)
                .map(StageResult::stage)
                .toList();
    }
}
