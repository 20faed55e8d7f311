package org.scrutineer.system.swisspost;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.JsonPart;

/**
 * What the file of one component for one ballot box says about itself.
 *
 * @param node 1 to 4 for a control component, if the file is honest; the tally component is {@link #LAST_STEP}
 * @param ofEvent whether it states the group and the event of the keys
 */
record Payload(EvidenceFile file, Kind kind, String box, int node, boolean ofEvent) {
    static final String VOTES = "confirmedEncryptedVotes";
    static final String PARTIAL = "verifiableDecryptions";
    static final String FINAL = "verifiablePlaintextDecryption";
    static final int NODES = 4;
    static final int LAST_STEP = NODES + 1;
    static final int LONGEST_ID = 64;

    enum Kind {
        VOTES,
        PARTIAL,
        FINAL
    }

    static Payload read(EvidenceFile file, Setup setup) {
        JsonPart json = JsonPart.of(file);
        if (Stream.of(VOTES, PARTIAL, FINAL).filter(json::has).count() != 1) {
            throw json.problem(Message.of("swiss-post-mix.no-kind", List.of(VOTES, PARTIAL, FINAL)));
        }
        Kind kind = json.has(VOTES) ? Kind.VOTES : json.has(PARTIAL) ? Kind.PARTIAL : Kind.FINAL;
        if (kind == Kind.FINAL) {
            FinalMembers.ALL.require(file);
        }
        return new Payload(
                file,
                kind,
                id(json.get("ballotBoxId").tree()),
                kind == Kind.FINAL ? LAST_STEP : json.get("nodeId").tree().smallInteger(),
                Numerals.stated(json.get("encryptionGroup").tree()).equals(setup.group())
                        && id(json.get("electionEventId").tree()).equals(setup.event()));
    }

    /** Writes down what {@link #ofEvent} goes by. */
    void showEvent(Worksheet sheet, Setup setup) {
        JsonPart json = JsonPart.of(file);
        ModularGroup stated = Numerals.stated(json.get("encryptionGroup").tree());
        sheet.compare(
                        "explain.what.election",
                        Focus.in(file, json.get("electionEventId").tree().written()),
                        Focus.from(setup.event(), "explain.from.key"))
                .compare(
                        Message.of("explain.what.field", "p, q, g"),
                        Focus.in(file, numbers(stated)),
                        Focus.from(numbers(setup.group()), "explain.from.key"));
    }

    private static List<BigInteger> numbers(ModularGroup group) {
        return List.of(group.modulus(), group.order(), group.generator());
    }

    static String id(JsonTree text) {
        if (text.string().length() > LONGEST_ID) {
            throw text.problem(Message.of("swiss-post-mix.long-id", LONGEST_ID));
        }
        return text.string();
    }

    Place place() {
        return Place.of(file);
    }
}
