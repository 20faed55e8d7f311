package org.scrutineer.system.egk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.system.shared.Roles;

/** What a file is in an election record. A file with a usual name is read as that, because other programs read it so: further keys must not hide it from its checks. For any other file its keys tell. */
enum Role {
    CONSTANTS("constants\\.json", "protocolVersion", "constants"),
    CONFIG("election_config\\.json", "number_of_guardians", "quorum"),
    MANIFEST("manifest\\.json", "election_scope_id"),
    KEYS("election_initialized\\.json", "joint_public_key"),
    BALLOT("eballot.*\\.json", "ballot_id", "confirmation_code"),
    CHAIN("ballot_chain\\.json", "encrypting_device", "ballot_ids"),
    ENCRYPTED_TALLY("encrypted_tally\\.json", "tally_id"),
    TALLY("tally\\.json", "id", "contests"),
    DECRYPTED_BALLOT("dballot.*\\.json", "id", "contests"),
    MIX_CONFIG("mix_config\\.json", "mix_name"),
    MIX_ROWS("ShuffledBallots\\.json", "rows"),
    MIX_BINARY_ROWS("ShuffledBallots\\.bin"),
    MIX_PROOF("proof_of_shuffle\\.json", "mixname"),
    SERIALS("decrypted_sns\\.json", "decryptedSnJsons"),
    PAPER_BALLOTS("pballot_table\\.json");

    static final String CHALLENGED_FOLDER = "/challenged_ballots/";
    static final String OPENED_FOLDER = "/decrypted_ballots/";

    private static final int OPENING_BYTES = 256;

    private final Pattern usualName;

    @SuppressWarnings("ImmutableEnumChecker")
    private final String[] keys;

    Role(String usualName, String... keys) {
        this.usualName = Pattern.compile(usualName, Pattern.DOTALL | Pattern.CASE_INSENSITIVE);
        this.keys = keys;
    }

    /** A manifest and constants have common names, which other files beside the record may have too. */
    static Roles<Role> withoutNamesakes(Roles<Role> files) {
        return files.withoutNamesakes(MANIFEST, "manifest.json", keysOfAnyRole("ballot_styles", "candidates"))
                .withoutNamesakes(CONSTANTS, "constants.json", keysOfAnyRole());
    }

    /** No file may hide from its checks under such a name. Many a file has an id. */
    private static String[] keysOfAnyRole(String... further) {
        return Stream.concat(Stream.of(further), Stream.of(values()).flatMap(role -> Stream.of(role.keys)))
                .filter(key -> !key.equals("id"))
                .toArray(String[]::new);
    }

    /** Whether the file alone shows that the package is of this system. */
    static boolean isTelling(EvidenceFile file, JsonKeys keys) {
        return CONFIG.names(file) || Stream.of(CONSTANTS, CONFIG, KEYS, BALLOT).anyMatch(role -> role.fits(file, keys));
    }

    /** A web site's translations may have an id and contests too, but as a text. */
    static Optional<Role> of(EvidenceFile file, JsonKeys keys) {
        return Arrays.stream(values())
                .filter(role -> role.names(file))
                .findFirst()
                // A file that is also something else is still read as a tally by a person.
                .or(() -> Stream.concat(Stream.of(TALLY), Arrays.stream(values()))
                        .filter(role -> role.fits(file, keys) && !keys.isText(file, "contests"))
                        .findFirst())
                .map(role -> role == TALLY && isOfOneBallot(file) ? DECRYPTED_BALLOT : role);
    }

    static boolean isIn(EvidenceFile file, String folder) {
        return ("/" + file.folder()).endsWith(folder);
    }

    static boolean isBelow(EvidenceFile file, String folder) {
        return ("/" + file.folder()).contains(folder);
    }

    /** A decrypted ballot has the very form of the tally. */
    private static boolean isOfOneBallot(EvidenceFile file) {
        return file.name().startsWith("dballot") || isBelow(file, CHALLENGED_FOLDER) || isBelow(file, OPENED_FOLDER);
    }

    boolean fits(EvidenceFile file, JsonKeys found) {
        // Many a file has rows, and the context of ElectionGuard 1 counts its guardians in the same words.
        return keys.length > 0
                && found.has(file, keys)
                && (this != CONFIG || !found.has(file, "crypto_extended_base_hash"))
                && (this != MIX_ROWS || new String(file.head(OPENING_BYTES), ISO_8859_1).contains("\"elems\""));
    }

    boolean names(EvidenceFile file) {
        return usualName.matcher(file.name()).matches();
    }
}
