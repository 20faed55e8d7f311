package org.scrutineer.system.verificatum;

import static org.scrutineer.system.verificatum.ProofDirectory.ofParty;
import static org.scrutineer.system.verificatum.VerificatumCheck.DECRYPTION_ELEMENTS;
import static org.scrutineer.system.verificatum.VerificatumCheck.DECRYPTION_FACTOR_EQUATION;
import static org.scrutineer.system.verificatum.VerificatumCheck.DECRYPTION_KEY_EQUATION;
import static org.scrutineer.system.verificatum.VerificatumCheck.DECRYPTION_LENGTHS;
import static org.scrutineer.system.verificatum.VerificatumCheck.DECRYPTION_PARTIES;
import static org.scrutineer.system.verificatum.VerificatumCheck.DECRYPTION_PLAINTEXTS;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.LongEquations.Decision;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.shuffle.TereliusWikstrom;
import org.scrutineer.proof.threshold.ThresholdDecryption;
import org.scrutineer.system.shared.Exhibits;

/** Verifies that the plaintexts are the joint decryption of a list. */
final class DecryptionStage<E> {
    private final Audit audit;
    private final Mix<E> mix;
    private final List<List<E>> polynomial;
    private final int kappa;
    private final int components;
    private final Parsed<E, List<Stored<E>>> list;
    private final Parsed<E, List<Stored<E>>> plaintexts;
    private final Parsed<E, BitSet> marked;
    private final List<Party<E>> parties;

    private record Commitment<E>(List<Stored<E>> yPrime, List<Stored<E>> bPrime) {}

    private record Party<E>(
            int number,
            Parsed<E, List<Stored<E>>> factors,
            Parsed<E, Commitment<E>> commitment,
            Parsed<E, List<Stored<BigInteger>>> reply) {
        /** Key component j serves every column. */
        ThresholdDecryption.Share<E> share(int component) {
            int j = component % reply.content().size();
            return new ThresholdDecryption.Share<>(
                    number,
                    factors.content().get(component),
                    commitment.content().yPrime().get(j).value(),
                    commitment.content().bPrime().get(component).value(),
                    reply.content().get(j).value());
        }
    }

    /**
     * Reads the files.
     *
     * @param polynomial its coefficients, each with κ components; the first is the public key
     */
    DecryptionStage(Audit audit, Mix<E> mix, EvidenceFile ciphertexts, List<List<E>> polynomial) {
        this.audit = audit;
        this.mix = mix;
        this.polynomial = polynomial;
        this.kappa = mix.session().protocol().keyWidth();
        this.components = mix.session().components();
        int k = mix.session().protocol().parties();
        this.list = mix.ciphertexts(ciphertexts, DECRYPTION_ELEMENTS);
        this.plaintexts = listInPlaintexts(ProofDirectory.PLAINTEXTS);
        this.marked = mix.parse(
                ProofDirectory.INDICES,
                DECRYPTION_ELEMENTS,
                tree -> tree.reader().booleans(k + 1));
        this.parties = IntStream.rangeClosed(1, k).mapToObj(this::readParty).toList();
    }

    /** Gives the files their roles, and says whether all are there. */
    static boolean survey(Session session, Audit audit) {
        List<String> names = new ArrayList<>(List.of(ProofDirectory.INDICES));
        for (int party = 1; party <= session.protocol().parties(); party++) {
            for (String stem : List.of("DecryptionFactors", "DecrFactCommitment", "DecrFactReply")) {
                names.add(ofParty(stem, party));
            }
        }
        ProofDirectory directory = session.directory();
        List<Boolean> present = List.of(
                directory.claim(audit, Stage.DECRYPTION, "polynomial", List.of(ProofDirectory.POLYNOMIAL)),
                directory.claim(audit, Stage.DECRYPTION, "plaintexts", List.of(ProofDirectory.PLAINTEXTS)),
                directory.claim(audit, Stage.DECRYPTION, "decryption", names));
        return !present.contains(false);
    }

    private Parsed<E, List<Stored<E>>> listInPlaintexts(String name) {
        return mix.parse(name, DECRYPTION_ELEMENTS, tree -> tree.inPlaintexts(tree::elements));
    }

    private Party<E> readParty(int number) {
        return new Party<>(
                number,
                listInPlaintexts(ofParty("DecryptionFactors", number)),
                mix.parse(ofParty("DecrFactCommitment", number), DECRYPTION_ELEMENTS, tree -> {
                    tree.reader().node(2);
                    return new Commitment<>(tree.inKeys(tree::element), tree.inPlaintexts(tree::element));
                }),
                mix.parse(ofParty("DecrFactReply", number), DECRYPTION_ELEMENTS, tree -> tree.inKeys(tree::scalar)));
    }

    void verify() {
        int n = Mix.length(list, DECRYPTION_LENGTHS);
        int t = mix.session().protocol().threshold();
        audit.begin(Stage.DECRYPTION, n, (double) n * components * (6 + 2 * parties.size() + t));
        List<Parsed<E, ?>> files = new ArrayList<>(List.of(list, plaintexts));
        parties.forEach(party -> files.addAll(List.of(party.factors(), party.commitment(), party.reply())));
        files.forEach(file -> file.source().requireLength(n, DECRYPTION_LENGTHS));
        audit.complete(DECRYPTION_LENGTHS, 2L + parties.size());
        audit.complete(DECRYPTION_ELEMENTS, mix.admit(files));

        List<Party<E>> combined =
                parties.stream().filter(this::isMarked).limit(t).toList();
        if (combined.size() < t) {
            Message reason = Message.of("verificatum.decryption.too-few", combined.size(), t);
            throw new Refuted(DECRYPTION_PARTIES, Place.of(marked.file()), reason)
                    .showing(sheet -> sheet.read(
                            "explain.what.count", Focus.in(marked.file(), combined.size()), Focus.due("≥ " + t)));
        }
        audit.complete(DECRYPTION_PARTIES, t);

        var challenges = audit.focus().recording(() -> challenges(n));
        ThresholdDecryption<E> proof = new ThresholdDecryption<>(
                mix.engine(),
                parties.size(),
                challenges.result().e(),
                challenges.result().v());
        boolean holds = true;
        for (int c = 0; c < components; c++) {
            holds &= verifyComponent(proof, challenges, combined, c);
        }
        audit.complete(DECRYPTION_KEY_EQUATION, kappa);
        audit.complete(DECRYPTION_FACTOR_EQUATION, components);
        audit.complete(DECRYPTION_PLAINTEXTS, n);
        for (Party<E> party : parties) {
            if (!isMarked(party)) {
                warn(party, "verificatum.decryption.left-out");
            } else if ((!holds || !combined.contains(party)) && !holdsAlone(proof, party)) {
                warn(
                        party,
                        combined.contains(party) ? "verificatum.decryption.at-fault" : "verificatum.decryption.unused");
            }
        }
    }

    private TereliusWikstrom.Challenges challenges(int n) {
        Tree factors =
                Tree.node(parties.stream().map(party -> party.factors().tree()).toList());
        Tree commitments = Tree.node(
                parties.stream().map(party -> party.commitment().tree()).toList());
        Tree polynomialTree =
                Tree.of(mix.session().directory().get(ProofDirectory.POLYNOMIAL).content());
        Tree statement =
                Tree.node(Tree.node(mix.generator().repeated(kappa), list.tree()), Tree.node(polynomialTree, factors));
        return mix.session().oracle().challenges(statement, n, commitments);
    }

    /** Says whether the two equations of the proof hold. */
    private boolean verifyComponent(
            ThresholdDecryption<E> proof,
            HashTape.Recording<TereliusWikstrom.Challenges> challenges,
            List<Party<E>> combined,
            int c) {
        var shares = combined.stream().map(party -> party.share(c)).toList();
        Place place = Place.of(combined.getFirst().reply().file());
        BiPredicate<Check, Decision<E>> shown = (check, decision) -> {
            audit.focus()
                    .offer(
                            check,
                            place,
                            decision.holds(),
                            sheet -> Exhibits.challenges(sheet.hashes(challenges), challenges.result())
                                    .source("α", list.file().path())
                                    .equation(mix.engine().group(), decision.equation()));
            return decision.holds();
        };
        boolean y = c >= kappa
                || shown.test(
                        DECRYPTION_KEY_EQUATION, proof.y(polynomial.getFirst().get(c), shares));
        audit.require(y, DECRYPTION_KEY_EQUATION, place, Message.of("verificatum.decryption.y-fails", c + 1));
        boolean z =
                shown.test(DECRYPTION_FACTOR_EQUATION, proof.z(list.content().get(c), shares));
        audit.require(z, DECRYPTION_FACTOR_EQUATION, place, Message.of("verificatum.decryption.z-fails", c + 1));
        Stored<E> beta = list.content().get(components + c);
        Stored<E> m = plaintexts.content().get(c);
        List<Integer> failures = proof.failuresOfP(beta, shares, m, Audit.MOST_FINDINGS);
        long shownRow = audit.focus().index().orElse(failures.isEmpty() ? 0 : failures.getFirst());
        if (shownRow < m.size()) {
            audit.focus()
                    .offer(
                            DECRYPTION_PLAINTEXTS,
                            Place.of(plaintexts.file(), shownRow),
                            !failures.contains((int) shownRow),
                            sheet -> sheet.revealsPlaintext()
                                    .equation(mix.engine().group(), proof.p(beta, shares, m, (int) shownRow)));
        }
        for (int i : failures) {
            audit.fail(
                    DECRYPTION_PLAINTEXTS,
                    Place.of(plaintexts.file(), i),
                    Message.of("verificatum.decryption.p-fails"));
        }
        return y && z;
    }

    private boolean holdsAlone(ThresholdDecryption<E> proof, Party<E> party) {
        return IntStream.range(0, components).allMatch(c -> {
            List<E> coefficients =
                    polynomial.stream().map(gamma -> gamma.get(c % kappa)).toList();
            return proof.holdsAlone(coefficients, list.content().get(c), party.share(c));
        });
    }

    private boolean isMarked(Party<E> party) {
        return marked.content().get(party.number());
    }

    private void warn(Party<E> party, String key) {
        audit.warn(Stage.DECRYPTION, Place.of(party.factors().file()), Message.of(key, party.number()));
    }
}
