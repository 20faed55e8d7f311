package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.scrutineer.report.TextReport;

/**
 * Where a command reads and writes: results to {@code out}, everything else to {@code err}.
 *
 * @param bytes the stream under {@code out}
 * @param watched whether that is a terminal
 * @param colour whether {@code out} takes colours
 * @param showsProgress whether someone is watching {@code err}
 * @param columns the width of {@code out}, if it is a terminal and that is known
 */
record Terminal(
        InputStream in,
        PrintWriter out,
        PrintStream bytes,
        PrintWriter err,
        boolean watched,
        boolean colour,
        boolean showsProgress,
        Supplier<OptionalInt> columns) {
    /** Java cannot tell which of its streams is a terminal, so the launcher lists them: "out", "err". */
    private static final String TERMINALS = "scrutineer.terminals";

    static Terminal ofProcess() {
        String terminals = System.getProperty(TERMINALS);
        return of(
                        new FileOutputStream(FileDescriptor.out),
                        new FileOutputStream(FileDescriptor.err),
                        terminals != null ? terminals : hasConsole() ? "out err" : "",
                        System.getenv(),
                        Columns::measured)
                .reading(System.in);
    }

    static Terminal of(OutputStream out, OutputStream err, String terminals, Map<String, String> environment) {
        return of(out, err, terminals, environment, OptionalInt::empty);
    }

    private static Terminal of(
            OutputStream out,
            OutputStream err,
            String terminals,
            Map<String, String> environment,
            Supplier<OptionalInt> measured) {
        OptionalInt stated = Columns.stated(environment);
        Supplier<OptionalInt> columns = stated.isPresent() ? () -> stated : measured;
        boolean capable = !"dumb".equals(environment.get("TERM"));
        boolean colour = environment.getOrDefault("NO_COLOR", "").isEmpty();
        return new Terminal(
                InputStream.nullInputStream(),
                writer(out),
                new PrintStream(out, true, UTF_8),
                writer(err),
                terminals.contains("out"),
                capable && colour && terminals.contains("out"),
                capable && terminals.contains("err"),
                terminals.contains("out") ? columns : OptionalInt::empty);
    }

    Terminal reading(InputStream input) {
        return new Terminal(input, out, bytes, err, watched, colour, showsProgress, columns);
    }

    /** Some versions of Java give a console also when there is no terminal, and have a method that says so. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasConsole() {
        Console console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }

    /** Asks without showing what is typed. Empty unless both input and output are a terminal. */
    static Optional<String> askPassword() {
        return Optional.ofNullable(hasConsole() ? System.console() : null)
                .map(console -> console.readPassword(
                        "The archives are encrypted, and opening one takes 2 GiB of memory. Password: "))
                .map(String::new)
                .filter(typed -> !typed.isEmpty());
    }

    private static PrintWriter writer(OutputStream stream) {
        return new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)), true);
    }

    void print(String result) {
        out.print(result);
        out.flush();
    }

    /** The stream under {@code out}, for a command that must stop once nobody reads it. */
    OutputStream failingBytes() {
        return new BufferedOutputStream(bytes) {
            @Override
            public synchronized void flush() throws IOException {
                super.flush();
                if (bytes.checkError()) {
                    throw new IOException("Nothing reads the answers any more.");
                }
            }
        };
    }

    void complain(String sentence) {
        err.println("scrutineer: " + TextReport.escape(sentence));
    }

    TextReport text(Locale locale) {
        TextReport text = colour ? TextReport.coloured(locale) : TextReport.plain(locale);
        OptionalInt width = columns.get();
        return width.isPresent() ? text.fitting(width.getAsInt()) : text;
    }
}
