package org.scrutineer.system.verificatum;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Cursor;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Column;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;

/**
 * A list, or one value, that stays in its file and is decoded when it is read. A value out of range refutes the check
 * that answers for the file.
 */
final class Stored<T> implements Column<T> {
    private final Codec<T> codec;
    private final Bytes entries;
    private final Origin origin;
    private final boolean isList;

    /** Where values come from, which check answers for them, and who decodes them. */
    record Origin(Place place, Check check, Workers workers) {}

    Stored(Codec<T> codec, Bytes entries, Origin origin, boolean isList) {
        this.codec = codec;
        this.entries = entries;
        this.origin = origin;
        this.isList = isList;
    }

    @Override
    public int size() {
        return (int) (entries.size() / codec.size());
    }

    @Override
    public List<T> read(int from, int to) {
        int each = codec.size();
        List<Chunk> blocks = Chunk.cover(to - from, Math.max(1, Bytes.BLOCK / each));
        List<Optional<T>> decoded = new ArrayList<>(to - from);
        origin.workers()
                .map(blocks.size(), b -> {
                    Chunk block = blocks.get(b);
                    byte[] bytes = raw(from + block.from(), from + block.to());
                    return IntStream.range(0, block.size())
                            .mapToObj(i -> codec.decode(bytes, i * each))
                            .toList();
                })
                .forEach(decoded::addAll);
        return IntStream.range(from, to)
                .mapToObj(i -> decoded.get(i - from).orElseThrow(() -> refuted(i)))
                .toList();
    }

    /** The value, if this is no list. */
    T value() {
        return get(0);
    }

    /** The trees of some entries, joined. */
    byte[] raw(int from, int to) {
        return entries.read((long) from * codec.size(), (to - from) * codec.size());
    }

    Stored<T> first(int count) {
        return new Stored<>(codec, entries.slice(0, (long) count * codec.size()), origin, isList);
    }

    /** The entries whose bit is set, in order. */
    Stored<T> kept(BitSet keep, Scratch scratch) {
        Cursor cursor = entries.cursor();
        Bytes kept = scratch.keep((long) keep.cardinality() * codec.size(), out -> {
            for (int i = 0; i < size(); i++) {
                byte[] entry = cursor.take(codec.size());
                if (keep.get(i)) {
                    out.accept(entry);
                }
            }
        });
        return new Stored<>(codec, kept, origin, isList);
    }

    Tree tree() {
        return out -> {
            if (isList) {
                out.accept(Tree.header(Tree.NODE, size()));
            }
            entries.forEachBlock(out);
        };
    }

    /** The entry at this position is out of range, or outside the group. */
    Refuted refuted(int index) {
        Place place = isList ? origin.place().at(index) : origin.place();
        return new Refuted(origin.check(), place, Message.of(codec.complaint()))
                .showing(sheet -> sheet.read("explain.what.bytes", Focus.in(place, raw(index, index + 1))));
    }
}
