package org.scrutineer.system.electionguard;

import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.system.egk.Egk;
import org.scrutineer.system.shared.Roles;

/** Election records of ElectionGuard 0.95 to 1.1, and of 1.91. */
public final class ElectionGuard implements VotingSystem {
    @Override
    public String id() {
        return "electionguard";
    }

    @Override
    public List<Check> checks() {
        return List.of(ElectionGuardCheck.values());
    }

    /** Only the context is this system's alone. Egk's forerunners wrote constants and ballots with the same keys. */
    @Override
    public Optional<Election> recognise(Evidence evidence) {
        boolean isPresent = has(evidence, Role.CONTEXT)
                || ((has(evidence, Role.CONSTANTS) || has(evidence, Role.BALLOT))
                        && new Egk().recognise(evidence).isEmpty());
        if (!isPresent) {
            return Optional.empty();
        }
        Roles<Role> files = Role.withoutNamesakes(new Roles<>(id(), evidence, Role::of));
        return Optional.of(new ElectionRecord(
                files, evidence.files().stream().filter(Role::isCompanion).toList()));
    }

    private static boolean has(Evidence evidence, Role role) {
        return evidence.files().stream().anyMatch(file -> role.fits(file, JsonKeys.FIRST));
    }

    @Override
    public Optional<Digest> tracker(EvidenceFile file) {
        return Role.BALLOT.fits(file, JsonKeys.ALL) ? Box.code(file) : Optional.empty();
    }
}
