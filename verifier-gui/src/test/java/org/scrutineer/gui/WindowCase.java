package org.scrutineer.gui;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.scrutineer.model.Progress;
import org.scrutineer.model.Report;
import org.testfx.util.WaitForAsyncUtils;

/** A test with a fresh window, and a folder of its own. */
@Tag("slow")
@Isolated("there is one screen")
abstract class WindowCase {
    @TempDir
    Path folder;

    volatile Consumer<Progress> watcher = progress -> {};
    WindowDriver window;

    @BeforeEach
    void open() throws Exception {
        window = new WindowDriver(folder.resolve("settings/window.properties"), progress -> watcher.accept(progress));
    }

    @AfterEach
    void close() throws Throwable {
        window.close();
        WaitForAsyncUtils.checkException();
    }

    Path copy(String sample) throws IOException {
        Path source = WindowDriver.sample(sample);
        Path copy = folder.resolve(sample);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(source.relativize(file)));
            }
        }
        return copy;
    }

    /** The report with other answers to some methods, by their names. */
    static Report altered(Report real, Map<String, Object> answers) {
        return (Report) Proxy.newProxyInstance(
                Report.class.getClassLoader(),
                new Class<?>[] {Report.class},
                (proxy, method, arguments) -> answers.getOrDefault(method.getName(), method.invoke(real, arguments)));
    }
}
