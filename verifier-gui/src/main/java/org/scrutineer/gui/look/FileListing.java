package org.scrutineer.gui.look;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;

/** The files of a package with their roles: the result files first, and those that have none last. */
public final class FileListing {
    /** One file. The SHA-256 is empty until the file has been verified. */
    public record Row(String path, String role, OptionalLong bytes, String sha256) {}

    private FileListing() {}

    public static Listing<Row> of(Words words, Inspection inspection) {
        String none = words.say("no-role");
        Set<Input> subject = inspection instanceof Report report ? Set.copyOf(report.subject()) : Set.of();
        Map<Message, String> roles = new HashMap<>();
        List<Row> rows = Stream.concat(
                        inspection.inputs().stream()
                                .sorted(Comparator.comparing(input -> !subject.contains(input)))
                                .map(input -> new Row(
                                        input.path(),
                                        roles.computeIfAbsent(input.role(), words::say),
                                        OptionalLong.of(input.bytes()),
                                        input.sha256().orElse(""))),
                        inspection.ignored().stream().map(path -> new Row(path, none, OptionalLong.empty(), "")))
                .toList();
        return new Listing<>("files", words.shared("inputs"), words, rows)
                .column(
                        words.say("column.file"),
                        330,
                        row -> Words.safe(row.path()),
                        Comparator.comparing(Row::path),
                        "path")
                .column(words.column("role"), 270, Row::role, Comparator.comparing(Row::role))
                .number(words.column("bytes"), 130, Row::bytes);
    }
}
