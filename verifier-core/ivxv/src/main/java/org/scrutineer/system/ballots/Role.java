package org.scrutineer.system.ballots;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.encoding.elgamal.ElGamalKey;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.system.shared.BallotProofFormat;
import org.scrutineer.system.shared.Roles;

/** The files of a stand-alone package. Content decides; the usual name speaks for a file that is garbled. */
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
        boolean hasLines =
                evidence.files().stream().anyMatch(file -> file.name().equalsIgnoreCase(BALLOTS.usualName));
        return Optional.of(new Roles<Role>(
                        SYSTEM,
                        evidence,
                        file -> of(file).filter(role -> role != BALLOTS || !hasLines || !isSavedRecord(file))))
                .filter(files -> files.has(PARAMETERS) || files.has(BALLOTS))
                .map(files -> files.withoutNamesakes(
                        PARAMETERS,
                        file -> BallotProofFormat.isParameterFile(file, Map.of()),
                        "format",
                        "proofGroup",
                        "lists"));
    }

    private static Optional<Role> of(EvidenceFile file) {
        Map<String, String> members = JsonKeys.glance(file);
        if (BallotProofFormat.isBallotFile(file, members)) {
            return Optional.of(BALLOTS);
        }
        if (BallotProofFormat.isParameterFile(file, members)) {
            return Optional.of(PARAMETERS);
        }
        return Optional.of(KEY)
                .filter(key -> file.name().equalsIgnoreCase(key.usualName) || (members.isEmpty() && isKey(file)));
    }

    /** One ballot, as people save it for the command {@code ballot}. */
    private static boolean isSavedRecord(EvidenceFile file) {
        return !file.name().toLowerCase(Locale.ROOT).endsWith(".jsonl") && Roles.isWholeObject(file);
    }

    private static boolean isKey(EvidenceFile file) {
        try {
            return ElGamalKey.beginsAsOne(Pem.der(file.head(Limits.HEAD_BYTES)));
        } catch (MalformedException e) {
            return false;
        }
    }
}
