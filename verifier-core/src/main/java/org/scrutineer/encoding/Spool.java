package org.scrutineer.encoding;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Column;
import org.scrutineer.math.Packing;

/** A list that is put aside in scratch as it grows. One thread fills it; after that, any may read it. */
public final class Spool<T> implements Column<T> {
    private static final int PAGE_BYTES = 1 << 14;

    private final Packing<T> packing;
    private final Scratch scratch;
    private final int perPage;
    private final List<Bytes> pages = new ArrayList<>();
    private final List<T> open = new ArrayList<>();

    public Spool(Packing<T> packing, Scratch scratch) {
        this.packing = packing;
        this.scratch = scratch;
        this.perPage = Math.max(1, PAGE_BYTES / packing.elementBytes());
    }

    public void add(T value) {
        open.add(value);
        if (open.size() == perPage) {
            ByteBuffer page = ByteBuffer.allocate(perPage * packing.elementBytes());
            open.forEach(each -> page.put(packing.pack(each)));
            pages.add(scratch.keep(page.capacity(), out -> out.accept(page.array())));
            open.clear();
        }
    }

    @Override
    public int size() {
        return Math.addExact(Math.multiplyExact(pages.size(), perPage), open.size());
    }

    @Override
    public List<T> read(int from, int to) {
        Objects.checkFromToIndex(from, to, size());
        int each = packing.elementBytes();
        List<T> values = new ArrayList<>(to - from);
        while (values.size() < to - from) {
            int next = from + values.size();
            int first = next % perPage;
            int count = Math.min(to - next, perPage - first);
            if (next / perPage == pages.size()) {
                values.addAll(open.subList(first, first + count));
            } else {
                byte[] bytes = pages.get(next / perPage).read((long) first * each, count * each);
                for (int i = 0; i < count; i++) {
                    values.add(packing.unpack(bytes, i * each));
                }
            }
        }
        return values;
    }
}
