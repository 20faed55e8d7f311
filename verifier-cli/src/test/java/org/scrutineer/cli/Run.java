package org.scrutineer.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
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
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.run(Terminal.of(new PrintWriter(out), new PrintWriter(err), terminals, environment), arguments);
        return new Run(exit, out.toString(), err.toString());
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
