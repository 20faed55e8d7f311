package org.scrutineer.system.belenios;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_CEREMONY;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_CERTIFICATE;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_CREDENTIALS;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_ELECTION_KEY;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_ELEMENTS;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_QUESTIONS;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_THRESHOLD;
import static org.scrutineer.system.belenios.BeleniosCheck.SETUP_VERIFICATION_KEY;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Group;
import org.scrutineer.math.Numbers;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks the questions, the trustees, the election key and the list of credentials. */
final class SetupStage<E> {
    private static final Form CERTIFICATE =
            Form.of("uuid", "voter_list_length", "public_creds_hash", "verification_key", "encryption_key");
    private static final int WEIGHT_DIGITS = 617;

    private final Audit audit;
    private final Events events;
    private final Archive archive;
    private final Events.Event event;
    private final Parameters parameters;
    private final Suite<E> suite;
    private final Place place;
    private final Map<Digest, Long> weights = new HashMap<>();
    private BigInteger totalWeight = ZERO;

    private SetupStage(Audit audit, Events events, Parameters parameters, Suite<E> suite) {
        this.audit = audit;
        this.events = events;
        this.archive = events.archive();
        this.event = events.setup().orElseThrow();
        this.parameters = parameters;
        this.suite = suite;
        this.place = Place.of(archive.file());
    }

    static SetupStage<?> of(Audit audit, Events events, Parameters parameters) {
        Suite<?> suite = Suite.named(parameters.group())
                .orElseThrow()
                .keepingPrefixes(audit.focus().isOn());
        return new SetupStage<>(audit, events, parameters, suite);
    }

    Setup<E> verify(Arithmetic arithmetic, Scratch scratch) {
        Group<E> group = suite.group();
        Engine<E> engine = arithmetic.engine(group, List.of(group.generator()));
        RecordAdmission<E> admission = new RecordAdmission<>(audit, suite, engine);
        audit.count(SETUP_QUESTIONS, 0);
        for (int q = 0; q < parameters.questions().size(); q++) {
            Question question = parameters.questions().get(q);
            audit.showing(sheet -> question.showLimits(sheet, place))
                    .insist(question.isAnswerable(suite), SETUP_QUESTIONS, place, q + 1);
        }
        List<Trustees.Quorum<E>> quorums = new Trustees<>(audit, suite, parameters.group(), engine, place)
                .verify(archive.tree(event.part("trustees")));
        E key = admission.one(SETUP_ELEMENTS, place, decoder -> decoder.element(parameters.key()));
        E product = quorums.stream().map(Trustees.Quorum::part).reduce(group.identity(), group::multiply);
        audit.showing(sheet -> sheet.differ(place, key, product))
                .expect(key.equals(product) && !key.equals(group.identity()), SETUP_ELECTION_KEY, place);
        int voters = checkCredentials(admission.strict(SETUP_ELEMENTS));
        if (event.parts().containsKey(Events.CERTIFICATE)) {
            checkCertificate(archive.tree(event.part(Events.CERTIFICATE)), voters, admission, engine);
        }
        audit.close(Stage.SETUP, SETUP_THRESHOLD, SETUP_CEREMONY, SETUP_VERIFICATION_KEY, SETUP_CERTIFICATE);
        return new Setup<>(
                audit,
                events,
                parameters,
                suite,
                arithmetic.engine(group, List.of(group.generator(), key)),
                scratch,
                key,
                quorums,
                weights);
    }

    /** An entry is a credential, maybe a weight, and maybe a user name, which should have been taken out. */
    private int checkCredentials(RecordAdmission<E>.Queue queue) {
        AtomicInteger count = new AtomicInteger();
        audit.count(SETUP_CREDENTIALS, 0);
        archive.stream(
                event.part("credentials"),
                json -> json.array(() -> {
                    int index = count.getAndIncrement();
                    String[] fields = json.string().split(",", 3);
                    Optional<BigInteger> weight = fields.length == 1 || (fields.length == 3 && fields[1].isEmpty())
                            ? Optional.of(ONE)
                            : Numbers.decimal(fields[1], WEIGHT_DIGITS);
                    totalWeight = totalWeight.add(weight.orElse(ZERO));
                    if (Numbers.asCount(totalWeight).isEmpty()) {
                        throw archive.file().unreadable(Message.of("belenios.weights-too-large"));
                    }
                    String credential = fields[0];
                    queue.add(
                            place,
                            credential.length(),
                            decoder -> decoder.element(
                                    suite.element(credential), () -> "credentials/" + index, () -> credential),
                            key -> {
                                boolean fresh = weights.putIfAbsent(
                                                Digest.of(credential.getBytes(UTF_8)),
                                                weight.orElse(ZERO).longValue())
                                        == null;
                                audit.showing(sheet -> sheet.read("explain.what.key", Focus.in(place, key))
                                                .read("explain.what.value", Focus.in(place, weight)))
                                        .expect(
                                                fresh
                                                        && weight.isPresent()
                                                        && !key.equals(
                                                                suite.group().identity()),
                                                SETUP_CREDENTIALS,
                                                place,
                                                index);
                            });
                }));
        queue.finish();
        return count.get();
    }

    private void checkCertificate(JsonTree json, int voters, RecordAdmission<E> admission, Engine<E> engine) {
        String message = json.string("signature", "message");
        audit.expectSame(
                List.of(
                        json.string("uuid"),
                        json.smallInteger("voter_list_length"),
                        json.string("public_creds_hash"),
                        message),
                List.of(
                        parameters.uuid(),
                        voters,
                        event.part("credentials").name().hex(),
                        Digest.of(CERTIFICATE.write(json).getBytes(UTF_8)).hex()),
                SETUP_CERTIFICATE,
                place);
        ChallengeProof<E> signature = admission.one(SETUP_ELEMENTS, place, decoder -> {
            decoder.element(json.get("encryption_key"));
            return suite.signature(
                    decoder.element(json.get("verification_key")),
                    message,
                    decoder.reply(json.get("signature", "signature")));
        });
        audit.showing(sheet -> Exhibits.proof(sheet, engine.group(), signature))
                .expect(ChallengeProof.failures(engine, List.of(signature)).isEmpty(), SETUP_CERTIFICATE, place);
    }
}
