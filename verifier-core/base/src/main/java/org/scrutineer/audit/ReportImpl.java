package org.scrutineer.audit;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.scrutineer.model.BallotSearch;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Flow;
import org.scrutineer.model.Input;
import org.scrutineer.model.Message;
import org.scrutineer.model.ReliedReport;
import org.scrutineer.model.Report;
import org.scrutineer.model.Result;
import org.scrutineer.model.ResultNote;
import org.scrutineer.model.Run;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Table;
import org.scrutineer.model.Tie;
import org.scrutineer.model.Verdict;

/** The library's {@link Report}. */
record ReportImpl(
        InspectionImpl inspection,
        Conclusion.Facts facts,
        Verdict verdict,
        Message headline,
        Message claim,
        Tie tie,
        boolean isPublicPartVerified,
        Run run,
        List<Message> notices,
        List<StageResult> stages,
        List<Message> assumptions,
        Conclusion.Again again)
        implements Report, Surveyed {
    @Override
    public Map<String, Long> tally() {
        Map<String, Long> tally = new TreeMap<>();
        results().forEach(result -> tally.merge(result.choice(), result.count(), Long::sum));
        return Collections.unmodifiableMap(tally);
    }

    @Override
    public Message meaning(Stage stage, boolean passed) {
        return reliedOn().stream()
                .filter(report -> report.stages().contains(stage))
                .findFirst()
                .map(report -> Message.of("rely.stage", report.voucher()))
                .orElseGet(() -> inspection.meaning(stage, passed));
    }

    @Override
    public Report expecting(List<String> published) {
        return again.expecting(published, this);
    }

    @Override
    public String wording(String question) {
        return facts.wordings().getOrDefault(question, question);
    }

    @Override
    public Survey survey() {
        return inspection.survey();
    }

    @Override
    public List<Fingerprint> fingerprints() {
        return inspection.fingerprints();
    }

    @Override
    public List<Finding> findings() {
        return inspection.findings();
    }

    @Override
    public String verifierVersion() {
        return facts.about().version();
    }

    @Override
    public String engine() {
        return facts.about().engine();
    }

    @Override
    public boolean isTestElection() {
        return facts.isTestElection();
    }

    @Override
    public List<ReliedReport> reliedOn() {
        return facts.reliedOn();
    }

    @Override
    public List<Input> subject() {
        return facts.subject();
    }

    @Override
    public List<Stage> scope() {
        return facts.scope();
    }

    @Override
    public OptionalLong ballots() {
        return facts.ballots();
    }

    @Override
    public List<Result> results() {
        return facts.results();
    }

    @Override
    public List<ResultNote> resultNotes() {
        return facts.resultNotes();
    }

    @Override
    public List<Table> tables() {
        return facts.tables();
    }

    @Override
    public List<Flow> flows() {
        return facts.flows();
    }

    @Override
    public Optional<BallotSearch> ballotSearch() {
        return facts.ballotSearch();
    }
}
