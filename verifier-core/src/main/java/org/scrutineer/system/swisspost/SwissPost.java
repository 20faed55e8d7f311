package org.scrutineer.system.swisspost;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.system.shared.Roles;

/** The mix-and-decrypt chain of Swiss Post's e-voting system 1.5. The rest of such an election is not checked. */
public final class SwissPost implements VotingSystem {
    private static final Pattern COMPANION = Pattern.compile(
            "(electionEventContextPayload|setupComponentTallyDataPayload|controlComponentPublicKeysPayload[._]\\d)\\.json");

    @Override
    public String id() {
        return "swiss-post-mix";
    }

    @Override
    public List<Check> checks() {
        return List.of(SwissCheck.values());
    }

    /** Whether the system's own tools give this name to a file that states the result. */
    public boolean isUsualResultName(String name) {
        return name.equals(Role.RESULT_NAME);
    }

    /** Whether this is a file of the export that is not checked, and holds no votes in the clear. */
    public boolean isCompanion(EvidenceFile file) {
        return COMPANION.matcher(file.name()).matches();
    }

    @Override
    public Optional<Election> recognise(Evidence evidence) {
        return Roles.ofJson(id(), evidence, Role::isTelling, Role::of)
                .map(files -> new Event(files, evidence.scratch()));
    }
}
