package org.scrutineer.system.belenios;

import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_BLANK;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_CHOICE;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_LIST;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_NONZERO;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_OVERALL;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_RANDOMNESS;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_PROOFS_SHAPE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Group;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.ChaumPedersen;
import org.scrutineer.proof.sigma.Disjunction;
import org.scrutineer.proof.sigma.NonZero;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Exhibits;

/**
 * Reads the answers of one ballot, in the shapes that the questions dictate, and states what their proofs must show. It
 * follows sections 4.11 to 4.15 of the Belenios specification 3.3.0.
 */
final class AnswerReader<E> {
    private final Setup<E> setup;
    private final Suite<E> suite;
    private final Group<E> group;
    private final Decoder<E> decoder;
    private final String voter;
    private final List<Claim<E>> claims = new ArrayList<>();
    private int number;

    /** The question counts from 1. */
    record Claim<E>(Check check, int question, ChallengeProof<E> proof) {}

    /** The ciphertexts of each question, with those of all its lists in a row. */
    record Answers<E>(List<List<Cipher<E>>> ciphers, List<Claim<E>> claims) {}

    AnswerReader(Setup<E> setup, Decoder<E> decoder, String credential) {
        this.setup = setup;
        this.suite = setup.suite();
        this.group = setup.group();
        this.decoder = decoder;
        this.voter = setup.parameters().fingerprint() + "|" + credential;
    }

    Answers<E> read(JsonTree answers) {
        List<List<Cipher<E>>> ciphers = new ArrayList<>();
        for (JsonTree answer : exactly(setup.questions().size(), answers)) {
            ciphers.add(
                    switch (setup.questions().get(number++)) {
                        case Question.Homomorphic question -> homomorphic(question, answer);
                        case Question.Lists question -> lists(question, answer);
                        case Question.Mixed question -> mixed(answer);
                    });
        }
        return new Answers<>(ciphers, claims);
    }

    private List<Cipher<E>> homomorphic(Question.Homomorphic question, JsonTree answer) {
        requireFields(answer, question.blank() ? 4 : 3);
        List<Cipher<E>> choices =
                bits(question.choices().size(), answer.get("choices"), answer.get("individual_proofs"));
        Cipher<E> sum = Cipher.product(group, choices.subList(question.blank() ? 1 : 0, choices.size()));
        List<JsonTree> overall = exactly(
                (long) question.max() - question.min() + (question.blank() ? 2 : 1), answer.get("overall_proof"));
        List<ChaumPedersen<E>> allowed = LongStream.rangeClosed(question.min(), question.max())
                .mapToObj(m -> holds(sum, m))
                .toList();
        String all = context(choices);
        if (question.blank()) {
            Cipher<E> flag = choices.getFirst();
            or(
                    BALLOT_PROOFS_BLANK,
                    suite.hash("bproof0|" + all + "|"),
                    List.of(holds(flag, 0), holds(sum, 0)),
                    exactly(2, answer.get("blank_proof")));
            or(
                    BALLOT_PROOFS_OVERALL,
                    suite.hash("bproof1|" + all + "|"),
                    Stream.concat(Stream.of(holds(flag, 1)), allowed.stream()).toList(),
                    overall);
        } else {
            or(BALLOT_PROOFS_OVERALL, rangeHash(all, sum), allowed, overall);
        }
        return choices;
    }

    private List<Cipher<E>> lists(Question.Lists question, JsonTree answer) {
        requireFields(answer, 5);
        int count = question.lists().size();
        List<JsonTree> written = exactly(count, answer.get("choices"));
        List<JsonTree> bitProofs = exactly(count, answer.get("individual_proofs"));
        List<JsonTree> listProofs = exactly(count, answer.get("list_proofs"));
        List<List<Cipher<E>>> lists = IntStream.range(0, count)
                .mapToObj(i -> bits(question.lists().get(i).size(), written.get(i), bitProofs.get(i)))
                .toList();
        List<Cipher<E>> choices = lists.stream().flatMap(List::stream).toList();
        String all = context(choices);
        Cipher<E> chosen =
                Cipher.product(group, lists.stream().map(List::getFirst).toList());
        or(
                BALLOT_PROOFS_OVERALL,
                rangeHash(all, chosen),
                List.of(holds(chosen, 1)),
                List.of(answer.get("overall_proof")));
        List<Cipher<E>> candidates = lists.stream()
                .map(list -> Cipher.product(group, list.subList(1, list.size())))
                .toList();
        var listHash = suite.hash("lproof|" + all + "|");
        for (int i = 0; i < count; i++) {
            or(
                    BALLOT_PROOFS_LIST,
                    listHash,
                    List.of(holds(lists.get(i).getFirst(), 1), holds(candidates.get(i), 0)),
                    exactly(2, listProofs.get(i)));
        }
        nonZero(Cipher.product(group, candidates), "nonzero|" + all + "|", answer.get("nonzero_proof"));
        return choices;
    }

    private void nonZero(Cipher<E> sum, String prefix, JsonTree proof) {
        E n = decoder.element(proof.get("commitment"));
        List<BigInteger> t =
                exactly(2, proof.get("response")).stream().map(decoder::scalar).toList();
        NonZero<E> claim = new NonZero<>(group, setup.key(), sum);
        claims.add(new Claim<>(
                BALLOT_PROOFS_NONZERO,
                number,
                claim.proof(n, decoder.scalar(proof.get("challenge")), t.get(0), t.get(1), suite.hash(prefix))));
    }

    private List<Cipher<E>> mixed(JsonTree answer) {
        requireFields(answer, 2);
        Cipher<E> cipher = Suite.cipher(decoder, answer.get("choices"));
        String prefix = "raweg|" + voter + "|" + suite.text(List.of(setup.key(), cipher.alpha(), cipher.beta())) + "|";
        claims.add(new Claim<>(
                BALLOT_PROOFS_RANDOMNESS,
                number,
                suite.schnorr(cipher.alpha(), prefix, decoder.reply(answer.get("proof")))));
        return List.of(cipher);
    }

    private List<Cipher<E>> bits(int count, JsonTree written, JsonTree proofs) {
        List<Cipher<E>> choices = exactly(count, written).stream()
                .map(choice -> Suite.cipher(decoder, choice))
                .toList();
        List<JsonTree> each = exactly(count, proofs);
        for (int i = 0; i < count; i++) {
            Cipher<E> choice = choices.get(i);
            or(
                    BALLOT_PROOFS_CHOICE,
                    rangeHash(voter, choice),
                    List.of(holds(choice, 0), holds(choice, 1)),
                    exactly(2, each.get(i)));
        }
        return choices;
    }

    private ChaumPedersen<E> holds(Cipher<E> cipher, long m) {
        return ChaumPedersen.encrypts(group.generator(), setup.key(), cipher, group.generator(), m);
    }

    private void or(
            Check check, Function<List<E>, BigInteger> hash, List<ChaumPedersen<E>> branches, List<JsonTree> replies) {
        claims.add(new Claim<>(
                check,
                number,
                Disjunction.proof(branches, replies.stream().map(decoder::reply).toList(), group.order(), hash)));
    }

    private String context(List<Cipher<E>> choices) {
        return voter + "|"
                + suite.text(choices.stream()
                        .flatMap(choice -> choice.parts().stream())
                        .toList());
    }

    private Function<List<E>, BigInteger> rangeHash(String context, Cipher<E> cipher) {
        return suite.hash("prove|" + context + "|" + suite.text(cipher.parts()) + "|");
    }

    /** Each field that it should have is read, so their number shows that it has no other. */
    private void requireFields(JsonTree answer, int count) {
        if (answer.keys().size() != count) {
            throw Refuted.of(BALLOT_PROOFS_SHAPE, decoder.place(), answer.place())
                    .showingPublic(
                            Exhibits.length(decoder.place(), answer.keys().size(), count));
        }
    }

    private List<JsonTree> exactly(long length, JsonTree list) {
        List<JsonTree> entries = list.list();
        if (entries.size() != length) {
            throw Refuted.of(BALLOT_PROOFS_SHAPE, decoder.place(), list.place())
                    .showingPublic(Exhibits.length(decoder.place(), entries.size(), length));
        }
        return entries;
    }
}
