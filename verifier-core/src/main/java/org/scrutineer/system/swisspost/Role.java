package org.scrutineer.system.swisspost;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.EvidenceFile;

/** What a file is in an export. Its first keys tell; if it has none that do, its usual name. */
enum Role {
    KEYS("setupComponentPublicKeysPayload\\.json", "setupComponentPublicKeys"),
    BOX("controlComponentBallotBoxPayload_\\d\\.json", Payload.VOTES),
    STEP(
            "(controlComponentShufflePayload_\\d|tallyComponentShufflePayload)\\.json",
            "verifiableShuffle",
            Payload.PARTIAL,
            Payload.FINAL),
    /** Its name, manifest.json, is too common to go by. */
    MANIFEST("(?!)", "electionVersion");

    private final Pattern usualName;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> anyKey;

    Role(String usualName, String... anyKey) {
        this.usualName = Pattern.compile(usualName);
        this.anyKey = List.of(anyKey);
    }

    static Optional<Role> of(EvidenceFile file, JsonKeys keys) {
        return Arrays.stream(values())
                .filter(role -> role.anyKey.stream().anyMatch(key -> keys.has(file, key)))
                .findFirst()
                .or(() -> Arrays.stream(values())
                        .filter(role -> role.usualName.matcher(file.name()).matches())
                        .findFirst());
    }
}
