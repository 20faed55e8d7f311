package org.scrutineer.system.ballots;

import static org.scrutineer.system.ballots.BallotCheck.BALLOT_CIPHERTEXT_FORM;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_CONTEXT;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_ELEMENT;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_IDENTITY;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_PROOF_FORM;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_SCALAR;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_ZERO_CHALLENGE;
import static org.scrutineer.system.ballots.BallotCheck.BALLOT_Z_BOUNDS;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.GroupText;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.elgamal.Ciphertext;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Equation;
import org.scrutineer.math.FieldPowers;
import org.scrutineer.math.Group;
import org.scrutineer.math.Point;
import org.scrutineer.proof.link.CrossGroupLink;
import org.scrutineer.proof.range.Bulletproof;

/** A ballot that has passed every check but those of membership modulo p and of its equations. */
final class DecodedBallot<E> {
    private final Setup<E> setup;
    private final String list;
    private final Ciphertext<E> ciphertext;
    private final Bulletproof.Proof<Point> range;
    private final Bulletproof.Challenges challenges;
    private final CrossGroupLink link;

    /** As it stands after the range proof. */
    private final Transcript transcript;

    /** W and K; the identity twice in a compact proof, where the equations are solved for them. */
    private final List<E> encryptionCommitments;

    /** Ka and Kb, likewise. */
    private final List<Point> proofCommitments;

    /** Throws {@link Rejection} at the first check that the ballot fails. */
    DecodedBallot(Setup<E> setup, Submission ballot, Optional<FieldPowers> kernel) {
        this.setup = setup;
        this.list = ballot.list();
        checkContext(ballot);
        Optional<Ciphertext<E>> pair = parseCiphertext(ballot.ciphertext());
        BallotProof proof = parseProof(ballot.proof());

        this.ciphertext = pair.orElseThrow(() -> new Rejection(BALLOT_ELEMENT.fault())
                .showing(Rejection.reading("explain.what.bytes", ballot.ciphertext())));
        E one = setup.key().group().identity();
        Rejection.unless(
                !ciphertext.u().equals(one) && !ciphertext.v().equals(one),
                BALLOT_IDENTITY,
                Rejection.reading("explain.what.bytes", ballot.ciphertext()));
        Function<byte[], Point> points = decodeTogether(proof, kernel);
        ElementBytes<E> link = setup.linkElements();
        this.range = proof.range().map(points);
        this.encryptionCommitments = commitments(link, proof, 0, bytes -> element(link, bytes, link.decode(bytes)));
        this.proofCommitments = commitments(setup.points(), proof, 2, points);
        checkScalars(proof.link());

        this.transcript = setup.transcript(list, ballot.question(), ballot.voter(), ballot.ciphertext());
        this.challenges = proof.replay(transcript);
        CrossGroupLink sent = proof.link();
        BigInteger c = setup.isCompact() ? sent.c() : challenge(proof.commitments());
        this.link = new CrossGroupLink(c, sent.z(), sent.s(), sent.sa(), sent.sb());
        Rejection.unless(
                !challenges.includeZero() && c.signum() != 0,
                BALLOT_ZERO_CHALLENGE,
                sheet -> Rejection.zeroAmong(Stream.concat(challenges.all().stream(), Stream.of(c))
                                .toList())
                        .accept(sheet));
    }

    private void checkContext(Submission ballot) {
        Rejection.unless(
                setup.parameters().mistakeIn(ballot).isEmpty(),
                BALLOT_CONTEXT,
                sheet -> sheet.read(
                                "explain.what.districts",
                                Focus.from(ballot.list(), "explain.from.ballot"),
                                Focus.due(setup.parameters().lists().keySet()))
                        .read(
                                "explain.what.questions",
                                Focus.from(ballot.question(), "explain.from.ballot"),
                                Focus.due(setup.parameters().questions())));
    }

    private Optional<Ciphertext<E>> parseCiphertext(byte[] der) {
        try {
            return Ciphertext.parse(der, setup.key().elements());
        } catch (MalformedException e) {
            throw new Rejection(BALLOT_CIPHERTEXT_FORM.fault(e.what())).showing(garbled(der));
        }
    }

    private BallotProof parseProof(byte[] der) {
        try {
            return BallotProof.parse(der, setup.isCompact());
        } catch (MalformedException e) {
            throw new Rejection(BALLOT_PROOF_FORM.fault(e.what())).showing(garbled(der));
        }
    }

    private static Consumer<Worksheet> garbled(byte[] bytes) {
        return sheet -> sheet.read("explain.what.sha256", Focus.from(Digest.of(bytes), "explain.from.ballot"))
                .read("explain.what.bytes", Focus.from(bytes, "explain.from.ballot"));
    }

    /** Takes the square roots of all the proof's points at once. The function refuses a point when it is asked for it. */
    private Function<byte[], Point> decodeTogether(BallotProof proof, Optional<FieldPowers> kernel) {
        List<byte[]> encodings = new ArrayList<>();
        var unused = proof.range().map(encodings::add);
        if (!setup.isCompact()) {
            encodings.addAll(proof.commitments().subList(2, 4));
        }
        List<Optional<Point>> points = setup.points().decode(encodings, kernel);
        List<ByteBuffer> keys = encodings.stream().map(ByteBuffer::wrap).toList();
        return bytes -> element(setup.points(), bytes, points.get(keys.indexOf(ByteBuffer.wrap(bytes))));
    }

    private <T> List<T> commitments(
            ElementBytes<T> elements, BallotProof proof, int first, Function<byte[], T> decode) {
        return setup.isCompact()
                ? Collections.nCopies(2, elements.group().identity())
                : proof.commitments().subList(first, first + 2).stream()
                        .map(decode)
                        .toList();
    }

    private static <T> T element(ElementBytes<T> elements, byte[] bytes, Optional<T> decoded) {
        T element = decoded.orElseThrow(
                () -> new Rejection(BALLOT_ELEMENT.fault()).showing(Rejection.reading("explain.what.element", bytes)));
        Rejection.unless(
                !element.equals(elements.group().identity()),
                BALLOT_IDENTITY,
                Rejection.reading("explain.what.element", bytes));
        return element;
    }

    private void checkScalars(CrossGroupLink sent) {
        Group<Point> group = setup.points().group();
        int challengeBits = setup.suite().challengeBits();
        Rejection.unless(
                Stream.concat(range.scalars(), Stream.of(sent.sa(), sent.sb())).allMatch(group::isScalar)
                        && setup.key().group().isScalar(sent.s())
                        && sent.c().signum() >= 0
                        && sent.c().bitLength() <= challengeBits,
                BALLOT_SCALAR,
                sheet -> sheet.read(
                                "explain.what.entries",
                                Focus.from(
                                        Stream.concat(
                                                        range.scalars(),
                                                        Stream.of(sent.sa(), sent.sb(), sent.s(), sent.c()))
                                                .map(GroupText::hex)
                                                .toList(),
                                        "explain.from.ballot"))
                        .read(
                                "explain.what.order",
                                Focus.due(GroupText.hex(group.order())),
                                Focus.due(GroupText.hex(setup.key().group().order()))));
        Rejection.unless(
                setup.suite().isCrossGroup()
                        ? sent.zIsInBounds(Suite.VALUE_BITS, challengeBits, setup.abortBits())
                        : group.isScalar(sent.z()),
                BALLOT_Z_BOUNDS,
                sheet -> sheet.value("z", sent.z())
                        .read("explain.what.bits", Focus.from(sent.z().bitLength(), "explain.from.ballot")));
    }

    private BigInteger challenge(List<byte[]> commitments) {
        return transcript.copy().linkChallenge(commitments, setup.suite().challengeBits());
    }

    /** The elements of the encryption group, which still need their test of membership. */
    List<E> untested() {
        return List.of(ciphertext.u(), ciphertext.v(), encryptionCommitments.get(0), encryptionCommitments.get(1));
    }

    /** B1 and B2. */
    List<Equation<Point>> rangeEquations() {
        var bulletproof = new Bulletproof<>(setup.points().group().order(), setup.generators(), range, challenges);
        return List.of(bulletproof.b1(), bulletproof.b2());
    }

    /** S1 and S2. */
    List<Equation<E>> ciphertextEquations() {
        E g = setup.key().group().generator();
        return List.of(
                link.s1(g, ciphertext.u(), encryptionCommitments.get(0)),
                link.s2(g, setup.pk(), ciphertext.v(), encryptionCommitments.get(1)));
    }

    /** S3 and S4. */
    List<Equation<Point>> commitmentEquations() {
        Point g = setup.generators().g();
        Point h = setup.generators().h();
        return List.of(
                link.s3(g, h, setup.min(list), range.v().get(0), proofCommitments.get(0)),
                link.s4(g, h, setup.max(list), range.v().get(1), proofCommitments.get(1)));
    }

    /** What is wrong, if anything, with a compact proof whose equations give these W and K, and Ka and Kb. */
    Optional<BallotCheck> judgeRecomputed(List<E> encryption, List<Point> proof) {
        if (encryption.contains(setup.key().group().identity())
                || proof.stream().anyMatch(Point::isInfinity)) {
            return Optional.of(BALLOT_IDENTITY);
        }
        return challengeOf(encryption, proof).equals(link.c())
                ? Optional.empty()
                : Optional.of(BallotCheck.BALLOT_CHALLENGE);
    }

    /** What these W and K, and Ka and Kb, hash to. */
    BigInteger challengeOf(List<E> encryption, List<Point> proof) {
        List<byte[]> commitments = Stream.concat(
                        encryption.stream().map(setup.linkElements()::encode),
                        proof.stream().map(setup.points()::encode))
                .toList();
        return challenge(commitments);
    }

    Bulletproof.Challenges challenges() {
        return challenges;
    }

    /** c, as it is hashed or, in a compact proof, as it is sent. */
    BigInteger linkChallenge() {
        return link.c();
    }
}
