package org.scrutineer.system.belenios;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.encoding.JsonKeys;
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

    /** A saved ballot. Its tracker is the hash of its one line. */
    @Override
    public Optional<Digest> tracker(EvidenceFile file) {
        return JsonKeys.ALL.has(file, "election_uuid", "election_hash", "answers")
                ? Optional.of(Digest.of(file.smallText().strip().getBytes(UTF_8)))
                : Optional.empty();
    }
}
