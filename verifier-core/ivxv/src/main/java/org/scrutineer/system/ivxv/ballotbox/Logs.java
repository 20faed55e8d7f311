package org.scrutineer.system.ivxv.ballotbox;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.Lines;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.system.ivxv.files.Outputs;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;

/** Compares the processor's logs with the ballots that each must list. */
public final class Logs {
    private static final int HEADER_LINES = 3;
    private static final int FIELDS = 5;

    private Logs() {}

    /** A row without its clock. The district's two parts have a tab between them. */
    record Row(String ciphertext, String district, String voter) {}

    static String hash(Digest ciphertext) {
        return Base64.getEncoder().encodeToString(ciphertext.bytes());
    }

    /** The full names of the questions. Without the configuration: those that any record answers, or any log is named for. */
    static Set<String> questions(VerifiedSetup setup, List<CastRecord> records) {
        return setup.configuration()
                .<Set<String>>map(known -> new TreeSet<>(known.fullNames(setup.election())))
                .orElseGet(() -> {
                    Set<String> questions = new TreeSet<>();
                    records.forEach(record -> questions.addAll(record.votes().keySet()));
                    Set<String> stems = questions.stream().map(Logs::stem).collect(Collectors.toSet());
                    Stream.of(1, 2, 3, 4)
                            .flatMap(step -> setup.files().exportFiles().outputs().logs(step).stream())
                            .map(Outputs.Log::stem)
                            .filter(stem -> stem.startsWith(stem(setup.election() + ".")) && !stems.contains(stem))
                            .forEach(questions::add);
                    return questions;
                });
    }

    /** The questions whose ballots the log lists, which its name tells unless there is just one. */
    static List<String> questionsOf(Outputs.Log log, Set<String> questions) {
        return questions.stream()
                .filter(question -> questions.size() == 1 || stem(question).equals(log.stem()))
                .toList();
    }

    private static String stem(String question) {
        return question.replaceAll("[^A-Za-z0-9.-]", "_");
    }

    /** The rows of a log. Its header goes to {@code header}. */
    static List<Row> rows(EvidenceFile file, Consumer<String> header) {
        List<Row> rows = new ArrayList<>();
        Map<String, String> districts = new HashMap<>();
        Lines.forEach(file, (fields, line) -> {
            if (line < HEADER_LINES) {
                header.accept(String.join("\t", fields).strip());
            } else if (fields.size() == FIELDS) {
                String district = districts.computeIfAbsent(fields.get(2) + "\t" + fields.get(3), first -> first);
                rows.add(new Row(fields.get(1), district, fields.get(4).stripTrailing()));
            } else if (!fields.stream().allMatch(String::isBlank)) {
                throw file.unreadable(Message.of("export.garbled-line", line + 1));
            }
        });
        if (file.size() > 0 && file.content().read(file.size() - 1, 1)[0] != '\n') {
            throw file.unreadable(Message.of("export.voters.cut-short"));
        }
        return rows;
    }

    /** Whether there is a log of the accepted ballots for each question. */
    static boolean showAccepted(VerifiedSetup setup, List<CastRecord> accepted) {
        return setup.files().exportFiles().outputs().logs(1).stream()
                        .map(Outputs.Log::stem)
                        .distinct()
                        .count()
                >= questions(setup, accepted).size();
    }

    /** Compares each log of the step, and gives how many there are. */
    public static int verify(Audit audit, VerifiedSetup setup, int step, Expected expected, Check check) {
        List<Outputs.Log> logs = setup.files().exportFiles().outputs().logs(step);
        logs.forEach(log -> audit.attempt(check.stage(), () -> verify(audit, setup, log, expected, check)));
        return logs.size();
    }

    private static void verify(Audit audit, VerifiedSetup setup, Outputs.Log log, Expected expected, Check check) {
        Set<String> all = questions(setup, expected.all());
        List<String> questions = questionsOf(log, all);
        if (questions.isEmpty()) {
            throw log.file().unreadable(Message.of("ivxv.tally.which-question", all));
        }
        List<String> header = new ArrayList<>();
        List<Row> rows = rows(log.file(), header::add);
        if (!header.isEmpty() && header.size() < HEADER_LINES) {
            throw log.file().unreadable(Message.of("export.log.short"));
        }
        List<String> expectedHeader =
                List.of("1", setup.election(), List.of("1", "2", "2", "3").get(log.step() - 1));
        Place place = Place.of(log.file());
        // In a log that has lost its header, these lines are rows.
        audit.showing(sheet -> sheet.refused(
                        own -> own.compare("explain.what.entries", Focus.in(place, header), Focus.due(expectedHeader))))
                .require(
                        header.isEmpty() || header.equals(expectedHeader),
                        check,
                        place,
                        Message.of("export.log.header"));

        Set<String> unplaced = expected.unplaced(record -> Stream.of(record.voter()));
        expected.compare(
                rows.stream()
                        .map(row -> unplaced.contains(row.voter()) ? new Row(row.ciphertext(), "", row.voter()) : row)
                        .toList(),
                record -> questions.stream()
                        .flatMap(question -> Stream.ofNullable(record.votes().get(question)))
                        .map(vote -> new Row(
                                hash(vote), unplaced.contains(record.voter()) ? "" : district(record), record.voter())),
                setup.workers(),
                i -> {
                    Row row = rows.get(i);
                    String text = String.join("\t", row.ciphertext(), row.district(), row.voter());
                    audit.showing(sheet -> sheet.personal(own -> own.compare(
                                            "explain.what.ciphertext",
                                            Focus.in(place, row.ciphertext()),
                                            Focus.from("–", "explain.from.processed"))
                                    .read(
                                            "explain.what.entries",
                                            Focus.in(
                                                    place,
                                                    List.of(row.district().replace('\t', '.'), row.voter())))))
                            .fail(check, place.at(i), Message.of("export.log.extra", new Message.Personal(text)));
                },
                record -> audit.showing(sheet -> record.showLacking(sheet, place))
                        .fail(check, place, Message.of("export.log.lacks", record.describe())));
    }

    private static String district(CastRecord record) {
        String id = record.entry().orElseThrow().district();
        int dot = id.lastIndexOf('.');
        return id.substring(0, Math.max(0, dot)) + "\t" + id.substring(dot + 1);
    }
}
