package org.scrutineer.system.beleniosrf;

import static org.scrutineer.system.beleniosrf.RfCheck.SETUP_BINDING;
import static org.scrutineer.system.beleniosrf.RfCheck.SETUP_CANDIDATES;
import static org.scrutineer.system.beleniosrf.RfCheck.SETUP_CREDENTIAL;
import static org.scrutineer.system.beleniosrf.RfCheck.SETUP_DISTINCT;
import static org.scrutineer.system.beleniosrf.RfCheck.SETUP_ELEMENTS;
import static org.scrutineer.system.shared.Outcome.reportedAs;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.pairing.CurvePoint;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.math.pairing.G2;
import org.scrutineer.math.pairing.PairingEngine;
import org.scrutineer.math.pairing.PairingEquation;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.grothsahai.GrothSahai;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.proof.signature.CiphertextSignature;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.pairing.PairingClaims;

/** Checks the candidates, the reference string and the credentials. */
record SetupStage(Audit audit, PairingEngine engine, Announcement election) {
    private record Credential(Place place, Digest name, G1 x1, G2 x2) {}

    /** Empty if anything fails: under such a setup, the ballots' proofs and signatures would show nothing. */
    Optional<Setup> verify(Scratch scratch) {
        audit.showing(sheet -> sheet.read("explain.what.choices", Focus.in(election.place(), election.candidates())))
                .insist(namesAreProper(), SETUP_CANDIDATES, election.place());
        Values values = new Values(engine, SETUP_ELEMENTS, election.place());
        GrothSahai.Key<G1> first = key(G1.GENERATOR, "1", values::g1);
        GrothSahai.Key<G2> second = key(G2.GENERATOR, "2", values::g2);
        audit.count(SETUP_ELEMENTS, 1);
        verifyBinding(first, second, values);

        Credentials credentials = new Credentials(scratch);
        ClaimQueue<PairingEquation> queue = PairingClaims.queue(engine);
        audit.count(SETUP_CREDENTIAL, 0);
        audit.count(SETUP_DISTINCT, 0);
        audit.begin(Stage.SETUP, 0, 2.0 * election.credentials().size());
        election.credentials().decode(engine.workers(), this::credential, credential -> {
            audit.count(SETUP_ELEMENTS, 1);
            audit.showing(sheet -> sheet.read(
                            "explain.what.key",
                            Focus.in(credential.place(), credential.x1().toBytes())))
                    .insist(credentials.add(credential.name(), credential.x2()), SETUP_DISTINCT, credential.place());
            queue.add(
                    List.of(CiphertextSignature.isKey(credential.x1(), credential.x2())),
                    reportedAs(audit, SETUP_CREDENTIAL, credential.place()));
        });
        boolean sound = queue.settle();
        audit.close(Stage.SETUP);
        return sound
                ? Optional.of(new Setup(audit, engine, election, first, GrothSahai.of(first, second), credentials))
                : Optional.empty();
    }

    /** A zero byte ends each name in the seed, so a name that held one would let two elections share a seed. */
    private boolean namesAreProper() {
        List<String> names = election.candidates();
        return !names.isEmpty()
                && Set.copyOf(names).size() == names.size()
                && Stream.concat(Stream.of(election.id()), names.stream()).noneMatch(name -> name.contains("\0"));
    }

    private <E extends CurvePoint<E>> GrothSahai.Key<E> key(E g, String group, Function<JsonTree, E> point) {
        JsonTree crs = election.crs();
        return new GrothSahai.Key<>(
                g,
                point.apply(crs.get("A" + group)),
                point.apply(crs.get("T" + group)),
                point.apply(crs.get("W" + group)));
    }

    /** One challenge covers both groups. */
    private void verifyBinding(GrothSahai.Key<G1> first, GrothSahai.Key<G2> second, Values values) {
        JsonTree proof = election.crsProof();
        BigInteger c = values.scalar(proof.get("c"));
        HashTape.Recording<BigInteger> hashed = audit.focus()
                .recording(() -> Transcript.challenge("crs")
                        .text(election.seed().hex())
                        .points(List.of(first.a(), first.t(), first.w()))
                        .points(List.of(second.a(), second.t(), second.w()))
                        .commitments(first.binding(), new Reply(c, values.scalar(proof.get("s1"))))
                        .commitments(second.binding(), new Reply(c, values.scalar(proof.get("s2"))))
                        .scalar());
        boolean holds = hashed.result().equals(c);
        audit.focus()
                .offer(
                        SETUP_BINDING,
                        election.place(),
                        holds,
                        sheet -> sheet.hashes(hashed).challenge(hashed.result(), c));
        audit.insist(holds, SETUP_BINDING, election.place());
    }

    private Credential credential(JsonTree json, Place place) {
        Values values = new Values(engine, SETUP_ELEMENTS, place);
        return new Credential(
                place, Credentials.name(json.get("X1")), values.g1(json.get("X1")), values.g2(json.get("X2")));
    }
}
