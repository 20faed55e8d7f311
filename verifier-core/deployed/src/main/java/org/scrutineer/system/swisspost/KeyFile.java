package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_ELECTION_KEY;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_ELEMENTS;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_GROUP;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_KEYS;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Flaws;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;

/** The payload with the group and the public keys, and the checks on them. */
record KeyFile(EvidenceFile file, ModularGroup group, String event, JsonTree keys) {
    static final int LONGEST_KEY = 100;

    private static final int STANDARD_BITS = 3072;
    private static final int HASH_BITS = 256;

    private record Share(int node, List<BigInteger> key) {}

    static KeyFile read(EvidenceFile file) {
        JsonTree json = JsonTree.record(file.path(), file.content());
        ModularGroup group = Numerals.stated(json.get("encryptionGroup"));
        JsonTree keys = json.get("setupComponentPublicKeys");
        if (group.modulus().bitLength() > ModularGroup.MOST_BITS
                || keys.list("electionPublicKey").size() > LONGEST_KEY) {
            throw file.unreadable(Message.of("swiss-post-mix.too-large", ModularGroup.MOST_BITS, LONGEST_KEY));
        }
        return new KeyFile(file, group, Payload.id(json.get("electionEventId")), keys);
    }

    /** Of p, g and the election key's elements, each as a line of lower-case hex with no leading zero. */
    Digest fingerprint() {
        return Digest.of(Stream.concat(
                        Stream.of(group.modulus(), group.generator()),
                        keys.each("electionPublicKey", Numerals::value).stream())
                .map(number -> number.toString(16) + "\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8));
    }

    /** Empty if the group is too small for a challenge to be a scalar. */
    Optional<Setup> verify(Audit audit, Arithmetic arithmetic, Scratch scratch) {
        Place place = Place.of(file);
        Optional<Message> flaw =
                group.isSafe() ? group.flaw().map(Flaws::describe) : Optional.of(Message.of("swiss-post-mix.not-safe"));
        audit.showing(Exhibits.group(place, group))
                .insist(flaw.isEmpty(), SETUP_GROUP, place, flaw.stream().toList());
        int bits = group.modulus().bitLength();
        if (bits != STANDARD_BITS) {
            Stream.of(Stage.SETUP, Stage.SHUFFLE, Stage.DECRYPTION)
                    .forEach(stage -> audit.doubt(stage, place, Message.of("swiss-post-mix.test-level", bits)));
        }
        if (group.order().bitLength() <= HASH_BITS) {
            return Optional.empty();
        }
        Engine<BigInteger> engine = arithmetic.engine(group, List.of(group.generator()));
        RecordAdmission<BigInteger> admission = new RecordAdmission<>(audit, new Numerals(group), engine);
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
        Setup setup = new Setup(
                audit,
                group,
                engine,
                scratch,
                event,
                shares.stream().map(Share::key).toList());
        audit.showing(sheet -> sheet.differ(place, electionKey, setup.remainingKey(1)))
                .insist(setup.remainingKey(1).equals(electionKey), SETUP_ELECTION_KEY, place);
        return Optional.of(setup);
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
