package org.scrutineer.math;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Tests the elements of many columns, gathered into chunks as long as memory allows: long batches cost the least. */
public final class Membership<E> {
    private final Engine<E> engine;
    private final List<E> values = new ArrayList<>();
    private final TreeMap<Integer, IntFunction<RuntimeException>> complaints = new TreeMap<>();

    public Membership(Engine<E> engine) {
        this.engine = engine;
    }

    /** Adds a column. Now or in {@link #settle}, the first non-member's position goes to {@code complaint}. */
    public void require(Column<E> column, IntFunction<RuntimeException> complaint) {
        for (Chunk chunk : Chunk.cover(column.size(), engine.chunkSize(1))) {
            if (values.size() + chunk.size() > engine.chunkSize(1)) {
                settle();
            }
            complaints.put(values.size(), i -> complaint.apply(chunk.from() + i));
            values.addAll(chunk.of(column));
        }
    }

    /** Tests what is still waiting, and throws the complaint about the first non-member. */
    public void settle() {
        List<Integer> outside = engine.nonMembers(values, 1);
        if (!outside.isEmpty()) {
            var column = requireNonNull(complaints.floorEntry(outside.getFirst()));
            throw column.getValue().apply(outside.getFirst() - column.getKey());
        }
        values.clear();
        complaints.clear();
    }
}
