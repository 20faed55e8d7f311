package org.scrutineer.system.belenios;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Group;
import org.scrutineer.system.shared.Rows;

/** What the encrypted tally must be: the weighted product for each choice, and a multiset for each mixed question. */
final class Sums<E> {
    private final Group<E> group;
    private final List<Question> questions;
    private final List<List<Cipher<E>>> products = new ArrayList<>();
    private final List<Map<Digest, Integer>> multisets = new ArrayList<>();
    private int ballots;
    private long weight;
    private boolean weighted;

    Sums(Group<E> group, List<Question> questions) {
        this.group = group;
        this.questions = questions;
        for (Question question : questions) {
            products.add(
                    new ArrayList<>(Collections.nCopies(question.choices().size(), Cipher.product(group, List.of()))));
            multisets.add(new HashMap<>());
        }
    }

    void add(List<List<Cipher<E>>> answers, long ownWeight) {
        ballots++;
        weight += ownWeight;
        weighted |= ownWeight != 1;
        for (int q = 0; q < questions.size(); q++) {
            if (questions.get(q) instanceof Question.Mixed) {
                multisets.get(q).merge(digest(answers.get(q).getFirst().parts()), 1, Integer::sum);
            }
            List<Cipher<E>> sums = products.get(q);
            for (int i = 0; i < sums.size(); i++) {
                sums.set(i, sums.get(i).times(group, raised(answers.get(q).get(i), ownWeight)));
            }
        }
    }

    private Cipher<E> raised(Cipher<E> cipher, long weight) {
        BigInteger exponent = BigInteger.valueOf(weight);
        return weight == 1
                ? cipher
                : new Cipher<>(group.power(cipher.alpha(), exponent), group.power(cipher.beta(), exponent));
    }

    /** Expects these to be the question's ciphertexts. Those of a mixed question may come in any order. */
    void expect(Audit audit, Check check, Place place, int question, Rows<E> published) {
        if (questions.get(question) instanceof Question.Mixed) {
            Map<Digest, Integer> found = new HashMap<>();
            published.forEach(row -> found.merge(digest(row), 1, Integer::sum));
            audit.expectSame(found, multisets.get(question), check, place, question + 1);
        } else {
            audit.expectSame(
                    published.read(new Chunk(0, published.size())),
                    products.get(question).stream().map(Cipher::parts).toList(),
                    check,
                    place,
                    question + 1);
        }
    }

    private Digest digest(List<E> cipher) {
        return Digest.of(out -> cipher.forEach(part -> out.accept(group.pack(part))));
    }

    int ballots() {
        return ballots;
    }

    long weight() {
        return weight;
    }

    boolean isWeighted() {
        return weighted;
    }
}
