package org.scrutineer.system.ivxv.mix;

import static org.scrutineer.system.ivxv.files.IvxvCheck.SHUFFLE_INPUT;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SHUFFLE_OUTPUT;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.GroupText;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.elgamal.Ciphertext;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Engine;
import org.scrutineer.model.Message;
import org.scrutineer.system.ivxv.files.BallotMultiset;
import org.scrutineer.system.ivxv.files.Box;
import org.scrutineer.system.ivxv.files.Cell;
import org.scrutineer.system.ivxv.setup.VerifiedKey;
import org.scrutineer.system.ivxv.vote.VoteEncoding;
import org.scrutineer.system.verificatum.ShuffleStage;

/**
 * Ties the mix's two lists to the two boxes. A ballot (u, v) is mixed as five components:
 *
 * <pre>
 * first half    1          1          1         1          u
 * second half   election   district   station   question   v
 * </pre>
 *
 * Labels are compared as elements: another element with the same text would mark a ballot through the mix.
 */
final class MixLinks<E> {
    static final int LABELS = 4;
    static final int COMPONENTS = LABELS + 1;

    private final VerifiedKey<E> key;
    private final Audit audit;
    private final Map<String, Optional<E>> encoded = new HashMap<>();

    private record Row<E>(List<E> blinding, List<E> labels, Digest ciphertext) {}

    MixLinks(Audit audit, VerifiedKey<E> key) {
        this.key = key;
        this.audit = audit;
    }

    /** The input is the anonymised box, in its order. */
    void verifyInput(Box box, ShuffleStage.Ciphertexts<E> list) {
        if (haveOneSize(box, list, SHUFFLE_INPUT)) {
            Map<Cell, List<E>> labels = labels(box);
            List<E> unblinded = Collections.nCopies(LABELS, key.group().identity());
            forEachRow(list, (row, i) -> {
                Box.Ballot ballot = box.ballots().get(i);
                Digest cast = box.standardForms().getOrDefault(ballot.ciphertext(), ballot.ciphertext());
                if (audit.focus().isOn(SHUFFLE_INPUT)) {
                    audit.focus()
                            .compare(
                                    SHUFFLE_INPUT,
                                    Place.of(list.file(), i),
                                    Message.of("explain.what.ciphertext"),
                                    Focus.in(
                                            list.file().path(), row.ciphertext().hex()),
                                    Focus.in(box.file().path(), cast.hex()));
                }
                if (!row.ciphertext().equals(cast)) {
                    audit.fail(
                            SHUFFLE_INPUT,
                            Place.of(list.file(), i),
                            Message.of("ivxv.mix.input-ballot", box.file().path()));
                } else if (!row.labels().equals(labels.get(ballot.cell()))
                        || !row.blinding().equals(unblinded)) {
                    Message reason =
                            Message.of("ivxv.mix.input-labels", ballot.cell().describe());
                    audit.showing(sheet -> sheet.compare(
                                            "explain.what.cell",
                                            Focus.in(list.file(), written(row.labels())),
                                            Focus.in(
                                                    box.file(), written(labels.getOrDefault(ballot.cell(), List.of()))))
                                    .compare(
                                            "explain.what.element",
                                            Focus.in(list.file(), written(row.blinding())),
                                            Focus.due(written(unblinded))))
                            .fail(SHUFFLE_INPUT, Place.of(list.file(), i), reason);
                }
            });
        }
        audit.complete(SHUFFLE_INPUT, box.size());
    }

    /** The output is the shuffled box, in any order. */
    void verifyOutput(Box box, ShuffleStage.Ciphertexts<E> list) {
        if (haveOneSize(box, list, SHUFFLE_OUTPUT)) {
            Map<List<E>, Cell> cells = new HashMap<>();
            labels(box).forEach((cell, labels) -> cells.put(labels, cell));
            BallotMultiset pool = new BallotMultiset(box);
            forEachRow(list, (row, i) -> {
                Cell cell = cells.get(row.labels());
                if (cell == null || !pool.take(new Box.Ballot(cell, row.ciphertext()))) {
                    audit.focus()
                            .lacks(
                                    SHUFFLE_OUTPUT,
                                    Place.of(list.file(), i),
                                    row.ciphertext(),
                                    box.file().path());
                    audit.fail(
                            SHUFFLE_OUTPUT,
                            Place.of(list.file(), i),
                            Message.of("ivxv.mix.output-lost", box.file().path()));
                }
            });
            for (int i : pool.drain(box)) {
                audit.focus()
                        .lacks(
                                SHUFFLE_OUTPUT,
                                Place.of(box.file(), i),
                                box.ballots().get(i).ciphertext(),
                                list.file().path());
                audit.fail(SHUFFLE_OUTPUT, Place.of(box.file(), i), Message.of("ivxv.mix.output-added"));
            }
        }
        audit.complete(SHUFFLE_OUTPUT, box.size());
    }

    private List<String> written(List<E> elements) {
        return elements.stream()
                .map(element -> GroupText.element(key.group(), element))
                .toList();
    }

    private boolean haveOneSize(Box box, ShuffleStage.Ciphertexts<E> list, Check check) {
        Message differs = Message.of("ivxv.mix.size", list.size(), box.file().path(), box.size());
        if (box.size() != list.size()) {
            audit.focus()
                    .compare(
                            check,
                            Place.of(list.file()),
                            Message.of("explain.what.size"),
                            Focus.in(list.file().path(), list.size()),
                            Focus.in(box.file().path(), box.size()));
        }
        return audit.require(box.size() == list.size(), check, Place.of(list.file()), differs);
    }

    /** A name too long to encode leaves its cell with fewer labels, which no row has. */
    private Map<Cell, List<E>> labels(Box box) {
        VoteEncoding<E> encoding = key.votes();
        Map<Cell, List<E>> labels = new HashMap<>();
        for (Cell cell : box.cells().keySet()) {
            labels.put(
                    cell,
                    Stream.of(key.encoded().election(), cell.district(), cell.station(), cell.question())
                            .flatMap(text -> encoded.computeIfAbsent(text, encoding::encode).stream())
                            .toList());
        }
        return labels;
    }

    private void forEachRow(ShuffleStage.Ciphertexts<E> list, ObjIntConsumer<Row<E>> action) {
        Engine<E> engine = key.engine();
        for (Chunk chunk : Chunk.cover(list.size(), engine.chunkSize(2 * COMPONENTS))) {
            List<List<E>> columns = list.columns().stream().map(chunk::of).toList();
            List<Row<E>> rows = engine.workers().map(chunk.size(), i -> {
                List<E> row = columns.stream().map(column -> column.get(i)).toList();
                byte[] der = new Ciphertext<>(row.get(LABELS), row.getLast())
                        .encode(key.encoded().elements());
                return new Row<>(row.subList(0, LABELS), row.subList(COMPONENTS, COMPONENTS + LABELS), Digest.of(der));
            });
            for (int i = 0; i < chunk.size(); i++) {
                engine.workers().checkpoint();
                action.accept(rows.get(i), chunk.from() + i);
            }
        }
    }
}
