package org.scrutineer.system.electionguard;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.system.shared.Roles;

/**
 * What a file is in an election record. The five files with fixed names are read as those, because other programs read them so.
 * For any other file its keys tell; if they tell nothing, a JSON file in one of the record's folders is a garbled one of that kind.
 */
enum Role {
    BALLOT("submitted_ballots/"),
    TALLY("tally.json"),
    ENCRYPTED_TALLY("encrypted_tally.json"),
    DECRYPTED_BALLOT("spoiled_ballots/"),
    CONTEXT("context.json"),
    CONSTANTS("constants.json"),
    MANIFEST("manifest.json"),
    GUARDIAN("guardians/"),
    DEVICE("encryption_devices/");

    /** The makers' tools write plain ballots, their nonces and the guardians' secrets there, in files of the same shapes. */
    private static final Pattern PRIVATE_FOLDER = Pattern.compile("(^|/)election_private_data(\\.[a-z.]+)?/");

    private static final Pattern NAME_IN_FOLDER =
            Pattern.compile("(submitted_ballot|spoiled_ballot|guardian|device)_.*\\.json");

    private static final String ANY = "*";
    private static final List<String> TO_A_SELECTION = List.of("contests", ANY, "selections", ANY);

    /** The file's name, or its folder's. */
    final String usualPlace;

    Role(String usualPlace) {
        this.usualPlace = usualPlace;
    }

    static Optional<Role> of(EvidenceFile file) {
        if (PRIVATE_FOLDER.matcher(file.folder()).find()) {
            return Optional.empty();
        }
        String name = file.name().toLowerCase(Locale.ROOT);
        return first(role -> role.usualPlace.equals(name))
                .or(() -> Optional.of(BALLOT).filter(role -> role.fits(file, JsonKeys.FIRST)))
                .or(() -> ofCounts(file))
                .or(() -> first(role -> role.fits(file, JsonKeys.ALL)))
                .or(() ->
                        first(role -> name.endsWith(".json") && ("/" + file.folder()).endsWith("/" + role.usualPlace)));
    }

    static boolean isUsualName(String name) {
        return first(role -> role.usualPlace.equals(name)).isPresent()
                || NAME_IN_FOLDER.matcher(name).matches();
    }

    private static Optional<Role> first(Predicate<Role> test) {
        return Stream.of(values()).filter(test).findFirst();
    }

    /** Whether the keys at the top are this role's. Those do not tell the files of counts apart. */
    boolean fits(EvidenceFile file, JsonKeys keys) {
        return switch (this) {
            case BALLOT -> keys.has(file, "code_seed") || keys.has(file, "style_id", "manifest_hash");
            case CONTEXT -> keys.has(file, "crypto_extended_base_hash");
            case CONSTANTS -> keys.has(file, "large_prime", "small_prime");
            case MANIFEST -> keys.has(file, "election_scope_id");
            case GUARDIAN ->
                keys.has(file, "guardian_id", "election_public_key") || keys.has(file, "guardian_id", "key");
            case DEVICE -> keys.has(file, "device_id", "launch_code");
            case TALLY, ENCRYPTED_TALLY, DECRYPTED_BALLOT -> false;
        };
    }

    /** In 1.x a decrypted ballot has the very form of the tally, so only its name or its folder tells. */
    private static Optional<Role> ofCounts(EvidenceFile file) {
        Set<String> members = new HashSet<>();
        if (JsonKeys.ALL.has(file, "contests")) {
            try {
                JsonReader.skim(file, file.peek(), json -> {
                    gather(json, TO_A_SELECTION, members);
                    return members;
                });
            } catch (UnreadableException e) {
                // What stood before the fault still tells. The file's own reader reports the fault.
            }
        }
        if (!members.contains("tally")) {
            return Optional.of(ENCRYPTED_TALLY).filter(role -> members.contains("ciphertext"));
        }
        boolean isOfOneBallot = file.name().startsWith("spoiled_ballot_")
                || isBelow(file, "/" + DECRYPTED_BALLOT.usualPlace)
                || JsonKeys.ALL.has(file, "ballot_id");
        return Optional.of(isOfOneBallot ? DECRYPTED_BALLOT : TALLY);
    }

    private static void gather(JsonReader json, List<String> path, Set<String> members) {
        if (!json.isObject()) {
            json.skip();
            return;
        }
        json.object(key -> {
            if (!path.isEmpty()
                    && (path.getFirst().equals(ANY) || path.getFirst().equals(key))) {
                gather(json, path.subList(1, path.size()), members);
            } else {
                if (path.isEmpty() && (key.equals("tally") || key.equals("ciphertext"))) {
                    members.add(key);
                }
                json.skip();
            }
        });
    }

    private static boolean isBelow(EvidenceFile file, String folder) {
        return ("/" + file.folder()).contains(folder);
    }

    /** The Lagrange coefficients are worked out again, so their file is not read. */
    static boolean isCompanion(EvidenceFile file) {
        return file.name().equals("coefficients.json");
    }

    /** Three of the names are common ones, which other files beside the record may have too. No evidence may hide under them. */
    static Roles<Role> withoutNamesakes(Roles<Role> files) {
        for (Role role : List.of(MANIFEST, CONSTANTS, CONTEXT)) {
            files.withoutNamesakes(
                    role,
                    role.usualPlace,
                    "contests",
                    "candidates",
                    "election_scope_id",
                    "large_prime",
                    "crypto_extended_base_hash",
                    "elgamal_public_key",
                    "guardian_id",
                    "code_seed");
        }
        return files;
    }
}
