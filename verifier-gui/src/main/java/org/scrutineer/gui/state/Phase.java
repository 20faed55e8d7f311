package org.scrutineer.gui.state;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

    /** There is a verdict. The {@code inputs} are the election's paths and the trusted certificates. */
    record Answered(Opened from, Report report, List<Path> inputs) implements Phase {}
}
