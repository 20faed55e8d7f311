package org.scrutineer.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/**
 * Loads {@code ballot --stream} as a collector would, and prints a row of a table. A ballot's time runs from when it was due to
 * be sent, so a stream that falls behind cannot hide that by holding the sender up.
 *
 * <p>Arguments: a file of ballots; how many to send; how many a second, or 0 for as fast as they are taken; "false" to make
 * every second proof false, else "good"; then the command.
 */
public final class StreamLoad {
    private final List<String> lines;
    private final int count;
    private final int rate;
    private final boolean spoils;

    private StreamLoad(List<String> lines, int count, int rate, boolean spoils) {
        this.lines = lines;
        this.count = count;
        this.rate = rate;
        this.spoils = spoils;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        StreamLoad load = new StreamLoad(
                Files.readAllLines(Path.of(arguments[0])),
                Integer.parseInt(arguments[1]),
                Integer.parseInt(arguments[2]),
                arguments[3].equals("false"));
        load.run(List.of(arguments).subList(4, arguments.length));
    }

    private void run(List<String> command) throws IOException, InterruptedException {
        long launched = System.nanoTime();
        Process stream = new ProcessBuilder(command).start();
        if (stream.errorReader(UTF_8).lines().noneMatch("scrutineer: ready"::equals)) {
            throw new IOException("The stream did not start.");
        }
        long start = System.nanoTime();
        Thread.ofPlatform().daemon().start(() -> send(stream, start));
        long[] waits = new long[count];
        BufferedReader answers = stream.inputReader(UTF_8);
        for (int i = 0; i < count; i++) {
            String answer = String.valueOf(answers.readLine());
            waits[i] = System.nanoTime() - due(start, i);
            if (!answer.startsWith("{\"index\":" + i + ",\"accepted\":" + !isSpoilt(i))) {
                throw new IOException("A wrong answer: " + answer);
            }
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        Arrays.sort(waits);
        String times = rate == 0
                ? "– | –"
                : String.format(Locale.ROOT, "%.0f | %.0f", waits[count / 2] / 1e6, waits[count * 99 / 100] / 1e6);
        System.out.printf(
                Locale.ROOT,
                "| %s | %d | %.0f | %s | %.0f |%n",
                spoils ? "every second" : "none",
                count,
                count / seconds,
                times,
                (start - launched) / 1e9);
        System.exit(stream.waitFor());
    }

    private void send(Process stream, long start) {
        try (OutputStream in = stream.getOutputStream()) {
            for (int i = 0; i < count; i++) {
                String line = lines.get(i % lines.size());
                // Under another voter's name, every equation of a proof is false, which costs the most.
                byte[] bytes =
                        ((isSpoilt(i) ? line.replaceFirst("(\"voter\": ?\")", "$1x") : line) + "\n").getBytes(UTF_8);
                TimeUnit.NANOSECONDS.sleep(due(start, i) - System.nanoTime());
                in.write(bytes);
                in.flush();
            }
        } catch (IOException | InterruptedException e) {
            stream.destroy();
        }
    }

    private boolean isSpoilt(int index) {
        return spoils && index % 2 == 1;
    }

    private long due(long start, int index) {
        return rate == 0 ? start : start + TimeUnit.SECONDS.toNanos(index) / rate;
    }
}
