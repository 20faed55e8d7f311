package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_ELECTION_KEY;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_ELEMENTS;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_KEYS;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.RecordAdmission;

/** The payload with the group and the public keys, and the checks on them. */
record KeyFile(Payload payload, JsonTree keys) {
    static final int LONGEST_KEY = 100;

    private record Share(int node, List<BigInteger> key) {}

    static KeyFile read(EvidenceFile file) {
        Payload payload = Payload.read(file, Role.KEYS);
        JsonTree keys = payload.json().get(payload.kind().member()).tree();
        if (payload.group().modulus().bitLength() > ModularGroup.MOST_BITS
                || keys.list("electionPublicKey").size() > LONGEST_KEY) {
            throw file.unreadable(Message.of("swiss-post-mix.too-large", ModularGroup.MOST_BITS, LONGEST_KEY));
        }
        return new KeyFile(payload, keys);
    }

    /** Offers the event's id to the pins, and the fingerprint of p, g and the election key's elements. */
    KeyFile pinned(Audit audit) {
        List<BigInteger> numbers = new ArrayList<>(
                List.of(payload.group().modulus(), payload.group().generator()));
        numbers.addAll(Numerals.values(keys.get("electionPublicKey")));
        audit.pins().election(payload.place(), payload.event());
        audit.pins().key(payload.place(), Numerals.fingerprint(numbers));
        return this;
    }

    Setup verify(Setting setting) {
        Audit audit = setting.audit();
        Place place = payload.place();
        RecordAdmission<BigInteger> admission = setting.admission();
        List<BigInteger> electionKey =
                admission.one(SETUP_ELEMENTS, place, decoder -> decoder.elements(keys.get("electionPublicKey")));
        List<Share> shares = admission.one(SETUP_ELEMENTS, place, this::shares);
        audit.showing(sheet -> sheet.read(
                                "explain.what.entries",
                                Focus.in(place, shares.stream().map(Share::node).toList()))
                        .read(
                                "explain.what.count",
                                Focus.in(
                                        place,
                                        shares.stream()
                                                .map(share -> share.key().size())
                                                .toList()),
                                Focus.due(electionKey.size())))
                .insist(
                        shares.stream().map(Share::node).toList().equals(List.of(1, 2, 3, 4, Payload.LAST_STEP))
                                && !electionKey.isEmpty()
                                && Stream.concat(
                                                Stream.of(electionKey),
                                                shares.stream().map(Share::key))
                                        .allMatch(key -> key.size() == electionKey.size() && !key.contains(ONE)),
                        SETUP_KEYS,
                        place);
        Setup setup = new Setup(setting, shares.stream().map(Share::key).toList());
        audit.showing(sheet -> sheet.differ(place, electionKey, setup.remainingKey(1)))
                .insist(setup.remainingKey(1).equals(electionKey), SETUP_ELECTION_KEY, place);
        return setup;
    }

    /** The nodes' keys by their ids, and then the electoral board's. */
    private List<Share> shares(Decoder<BigInteger> decoder) {
        Stream<Share> nodes = keys.list("combinedControlComponentPublicKeys").stream()
                .map(node ->
                        new Share(node.smallInteger("nodeId"), decoder.elements(node.get("ccmjElectionPublicKey"))))
                .sorted(Comparator.comparingInt(Share::node));
        Share board = new Share(Payload.LAST_STEP, decoder.elements(keys.get("electoralBoardPublicKey")));
        return Stream.concat(nodes, Stream.of(board)).toList();
    }
}
