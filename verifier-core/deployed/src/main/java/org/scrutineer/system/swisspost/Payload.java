package org.scrutineer.system.swisspost;

import java.util.List;
import java.util.stream.Stream;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.JsonPart;

/**
 * What a component's JSON file says about itself.
 *
 * @param group the group that it states, which is only a claim
 * @param owner the id of its ballot box or its card set; empty for a file of the whole event
 * @param node 1 to 4 for a control component, if the file is honest; any other component is {@link #LAST_STEP}
 */
record Payload(EvidenceFile file, Kind kind, ModularGroup group, String event, String owner, int node) {
    static final String VOTES = "confirmedEncryptedVotes";
    static final String PARTIAL = "verifiableDecryptions";
    static final String FINAL = "verifiablePlaintextDecryption";
    static final int NODES = 4;
    static final int LAST_STEP = NODES + 1;
    static final int LONGEST_ID = 64;

    enum Kind {
        KEYS(Role.KEYS, "setupComponentPublicKeys"),
        CONTEXT(Role.CONTEXT, "electionEventContext"),
        NODE_KEYS(Role.NODE_KEYS, "controlComponentPublicKeys"),
        CARDS(Role.CARDS, "verificationCardPublicKeys"),
        VOTES(Role.BOX, Payload.VOTES),
        PARTIAL(Role.STEP, Payload.PARTIAL),
        FINAL(Role.STEP, Payload.FINAL),
        DECODED(Role.DECODED, "decodedVotes");

        private final Role role;
        private final String member;

        Kind(Role role, String member) {
            this.role = role;
            this.member = member;
        }

        Role role() {
            return role;
        }

        /** The member that only payloads of this kind have. */
        String member() {
            return member;
        }
    }

    static Payload read(EvidenceFile file, Role role) {
        JsonPart json = JsonPart.of(file);
        List<Kind> kinds =
                Stream.of(Kind.values()).filter(kind -> json.has(kind.member())).toList();
        if (kinds.size() != 1 || kinds.getFirst().role() != role) {
            throw json.problem(Message.of(
                    "swiss-post-mix.no-kind",
                    Stream.of(Kind.values()).map(Kind::member).toList()));
        }
        Kind kind = kinds.getFirst();
        switch (kind) {
            case FINAL -> TallyMembers.LAST_STEP.require(file);
            case DECODED -> TallyMembers.DECODED.require(file);
            default -> {}
        }
        JsonPart ofEvent = kind == Kind.CONTEXT ? json.get(kind.member()) : json;
        return new Payload(
                file,
                kind,
                Numerals.stated(json.get("encryptionGroup").tree()),
                id(ofEvent.get("electionEventId").tree()),
                switch (kind) {
                    case KEYS, CONTEXT, NODE_KEYS -> "";
                    case CARDS -> id(json.get("verificationCardSetId").tree());
                    case VOTES, PARTIAL, FINAL, DECODED ->
                        id(json.get("ballotBoxId").tree());
                },
                switch (kind) {
                    case NODE_KEYS ->
                        json.get(kind.member()).get("nodeId").tree().smallInteger();
                    case VOTES, PARTIAL -> json.get("nodeId").tree().smallInteger();
                    case KEYS, CONTEXT, CARDS, FINAL, DECODED -> LAST_STEP;
                });
    }

    static String id(JsonTree text) {
        if (text.string().length() > LONGEST_ID) {
            throw text.problem(Message.of("swiss-post-mix.long-id", LONGEST_ID));
        }
        return text.string();
    }

    /** Goes through the file anew, so that nothing of it is held meanwhile. */
    JsonPart json() {
        return JsonPart.of(file);
    }

    Place place() {
        return Place.of(file);
    }

    /** Whether a control component has written it. */
    boolean isOfNode() {
        return kind == Kind.NODE_KEYS || kind == Kind.VOTES || kind == Kind.PARTIAL;
    }

    /** Whether its component exists. */
    boolean hasComponent() {
        return !isOfNode() || (node >= 1 && node <= NODES);
    }

    /** The name that Swiss Post's software gives a file with this content. */
    String usualName() {
        return switch (kind) {
            case KEYS -> "setupComponentPublicKeysPayload.json";
            case CONTEXT -> "electionEventContextPayload.json";
            case NODE_KEYS -> "controlComponentPublicKeysPayload." + node + ".json";
            case CARDS -> "setupComponentTallyDataPayload.json";
            case VOTES -> "controlComponentBallotBoxPayload_" + node + ".json";
            case PARTIAL -> "controlComponentShufflePayload_" + node + ".json";
            case FINAL -> Role.PLAINTEXTS_NAME;
            case DECODED -> "tallyComponentVotesPayload.json";
        };
    }
}
