package org.scrutineer.generator.swisspost;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.scrutineer.generator.swisspost.SwissArgument.joined;
import static org.scrutineer.generator.swisspost.SwissArgument.list;
import static org.scrutineer.generator.swisspost.SwissMix.object;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.system.swisspost.Proofs;

/**
 * The voting client of one card set. It raises a vote to its card's secret, asks for the return codes, and proves both.
 *
 * @param codeKey the secret key for the return codes
 */
record SwissVoter(SwissMix mix, String setHash, List<BigInteger> codeKey) {
    /** The members of a confirmed vote, but for its ids. {@code k} is the card's secret. */
    Map<String, Object> cast(String card, BigInteger k, SwissMix.Row vote, List<BigInteger> primes) {
        ModularGroup group = mix.group();
        Proofs proofs = new Proofs(group);
        BigInteger rho = vote.logarithms().getFirst();
        BigInteger r = mix.nonce();
        List<BigInteger> bases = List.of(
                group.generator(), vote.elements().get(0), vote.elements().get(1));
        List<BigInteger> powers = list(bases.size(), i -> group.power(bases.get(i), k));
        List<BigInteger> codes = mix.times(
                mix.raise(mix.encrypt(Collections.nCopies(primes.size(), ZERO), r, codeKey)),
                joined(List.of(ONE), list(primes.size(), i -> group.power(primes.get(i), k))));
        List<String> label = Proofs.voteLabel(card, setHash, vote.elements(), codes);

        List<BigInteger> b = mix.random(3);
        BigInteger h = mix.remainingKey(1).getFirst();
        BigInteger hPrime = codeKey.stream().limit(primes.size()).reduce(ZERO, BigInteger::add);
        List<BigInteger> t = mix.raise(List.of(
                b.get(0),
                b.get(0).multiply(rho),
                b.get(1),
                b.get(2),
                h.multiply(b.get(1)).subtract(hPrime.multiply(b.get(2))),
                h,
                hPrime));
        BigInteger first = proofs.exponentiationChallenge(
                bases, powers, List.of(t.get(0), t.get(1), group.power(bases.get(2), b.get(0))), label);
        List<BigInteger> raised = powers.subList(1, 3);
        List<BigInteger> product =
                List.of(codes.getFirst(), codes.stream().skip(1).reduce(ONE, group::multiply));
        BigInteger second =
                proofs.equalityChallenge(new Proofs.Equality(raised, product, t.subList(5, 7)), t.subList(2, 5), label);

        List<Object> ciphertexts = SwissMix.ciphertexts(List.of(vote.elements(), raised, codes));
        return object(
                "encryptedVote",
                ciphertexts.get(0),
                "exponentiatedEncryptedVote",
                ciphertexts.get(1),
                "encryptedPartialChoiceReturnCodes",
                ciphertexts.get(2),
                "exponentiationProof",
                object("e", first, "z", mix.reply(b.get(0), first, k)),
                "plaintextEqualityProof",
                object(
                        "e",
                        second,
                        "z",
                        List.of(mix.reply(b.get(1), second, rho.multiply(k)), mix.reply(b.get(2), second, r))));
    }
}
