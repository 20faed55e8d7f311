package org.scrutineer.gui.state;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.scrutineer.LedgerRows;
import org.scrutineer.Verifier;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Report;

/** Where the user is. */
public sealed interface Phase {
    /** Nothing is chosen. */
    record Start() implements Phase {}

    /** Files are chosen. The inspection is empty while they are being looked at. */
    record Opened(List<Path> paths, Optional<Inspection> inspection) implements Phase {}

    /** They are being verified. */
    record Running(Opened from, Run run) implements Phase {}

    /**
     * There is a verdict.
     *
     * @param report that of the run, with the published values as its pins. It is the one that is shown and saved.
     */
    record Answered(Opened from, Finished run, Report report) implements Phase {}

    /**
     * What a run has left.
     *
     * @param inputs all that it read: the election's paths, the trusted certificates and the reports relied on
     */
    record Finished(Verifier verifier, Report unpinned, LedgerRows ledger, List<Path> inputs) {}
}
