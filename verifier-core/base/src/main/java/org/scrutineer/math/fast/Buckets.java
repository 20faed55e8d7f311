package org.scrutineer.math.fast;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Running products, kept so that the kernel gets many independent pairs at once.
 *
 * <p>A value that finds its bucket occupied leaves with the occupant as a pair, and their product comes back later as
 * a new value. No pair waits for another, however unevenly the values are spread.
 */
final class Buckets<V> {
    private static final int PAIRS = 1024;

    private final Kernel<?, V> kernel;
    private final List<@Nullable V> contents;
    private final List<V> left = new ArrayList<>(PAIRS);
    private final List<V> right = new ArrayList<>(PAIRS);
    private final int[] destinations = new int[PAIRS];

    Buckets(Kernel<?, V> kernel, int count) {
        this.kernel = kernel;
        this.contents = new ArrayList<>(Collections.<@Nullable V>nCopies(count, null));
    }

    void multiplyInto(int bucket, V value) {
        place(bucket, value);
        while (left.size() == PAIRS) {
            multiplyPairs();
        }
    }

    /** Finishes every multiplication, so that each bucket holds its whole product. */
    void settle() {
        while (!left.isEmpty()) {
            multiplyPairs();
        }
    }

    /** Empties a settled bucket. Null if nothing was put into it. */
    @Nullable
    V take(int bucket) {
        return contents.set(bucket, null);
    }

    private void place(int bucket, V value) {
        V occupant = take(bucket);
        if (occupant == null) {
            contents.set(bucket, value);
        } else {
            destinations[left.size()] = bucket;
            left.add(occupant);
            right.add(value);
        }
    }

    private void multiplyPairs() {
        List<V> products = kernel.multiply(left, right);
        left.clear();
        right.clear();
        for (int i = 0; i < products.size(); i++) {
            place(destinations[i], products.get(i));
        }
    }
}
