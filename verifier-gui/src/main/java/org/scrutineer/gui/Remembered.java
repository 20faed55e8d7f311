package org.scrutineer.gui;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;

/** What the window keeps between runs: its language, theme and size, and the last folder. A file that fails is no fault. */
final class Remembered {
    private final Path file;
    private final Properties values = new Properties();

    Remembered(Path file) {
        this.file = file;
        try (Reader reader = Files.newBufferedReader(file)) {
            values.load(reader);
        } catch (IOException | IllegalArgumentException e) {
            values.clear();
        }
    }

    /** In the platform's place for a user's settings. */
    static Remembered ofUser() {
        String system = System.getProperty("os.name");
        Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
        Path folder = Optional.ofNullable(System.getenv(system.startsWith("Windows") ? "APPDATA" : "XDG_CONFIG_HOME"))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .orElse(home.resolve(system.startsWith("Mac") ? "Library/Application Support" : ".config"));
        return new Remembered(folder.resolve("scrutineer/window.properties"));
    }

    Optional<String> get(String key) {
        return Optional.ofNullable(values.getProperty(key));
    }

    double size(String key, double otherwise) {
        return get(key).filter(text -> text.matches("[0-9]{3,5}"))
                .map(Double::valueOf)
                .orElse(otherwise);
    }

    void put(String key, Object value) {
        values.setProperty(key, value.toString());
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            try (Writer writer = Files.newBufferedWriter(file)) {
                values.store(writer, null);
            }
        } catch (IOException e) {
            // A home that cannot be written to, as on a live system, only means that nothing is remembered.
        }
    }
}
