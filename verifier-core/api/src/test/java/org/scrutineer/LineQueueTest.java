package org.scrutineer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class LineQueueTest {
    private static List<LineQueue.Line> all(InputStream in, int most) throws IOException {
        List<LineQueue.Line> lines = new ArrayList<>();
        try (LineQueue queue = new LineQueue(in)) {
            for (var some = queue.take(most); !some.isEmpty(); some = queue.take(most)) {
                assertThat(some).hasSizeLessThanOrEqualTo(most);
                lines.addAll(some);
            }
        }
        return lines;
    }

    @Test
    void givesEveryLineOnceHoweverTheBytesArrive() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<String> lines = Stream.generate(() ->
                            "x".repeat(random.nextInt(3) * random.nextInt(random.nextInt(20) == 0 ? 70_000 : 9)))
                    .limit(random.nextInt(30))
                    .toList();
            String text = lines.stream().map(line -> line + "\n").collect(Collectors.joining());
            boolean unended = !lines.isEmpty() && !lines.getLast().isEmpty() && random.nextBoolean();
            int piece = 1 + random.nextInt(random.nextBoolean() ? 7 : 100_000);
            InputStream in = new ByteArrayInputStream(text.getBytes(UTF_8), 0, text.length() - (unended ? 1 : 0)) {
                @Override
                public synchronized int read(byte[] into, int from, int most) {
                    return super.read(into, from, Math.min(most, piece));
                }
            };
            assertThat(all(in, 1 + random.nextInt(5)))
                    .map(line -> new String(line.bytes(), UTF_8))
                    .isEqualTo(lines);
        }
    }

    @Test
    void keepsOnlyTheStartOfALineThatIsTooLong() throws IOException {
        String longest = "x".repeat(LineQueue.LONGEST_LINE);
        List<LineQueue.Line> lines =
                all(new ByteArrayInputStream((longest + "\n" + longest + "y\nz").getBytes(UTF_8)), 9);
        assertThat(lines).map(LineQueue.Line::isTooLong).containsExactly(false, true, false);
        assertThat(lines).map(line -> line.bytes().length).containsExactly(longest.length(), longest.length(), 1);
    }

    @Test
    void readsOnlySoFarAheadAndHandsOverAllThatWait() throws Exception {
        AtomicLong read = new AtomicLong();
        CompletableFuture<Thread> reader = new CompletableFuture<>();
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                throw new UnsupportedOperationException();
            }

            @Override
            public int read(byte[] into, int from, int most) {
                reader.complete(Thread.currentThread());
                read.incrementAndGet();
                into[from] = '\n';
                return 1;
            }
        };
        try (LineQueue queue = new LineQueue(endless)) {
            while (reader.get().getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
            }
            assertThat(read).hasValue(513);
            assertThat(queue.take(10_000)).hasSize(512);
        }
    }

    @Test
    void anInputThatBreaksIsNoCleanEnd() {
        InputStream broken = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException();
            }

            @Override
            public int read(byte[] into, int from, int most) throws IOException {
                return read();
            }
        };
        assertThatThrownBy(() -> all(broken, 1)).isInstanceOf(IOException.class);
    }
}
