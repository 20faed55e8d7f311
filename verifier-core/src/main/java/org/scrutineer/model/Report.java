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

    /** The stages that the verdict speaks of. */
    List<Stage> scope();

    /** The number entering the count, invalid ones included. */
    OptionalLong ballots();

    /** Every stage that the election has. */
    List<StageResult> stages();

    /** What the verdict takes on trust. Show these beside it. */
    List<Message> assumptions();

    /** The verifier's own recount, beside the published figures. Empty if there was no recount. */
    List<Result> results();

    /** The recount by choice id, over the whole election. */
    Map<String, Long> tally();

    /** What is particular to the voting system. */
    List<Table> tables();

    /** What became of the ballots, in the order of the stages. Empty where that could not be established. */
    List<Flow> flows();

    /** Empty if no ballot was read that has a hash or a tracker. */
    Optional<BallotSearch> ballotSearch();
}
