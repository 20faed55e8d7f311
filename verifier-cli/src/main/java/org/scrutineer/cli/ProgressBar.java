package org.scrutineer.cli;

import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.scrutineer.model.Progress;

/** One line on the terminal, redrawn: the running stage, how far it is, its rate and the time that it has left. */
final class ProgressBar implements Consumer<Progress>, AutoCloseable {
    private static final String CLEAR_LINE = "\r\u001b[K";
    private static final int CELLS = 20;
    private static final long REDRAW_NANOS = 100_000_000;

    /** Before so much is done, a rate would mostly measure the start. */
    private static final double ENOUGH_FOR_A_RATE = 0.02;

    private final Terminal terminal;
    private final LongSupplier nanoClock;
    private long stageStart;
    private long lastDrawn;
    private boolean drawn;

    ProgressBar(Terminal terminal, LongSupplier nanoClock) {
        this.terminal = terminal;
        this.nanoClock = nanoClock;
    }

    @Override
    public synchronized void accept(Progress progress) {
        long now = nanoClock.getAsLong();
        if (progress.fraction() == 0) {
            stageStart = now;
        } else if (now - lastDrawn < REDRAW_NANOS) {
            return;
        }
        if (terminal.showsProgress()) {
            lastDrawn = now;
            drawn = true;
            draw(line(progress, (now - stageStart) / 1e9));
        }
    }

    private static String line(Progress progress, double seconds) {
        double fraction = progress.fraction();
        int filled = (int) (fraction * CELLS);
        String bar = String.format(
                Locale.ROOT,
                "%-13s [%s%s] %3d%%",
                progress.stage().id(),
                "#".repeat(filled),
                "-".repeat(CELLS - filled),
                (int) (100 * fraction));
        if (fraction < ENOUGH_FOR_A_RATE || seconds <= 0) {
            return bar;
        }
        long left = Math.round(seconds * (1 - fraction) / fraction);
        return String.format(
                Locale.ROOT,
                "%s  %,.0f ballots/s  %d:%02d left",
                bar,
                progress.ballots() * fraction / seconds,
                left / 60,
                left % 60);
    }

    private void draw(String line) {
        terminal.err().print(CLEAR_LINE + line);
        terminal.err().flush();
    }

    @Override
    public synchronized void close() {
        if (drawn) {
            draw("");
        }
    }
}
