package org.scrutineer.math;

import java.util.List;
import java.util.stream.IntStream;

/** The indexes from {@code from} up to, not including, {@code to}. */
public record Chunk(int from, int to) {
    /** Covers 0 to {@code size - 1} with the fewest chunks of at most {@code longest}, all about as long. */
    public static List<Chunk> cover(int size, int longest) {
        int count = Math.ceilDiv(size, longest);
        return IntStream.range(0, count)
                .mapToObj(i -> new Chunk((int) ((long) size * i / count), (int) ((long) size * (i + 1) / count)))
                .toList();
    }

    public int size() {
        return to - from;
    }

    public <T> List<T> of(Column<T> column) {
        return column.read(from, to);
    }
}
