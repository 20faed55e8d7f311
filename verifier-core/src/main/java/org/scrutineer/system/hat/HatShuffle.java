package org.scrutineer.system.hat;

import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.system.shared.Roles;

/** One shuffle under the pairing-based argument of Fauzi, Lipmaa, Siim and Zając, with its reference string. */
public final class HatShuffle implements VotingSystem {
    @Override
    public String id() {
        return "hat-shuffle";
    }

    @Override
    public List<Check> checks() {
        return List.of(HatCheck.values());
    }

    @Override
    public Optional<Election> recognise(Evidence evidence) {
        JsonKeys keys = JsonKeys.of(evidence);
        if (evidence.files().stream().noneMatch(file -> Role.isTelling(file, keys))) {
            return Optional.empty();
        }
        JsonKeys all = JsonKeys.thorough();
        return Optional.of(
                new HatElection(new Roles<>(id(), evidence, file -> Role.of(file, all)), evidence.scratch()));
    }
}
