package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.BallotSearch;
import org.scrutineer.model.Counting;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Flow;
import org.scrutineer.model.Message;
import org.scrutineer.model.Missing;
import org.scrutineer.model.Result;
import org.scrutineer.model.ResultNote;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Table;

/** The facts about an election that go into its report, whatever the verdict. */
public final class ReportFacts {
    private @Nullable String system;
    private final Set<String> elections = new LinkedHashSet<>();
    private OptionalLong ballots = OptionalLong.empty();
    private final Map<EvidenceFile, Message> roles = new TreeMap<>(Comparator.comparing(EvidenceFile::path));
    private final Set<Fingerprint> fingerprints = new LinkedHashSet<>();
    private final Set<Missing> missing = new LinkedHashSet<>();
    private final Set<Message> assumptions = new LinkedHashSet<>();
    private final Map<Message, Message> echoes = new HashMap<>();
    private final List<Result> results = new ArrayList<>();
    private final Map<String, Set<Message>> furtherRoles = new HashMap<>();
    private final Set<ResultNote> resultNotes = new LinkedHashSet<>();
    private final List<Table> tables = new ArrayList<>();

    private final List<Flow> flows = new ArrayList<>();
    private final Subject subject = new Subject();
    private final Set<EvidenceFile> companions = new HashSet<>();
    private final Map<Stage, String> reworded = new EnumMap<>(Stage.class);
    private final Set<Message> notices = new LinkedHashSet<>();
    private final Set<Stage> confidential = EnumSet.noneOf(Stage.class);
    private final Set<Stage> withheld = EnumSet.noneOf(Stage.class);
    private final Map<String, String> wordings = new HashMap<>();
    private final List<Counting> countings = new ArrayList<>();
    private final Readings readings = new Readings();
    private boolean testElection;
    private List<String> paths = List.of();
    private final BallotIndex index = new BallotIndex();
    private boolean hasCheckedSubject;

    ReportFacts() {}

    /** Gives the file a role, unless it has one. It counts as checked only if it is {@linkplain EvidenceFile#content read} after that. */
    public void role(EvidenceFile file, Message role) {
        // The auditor's root is read first, and one file may be the election's root too.
        roles.replace(file, Auditors.TRUST_ROOT, role);
        Message first = roles.putIfAbsent(file, role);
        if (first == null) {
            readings.watch(file);
        } else if (!first.equals(role)) {
            furtherRoles
                    .computeIfAbsent(file.path(), path -> new LinkedHashSet<>())
                    .add(role);
        }
    }

    /** A report lists a file in its first role, but a second reader may have claimed it too. */
    Set<Message> furtherRoles(String path) {
        return furtherRoles.getOrDefault(path, Set.of());
    }

    /** Says that the subject has only results whose own stage this run checks, though the package may have a later stage. */
    public void subjectIsChecked() {
        hasCheckedSubject = true;
    }

    boolean hasCheckedSubject() {
        return hasCheckedSubject;
    }

    /** Gives another role to a file that has one, once more is known of it. */
    public void correctRole(EvidenceFile file, Message role) {
        roles.replace(file, role);
    }

    /**
     * Names the files that state one result, each of which has a role.
     *
     * @param isUsualName whether the system's own tools could give a result this name
     */
    public void subject(Collection<EvidenceFile> copies, Predicate<String> isUsualName) {
        subject.add(copies, isUsualName);
    }

    /** The same in a system whose result may have any name with one of these endings, which are in lower case. */
    public void subject(Collection<EvidenceFile> copies, List<String> endings) {
        subject.add(copies, endings);
    }

    /**
     * Names the files that state one result, in a system whose result has one usual name. The {@code variants} count as
     * usual names too.
     */
    public void subject(Collection<EvidenceFile> copies, String usualName, String... variants) {
        subject.addNamed(
                copies, Stream.concat(Stream.of(usualName), Stream.of(variants)).toList());
    }

    /** Names a file that the system's own tools write, that is not checked, and that nobody would take for the result. */
    public void companion(EvidenceFile file) {
        companions.add(file);
    }

    public Readings readings() {
        return readings;
    }

    /** The files that have a role so far. */
    public Set<EvidenceFile> files() {
        return Collections.unmodifiableSet(roles.keySet());
    }

    /** Puts a sentence beside the verdict. */
    public void notice(Message notice) {
        notices.add(notice);
    }

    /** Records that the package's own certificates stand in for the state's, so that reports say "test election". */
    public void markTestElection() {
        testElection = true;
    }

    /** Adds to the number of ballots that enter the count. */
    public void addBallots(long count) {
        ballots = OptionalLong.of(ballots.orElse(0) + count);
    }

    public void fingerprint(Fingerprint fingerprint) {
        fingerprints.add(fingerprint);
    }

    public void result(Result result) {
        results.add(result);
    }

    /** Puts a sentence beside the recount, if there comes to be one. */
    public void resultNote(ResultNote note) {
        resultNotes.add(note);
    }

    /** Gives the full wording of a question whose results name it by an id, or by its start. */
    public void wording(String question, String wording) {
        wordings.put(question, wording);
    }

    /** Names a kind of poll that fits the election. */
    public void counting(Counting kind) {
        countings.add(kind);
    }

    /** Names the stages whose evidence only an appointed auditor may see. */
    public void confidential(List<Stage> stages) {
        confidential.addAll(stages);
    }

    /** Says that the package has none of the confidential evidence for this stage. */
    public void withheld(Stage stage) {
        withheld.add(stage);
    }

    public void table(Table table) {
        tables.add(table);
    }

    public void flow(Flow flow) {
        flows.add(flow);
    }

    /**
     * Replaces the usual description of these stages, where they show less in this voting system. The message
     * {@code <system>.stage.<id>} is the question that a stage answers, and {@code <system>.stage.<id>.passed} what it
     * has shown.
     */
    public void reword(Stage... stages) {
        reword(system().orElseThrow() + ".stage.", stages);
    }

    /** The same for a run that checks less than a whole election: its messages are {@code <prefix><id>}. */
    public void reword(String prefix, Stage... stages) {
        List.of(stages).forEach(stage -> reworded.put(stage, prefix));
    }

    Map<Stage, String> reworded() {
        return Map.copyOf(reworded);
    }

    public BallotIndex index() {
        return index;
    }

    void system(String id) {
        system = id;
    }

    void election(String id) {
        elections.add(id);
    }

    void missing(Missing evidence) {
        missing.add(evidence);
    }

    void assume(Message assumption) {
        assumptions.add(assumption);
    }

    /** Says that an earlier report's assumption repeats one of this run's. It is shown only if a later pin lifts that one. */
    void echo(Message quoted, Message own) {
        echoes.put(quoted, own);
    }

    Map<Message, Message> echoes() {
        return Map.copyOf(echoes);
    }

    Optional<String> system() {
        return Optional.ofNullable(system);
    }

    public Optional<String> election() {
        return elections.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", elections));
    }

    OptionalLong ballots() {
        return ballots;
    }

    Map<EvidenceFile, Message> roles() {
        return roles;
    }

    List<Fingerprint> fingerprints() {
        return List.copyOf(fingerprints);
    }

    List<Missing> missing() {
        return missing.stream().sorted(Comparator.comparing(Missing::stage)).toList();
    }

    List<Message> assumptions() {
        return List.copyOf(assumptions);
    }

    List<Result> results() {
        return List.copyOf(results);
    }

    List<ResultNote> resultNotes() {
        return results.isEmpty() ? List.of() : List.copyOf(resultNotes);
    }

    Map<String, String> wordings() {
        return Map.copyOf(wordings);
    }

    List<Counting> countings() {
        return List.copyOf(countings);
    }

    List<Stage> confidential() {
        return List.copyOf(confidential);
    }

    List<Stage> withheld() {
        return List.copyOf(withheld);
    }

    List<Table> tables() {
        return List.copyOf(tables);
    }

    List<Flow> flows() {
        return List.copyOf(flows);
    }

    Optional<BallotSearch> ballotSearch() {
        return index.search();
    }

    Set<EvidenceFile> companions() {
        return companions;
    }

    Subject subject() {
        return subject;
    }

    List<Message> notices() {
        return List.copyOf(notices);
    }

    boolean isTestElection() {
        return testElection;
    }

    void paths(List<String> given) {
        paths = given;
    }

    List<String> paths() {
        return paths;
    }
}
