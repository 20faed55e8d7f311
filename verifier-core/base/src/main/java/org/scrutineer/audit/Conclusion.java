package org.scrutineer.audit;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.BallotSearch;
import org.scrutineer.model.Flow;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Match;
import org.scrutineer.model.Message;
import org.scrutineer.model.ReliedReport;
import org.scrutineer.model.Report;
import org.scrutineer.model.Result;
import org.scrutineer.model.ResultNote;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Table;
import org.scrutineer.model.Tie;
import org.scrutineer.model.Verdict;

/** Makes the report from an {@link Outcome}. It keeps what no pin can change, and no file, so that it can do so again. */
final class Conclusion {
    private final Screen screen;
    private final Survey survey;
    private final List<String> paths;
    private final List<String> signers;
    private final Map<Message, Message> echoes;
    private final OptionalLong recounted;

    /** What a report says about the verifier, and what the voting system claims if all is well. */
    record About(String version, String engine, @Nullable Message claim) {}

    /** The parts of a report that no pin changes. */
    record Facts(
            About about,
            boolean isOfElection,
            boolean isTestElection,
            List<ReliedReport> reliedOn,
            RunRecord run,
            List<Input> subject,
            List<Stage> scope,
            OptionalLong ballots,
            List<Result> results,
            List<ResultNote> resultNotes,
            Map<String, String> wordings,
            List<Table> tables,
            List<Flow> flows,
            Optional<BallotSearch> ballotSearch) {}

    Conclusion(Audit audit, Screen screen, List<Input> inputs, List<String> ignored) {
        ReportFacts facts = audit.facts();
        this.screen = screen;
        this.paths = facts.paths();
        this.signers = RunRecord.signerPins(audit);
        this.echoes = facts.echoes();
        this.recounted = facts.results().isEmpty() ? OptionalLong.empty() : facts.ballots();
        this.survey = new Survey(
                facts.system(),
                facts.election(),
                List.copyOf(audit.ledger().stages()),
                each(inputs, screen::input),
                each(ignored, screen::text),
                each(audit.request().ignore(), screen::text),
                each(facts.paths(), screen::text),
                audit.request().showPersonalData(),
                each(facts.missing(), screen::missing),
                facts.confidential(),
                facts.withheld().stream().filter(audit::covers).toList(),
                audit.pins().usesCertificates(),
                audit.pins().takesTrust(),
                facts.countings(),
                facts.reworded(),
                audit.pins().pinnable());
    }

    Inspection inspection(Audit audit) {
        return inspection(Outcome.of(audit, List.of(), screen));
    }

    private InspectionImpl inspection(Outcome outcome) {
        return new InspectionImpl(
                survey,
                each(outcome.fingerprints(), screen::fingerprint),
                Diagnosis.of(
                        outcome.findings(),
                        outcome.checks(),
                        recounted,
                        new ExplainArguments(outcome.request(), paths, signers, screen, outcome.findings())));
    }

    Report report(Audit audit, List<Input> inputs, List<Input> subject, About about) {
        if (audit.focus().isOn()) {
            throw new IllegalStateException("a run that explains leaves out work, and so has no verdict");
        }
        Ledger ledger = audit.ledger();
        List<StageResult> stages =
                ledger.stages().stream().map(stage -> result(audit, stage)).toList();
        List<ReliedReport> relied = audit.reliance().relied(stages, screen);
        Set<Stage> scope = EnumSet.noneOf(Stage.class);
        ledger.stages().stream().filter(audit::isAsked).forEach(scope::add);
        for (Stage stage : audit.request().only()) {
            if (!stages.isEmpty() && scope.add(stage)) {
                audit.doubt(stage, Place.NOWHERE, Message.of("audit.no-such-stage", stage));
            }
        }
        Outcome outcome = Outcome.of(audit, stages, screen);
        ReportFacts facts = audit.facts();
        return report(
                outcome,
                new Facts(
                        about,
                        audit.pins().isOfElection(),
                        facts.isTestElection(),
                        relied,
                        new RunRecord(audit, about.engine().equals("plain"), inputs, screen),
                        each(subject, screen::input),
                        List.copyOf(scope),
                        facts.ballots(),
                        facts.results(),
                        facts.resultNotes(),
                        facts.wordings(),
                        each(facts.tables(), screen::table),
                        facts.flows(),
                        facts.ballotSearch().map(screen::search)),
                false);
    }

    /** @param unsettled whether a published value was given that stands for no pin */
    private Report report(Outcome checked, Facts facts, boolean unsettled) {
        Outcome outcome = StrictRule.apply(checked);
        Verdict verdict = outcome.verdict();
        boolean publicPart = checked.lacksOnly(survey.withheld());
        Tie byPins = new TieRule(checked, facts.reliedOn(), survey.pinnable())
                .tie(checked.verdict() == Verdict.VERIFIED || publicPart);
        Tie tie = unsettled && byPins == Tie.TIED ? Tie.UNSETTLED : byPins;
        Headline headline = new Headline(
                outcome, facts.reliedOn(), publicPart, facts.about().claim());
        return new ReportImpl(
                inspection(outcome),
                facts,
                verdict,
                screen.message(facts.isOfElection() ? headline.whole(tie) : headline.sentences()),
                screen.message(headline.sentences()),
                tie,
                publicPart,
                facts.run().with(outcome.request()),
                each(outcome.notices(), screen::message),
                outcome.stages(),
                each(saidOnce(outcome.assumptions()), screen::message),
                new Again(checked, facts));
    }

    private List<Message> saidOnce(List<Message> assumptions) {
        return assumptions.stream()
                .filter(assumed -> !echoes.containsKey(assumed) || !assumptions.contains(echoes.get(assumed)))
                .toList();
    }

    /** Draws a report again with other pins. */
    final class Again {
        private final Outcome outcome;
        private final Facts facts;

        private Again(Outcome outcome, Facts facts) {
            this.outcome = outcome;
            this.facts = facts;
        }

        Report expecting(List<String> published, Report report) {
            if (outcome.request().ties()) {
                throw new IllegalStateException("the key, the election or a result is pinned already");
            }
            // A run takes one key. A value that is not confirmed must never give way to one that is.
            List<Pinnable.Reading> readings = published.stream()
                    .map(value -> survey.pinnable().read(value, report))
                    .sorted(Comparator.comparingInt(
                            reading -> switch (reading.match().kind()) {
                                case DIFFERS -> 0;
                                case OPEN -> 1;
                                case FINGERPRINT -> 2;
                                case ID, ASIDE, STRAY, GARBLED -> 3;
                            }))
                    .toList();
            List<Pinnable.Pin> pins =
                    readings.stream().flatMap(reading -> reading.pin().stream()).toList();
            boolean unsettled = readings.stream()
                    .map(reading -> reading.match().kind())
                    .anyMatch(kind -> kind == Match.Kind.STRAY || kind == Match.Kind.GARBLED);
            return pins.isEmpty() ? report : report(outcome.pinning(pins, survey.pinnable(), screen), facts, unsettled);
        }

        @Override
        public String toString() {
            return "more pins";
        }
    }

    private static StageResult result(Audit audit, Stage stage) {
        if (audit.reliance().takes(stage)) {
            return audit.reliance().result(stage);
        }
        return audit.covers(stage)
                ? audit.ledger().result(stage)
                : audit.ledger().skipped(stage);
    }

    private static <T> List<T> each(List<T> items, UnaryOperator<T> screened) {
        return items.stream().map(screened).toList();
    }
}
