package org.scrutineer.system.belenios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_CREDENTIAL;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_EARLIER_COPY;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_ELECTION;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_FORM;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_REPLAY;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_SIGNATURE;
import static org.scrutineer.system.shared.Outcome.reportedAs;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.ReceivedBallots;
import org.scrutineer.audit.Refuted;
import org.scrutineer.audit.ReportFacts;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Flow;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks that each ballot is signed with a listed credential, and finds the last ballot of each. */
final class BallotBoxStage<E> {

    private static final Form CIPHER = Form.of("alpha", "beta");
    private static final Form ANSWER = Form.of()
            .then("choices", CIPHER)
            .then("individual_proofs", Form.PROOF)
            .then("overall_proof", Form.PROOF)
            .then("blank_proof", Form.PROOF)
            .then("list_proofs", Form.PROOF)
            .then("nonzero_proof", Form.of("commitment", "challenge", "response"))
            .then("proof", Form.PROOF);
    private static final Form UNSIGNED =
            Form.of("election_uuid", "election_hash", "credential").then("answers", ANSWER);
    private static final Form SIGNED =
            UNSIGNED.then("signature", Form.of("hash").then("proof", Form.PROOF));

    private static final Message COUNTS = Message.of("belenios.ballot.counted");
    private static final Message REPLACED = Message.of("belenios.ballot.replaced");

    private final Setup<E> setup;
    private final Audit audit;
    private final CastBallots ballots;
    private final ClaimQueue<ChallengeProof<E>> proofs;
    private final Map<Digest, Integer> last = new HashMap<>();
    private boolean countable = true;

    /** {@code signature} is empty unless the ballot is signed over its own content, and its credential is listed. */
    private record Envelope<E>(
            List<String> election,
            Digest credential,
            Optional<String> signedHash,
            String hash,
            Optional<ChallengeProof<E>> signature) {}

    BallotBoxStage(Setup<E> setup, CastBallots ballots) {
        this.setup = setup;
        this.audit = setup.audit();
        this.ballots = ballots;
        this.proofs = ClaimQueue.ofProofs(setup.engine());
    }

    /** The weight of each ballot that counts, by its position. Empty unless each ballot is new, and has a listed credential. */
    Optional<Map<Integer, Long>> verify() {
        setup.audit().begin(Stage.BALLOT_BOX, ballots.size(), 2.0 * ballots.size());
        Stream.of(BALLOT_BOX_FORM, BALLOT_BOX_ELECTION, BALLOT_BOX_CREDENTIAL, BALLOT_BOX_REPLAY)
                .forEach(check -> audit.count(check, 0));
        RecordAdmission<E>.Queue queue = setup.admission().lenient(BALLOT_BOX_SIGNATURE);
        Set<Digest> seen = new HashSet<>();
        for (int i = 0; i < ballots.size(); i++) {
            int index = i;
            Archive.Member ballot = ballots.get(i);
            if (!audit.showing(sheet ->
                            sheet.read("explain.what.sha256", Focus.in(Place.of(ballots.file()), ballot.name())))
                    .expect(seen.add(ballot.name()), BALLOT_BOX_REPLAY, ballots.place(i))) {
                countable = false;
                continue;
            }
            queue.add(
                    ballots.place(i),
                    ballot.size(),
                    decoder ->
                            read(setup, ballots, ballot, BALLOT_BOX_FORM, decoder, json -> open(ballot, json, decoder)),
                    envelope -> check(index, envelope));
        }
        boolean admitted = queue.finish();
        proofs.settle();
        audit.close(Stage.BALLOT_BOX, BALLOT_BOX_EARLIER_COPY);
        if (!admitted || !countable) {
            return Optional.empty();
        }
        Map<Integer, Long> counted = new HashMap<>();
        last.forEach((credential, index) ->
                counted.put(index, requireNonNull(setup.weights().get(credential))));

        return Optional.of(counted);
    }

    /** The archive's hashes show that this is what the server accepted, so a garbled ballot is no damage in transit. */
    static <E, T> T read(
            Setup<E> setup,
            CastBallots ballots,
            Archive.Member ballot,
            Check check,
            Decoder<E> decoder,
            Function<JsonTree, T> reader) {
        setup.archive().requireSize(ballot, CastBallots.LARGEST);
        try {
            return reader.apply(ballots.parser().apply(ballot));
        } catch (UnreadableException e) {
            throw new Refuted(check, decoder.place(), e.reason())
                    .showingPublic(
                            sheet -> sheet.read("explain.what.sha256", Focus.in(decoder.place(), ballot.name())));
        }
    }

    private Envelope<E> open(Archive.Member ballot, JsonTree json, Decoder<E> decoder) {
        Digest canonical = Digest.of(SIGNED.write(json).getBytes(UTF_8));
        if (!canonical.equals(ballot.name())) {
            throw Refuted.of(BALLOT_BOX_FORM, decoder.place())
                    .showingPublic(sheet -> sheet.differ(decoder.place(), ballot.name(), canonical));
        }

        Digest credential = Digest.of(json.string("credential").getBytes(UTF_8));
        String hash = Suite.base64(Digest.of(UNSIGNED.write(json).getBytes(UTF_8)));
        return new Envelope<>(
                List.of(json.string("election_uuid"), json.string("election_hash")),
                credential,
                json.find("signature").map(signature -> signature.string("hash")),
                hash,
                json.find("signature")
                        .filter(signature -> signature.string("hash").equals(hash)
                                && setup.weights().containsKey(credential))
                        .map(signature -> setup.suite()
                                .schnorr(
                                        setup.suite()
                                                .element(json.get("credential"))
                                                .orElseThrow(),
                                        "sig|" + hash + "|",
                                        decoder.reply(signature.get("proof")))));
    }

    private void check(int index, Envelope<E> envelope) {
        Place place = ballots.place(index);
        audit.count(BALLOT_BOX_FORM, 1);
        audit.expectSame(
                envelope.election(),
                List.of(setup.parameters().uuid(), setup.parameters().fingerprint()),
                BALLOT_BOX_ELECTION,
                place);
        if (!audit.showing(sheet -> sheet.read("explain.what.key", Focus.in(place, envelope.credential())))
                .expect(setup.weights().containsKey(envelope.credential()), BALLOT_BOX_CREDENTIAL, place)) {
            countable = false;
            return;
        }
        last.put(envelope.credential(), index);
        if (setup.audit().covers(Stage.BALLOT_BOX)) {
            envelope.signature()
                    .ifPresentOrElse(
                            signature -> proofs.add(signature, reportedAs(audit, BALLOT_BOX_SIGNATURE, place)),
                            () -> audit.showing(sheet -> sheet.compare(
                                            "explain.what.statement",
                                            Focus.in(place, envelope.signedHash()),
                                            Focus.derived(envelope.hash())))
                                    .expect(false, BALLOT_BOX_SIGNATURE, place));
        }
    }

    /** Lists each ballot by its tracker, once all that can fault it has run. {@code counted} is what {@link #verify} gave. */
    void list(Optional<Map<Integer, Long>> counted) {
        ReceivedBallots received = audit.ballots();
        for (int i = 0; i < ballots.size(); i++) {
            Place place = ballots.place(i);
            Optional<Digest> tracker = Optional.of(ballots.get(i).name());
            if (counted.isEmpty()) {
                received.enterUndecided(place, tracker);
            } else if (counted.get().containsKey(i)) {
                received.enterAsChecked(place, tracker, Fate.COUNTED, COUNTS);
            } else {
                received.enterAsChecked(place, tracker, Fate.SUPERSEDED, REPLACED);
            }
        }
        received.end();
    }

    /** Tells the report how many of the ballots count. */
    void describe(Set<Integer> counted) {
        ReportFacts facts = setup.audit().facts();

        facts.addBallots(counted.size());
        facts.flow(new Flow(
                Message.of("shared.flow"),
                new Flow.Part(Message.of("belenios.ballot.cast"), ballots.size()),
                List.of(new Flow.Part(REPLACED, ballots.size() - counted.size())),
                new Flow.Part(COUNTS, counted.size())));
    }
}
