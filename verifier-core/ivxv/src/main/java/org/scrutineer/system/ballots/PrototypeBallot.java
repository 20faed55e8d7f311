package org.scrutineer.system.ballots;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_AGREEMENT;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_BITS;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_CHALLENGE;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_ELEMENT;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_GENERATORS;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_GROUPS;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_R1;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_R2;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_R4;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_S1;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_S2;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_S3;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_S4;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_SCALAR;
import static org.scrutineer.system.ballots.BallotCheck.PROTOTYPE_Z_BOUNDS;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Point;
import org.scrutineer.math.Rfc3526;
import org.scrutineer.model.Message;
import org.scrutineer.proof.link.CrossGroupLink;
import org.scrutineer.proof.range.Bulletproof;

/** Checks one ballot of the prototype. Nothing that the ballot says about its parameters is believed. */
final class PrototypeBallot {
    /** About how many terms its equations have. */
    static final int TERMS = 190;

    private static final List<String> RANGES = List.of("lbProof", "ubProof");

    private static final List<BallotCheck> EQUATIONS =
            List.of(PROTOTYPE_R1, PROTOTYPE_R2, PROTOTYPE_R4, PROTOTYPE_S1, PROTOTYPE_S2, PROTOTYPE_S3, PROTOTYPE_S4);

    private final JsonTree json;
    private final JsonTree vote;
    private final Context context;
    private final PrototypeStatement statement;
    private final PrototypeCurve curve;

    /** An equation, and the check that answers for it. */
    record Claim<E>(BallotCheck check, Equation<E> equation) {}

    private record Claims(List<Claim<Point>> onCurve, List<Claim<BigInteger>> moduloP) {}

    /** What the first ballot fixes for all. */
    record Context(
            PrototypeStatement first,
            Bulletproof.Generators<Point> generators,
            ModularGroup group,
            Engine<BigInteger> encryptionEngine,
            Engine<Point> proofEngine) {
        static Context of(PrototypeStatement first, Arithmetic arithmetic) {
            ModularGroup group = ModularGroup.squares(Rfc3526.prime(3072), TWO);
            Bulletproof.Generators<Point> generators = first.curve().generators();
            return new Context(
                    first,
                    generators,
                    group,
                    arithmetic.engine(group, List.of(TWO, first.pk())),
                    arithmetic.engine(first.curve().group(), generators.all()));
        }
    }

    private PrototypeBallot(JsonTree json, Context context) {
        this.json = json;
        this.vote = json.get("voteProof");
        this.context = context;
        this.statement = new PrototypeStatement(json);
        this.curve = statement.curve();
    }

    static List<Fault> faults(JsonTree json, Context context) {
        try {
            Claims claims = new PrototypeBallot(json, context).claims();
            return Stream.concat(
                            falseAmong(claims.onCurve(), context.proofEngine()),
                            falseAmong(claims.moduloP(), context.encryptionEngine()))
                    .toList();
        } catch (Rejection e) {
            return List.of(e.fault());
        }
    }

    private static <E> Stream<Fault> falseAmong(List<Claim<E>> claims, Engine<E> engine) {
        return engine.failures(claims.stream().map(Claim::equation).toList(), claims.size()).stream()
                .map(i -> claims.get(i).check().fault());
    }

    /** Offers the ballot to the focus: with its equations, or with the fault that kept it from them. */
    static void offer(Focus focus, Place place, Supplier<JsonTree> json, Context context, List<Fault> faults) {
        List<BallotCheck> failed = faults.stream().map(Fault::check).toList();
        for (BallotCheck check : EQUATIONS.containsAll(failed) ? EQUATIONS : failed) {
            boolean holds = !failed.contains(check);
            focus.offer(check, place, holds, sheet -> write(sheet, check, json.get(), context));
        }
    }

    private static void write(Worksheet sheet, BallotCheck check, JsonTree json, Context context) {
        try {
            Claims claims = sheet.hashing(() -> new PrototypeBallot(json, context).claims());
            claims.onCurve().stream()
                    .filter(claim -> claim.check() == check)
                    .forEach(claim -> sheet.equation(context.proofEngine().group(), claim.equation()));
            claims.moduloP().stream()
                    .filter(claim -> claim.check() == check)
                    .forEach(claim -> sheet.equation(context.group(), claim.equation()));
        } catch (Rejection e) {
            e.show(sheet.judged(false));
        }
    }

    private Claims claims() {
        checkGroups();
        int abortBits = checkBits();
        Rejection.unless(
                statement.equals(context.first()),
                PROTOTYPE_AGREEMENT,
                sheet -> sheet.compare(
                        "explain.what.entries",
                        Focus.from(described(statement), "explain.from.ballot"),
                        Focus.derived(described(context.first()))));
        Point g = point(vote.get("Params", "GEC", "G"));
        Point h = point(vote.get("Params", "GEC", "H"));
        Rejection.unless(
                g.equals(context.generators().g())
                        && h.equals(context.generators().h()),
                PROTOTYPE_GENERATORS,
                sheet -> sheet.compare(
                        "explain.what.element",
                        Focus.from(List.of(g, h), "explain.from.ballot"),
                        Focus.derived(List.of(
                                context.generators().g(), context.generators().h()))));
        List<PrototypeRange> ranges = RANGES.stream()
                .map(name -> new PrototypeRange(json.get(name), curve, context.generators()))
                .toList();

        BigInteger u = element(json.integer("ballot", "u"));
        BigInteger v = element(json.integer("ballot", "v"));
        BigInteger w = element(vote.integer("W"));
        BigInteger k = element(vote.integer("Kp"));
        Point ka = point(vote.get("Kq1"));
        Point kb = point(vote.get("Kq2"));
        HashTape.label("c");
        CrossGroupLink link = link(curve.hash(List.of(w, k, ka, kb)), abortBits);

        List<Claim<Point>> onCurve = new ArrayList<>();
        ranges.forEach(range -> onCurve.addAll(range.claims()));
        Equation<Point> s3 =
                link.s3(g, h, statement.lo().intValue(), ranges.getFirst().commitment(), ka);
        Equation<Point> s4 =
                link.s4(g, h, statement.hi().intValue(), ranges.getLast().commitment(), kb);
        onCurve.addAll(List.of(new Claim<>(PROTOTYPE_S3, s3), new Claim<>(PROTOTYPE_S4, s4)));
        return new Claims(
                onCurve,
                List.of(
                        new Claim<>(PROTOTYPE_S1, link.s1(TWO, u, w)),
                        new Claim<>(PROTOTYPE_S2, link.s2(TWO, element(statement.pk()), v, k))));
    }

    private void showParameters(Worksheet sheet) {
        sheet.read(
                Message.of("explain.what.field", vote.get("Params").place()),
                Focus.from(vote.get("Params").written(), "explain.from.ballot"));
    }

    private static List<Object> described(PrototypeStatement statement) {
        return List.of(
                statement.curve().name(), statement.pk(), statement.challengeBits(), statement.lo(), statement.hi());
    }

    private void checkGroups() {
        JsonTree field = vote.get("Params", "GFF");
        boolean sound = field.integer("G").equals(TWO)
                && field.integer("N").equals(context.group().order())
                && field.integer("F").equals(context.group().modulus())
                && field.string("I", "group").equals("RFC3526ModPGroup3072")
                && vote.integer("Params", "GEC", "N").equals(curve.group().order());
        for (String name : RANGES) {
            sound &= PrototypeCurve.named(json.get(name, "Params", "GP")).equals(curve);
            sound &= PrototypeCurve.named(json.get(name, "InnerProductProof", "Params", "GP"))
                    .equals(curve);
            sound &= is(json.integer(name, "Params", "N"), PrototypeCurve.BITS);
        }
        Rejection.unless(sound, PROTOTYPE_GROUPS, this::showParameters);
    }

    /** Gives b_⊥. */
    private int checkBits() {
        int orderBits = curve.group().order().bitLength();
        int abortBits =
                orderBits - 1 - PrototypeCurve.BITS - statement.challengeBits().intValue();
        Rejection.unless(
                statement.hasSoundSizes()
                        && abortBits >= 1
                        && is(vote.integer("Params", "Bx"), PrototypeCurve.BITS)
                        && is(vote.integer("Params", "Bg"), orderBits)
                        && is(vote.integer("Params", "Bb"), abortBits),
                PROTOTYPE_BITS,
                this::showParameters);
        return abortBits;
    }

    private CrossGroupLink link(byte[] digest, int abortBits) {
        CrossGroupLink link = new CrossGroupLink(
                vote.integer("Challenge"),
                vote.integer("Z"),
                vote.integer("Sp"),
                vote.integer("Sq1"),
                vote.integer("Sq2"));
        Rejection.unless(
                context.group().isScalar(link.s())
                        && curve.group().isScalar(link.sa())
                        && curve.group().isScalar(link.sb()),
                PROTOTYPE_SCALAR,
                Rejection.reading("explain.what.entries", List.of(link.s(), link.sa(), link.sb())));
        int bits = statement.challengeBits().intValue();
        BigInteger hashed = new BigInteger(1, digest, 0, bits / 8);
        Rejection.unless(
                link.c().signum() != 0 && link.c().equals(hashed),
                PROTOTYPE_CHALLENGE,
                sheet -> sheet.challenge(hashed, link.c()));
        Rejection.unless(
                link.zIsInBounds(PrototypeCurve.BITS, bits, abortBits),
                PROTOTYPE_Z_BOUNDS,
                sheet -> sheet.value("z", link.z())
                        .read("explain.what.bits", Focus.from(link.z().bitLength(), "explain.from.ballot")));
        return link;
    }

    private BigInteger element(BigInteger value) {
        Rejection.unless(
                !value.equals(ONE) && context.group().contains(value),
                PROTOTYPE_ELEMENT,
                Rejection.reading("explain.what.element", value));
        return value;
    }

    private Point point(JsonTree point) {
        return PrototypeRange.point(curve, point);
    }

    private static boolean is(BigInteger value, int expected) {
        return value.equals(BigInteger.valueOf(expected));
    }
}
