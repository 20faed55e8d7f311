package org.scrutineer.system.swisspost;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.xml.XmlDocument;
import org.scrutineer.encoding.xml.XmlElement;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.system.shared.BallotProofFormat;

/** What a file is in a dataset. Its content tells; if it is garbled, its usual name. */
enum Role {
    KEYS("setupComponentPublicKeysPayload\\.json"),
    BOX("controlComponentBallotBoxPayload_\\d\\.json"),
    STEP("(controlComponentShufflePayload_\\d|tallyComponentShufflePayload)\\.json"),
    CONTEXT("electionEventContextPayload\\.json"),
    NODE_KEYS("controlComponentPublicKeysPayload\\.\\d\\.json"),
    CARDS("setupComponentTallyDataPayload\\.json"),
    DECODED("tallyComponentVotesPayload\\.json"),
    CONFIGURATION("configuration-anonymized\\.xml"),
    RESULT("eCH-0222_.*\\.xml"),
    /** Its name, manifest.json, is too common to go by. */
    MANIFEST("(?!)");

    static final Set<Role> BEYOND_THE_MIX = Set.of(CONTEXT, NODE_KEYS, CARDS, DECODED, CONFIGURATION, RESULT);
    static final String PLAINTEXTS_NAME = "tallyComponentShufflePayload.json";

    private final Pattern usualName;

    Role(String usualName) {
        this.usualName = Pattern.compile(usualName, Pattern.CASE_INSENSITIVE);
    }

    /** Whether the file alone shows that the package is of this system. */
    static boolean isTelling(EvidenceFile file, JsonKeys keys) {
        return of(file, keys).filter(role -> role != MANIFEST).isPresent();
    }

    static Optional<Role> of(EvidenceFile file, JsonKeys keys) {
        return byKeys(file, keys)
                .or(() -> root(file).flatMap(Role::byRoot))
                .or(() -> Stream.of(values()).filter(role -> role.names(file)).findFirst())
                .or(() -> Optional.of(MANIFEST).filter(role -> isManifest(file, keys)));
    }

    /** Whether this file of a step is the last, which has the plaintexts. */
    static boolean hasPlaintexts(EvidenceFile file) {
        return file.name().equalsIgnoreCase(PLAINTEXTS_NAME) || JsonKeys.ALL.has(file, Payload.FINAL);
    }

    /** The root element, if the file is XML that names one of this system's namespaces near its start. */
    static Optional<XmlElement> root(EvidenceFile file) {
        if (!file.headText(16).matches("(?s)\\s*(<.*)?")) {
            return Optional.empty();
        }
        String head = file.headText(Limits.HEAD_BYTES);
        return head.contains(Configuration.NAMESPACES) || head.contains(ResultFile.NAMESPACES)
                ? XmlDocument.rootOf(file.path(), Bytes.of(file.head(Limits.HEAD_BYTES)))
                : Optional.empty();
    }

    boolean names(EvidenceFile file) {
        return usualName.matcher(file.name()).matches();
    }

    /** A file of ballot proofs may have any further members. */
    private static Optional<Role> byKeys(EvidenceFile file, JsonKeys keys) {
        return Stream.of(Payload.Kind.values())
                .filter(kind -> keys.has(file, kind.member()))
                .map(Payload.Kind::role)
                .findFirst()
                .or(() -> Optional.of(STEP).filter(role -> keys.has(file, "verifiableShuffle")))
                .filter(role -> !BallotProofFormat.owns(file));
    }

    private static Optional<Role> byRoot(XmlElement root) {
        if (root.name().equals("configuration") && root.namespace().startsWith(Configuration.NAMESPACES)) {
            return Optional.of(CONFIGURATION);
        }
        return Optional.of(RESULT)
                .filter(role ->
                        root.name().equals("delivery") && root.namespace().startsWith(ResultFile.NAMESPACES));
    }

    /** Any file may state a version. */
    private static boolean isManifest(EvidenceFile file, JsonKeys keys) {
        return keys.has(file, "electionVersion")
                && !BallotProofFormat.owns(file)
                && (file.name().equals("manifest.json") || keys.has(file, "electionEventId"));
    }
}
