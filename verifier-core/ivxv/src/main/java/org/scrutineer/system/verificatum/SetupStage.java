package org.scrutineer.system.verificatum;

import static org.scrutineer.system.verificatum.VerificatumCheck.SETUP_GROUP;
import static org.scrutineer.system.verificatum.VerificatumCheck.SETUP_KEY;
import static org.scrutineer.system.verificatum.VerificatumCheck.SETUP_POLYNOMIAL;
import static org.scrutineer.system.verificatum.VerificatumCheck.SETUP_STRENGTH;
import static org.scrutineer.system.verificatum.VerificatumCheck.SETUP_THRESHOLD;
import static org.scrutineer.system.verificatum.VerificatumCheck.SETUP_VERSION;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Flaws;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.math.Group;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.Exhibits;

/** Checks a session's parameters, its group, its key and the sharing of that key. */
final class SetupStage {
    private static final int LEAST_MODULUS_BITS = 2048;
    private static final int LEAST_ORDER_BITS = 224;

    private final Audit audit;
    private final Session session;
    private final Place protocolFile;

    SetupStage(Audit audit, Session session) {
        this.audit = audit;
        this.session = session;
        this.protocolFile = Place.of(session.protocolFile());
    }

    /** Throws if there is no sound group to go on in. */
    void verifyParameters() {
        Protocol protocol = session.protocol();
        audit.showing(sheet -> sheet.differ(protocolFile, protocol.version(), session.version()))
                .require(
                        session.version().equals(protocol.version()),
                        SETUP_VERSION,
                        protocolFile,
                        Message.of("verificatum.versions-differ", protocol.version(), session.version()));
        audit.complete(SETUP_VERSION, 1);
        if (protocol.threshold() > protocol.parties()) {
            Message reason = Message.of("verificatum.threshold", protocol.threshold(), protocol.parties());
            throw new Refuted(SETUP_THRESHOLD, protocolFile, reason)
                    .showingPublic(sheet -> sheet.read(
                            Message.of("explain.what.field", "thres, nopart"),
                            Focus.in(protocolFile, List.of(protocol.threshold(), protocol.parties()))));
        }
        audit.complete(SETUP_THRESHOLD, 1);

        Group<?> group = session.elements().group();
        if (session.elements() instanceof Elements.Modular elements) {
            ModularGroup modular = elements.group();
            modular.flaw().ifPresent(flaw -> {
                throw new Refuted(SETUP_GROUP, protocolFile, Flaws.describe(flaw))
                        .showingPublic(Exhibits.group(protocolFile, modular));
            });
            Message encoding = Message.of("verificatum.protocol.encoding", elements.encoding());
            audit.require(elements.hasPossibleEncoding(), SETUP_GROUP, protocolFile, encoding);
            requireBits("verificatum.weak.modulus", modular.modulus().bitLength(), LEAST_MODULUS_BITS);
        }
        audit.complete(SETUP_GROUP, 1);
        requireBits("verificatum.weak.order", group.order().bitLength(), LEAST_ORDER_BITS);
        requireBits("verificatum.weak.challenge", protocol.challengeBits(), Protocol.LEAST_BITS);
        requireBits("verificatum.weak.batching", protocol.batchingBits(), Protocol.LEAST_BITS);
        audit.complete(SETUP_STRENGTH, 1);
    }

    private void requireBits(String key, int bits, int least) {
        if (bits < least) {
            audit.doubt(SETUP_STRENGTH, protocolFile, Message.of(key, bits, least));
            SessionAudit.proofStages(session)
                    .forEach(stage -> audit.doubt(stage, Place.NOWHERE, Message.of("verificatum.weak.proof")));
        }
    }

    /** The κ components of the public key y. */
    <E> List<E> verifyKey(Mix<E> mix) {
        Group<E> group = mix.engine().group();
        List<E> key = mix.key(SETUP_KEY);
        List<E> y = key.subList(key.size() / 2, key.size());
        Place place = Place.of(session.directory().get(ProofDirectory.KEY));
        boolean standard = key.subList(0, y.size()).stream().allMatch(group.generator()::equals);
        audit.showing(sheet ->
                        sheet.differ(place, key.subList(0, y.size()), Collections.nCopies(y.size(), group.generator())))
                .require(standard, SETUP_KEY, place, Message.of("verificatum.key.generator"));
        audit.showing(sheet -> sheet.read("explain.what.key", Focus.in(place, y)))
                .require(!y.contains(group.identity()), SETUP_KEY, place, Message.of("verificatum.key.identity"));
        audit.complete(SETUP_KEY, key.size());
        return y;
    }

    /** The polynomial's coefficients, if it is there. Throws unless it shares {@code y}. */
    <E> Optional<List<List<E>>> verifyPolynomial(Mix<E> mix, List<E> y) {
        if (!session.directory().has(ProofDirectory.POLYNOMIAL)) {
            audit.skip(SETUP_POLYNOMIAL);
            return Optional.empty();
        }
        Parsed<E, List<List<Stored<E>>>> parsed = mix.parse(ProofDirectory.POLYNOMIAL, SETUP_POLYNOMIAL, tree -> {
            int count = tree.reader().node();
            if (count > Protocol.MOST_PARTIES + 1) {
                throw tree.reader()
                        .problem(Message.of(
                                "verificatum.tree.children",
                                count,
                                session.protocol().threshold()));
            }
            return IntStream.range(0, count)
                    .mapToObj(j -> tree.inKeys(tree::element))
                    .toList();
        });
        mix.admit(List.of(parsed));
        List<List<E>> coefficients = parsed.content().stream()
                .map(gamma -> gamma.stream().map(Stored::value).toList())
                .toList();
        Place place = Place.of(parsed.file());
        int t = session.protocol().threshold();
        if (coefficients.size() != t) {
            Message reason = Message.of("verificatum.polynomial.length", coefficients.size(), t);
            throw new Refuted(SETUP_POLYNOMIAL, place, reason)
                    .showingPublic(Exhibits.length(place, coefficients.size(), t));
        }
        if (!coefficients.getFirst().equals(y)) {
            throw new Refuted(SETUP_POLYNOMIAL, place, Message.of("verificatum.polynomial.other-key"))
                    .showingPublic(sheet -> sheet.differ(place, coefficients.getFirst(), y));
        }
        boolean fullDegree =
                !coefficients.getLast().contains(mix.engine().group().identity());
        audit.showing(sheet -> sheet.read("explain.what.element", Focus.in(place, coefficients.getLast())))
                .require(fullDegree, SETUP_POLYNOMIAL, place, Message.of("verificatum.polynomial.degree", t));
        audit.complete(SETUP_POLYNOMIAL, t);
        return Optional.of(coefficients);
    }
}
