package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;
import static org.scrutineer.system.shared.Outcome.reportedAs;
import static org.scrutineer.system.swisspost.EventCheck.PROOFS_ELEMENTS;
import static org.scrutineer.system.swisspost.EventCheck.PROOFS_EQUALITY;
import static org.scrutineer.system.swisspost.EventCheck.PROOFS_EXPONENTIATION;
import static org.scrutineer.system.swisspost.EventCheck.PROOFS_LENGTHS;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.JsonPart;
import org.scrutineer.system.shared.RecordAdmission;

/**
 * Verifies the two proofs that a voting client sends with a vote E1. Together they show that the return codes which the
 * voter was shown are those of that vote: Ẽ is E1 raised to the card's secret, and holds the same plaintext as the product
 * of the encrypted codes E2.
 */
final class ProofStage {
    private final Setup setup;
    private final Audit audit;
    private final Proofs proofs;
    private final List<BigInteger> electionKey;
    private final List<BigInteger> codeKey;
    private final Map<String, Cards> cards;

    /** {@code exponentiation} is empty if the card's key is not known. */
    private record Stated(
            Place place, Optional<ChallengeProof<BigInteger>> exponentiation, ChallengeProof<BigInteger> equality) {}

    /** {@code codeKey} is at least as long as any set's number of selections. */
    ProofStage(Setup setup, List<BigInteger> codeKey, Map<String, Cards> cards) {
        this.setup = setup;
        this.audit = setup.audit();
        this.proofs = new Proofs(setup.group());
        this.electionKey = setup.remainingKey(1);
        this.codeKey = codeKey;
        this.cards = cards;
    }

    void verify(List<Box> boxes, Arithmetic arithmetic) {
        List<BigInteger> fixed = new ArrayList<>(List.of(setup.group().generator(), electionKey.getFirst()));
        boxes.stream()
                .flatMap(box -> box.set().stream())
                .map(CardSet::psi)
                .distinct()
                .forEach(psi -> fixed.add(product(codeKey.subList(0, psi))));
        ClaimQueue<ChallengeProof<BigInteger>> queue = ClaimQueue.ofProofs(arithmetic.engine(setup.group(), fixed));
        List<Check> checks = List.of(PROOFS_LENGTHS, PROOFS_EXPONENTIATION, PROOFS_EQUALITY);
        checks.forEach(check -> audit.count(check, 0));
        long votes = boxes.stream()
                .flatMap(box -> box.votes().stream())
                .mapToLong(copy -> audit.read(
                                Stage.BALLOT_PROOFS,
                                () -> Optional.of(copy.json().get(Payload.VOTES).size()))
                        .orElse(0))
                .sum();
        audit.begin(Stage.BALLOT_PROOFS, votes, 25.0 * votes);

        RecordAdmission<BigInteger>.Queue admitted = setup.admission().lenient(PROOFS_ELEMENTS);
        long read = boxes.stream()
                .filter(box -> audit.read(
                                Stage.BALLOT_PROOFS,
                                () -> box.set()
                                        .flatMap(set -> box.votes().map(copy -> add(set, copy, admitted, queue))))
                        .isPresent())
                .count();
        boolean allAdmitted = admitted.finish();
        queue.settle();
        if (read == boxes.size() && allAdmitted) {
            audit.close(Stage.BALLOT_PROOFS);
        }
    }

    private int add(
            CardSet set,
            Payload copy,
            RecordAdmission<BigInteger>.Queue admitted,
            ClaimQueue<ChallengeProof<BigInteger>> queue) {
        String setHash = proofs.setHash(
                setup.event(),
                set.id(),
                set.table().stream()
                        .map(entry -> List.<Object>of(
                                entry.option(), BigInteger.valueOf(entry.prime()), entry.meaning(), entry.question()))
                        .toList(),
                electionKey,
                codeKey);
        List<BigInteger> keys = List.of(electionKey.getFirst(), product(codeKey.subList(0, set.psi())));
        JsonPart list = copy.json().get(Payload.VOTES);
        return list.list(json -> admitted.each(
                json,
                copy.place(),
                list.name(),
                (decoder, vote) -> state(decoder, vote, set, setHash, keys),
                stated -> queue(stated, queue)));
    }

    private Stated state(
            Decoder<BigInteger> decoder, JsonTree vote, CardSet set, String setHash, List<BigInteger> keys) {
        String card = VoteIndex.card(vote);
        List<BigInteger> e1 = ciphertext(decoder, vote.get("encryptedVote"));
        List<BigInteger> raised = ciphertext(decoder, vote.get("exponentiatedEncryptedVote"));
        List<BigInteger> e2 = ciphertext(decoder, vote.get("encryptedPartialChoiceReturnCodes"));
        JsonTree first = vote.get("exponentiationProof");
        JsonTree second = vote.get("plaintextEqualityProof");
        Reply reply = new Reply(decoder.scalar(first.get("e")), decoder.scalar(first.get("z")));
        BigInteger e = decoder.scalar(second.get("e"));
        List<BigInteger> z = second.each("z", decoder::scalar);

        Place place = decoder.place();
        List<Integer> lengths = List.of(e1.size() - 1, raised.size() - 1, e2.size() - 1, z.size());
        List<Integer> due = List.of(set.delta(), 1, set.psi(), 2);
        if (!lengths.equals(due)) {
            throw Refuted.of(PROOFS_LENGTHS, place, lengths, due)
                    .showingPublic(
                            sheet -> sheet.compare("explain.what.count", Focus.in(place, lengths), Focus.derived(due)));
        }
        // Hashed here, so that an explanation does not show the card's id.
        Object label = RecursiveHash.Hashed.of(Proofs.voteLabel(card, setHash, e1, e2));
        List<BigInteger> codes = List.of(e2.getFirst(), product(e2.subList(1, e2.size())));
        return new Stated(
                place,
                Optional.ofNullable(cards.get(set.id()))
                        .flatMap(own -> own.key(card))
                        .map(key -> proofs.exponentiation(
                                List.of(setup.group().generator(), e1.get(0), e1.get(1)),
                                List.of(key, raised.get(0), raised.get(1)),
                                reply,
                                label)),
                proofs.equality(new Proofs.Equality(raised, codes, keys), e, z, label));
    }

    private void queue(Stated stated, ClaimQueue<ChallengeProof<BigInteger>> queue) {
        audit.count(PROOFS_LENGTHS, 1);
        stated.exponentiation()
                .ifPresentOrElse(
                        proof -> queue.add(proof, reportedAs(audit, PROOFS_EXPONENTIATION, stated.place())),
                        () -> audit.leaveUnfinished(PROOFS_EXPONENTIATION));
        queue.add(stated.equality(), reportedAs(audit, PROOFS_EQUALITY, stated.place()));
    }

    private static List<BigInteger> ciphertext(Decoder<BigInteger> decoder, JsonTree ciphertext) {
        return Numerals.ciphertext(ciphertext).stream().map(decoder::element).toList();
    }

    private BigInteger product(List<BigInteger> elements) {
        return elements.stream().reduce(ONE, setup.group()::multiply);
    }
}
