package org.scrutineer.system.swisspost;

import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.system.shared.Roles;

/** The mix-and-decrypt chain of Swiss Post's e-voting system 1.5, in a package that holds nothing else of the election. */
public final class SwissPostMix implements VotingSystem {
    static final String ID = "swiss-post-mix";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public List<Check> checks() {
        return List.of(SwissCheck.values());
    }

    @Override
    public Optional<Election> recognise(Evidence evidence) {
        return Roles.ofJson(id(), evidence, Role::isTelling, Role::of)
                .map(files -> new MixEvent(files, evidence.scratch()));
    }
}
