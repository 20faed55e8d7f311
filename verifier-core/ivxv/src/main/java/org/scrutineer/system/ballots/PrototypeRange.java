package org.scrutineer.system.ballots;

import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_CHALLENGE;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_ELEMENT;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_GENERATORS;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_LENGTHS;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_R1;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_R2;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_R3;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_R4;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_SCALAR;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.HashTape;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Point;
import org.scrutineer.math.Scalars;
import org.scrutineer.model.Message;
import org.scrutineer.proof.range.Bulletproof;

/** One of the two Bulletproofs of a prototype ballot. Reading it throws {@link Rejection} at the first bad value. */
final class PrototypeRange {
    private static final int ROUNDS = 4;

    private final PrototypeCurve curve;
    private final Bulletproof.Proof<Point> proof;
    private final Point p;
    private final Bulletproof<Point> equations;

    PrototypeRange(JsonTree json, PrototypeCurve curve, Bulletproof.Generators<Point> generators) {
        this.curve = curve;
        JsonTree inner = json.get("InnerProductProof");
        List<Point> l = points(inner.get("L"));
        List<Point> r = points(inner.get("R"));
        Rejection.unless(
                l.size() == ROUNDS && r.size() == ROUNDS,
                PROTOTYPE_LENGTHS,
                sheet -> sheet.read(
                        "explain.what.count",
                        Focus.from(List.of(l.size(), r.size()), "explain.from.ballot"),
                        Focus.due(ROUNDS)));
        this.p = point(curve, inner.get("P"));
        this.proof = new Bulletproof.Proof<>(
                List.of(point(curve, json.get("V"))),
                point(curve, json.get("A")),
                point(curve, json.get("S")),
                point(curve, json.get("T1")),
                point(curve, json.get("T2")),
                json.integer("Taux"),
                json.integer("Mu"),
                json.integer("Tprime"),
                IntStream.range(0, ROUNDS)
                        .mapToObj(j -> new Bulletproof.Round<>(l.get(j), r.get(j)))
                        .toList(),
                inner.integer("a"),
                inner.integer("b"));
        BigInteger cc = inner.integer("Cc");
        Rejection.unless(
                Stream.concat(proof.scalars(), Stream.of(cc)).allMatch(curve.group()::isScalar),
                PROTOTYPE_SCALAR,
                Rejection.reading(
                        "explain.what.entries",
                        Stream.concat(proof.scalars(), Stream.of(cc)).toList()));
        Rejection.unless(
                cc.equals(proof.t()),
                PROTOTYPE_R3,
                sheet -> sheet.compare(
                        Message.of("explain.what.field", "Cc, Tprime"),
                        Focus.from(cc, "explain.from.ballot"),
                        Focus.from(proof.t(), "explain.from.ballot")));

        // The prototype hashes the same input twice, so its y and z are equal.
        BigInteger y = challenge("η, ζ", proof.a(), proof.s());
        Rejection.unless(y.signum() != 0, PROTOTYPE_CHALLENGE, Rejection.zeroAmong(List.of(y)));
        List<Point> scaled = scale(generators.hs(), y);
        checkGenerators(json.get("Params"), inner.get("Params"), generators, scaled);
        var challenges = new Bulletproof.Challenges(
                y,
                y,
                challenge("ξ", proof.t1(), proof.t2()),
                innerProductChallenge(generators.gs(), scaled),
                proof.rounds().stream()
                        .map(round -> challenge("u_j", round.l(), round.r()))
                        .toList());
        Rejection.unless(!challenges.includeZero(), PROTOTYPE_CHALLENGE, Rejection.zeroAmong(challenges.all()));
        this.equations = new Bulletproof<>(curve.group().order(), generators, proof, challenges);
    }

    static Point point(PrototypeCurve curve, JsonTree json) {
        return curve.point(json)
                .orElseThrow(() -> new Rejection(PROTOTYPE_ELEMENT.fault())
                        .showing(Rejection.reading("explain.what.element", json.written())));
    }

    private List<Point> points(JsonTree json) {
        return json.list().stream().map(entry -> point(curve, entry)).toList();
    }

    /** H′_i = y^(−i)·Hh_i. */
    private List<Point> scale(List<Point> hs, BigInteger y) {
        BigInteger q = curve.group().order();
        List<BigInteger> factors = Scalars.powers(y.modInverse(q), hs.size(), q);
        return IntStream.range(0, hs.size())
                .mapToObj(i -> curve.group().power(hs.get(i), factors.get(i)))
                .toList();
    }

    private void checkGenerators(
            JsonTree outer, JsonTree inner, Bulletproof.Generators<Point> derived, List<Point> scaled) {
        requireDerived(outer.get("G"), point(curve, outer.get("G")), derived.g());
        requireDerived(outer.get("H"), point(curve, outer.get("H")), derived.h());
        requireDerived(outer.get("Gg"), points(outer.get("Gg")), derived.gs());
        requireDerived(outer.get("Hh"), points(outer.get("Hh")), derived.hs());
        requireDerived(inner.get("Uu"), point(curve, inner.get("Uu")), derived.u());
        requireDerived(inner.get("Gg"), points(inner.get("Gg")), derived.gs());
        requireDerived(inner.get("Hh"), points(inner.get("Hh")), scaled);
    }

    private static <T> void requireDerived(JsonTree field, T stated, T derived) {
        Rejection.unless(
                stated.equals(derived),
                PROTOTYPE_GENERATORS,
                sheet -> sheet.compare(
                        Message.of("explain.what.field", field.place()),
                        Focus.from(stated, "explain.from.ballot"),
                        Focus.derived(derived)));
    }

    private BigInteger challenge(String name, Point first, Point second) {
        HashTape.label(name);
        return new BigInteger(1, curve.hash(List.of(first, second)))
                .mod(curve.group().order());
    }

    /** This digest alone is read as a signed number. */
    private BigInteger innerProductChallenge(List<Point> gs, List<Point> scaled) {
        List<Object> values = new ArrayList<>(List.of(p));
        IntStream.range(0, gs.size()).forEach(i -> values.addAll(List.of(gs.get(i), scaled.get(i))));
        values.add(proof.t());
        HashTape.label("ω");
        return new BigInteger(curve.hash(values)).mod(curve.group().order());
    }

    Point commitment() {
        return proof.v().getFirst();
    }

    List<PrototypeBallot.Claim<Point>> claims() {
        return List.of(
                new PrototypeBallot.Claim<>(PROTOTYPE_R1, equations.b1()),
                new PrototypeBallot.Claim<>(PROTOTYPE_R2, equations.vectorEquation(p)),
                new PrototypeBallot.Claim<>(PROTOTYPE_R4, equations.innerProductEquation(p)));
    }
}
