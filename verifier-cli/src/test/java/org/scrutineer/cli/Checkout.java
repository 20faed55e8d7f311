package org.scrutineer.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The project's own sources and pages, by their paths from its root, with "/" between the parts. */
final class Checkout {
    private Checkout() {}

    /** The files whose whole path matches, sorted. Build output and hidden folders are left out. */
    static List<String> files(String regex) {
        List<String> paths = new ArrayList<>();
        collect("", paths);
        return paths.stream()
                .filter(Pattern.compile(regex).asMatchPredicate())
                .sorted()
                .toList();
    }

    private static void collect(String folder, List<String> paths) {
        try (Stream<Path> entries = Files.list(Generated.path(folder))) {
            entries.forEach(entry -> {
                String name = entry.getFileName().toString();
                if (!Files.isDirectory(entry)) {
                    paths.add(folder + name);
                } else if (!name.startsWith("target") && !name.startsWith(".")) {
                    collect(folder + name + "/", paths);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String read(String path) {
        try {
            return Files.readString(Generated.path(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What follows "#" in a link to this Markdown heading. */
    static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N} _-]", "")
                .replace(' ', '-');
    }
}
