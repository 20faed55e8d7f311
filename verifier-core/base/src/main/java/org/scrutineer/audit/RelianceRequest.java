package org.scrutineer.audit;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Stage;

/**
 * The earlier reports that the user relies on.
 *
 * @param rechecked the stages that are checked here, whatever the reports give
 * @param opener reads one of them, or throws {@link UnreadableException}
 */
public record RelianceRequest(
        List<Path> reports, Auditors auditors, Set<Stage> rechecked, Function<Path, EarlierAudit> opener) {
    static final RelianceRequest NONE = new RelianceRequest(List.of(), Auditors.ANY, Set.of(), path -> {
        throw new IllegalStateException("no report was named");
    });
}
