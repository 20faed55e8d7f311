package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;

/** One command, run in this process. */
record Run(int exit, String out, String err) {
    static String sample(String name) {
        return Path.of(System.getProperty("project.root"), "samples/elections", name)
                .toString();
    }

    static Run of(String... arguments) {
        return on("", Map.of(), arguments);
    }

    static Run on(String terminals, Map<String, String> environment, String... arguments) {
        return run(terminals, environment, new byte[0], arguments);
    }

    static Run reading(byte[] input, String... arguments) {
        return run("", Map.of(), input, arguments);
    }

    private static Run run(String terminals, Map<String, String> environment, byte[] input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = Main.run(
                Terminal.of(out, err, terminals, environment).reading(new ByteArrayInputStream(input)), arguments);
        return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    JsonNode json() {
        return parse(out);
    }

    static JsonNode parse(String json) {
        try {
            return new ObjectMapper().readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
