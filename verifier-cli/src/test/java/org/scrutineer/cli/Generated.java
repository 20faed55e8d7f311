package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A committed file that the code decides. {@code -Dregenerate} writes it; otherwise it must be up to date. */
final class Generated {
    private Generated() {}

    static Path path(String name) {
        return Path.of(System.getProperty("project.root"), name);
    }

    static void assertCurrent(String name, String content) throws IOException {
        if (System.getProperty("regenerate") != null) {
            Files.writeString(path(name), content);
        }
        assertThat(path(name))
                .as(name + " is out of date. Write it again with scripts/regenerate.")
                .usingCharset(UTF_8)
                .hasContent(content);
    }
}
