package org.scrutineer.audit;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Missing;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;

/**
 * What a voting system reports to while it works. A check goes through three steps:
 *
 * <ol>
 *   <li>It is promised, with {@link #declare}, before anything runs.
 *   <li>Its cases are reported, with {@link #expect}, {@link #require}, {@link #insist} or {@link #count}.
 *   <li>It is ended: with its whole stage by {@link #close}, or alone by {@link #complete} or {@link #skip}.
 * </ol>
 *
 * A check that is forgotten, or that an exception cuts short, keeps its stage from passing.
 *
 * <p>What is said about a stage outside the scope is dropped. Only the thread that runs the audit may call it.
 */
public final class Audit {
    /** How many findings one check lists. A check may stop looking once it has found so many. */
    public static final int MOST_FINDINGS = 100;

    private final Request request;
    private final Meter meter;
    private final Ledger ledger = new Ledger();
    private final Findings findings = new Findings();
    private final ReportFacts facts = new ReportFacts();
    private final Pins pins;
    private final ReceivedBallots ballots = new ReceivedBallots(this);
    private final Focus focus;
    private final Reliance reliance;
    private final Set<String> unreadableFiles = new HashSet<>();
    private final DroppedFindings dropped = new DroppedFindings(this);

    public Audit(Request request, Meter meter) {
        this(request, meter, Focus.NONE);
    }

    /** For a run that explains one case. It checks the setup, and the stages that the request names. */
    public Audit(Request request, Meter meter, Focus focus) {
        this(request, RelianceRequest.NONE, meter, focus);
    }

    /** For a run that may take stages from earlier reports. */
    public Audit(Request request, RelianceRequest earlier, Meter meter) {
        this(request, earlier, meter, Focus.NONE);
    }

    private Audit(Request request, RelianceRequest earlier, Meter meter, Focus focus) {
        this.focus = focus;
        this.request = request;
        this.meter = meter;
        this.pins = new Pins(request, this);
        this.reliance = new Reliance(earlier, this);
    }

    /** Whether the stage is to be checked here. */
    public boolean covers(Stage stage) {
        return isAsked(stage) && !reliance.takes(stage);
    }

    /** Whether the verdict speaks of the stage, be it checked here or taken from an earlier report. */
    public boolean isAsked(Stage stage) {
        return request.asksFor(stage);
    }

    /** Whether the stage is left to an earlier report. */
    public boolean isTaken(Stage stage) {
        return isAsked(stage) && !covers(stage);
    }

    /** Whether a report that gives the stage lists a file in this role inside an archive in that one. */
    public boolean wasSeenEarlier(Stage stage, Message role, Message archiveRole) {
        return reliance.hasSeen(stage, role, archiveRole);
    }

    /** Whether a report that gives the stage has an input of this name and with this hash. */
    public boolean wasSeenEarlier(Stage stage, String name, Digest sha256) {
        return reliance.hasSeen(stage, name, sha256);
    }

    /** Whether a report that gives a stage has this assumption, or lists files in this role and none of them in a signed container. */
    public boolean wasUnsignedEarlier(Message role, Message assumption) {
        return reliance.restsOnUnsigned(role, assumption);
    }

    /** Whether the file has the bytes of a report that is relied on, or of one that was signed with it. */
    public boolean cameWithReport(EvidenceFile file) {
        return reliance.brings(file);
    }

    /** Whether a report that gives a stage lists a trust root, which {@code --trust} then has to cover. */
    public boolean wasTrustRootUsedEarlier() {
        return reliance.restsOnTrustRoot();
    }

    /** Which of two stages answers for a file that both need. */
    public Stage firstCovered(Stage first, Stage otherwise) {
        return covers(first) ? first : otherwise;
    }

    /** Whether the user asked for what can identify a voter, or tell what became of their vote. */
    public boolean showsPersonalData() {
        return request.showPersonalData();
    }

    public Focus focus() {
        return focus;
    }

    public ReportFacts facts() {
        return facts;
    }

    public ReceivedBallots ballots() {
        return ballots;
    }

    public Pins pins() {
        return pins;
    }

    /** Whether a check of the stage has failed so far, also if the stage is outside the scope. */
    public boolean hasFailed(Stage stage) {
        return ledger.result(stage).status() == Status.FAILED;
    }

    /** Declares a stage that has no checks to run, and so cannot pass. */
    public void declare(Stage stage) {
        ledger.declare(stage);
    }

    /** Promises one run of each check. */
    public void declare(List<? extends Check> checks) {
        checks.forEach(ledger::declare);
    }

    /** Promises one run of each check, among all of a system, that belongs to one of the stages. */
    public void declare(Check[] all, Stage... stages) {
        declare(Arrays.stream(all)
                .filter(check -> List.of(stages).contains(check.stage()))
                .toList());
    }

    /** Announces a long piece of work, of about so many terms and elements for the engine. */
    public void begin(Stage stage, long ballots, double work) {
        meter.begin(stage, ballots, work);
    }

    /** The check has looked at so many more cases. With 0, it has run on an empty list. */
    public void count(Check check, long cases) {
        ledger.count(check, cases);
    }

    /**
     * Ends the stage's checks, each with the cases that it has counted. Of those that have not run, the {@code optional}
     * ones are skipped, and any other keeps the stage from passing.
     */
    public void close(Stage stage, Check... optional) {
        ledger.close(stage, List.of(optional));
    }

    /** Ends these checks, each with the cases that it has counted. One that has not run still keeps its stage from passing. */
    public void finish(Check... checks) {
        Arrays.stream(checks).forEach(ledger::finish);
    }

    /** The check ran to its end over {@code count} things. It passes unless it was failed on the way. */
    public void complete(Check check, long count) {
        ledger.complete(check, count);
    }

    /** Like {@link #complete}, for a check of optional files: it is skipped if there were none. */
    public void completeOrSkip(Check check, long count) {
        if (count == 0) {
            skip(check);
        } else {
            complete(check, count);
        }
    }

    /** The check has nothing to run on, and the stage does not need it. */
    public void skip(Check check) {
        ledger.skip(check);
    }

    public void fail(Check check, Place place, Message message) {
        ledger.fail(check);
        ballots.failed(check, place, message);
        add(Severity.FAILURE, check.stage(), check, place, message);
    }

    /** The same, where the system knows how many ballots the failure touches. */
    public void fail(Check check, Place place, Message message, long ballots) {
        ledger.fail(check);
        this.ballots.failed(check, place, message);
        if (isAsked(check.stage())) {
            findings.add(Severity.FAILURE, check.stage(), check, place, message, OptionalLong.of(ballots));
        }
    }

    /** Counts one case, fails the check unless {@code holds}, and hands that back. */
    public boolean require(boolean holds, Check check, Place place, Message otherwise) {
        count(check, 1);
        if (!holds) {
            fail(check, place, otherwise);
        }
        return holds;
    }

    /** Like {@link #require}, with the check's {@linkplain Check#failure usual finding} and its arguments. */
    public boolean expect(boolean holds, Check check, Place place, Object... arguments) {
        count(check, 1);
        if (!holds) {
            fail(check, place, check.failure(arguments));
        }
        return holds;
    }

    /** Like {@link #expect}, where nothing sound is left to go on with: it throws {@link Refuted}. */
    public void insist(boolean holds, Check check, Place place, Object... arguments) {
        count(check, 1);
        if (!holds) {
            throw Refuted.of(check, place, arguments);
        }
    }

    /** Like {@link #expect}, for a value that a file states and that must equal one from elsewhere. */
    public <T> boolean expectSame(T stated, T due, Check check, Place place, Object... arguments) {
        return showing(sheet -> sheet.differ(place, stated, due)).expect(stated.equals(due), check, place, arguments);
    }

    /** For reporting one case together with the values that explain its failure. */
    public Showing showing(Consumer<Worksheet> values) {
        return new Showing(this, values);
    }

    /** Nothing is contradicted, but the evidence for this check does not establish its claim. */
    public void doubt(Check check, Place place, Message message) {
        ledger.doubt(check);
        add(Severity.INCOMPLETE, check.stage(), check, place, message);
    }

    /** The check passed over some of its cases, because enough others had already failed. It cannot pass. */
    public void leaveUnfinished(Check check) {
        ledger.doubt(check);
    }

    /** Nothing is contradicted, but the stage is not established. */
    public void doubt(Stage stage, Place place, Message message) {
        ledger.hold(stage);
        add(Severity.INCOMPLETE, stage, null, place, message);
    }

    /** Keeps the stage from passing, for a reason that another finding gives. */
    public void hold(Stage stage) {
        ledger.hold(stage);
    }

    /** The stage needs evidence that the package lacks. */
    public void missing(Stage stage, Message what, Message holder) {
        ledger.lack(stage);
        if (covers(stage)) {
            facts.missing(new Missing(stage, what, holder));
        }
        add(Severity.INCOMPLETE, stage, null, Place.NOWHERE, Message.of("audit.missing", what, holder));
    }

    public void warn(Stage stage, Place place, Message message) {
        add(Severity.WARNING, stage, null, place, message);
    }

    public void note(Stage stage, Place place, Message message) {
        add(Severity.NOTE, stage, null, place, message);
    }

    /** Says what the stage takes on trust. */
    public void assume(Stage stage, Message assumption) {
        if (covers(stage)) {
            facts.assume(assumption);
        }
    }

    /** Runs the work. If a file turns out unreadable or {@link Refuted}, that is recorded, and the rest does not run. */
    public void attempt(Stage stage, Runnable work) {
        read(stage, () -> {
            work.run();
            return Optional.empty();
        });
    }

    /** Like {@link #attempt}, for work that may give a value. Empty if it was cut short. */
    public <T> Optional<T> read(Stage stage, Supplier<Optional<T>> work) {
        try {
            return facts.readings().during(isAsked(stage), work);
        } catch (UnreadableException e) {
            unreadable(stage, e);
        } catch (Refuted e) {
            ledger.hold(stage);
            e.values().ifPresent(values -> focus.refute(e.check(), e.place(), values));
            fail(e.check(), e.place(), e.reason());
        }
        return Optional.empty();
    }

    /** A file that several stages need holds up each of them, and is reported once. */
    public void unreadable(Stage stage, UnreadableException problem) {
        ledger.hold(stage);
        ballots.unreadable(problem.file());
        if (!isAsked(stage)) {
            facts.readings().takeBack(problem.file());
            dropped.add(Severity.UNREADABLE, stage, problem.reason());
        } else if (unreadableFiles.add(key(problem))) {
            add(Severity.UNREADABLE, stage, null, Place.of(problem.file()), problem.reason());
        }
    }

    /** The files that the report calls unreadable so far. */
    public Stream<String> unreadablePaths() {
        return findings.unreadablePaths();
    }

    boolean hasReported(UnreadableException problem) {
        return unreadableFiles.contains(key(problem));
    }

    private static String key(UnreadableException problem) {
        return problem.file() + "\n" + problem.reason();
    }

    /** Records something about the package or the run as a whole. */
    public void general(Severity severity, Place place, Message message) {
        findings.add(severity, null, null, place, message);
    }

    /** A file of the package makes the verdict {@code unreadable}, whatever the stages say. */
    void refuse(String path, Message reason) {
        general(Severity.UNREADABLE, Place.of(path), reason);
    }

    /** A file of the package keeps the verdict at {@code incomplete}, whatever the stages say. */
    void holdBack(String path, Message reason) {
        general(Severity.INCOMPLETE, Place.of(path), reason);
    }

    private void add(Severity severity, Stage stage, @Nullable Check check, Place place, Message message) {
        // A stage that is taken from a report needs no evidence here, but what speaks against it is never dropped.
        if (covers(stage) || (isAsked(stage) && (severity == Severity.FAILURE || severity == Severity.UNREADABLE))) {
            findings.add(severity, stage, check, place, message);
        } else {
            dropped.add(severity, stage, message);
        }
    }

    DroppedFindings dropped() {
        return dropped;
    }

    Request request() {
        return request;
    }

    Reliance reliance() {
        return reliance;
    }

    Ledger ledger() {
        return ledger;
    }

    Findings findings() {
        return findings;
    }
}
