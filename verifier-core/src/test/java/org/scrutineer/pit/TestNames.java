package org.scrutineer.pit;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/**
 * PIT knows a tampering by its number, but only its name tells the check. So the names go from the process that runs the
 * tests to PIT through the file in the property {@code names}.
 */
public final class TestNames implements TestExecutionListener {
    private static final String FILE = System.getProperty("names", "");

    /** By PIT's names for the tests. */
    static Map<String, String> read() {
        try (Stream<String> lines = Files.lines(Path.of(FILE))) {
            return lines.map(line -> line.split("\t", 2))
                    .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, again) -> first));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        try {
            if (!FILE.isEmpty()) {
                String line = test.getUniqueId() + "\t" + test.getDisplayName().replaceAll("[^ -~]", " ") + "\n";
                Files.writeString(Path.of(FILE), line, CREATE, APPEND);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
