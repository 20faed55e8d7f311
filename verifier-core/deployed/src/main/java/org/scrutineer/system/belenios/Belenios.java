package org.scrutineer.system.belenios;

import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;

/** Election archives of Belenios 2.0 to 3.3. */
public final class Belenios implements VotingSystem {
    @Override
    public String id() {
        return "belenios";
    }

    @Override
    public List<Check> checks() {
        return List.of(BeleniosCheck.values());
    }

    @Override
    public Optional<Election> recognise(Evidence evidence) {
        List<EvidenceFile> files =
                evidence.files().stream().filter(Archive::isOne).toList();
        return files.isEmpty()
                ? LooseFiles.recognise(evidence)
                : Optional.of(new BeleniosElection(files, evidence.scratch()));
    }

    @Override
    public Optional<Digest> tracker(EvidenceFile file) {
        return SingleBallot.looksLikeOne(file)
                ? Optional.of(CastBallots.saved(file).get(0).name())
                : Optional.empty();
    }
}
