package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.InitializationException;

/**
 * Puts the arguments of each {@code @FILE} in its place. picocli's own reading takes the rest of a line for a comment after a
 * {@code #} within a word, or for a value after an open quote, and so drops the pins that stand there.
 */
final class ArgumentFiles {
    private static final int MOST_BYTES = 1 << 20;

    /** Space, a comment, a value in quotes, or a word that begins with no quote. */
    private static final Pattern PIECE = Pattern.compile("""
            (?x) [\\s\\uFEFF]++ | \\#.*+
            | (?<option>(?:--[\\w-]++=)?+) (?: (?<quote>["']) (?<quoted>.*?) \\k<quote> (?!\\S) | (?<word>(?!["'])\\S*+) )
            """);

    private ArgumentFiles() {}

    /** For picocli, which reads {@code @@} as an {@code @} that names no file. */
    static String[] expand(String... arguments) {
        return Stream.of(arguments)
                .flatMap(argument -> argument.matches("(?s)@[^@].*")
                        ? read(argument.substring(1)).stream().map(word -> word.startsWith("@") ? "@" + word : word)
                        : Stream.of(argument))
                .toArray(String[]::new);
    }

    private static List<String> read(String name) {
        try (InputStream in = Files.newInputStream(Path.of(name))) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new InitializationException(name + ": A file of arguments may have 1 MB.");
            }
            return words(name, new String(bytes, UTF_8));
        } catch (IOException | InvalidPathException e) {
            throw new InitializationException(name + ": This file of arguments cannot be read.");
        }
    }

    private static List<String> words(String name, String text) {
        List<String> words = new ArrayList<>();
        Matcher piece = PIECE.matcher(text);
        for (int at = 0; at < text.length(); at = piece.end()) {
            if (!piece.region(at, text.length()).lookingAt()
                    || (piece.group("quote") != null && piece.group("quoted").contains(piece.group("quote")))) {
                long line = text.substring(0, at + 1).lines().count();
                throw new InitializationException(
                        name + ": In line " + line + ", a quote is not closed at the end of its word.");
            }
            if (piece.group("option") != null) {
                words.add(piece.group("option") + piece.group(piece.group("quote") == null ? "word" : "quoted"));
            }
        }
        return words;
    }
}
