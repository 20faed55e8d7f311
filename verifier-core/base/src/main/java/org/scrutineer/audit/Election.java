package org.scrutineer.audit;

import java.util.List;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;

/** A package that a voting system has recognised. */
public interface Election {
    /**
     * Declares the stages and their checks, and says what the files are, what their fingerprints are and what is
     * missing. Takes seconds at most: an inspection does only this.
     */
    void survey(Audit audit);

    /** Runs the checks of the stages in scope. Follows {@link #survey}. */
    void verify(Audit audit, Arithmetic arithmetic);

    /** What {@code verified} means for this election, and what it does not. */
    Message claim();

    /**
     * Whether the system's own tools name their evidence so. Such a file is a known companion of the result, also if its stage
     * is left out.
     */
    default boolean hasUsualName(EvidenceFile file) {
        return false;
    }

    /** The ids, beside its own system's, that {@code --expect-system} accepts for this election. */
    default List<String> otherSystemIds() {
        return List.of();
    }
}
