package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The width of the terminal, which Java has no way to ask for. */
final class Columns {
    private static final Pattern LAST_NUMBER = Pattern.compile("(?:\\d+ )?([1-9]\\d{0,4})");

    private Columns() {}

    /** As the variable {@code COLUMNS} states it. */
    static OptionalInt stated(Map<String, String> environment) {
        return parse(environment.getOrDefault("COLUMNS", ""));
    }

    /** Of this process's terminal; empty where there is none, or no {@code stty}. */
    static OptionalInt measured() {
        ProcessBuilder stty = new ProcessBuilder("/bin/stty", "size")
                .redirectInput(new File("/dev/tty"))
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        try (InputStream rowsAndColumns = stty.start().getInputStream()) {
            return parse(new String(rowsAndColumns.readAllBytes(), US_ASCII));
        } catch (IOException e) {
            return OptionalInt.empty();
        }
    }

    private static OptionalInt parse(String text) {
        Matcher matcher = LAST_NUMBER.matcher(text.strip());
        return matcher.matches() ? OptionalInt.of(Integer.parseInt(matcher.group(1))) : OptionalInt.empty();
    }
}
