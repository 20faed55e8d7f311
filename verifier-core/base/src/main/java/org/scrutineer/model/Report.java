package org.scrutineer.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The outcome of a verification. Only the library implements this; it may grow. */
public interface Report extends Inspection {
    String verifierVersion();

    /** {@code plain}, or the name of the fast engine's kernel. */
    String engine();

    Verdict verdict();

    /** What the verdict claims, and what it does not. */
    Message headline();

    /** The headline for a place that shows {@link #tie} and {@link #isPublicPartVerified} in words of their own. */
    Message claim();

    Tie tie();

    /** Whether the verdict is {@code incomplete} for the {@linkplain #withheldStages withheld stages} alone. */
    boolean isPublicPartVerified();

    /**
     * The report that the run would have given with these {@linkplain #match published values} as its pins, without a
     * second run. Its {@link #run} names those pins. A value that {@linkplain Match.Kind#DIFFERS differs} fails {@code setup}.
     *
     * @throws IllegalStateException if the key, the election or a result is pinned already
     */
    Report expecting(List<String> published);

    /** The full wording of a {@link Result#question}. */
    String wording(String question);

    /** Whether stages were left out as asked, so that the verdict is not on the whole election. Show it in the verdict's word. */
    default boolean isPartial() {
        return stages().stream().anyMatch(stage -> stage.status() == Status.SKIPPED && !isReliedOn(stage.stage()));
    }

    /** The earlier reports on whose word stages were skipped. The verdict covers those stages, and the headline says so. */
    List<ReliedReport> reliedOn();

    /** Whether the stage was skipped because an earlier report has passed it. */
    default boolean isReliedOn(Stage stage) {
        return reliedOn().stream().anyMatch(report -> report.stages().contains(stage));
    }

    /** How to repeat this verification, and one digest of its inputs. */
    Run run();

    /** Whether the package's own certificates stood in for the state's. Say "test election" beside the verdict. */
    boolean isTestElection();

    /** The files whose result was recounted. Show them, with their hashes, beside the verdict. */
    List<Input> subject();

    /** What else belongs beside the verdict, such as how many registered ballots were left out. */
    List<Message> notices();

    /** The stages that the verdict speaks of. */
    List<Stage> scope();

    /** The number of ballots that enter the count, invalid ones included. */
    OptionalLong ballots();

    /** Every stage that the election has. */
    List<StageResult> stages();

    /** What the verdict takes on trust. Show these beside it. */
    List<Message> assumptions();

    /** The verifier's own recount, beside the published figures. Empty if there was no recount. */
    List<Result> results();

    /** Show these beside the recount. Empty if there is none. */
    List<ResultNote> resultNotes();

    /** The recount by choice id, over the whole election. */
    Map<String, Long> tally();

    /** Facts that only this voting system has. */
    List<Table> tables();

    /** What became of the ballots, in the order of the stages. Empty where that could not be established. */
    List<Flow> flows();

    /** The search for a ballot by its hash or tracker; empty if no ballot was read that has one. */
    Optional<BallotSearch> ballotSearch();
}
