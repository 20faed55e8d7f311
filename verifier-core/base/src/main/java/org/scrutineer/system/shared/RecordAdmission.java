package org.scrutineer.system.shared;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.Spool;
import org.scrutineer.encoding.ValueReader;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Packing;
import org.scrutineer.model.Message;

/**
 * The one way from a record to the equations: records are decoded on all cores, a chunk at a time, and only those go on
 * whose values are all in range and in the group.
 */
public final class RecordAdmission<E> {
    private static final int DECODED_AT_ONCE = 512;
    private static final int MOST_BYTES_AT_ONCE = 8 << 20;

    private final Audit audit;
    private final Notation<E> notation;
    private final Engine<E> engine;

    public RecordAdmission(Audit audit, Notation<E> notation, Engine<E> engine) {
        this.audit = audit;
        this.notation = notation;
        this.engine = engine;
    }

    /** Reads a single record. Throws {@link Refuted} if it is not admitted. */
    public <T> T one(Check check, Place place, Function<Decoder<E>, T> reader) {
        Decoder<E> decoder = new Decoder<>(notation, check, place);
        T value = reader.apply(decoder);
        audit.count(check, decoder.seen().size());
        if (!engine.nonMembers(decoder.seen(), 1).isEmpty()) {
            throw outside(check, place, decoder.seen());
        }
        return value;
    }

    /** A queue that throws at the first record that is not admitted. {@code check} answers for the values. */
    public Queue strict(Check check) {
        return new Queue(check, FailureBudget.of(1), problem -> {
            throw problem;
        });
    }

    /** A queue that reports each record that is not admitted, and goes on: each ballot needs its own answer. */
    public Queue lenient(Check check) {
        return new Queue(
                check,
                FailureBudget.unlimited(),
                problem -> audit.attempt(check.stage(), () -> {
                    throw problem;
                }));
    }

    private Refuted outside(Check check, Place place, List<E> elements) {
        return new Refuted(check, place, Message.of("shared.outside"))
                .showing(Exhibits.outsider(place, engine.group(), elements));
    }

    private record Waiting<E>(Decoder<E> decoder, Supplier<Runnable> reading) {}

    /** {@code onward} hands the record on, or reports why it could not be read. */
    private record Decoded<E>(Place place, List<E> elements, Runnable onward) {}

    /** Records go on in the order in which they came, on the caller's thread. */
    public final class Queue {
        private final Check check;
        private final Consumer<RuntimeException> reporter;
        private final List<Waiting<E>> waiting = new ArrayList<>();
        private final ClaimQueue<E> members;
        private long waitingBytes;

        private boolean whole = true;

        private Queue(Check check, FailureBudget budget, Consumer<RuntimeException> reporter) {
            this.check = check;
            this.members = ClaimQueue.ofMembership(engine, budget);
            this.reporter = reporter;
            audit.count(check, 0);
        }

        /**
         * Adds a record.
         *
         * @param bytes about its size, which bounds how much is held at once
         * @param reader runs on any thread, and may throw {@link Refuted} or {@link UnreadableException}
         */
        public <T> void add(Place place, long bytes, Function<Decoder<E>, T> reader, Consumer<T> onward) {
            Decoder<E> decoder = new Decoder<>(notation, check, place);
            waiting.add(new Waiting<>(decoder, () -> {
                T value = reader.apply(decoder);
                return () -> onward.accept(value);
            }));
            waitingBytes += bytes;
            if (waiting.size() >= DECODED_AT_ONCE || waitingBytes >= MOST_BYTES_AT_ONCE) {
                decode();
            }
        }

        /** Reads the list that the reader is on. What it gives is whole only after {@link #finish}. */
        public Spool<E> elements(ValueReader list, Place place, String name, Scratch scratch) {
            Spool<E> spool = new Spool<>(engine.group(), scratch);
            each(list, place, name, Decoder::element, spool::add);
            return spool;
        }

        /** The same for scalars. */
        public Spool<BigInteger> scalars(ValueReader list, Place place, String name, Scratch scratch) {
            Spool<BigInteger> spool = new Spool<>(Packing.upTo(engine.group().order()), scratch);
            each(list, place, name, Decoder::scalar, spool::add);
            return spool;
        }

        /** Adds each entry of the list that the reader is on, with its position, and says how many there were. */
        public <T> int each(
                ValueReader list,
                Place place,
                String name,
                BiFunction<Decoder<E>, JsonTree, T> reader,
                Consumer<T> onward) {
            AtomicInteger position = new AtomicInteger();
            list.array(() -> {
                int index = position.getAndIncrement();
                JsonTree entry = JsonTree.read(list, name + "/" + index);
                add(place.at(index), entry.weight(), decoder -> reader.apply(decoder, entry), onward);
            });
            return position.get();
        }

        /** Deals with what is left, and says whether every record was admitted. */
        public boolean finish() {
            decode();
            return members.settle() && whole;
        }

        private void decode() {
            List<Decoded<E>> more = engine.workers().map(waiting.size(), i -> {
                Decoder<E> decoder = waiting.get(i).decoder();
                try {
                    return new Decoded<>(
                            decoder.place(),
                            decoder.seen(),
                            waiting.get(i).reading().get());
                } catch (Refuted | UnreadableException e) {
                    return new Decoded<>(decoder.place(), List.of(), () -> refuse(e));
                }
            });
            long weight = waitingBytes / (4L * engine.group().elementBytes() * Math.max(1, more.size())) + 1;
            waiting.clear();
            waitingBytes = 0;
            more.forEach(record -> members.add(record.elements(), weight, outcome -> admit(record, outcome)));
        }

        private void admit(Decoded<E> record, Outcome membership) {
            if (membership.holds()) {
                audit.count(check, record.elements().size());
                record.onward().run();
            } else if (membership.fails()) {
                refuse(outside(check, record.place(), record.elements()));
            }
        }

        private void refuse(RuntimeException problem) {
            whole = false;
            reporter.accept(problem);
        }
    }
}
