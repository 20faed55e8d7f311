package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;
import static org.scrutineer.system.shared.Outcome.reportedAs;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_KEY_LENGTHS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_KEY_PROOFS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_NODE_ELECTION_KEY;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_NODE_PROOFS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_NODE_RETURN_CODE_KEY;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_RETURN_CODE_KEY;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_ELEMENTS;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks what the key file holds beyond the keys of the mix: the key for the return codes, and the proofs of all shares. */
record KeyChecks(Setup setup, KeyFile file) {
    private static final String CODE_KEY = "ccrjChoiceReturnCodesEncryptionPublicKey";
    private static final String CODE_PROOFS = "ccrjSchnorrProofs";
    private static final String ELECTION_KEY = "ccmjElectionPublicKey";
    private static final String ELECTION_PROOFS = "ccmjSchnorrProofs";

    private record Share(int node, List<BigInteger> key, List<Reply> proofs) {}

    /** Gives the key R for the return codes. Without a context, what rests on it stays undecided. */
    List<BigInteger> verify(Optional<Context> context) {
        Audit audit = setup.audit();
        Place place = file.payload().place();
        JsonTree keys = file.keys();
        RecordAdmission<BigInteger> admission = setup.admission();
        List<BigInteger> codeKey = admission.one(
                SETUP_ELEMENTS, place, decoder -> decoder.elements(keys.get("choiceReturnCodesEncryptionPublicKey")));
        List<Share> ofCodes = admission.one(SETUP_ELEMENTS, place, decoder -> shares(decoder, CODE_KEY, CODE_PROOFS));
        List<Share> ofElection = admission.one(SETUP_ELEMENTS, place, decoder -> {
            List<Share> shares = shares(decoder, ELECTION_KEY, ELECTION_PROOFS);
            shares.add(share(
                    decoder,
                    Payload.LAST_STEP,
                    keys.get("electoralBoardPublicKey"),
                    keys.get("electoralBoardSchnorrProofs")));
            return shares;
        });

        int psi = context.map(known -> known.maxima().psi()).orElse(codeKey.size());
        int delta = context.map(known -> known.maxima().delta()).orElse(setup.keyLength());
        insistOnLength(codeKey, codeKey.size(), psi);
        ofCodes.forEach(share -> insistOnLength(share.key(), share.proofs().size(), psi));
        ofElection.forEach(share -> insistOnLength(share.key(), share.proofs().size(), delta));

        List<BigInteger> product = IntStream.range(0, psi)
                .mapToObj(i -> ofCodes.stream().map(share -> share.key().get(i)).reduce(ONE, setup.group()::multiply))
                .toList();
        audit.expectSame(codeKey, product, SETUP_RETURN_CODE_KEY, place);
        audit.finish(SETUP_RETURN_CODE_KEY);

        if (!audit.focus().passesOver(SETUP_KEY_PROOFS)) {
            verifyProofs(ofCodes, ofElection, context);
        }
        if (context.isPresent()) {
            audit.finish(SETUP_KEY_LENGTHS, SETUP_KEY_PROOFS);
        }
        return codeKey;
    }

    private List<Share> shares(Decoder<BigInteger> decoder, String key, String proofs) {
        return nodes(file).stream()
                .map(node -> share(decoder, node.smallInteger("nodeId"), node.get(key), node.get(proofs)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static List<JsonTree> nodes(KeyFile file) {
        return file.keys().list("combinedControlComponentPublicKeys");
    }

    private static Share share(Decoder<BigInteger> decoder, int node, JsonTree key, JsonTree proofs) {
        return new Share(
                node,
                decoder.elements(key),
                proofs.list().stream()
                        .map(proof -> new Reply(decoder.scalar(proof.get("_e")), decoder.scalar(proof.get("_z"))))
                        .toList());
    }

    private void insistOnLength(List<BigInteger> key, int proofs, int due) {
        Place place = file.payload().place();
        setup.audit()
                .showing(sheet -> sheet.read("explain.what.key", Focus.in(place, key))
                        .read("explain.what.count", Focus.in(place, List.of(key.size(), proofs)), Focus.derived(due)))
                .insist(key.size() == due && proofs == due && !key.contains(ONE), SETUP_KEY_LENGTHS, place, due);
    }

    /** The proofs of the election key's shares are tied to the whole context, by its hash. */
    private void verifyProofs(List<Share> ofCodes, List<Share> ofElection, Optional<Context> context) {
        ClaimQueue<ChallengeProof<BigInteger>> queue = ClaimQueue.ofProofs(setup.engine());
        ofCodes.forEach(share -> state(queue, share, setup.event(), "GenKeysCCR", share.node()));
        context.map(known -> SignedValues.eventHash(known.payload().file()))
                .ifPresent(hash -> ofElection.forEach(share -> {
                    boolean isBoard = share.node() == Payload.LAST_STEP;
                    state(queue, share, hash, isBoard ? "SetupTallyEB" : "SetupTallyCCM", isBoard ? 1 : share.node());
                }));
        queue.settle();
    }

    private void state(
            ClaimQueue<ChallengeProof<BigInteger>> queue, Share share, String event, String step, int number) {
        List<String> label = List.of(event, step, Integer.toString(number));
        for (int i = 0; i < share.key().size(); i++) {
            queue.add(
                    new Proofs(setup.group())
                            .schnorr(share.key().get(i), share.proofs().get(i), label),
                    reportedAs(setup.audit(), SETUP_KEY_PROOFS, file.payload().place(), i, step, number));
        }
    }

    /** Compares what a node itself has signed with what the key file says of that node. */
    static void compare(Audit audit, Payload own, KeyFile file) {
        JsonTree stated = own.json().get(own.kind().member()).tree();
        for (JsonTree used : nodes(file)) {
            if (used.smallInteger("nodeId") == own.node()) {
                BiConsumer<Check, Function<JsonTree, Object>> compare = (check, value) ->
                        audit.expectSame(value.apply(stated), value.apply(used), check, own.place(), own.node());
                compare.accept(SETUP_NODE_RETURN_CODE_KEY, node -> Numerals.values(node.get(CODE_KEY)));
                compare.accept(SETUP_NODE_ELECTION_KEY, node -> Numerals.values(node.get(ELECTION_KEY)));
                compare.accept(SETUP_NODE_PROOFS, node -> SignedValues.schnorrProofs(node.get(CODE_PROOFS)));
                compare.accept(SETUP_NODE_PROOFS, node -> SignedValues.schnorrProofs(node.get(ELECTION_PROOFS)));
            }
        }
    }
}
