package org.scrutineer.gui;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javafx.application.Platform;
import org.scrutineer.gui.state.Session;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.TextReport;

/**
 * Opens the window, and returns when it is closed. The first argument is a language's code, or empty for the remembered one or
 * else the machine's; the others are paths to open.
 */
public final class Desktop implements ToolProvider {
    private static final String INSTEAD = " 'scrutineer verify PATH' gives the same verdict in a terminal.";

    @Override
    public String name() {
        return "scrutineer-gui";
    }

    @Override
    public int run(PrintWriter out, PrintWriter err, String... arguments) {
        if (lacksDisplay()) {
            err.println("scrutineer: There is no display to open a window on: DISPLAY is not set." + INSTEAD);
            return Verdict.ERROR.exitCode();
        }
        List<Path> paths = Stream.of(arguments).skip(1).map(Path::of).toList();
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        try (Session session = new Session(progress -> {})) {
            try {
                Platform.startup(() -> open(session, arguments[0], paths, closed));
            } catch (RuntimeException | LinkageError e) {
                err.println(
                        "scrutineer: No window could be opened (" + TextReport.escape(String.valueOf(e.getMessage()))
                                + "). It needs a display that it may use and, on Linux, GTK 3." + INSTEAD);
                return Verdict.ERROR.exitCode();
            }
            closed.join();
        }
        return 0;
    }

    private static boolean lacksDisplay() {
        return System.getProperty("os.name").equals("Linux")
                && System.getenv().getOrDefault("DISPLAY", "").isEmpty();
    }

    private static void open(Session session, String language, List<Path> paths, CompletableFuture<Boolean> closed) {
        try {
            Thread.currentThread().setUncaughtExceptionHandler((thread, fault) -> session.fault(fault));
            javafx.stage.Stage window = new javafx.stage.Stage();
            window.setOnHidden(event -> closed.complete(true));
            Remembered remembered = Remembered.ofUser();
            new MainWindow(window, session, new SystemChoosers(window, remembered), remembered, language).show();
            session.add(paths);
        } catch (RuntimeException | Error e) {
            closed.completeExceptionally(e);
        }
    }
}
