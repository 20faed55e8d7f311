package org.scrutineer.audit;

import java.util.List;
import java.util.Set;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/**
 * Where a voting system's chain may be cut between two runs. The defaults know nothing of the system, and so demand that
 * both runs read exactly the same files.
 */
public interface Joints {
    /** Two stages speak of the same thing only if both read the same files in this role. */
    record Handover(Stage from, Stage to, Message role) {}

    /** Every dependence between two stages. If there is none, every file of the earlier run must be here. */
    default List<Handover> handovers() {
        return List.of();
    }

    /** Whether a file in this role could change the stage's outcome, so that a report which has not seen it is outdated. */
    default boolean bearsOn(Message role, Stage stage) {
        return true;
    }

    /** Whether an election has one document in this role, under whatever names. Other files are matched by their name. */
    default boolean isSingle(Message role) {
        return false;
    }

    /** Whether a file in this role keeps its part under a name that the report lacks. With no handovers, places are compared anyway. */
    default boolean mayBeRenamed(Message role) {
        return true;
    }

    /** Whether an honest election can have files in this role that differ and have one name. */
    default boolean hasNamesakes(Message role) {
        return false;
    }

    /** The roles of the files that tell this one's part by lying in its folder, as a box tells which step wrote a list. */
    default Set<Message> placedBy(Message role, String name) {
        return Set.of();
    }

    /** Whether the stage can be taken from a report that gives these. One that a later stage runs again cannot be taken alone. */
    default boolean canTake(Stage stage, Set<Stage> given) {
        return true;
    }

    /** The checks that an earlier release lacked, and without which the stage shows too little. */
    default List<Check> indispensable(Stage stage) {
        return List.of();
    }
}
