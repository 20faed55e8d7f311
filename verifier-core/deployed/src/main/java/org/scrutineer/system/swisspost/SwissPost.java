package org.scrutineer.system.swisspost;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.evidence.Encrypted;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Keyring;
import org.scrutineer.system.shared.Roles;

/** A whole election of Swiss Post's e-voting system 1.5. */
public final class SwissPost implements VotingSystem {
    @Override
    public String id() {
        return "swiss-post";
    }

    @Override
    public List<Check> checks() {
        return Stream.<Check>concat(Stream.of(SwissCheck.values()), Stream.of(EventCheck.values()))
                .toList();
    }

    @Override
    public Optional<Election> recognise(Evidence evidence) {
        return Roles.ofJson(id(), evidence, Role::isTelling, Role::of)
                .filter(files -> Role.BEYOND_THE_MIX.stream().anyMatch(files::has))
                .map(files -> new Event(files, evidence));
    }

    @Override
    public Optional<Encrypted> encrypted(EvidenceFile file, Keyring keyring) {
        return Dataset.of(file, keyring);
    }

    @Override
    public boolean contains(VotingSystem other) {
        return other instanceof SwissPostMix;
    }
}
