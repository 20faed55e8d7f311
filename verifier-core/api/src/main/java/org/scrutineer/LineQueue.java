package org.scrutineer;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The lines of an input, read ahead by a thread of its own so that those which wait can be taken together. It stops reading
 * while too many wait, which holds the writer up.
 */
final class LineQueue implements AutoCloseable {
    static final int LONGEST_LINE = 1 << 20;

    private static final int MOST_WAITING_BYTES = 4 << 20;

    /** A shorter line counts as so long, which caps their number at 512. */
    private static final int LEAST_WEIGHT = 8 << 10;

    private static final int BLOCK = 1 << 16;
    private static final Line END = new Line(new byte[0], false);

    private final BlockingQueue<Line> waiting = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MOST_WAITING_BYTES);
    private final Thread reader;
    private volatile @Nullable Throwable failure;

    /** A line without its line feed. Of one that is too long, {@code bytes} is the start. */
    @SuppressWarnings("ArrayRecordComponent")
    record Line(byte[] bytes, boolean isTooLong) {
        private int weight() {
            return Math.max(LEAST_WEIGHT, bytes.length);
        }
    }

    LineQueue(InputStream in) {
        this.reader = Thread.ofPlatform().daemon().name("scrutineer-lines").start(() -> readAll(in));
    }

    private void readAll(InputStream in) {
        try {
            split(in);
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            failure = e;
        } finally {
            waiting.add(END);
        }
    }

    private void split(InputStream in) throws IOException, InterruptedException {
        byte[] block = new byte[BLOCK];
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        long length = 0;
        for (int count = in.read(block); count >= 0; count = in.read(block)) {
            for (int start = 0, end = 0; start < count; start = ++end) {
                while (end < count && block[end] != '\n') {
                    end++;
                }
                line.write(block, start, Math.min(end - start, LONGEST_LINE - line.size()));
                length += end - start;
                if (end < count) {
                    put(new Line(line.toByteArray(), length > LONGEST_LINE));
                    line.reset();
                    length = 0;
                }
            }
        }
        if (length > 0) {
            put(new Line(line.toByteArray(), length > LONGEST_LINE));
        }
    }

    private void put(Line line) throws InterruptedException {
        room.acquire(line.weight());
        waiting.add(line);
    }

    /** Waits for a line, and gives it with those behind it, up to {@code most}. Gives none once the input has ended. */
    @SuppressWarnings("ReferenceEquality")
    List<Line> take(int most) throws IOException {
        List<Line> lines = new ArrayList<>();
        try {
            lines.add(waiting.take());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        waiting.drainTo(lines, most - 1);
        if (lines.getLast() == END) {
            waiting.add(lines.removeLast());
        }
        if (lines.isEmpty() && failure != null) {
            throw new IOException("The input could not be read.", failure);
        }
        room.release(lines.stream().mapToInt(Line::weight).sum());
        return lines;
    }

    @Override
    public void close() {
        reader.interrupt();
    }
}
