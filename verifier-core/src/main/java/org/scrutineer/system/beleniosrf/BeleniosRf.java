package org.scrutineer.system.beleniosrf;

import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.system.shared.Roles;

/** Records of BeleniosRF: approval votes that the server re-randomises, with Groth–Sahai proofs and signatures. */
public final class BeleniosRf implements VotingSystem {
    @Override
    public String id() {
        return "belenios-rf";
    }

    @Override
    public List<Check> checks() {
        return List.of(RfCheck.values());
    }

    @Override
    public Optional<Election> recognise(Evidence evidence) {
        JsonKeys keys = JsonKeys.of(evidence);
        if (evidence.files().stream().noneMatch(file -> Role.isTelling(file, keys))) {
            return Optional.empty();
        }
        JsonKeys all = JsonKeys.thorough();
        return Optional.of(new RfElection(new Roles<>(id(), evidence, file -> Role.of(file, all)), evidence.scratch()));
    }
}
