package org.scrutineer.system.belenios;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.ValueReader;

/** Walks through a list that has an entry for each question, nested as the encrypted tally is. */
record Layout(List<Question> questions, ValueReader json, Supplier<Refuted> wrongShape) {
    /** In the place of a mixed question's number of ciphertexts, where any will do. */
    static final int ANY = -1;

    interface Leaf {
        /** The question counts from 0, and the position runs on through the lists of a question. */
        void accept(int question, int position, JsonTree entry);
    }

    void walk(IntUnaryOperator mixedLength, Leaf leaf) {
        entries(questions.size(), q -> {
            AtomicInteger position = new AtomicInteger();
            IntConsumer one = i -> {
                if (json.isArray() && !(questions.get(q) instanceof Question.Mixed)) {
                    throw wrongNesting(true);
                }
                leaf.accept(q, position.getAndIncrement(), JsonTree.read(json, "/" + q + "/" + i));
            };
            switch (questions.get(q)) {
                case Question.Homomorphic question -> entries(question.choices().size(), one);
                case Question.Lists question ->
                    entries(
                            question.lists().size(),
                            list -> entries(question.lists().get(list).size(), one));
                case Question.Mixed question -> entries(mixedLength.applyAsInt(q), one);
            }
        });
    }

    /** Reads a list of exactly this length. */
    void entries(int length, IntConsumer entry) {
        if (!json.isArray()) {
            throw wrongNesting(false);
        }
        AtomicInteger seen = new AtomicInteger();
        json.array(() -> {
            if (seen.get() == length) {
                throw wrongLength("> " + length, length);
            }
            entry.accept(seen.getAndIncrement());
        });
        if (length != ANY && seen.get() != length) {
            throw wrongLength(seen.get(), length);
        }
    }

    private Refuted wrongNesting(boolean isList) {
        return wrongShape
                .get()
                .showingPublic(sheet -> sheet.compare(
                        "explain.what.is-list", Focus.from(isList, "explain.from.package"), Focus.due(!isList)));
    }

    private Refuted wrongLength(Object found, int due) {
        return wrongShape
                .get()
                .showingPublic(sheet -> sheet.compare(
                        "explain.what.count", Focus.from(found, "explain.from.package"), Focus.derived(due)));
    }
}
