package org.scrutineer.system.egk;

import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.system.shared.Roles;

/** Election records of egk-ec, one dialect of ElectionGuard 2.0, with the mixes of egk-ec-mixnet. */
public final class Egk implements VotingSystem {
    @Override
    public String id() {
        return "egk";
    }

    @Override
    public List<Check> checks() {
        return List.of(EgkCheck.values());
    }

    @Override
    public Optional<Election> recognise(Evidence evidence) {
        return OtherDialects.recognise(evidence)
                .or(() -> Roles.ofJson(id(), evidence, Role::isTelling, Role::of)
                        .map(files -> new EgkElection(Role.withoutNamesakes(files), evidence.scratch())));
    }

    @Override
    public Optional<Digest> tracker(EvidenceFile file) {
        return JsonKeys.ALL.has(file, "ballot_id", "confirmation_code") ? BallotListing.code(file) : Optional.empty();
    }
}
