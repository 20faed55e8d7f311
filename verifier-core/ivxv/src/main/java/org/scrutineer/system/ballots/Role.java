package org.scrutineer.system.ballots;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.encoding.elgamal.ElGamalKey;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.system.shared.BallotProofFormat;
import org.scrutineer.system.shared.Roles;

/** The files of a stand-alone package. A file with a usual name is read as that, because other programs read it so. For any other, content decides. */
enum Role {
    KEY("key.pem"),
    PARAMETERS("ballot-proofs.json"),
    BALLOTS("ballots.jsonl");

    static final String SYSTEM = "ballot-proofs";

    private final String usualName;

    Role(String usualName) {
        this.usualName = usualName;
    }

    String usualName() {
        return usualName;
    }

    /** Empty unless there are parameters or ballots: a key alone is IVXV's. */
    static Optional<Roles<Role>> among(Evidence evidence) {
        Function<EvidenceFile, Optional<Role>> role = file -> named(file).or(() -> of(file));
        Roles<Role> found = new Roles<>(SYSTEM, evidence, role);
        Set<EvidenceFile> saved = SavedRecords.among(found.all(BALLOTS), BALLOTS.usualName);
        return Optional.of(
                        saved.isEmpty()
                                ? found
                                : new Roles<Role>(
                                        SYSTEM,
                                        evidence,
                                        file -> saved.contains(file) ? Optional.empty() : role.apply(file)))
                .filter(files -> files.has(PARAMETERS) || files.has(BALLOTS))
                .map(files -> files.withoutNamesakes(
                        PARAMETERS,
                        file -> BallotProofFormat.isParameterFile(file, Map.of()),
                        "format",
                        "proofGroup",
                        "lists"));
    }

    private static Optional<Role> named(EvidenceFile file) {
        return Stream.of(values())
                .filter(role -> file.name().equalsIgnoreCase(role.usualName))
                .findFirst();
    }

    private static Optional<Role> of(EvidenceFile file) {
        Map<String, String> members = JsonKeys.glance(file);
        if (BallotProofFormat.isBallotFile(file, members)) {
            return Optional.of(BALLOTS);
        }
        if (BallotProofFormat.isParameterFile(file, members)) {
            return Optional.of(PARAMETERS);
        }
        return Optional.of(KEY).filter(key -> members.isEmpty() && isKey(file));
    }

    private static boolean isKey(EvidenceFile file) {
        try {
            return ElGamalKey.beginsAsOne(Pem.der(file.head(Limits.HEAD_BYTES)));
        } catch (MalformedException e) {
            return false;
        }
    }
}
