package org.scrutineer.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.scrutineer.Verifier;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/**
 * A JSON object that gives each election of a batch its own options: {@code {"rk": {"expect-key": "…", "trust": ["…"]}}}.
 * Its paths start from the file's folder.
 */
final class PinsFile {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final Path file;
    private final CommandLine command;
    private final Map<Path, Entry> entries = new LinkedHashMap<>();

    private record Entry(Path path, List<String> arguments) {}

    PinsFile(Path file, CommandLine command) {
        this.file = file;
        this.command = command;
        try (JsonParser json = JSON.createParser(file.toFile())) {
            require(json.nextToken() == JsonToken.START_OBJECT, "it is no JSON object.");
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                String name = json.currentName();
                require(!name.isEmpty(), "a path is empty.");
                Path path = file.resolveSibling(name);
                require(
                        entries.put(key(path), new Entry(path, arguments(json, name))) == null,
                        name + " is there twice.");
            }
            require(json.nextToken() == null, "something follows its object.");
            require(!entries.isEmpty(), "it names no election.");
        } catch (JsonProcessingException e) {
            throw problem("it is no valid JSON, or repeats a name, on line " + lineOf(e) + ".");
        } catch (IOException | InvalidPathException e) {
            throw problem("it cannot be read: " + e.getMessage());
        }
    }

    private static int lineOf(JsonProcessingException problem) {
        return problem.getLocation() == null ? 1 : problem.getLocation().getLineNr();
    }

    private List<String> arguments(JsonParser json, String election) throws IOException {
        require(json.nextToken() == JsonToken.START_OBJECT, election + " needs an object of options.");
        List<String> arguments = new ArrayList<>();
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String option = json.currentName();
            if (json.nextToken() == JsonToken.START_ARRAY) {
                require(json.nextToken() != JsonToken.END_ARRAY, option + " of " + election + " has no value.");
                do {
                    arguments.add(argument(json, option, election));
                } while (json.nextToken() != JsonToken.END_ARRAY);
            } else {
                arguments.add(argument(json, option, election));
            }
        }
        return arguments;
    }

    private String argument(JsonParser json, String option, String election) throws IOException {
        boolean isText =
                json.currentToken() == JsonToken.VALUE_STRING && !json.getText().isEmpty();
        require(
                isText || json.currentToken().isBoolean(),
                option + " of " + election + " needs a text, true or false.");
        return "--" + option + "="
                + (option.matches("trust|password-file") ? file.resolveSibling(json.getText()) : json.getText());
    }

    List<Path> paths() {
        return entries.values().stream().map(Entry::path).toList();
    }

    /** The election's own options, on top of those that the command line gives to all. Neither may overrule the other. */
    ElectionOptions options(Path election) {
        Entry entry = entries.get(key(election));
        if (entry == null) {
            throw problem("it has no entry for " + election + ".");
        }
        ElectionOptions options = new ElectionOptions();
        CommandLine parser = new CommandLine(options);
        List<String> arguments = new ArrayList<>();
        for (CommandLine.Model.OptionSpec shared : command.getParseResult().matchedOptionsSet()) {
            if (parser.getCommandSpec().optionsMap().containsKey(shared.longestName())) {
                shared.originalStringValues().forEach(value -> arguments.add(shared.longestName() + "=" + value));
            }
        }
        arguments.addAll(entry.arguments());
        try {
            parser.parseArgs(arguments.toArray(String[]::new));
            options.applyTo(Verifier.builder());
            return options;
        } catch (ParameterException | IllegalArgumentException e) {
            throw problem("for " + election + ": " + e.getMessage());
        }
    }

    private static Path key(Path path) {
        return path.toAbsolutePath().normalize();
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw problem(otherwise);
        }
    }

    private ParameterException problem(String what) {
        return new ParameterException(command, "--pins " + file + ": " + what);
    }
}
