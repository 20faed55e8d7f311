package org.scrutineer.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.model.Input;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;

/**
 * The verdict's word and what must stand beside it, decided once for every format and for the window.
 *
 * @param word says also if stages were left out
 * @param labels a word or two each, which go wherever the word goes
 * @param subjects the first few result files that differ from one another
 * @param unlisted how many result files are neither among those nor copies of them
 * @param remarks what was not checked, and the report's notices
 */
public record Caption(Message word, List<Message> labels, List<Subject> subjects, int unlisted, List<Message> remarks) {
    private static final int LISTED = 3;
    /** The delivery rules let no file be named as a path that was cut so. */
    private static final int KEPT_OF_EACH_END = 50;

    /** A result file. Its {@code name} is a sentence with its path and the number of its copies. */
    public record Subject(Message name, String sha256) {}

    public static Caption of(Report report) {
        List<List<Input>> listed = report.subject().stream()
                .collect(Collectors.groupingBy(
                        file -> file.sha256().orElse(file.path()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .limit(LISTED)
                .toList();
        return new Caption(
                word(report),
                labels(report),
                listed.stream().map(Caption::subject).toList(),
                report.subject().size() - listed.stream().mapToInt(List::size).sum(),
                remarks(report));
    }

    /**
     * The verdict in a few words, for a place with no room for more. A {@code verified} that is not about a whole
     * election says so.
     */
    public static Message brief(Report report) {
        Caption caption = of(report);
        boolean whole =
                report.scope().containsAll(report.chain()) && report.scope().contains(Stage.TALLY);
        Message brief = report.verdict() == Verdict.VERIFIED && !whole
                ? Message.of("report.verdict.narrowed", caption.word, report.scope())
                : caption.word;
        for (Message label : caption.labels) {
            brief = Message.of("report.verdict.labelled", brief, label);
        }
        return brief;
    }

    /** What to say first and largest, beside {@link Report#claim}: the verdict's word, or that everything public passed. */
    public static Message lead(Report report) {
        return report.isPublicPartVerified() ? Message.of("report.public") : word(report);
    }

    /** The labels for the {@link #lead}. The verdict is the first of them, unless it leads. */
    public static List<Message> labelsOfLead(Report report) {
        return report.isPublicPartVerified()
                ? Stream.concat(Stream.of(Message.of("report.verdict.is", word(report))), labels(report).stream())
                        .toList()
                : labels(report);
    }

    /** What the verdict does not show. */
    public static Message limits(Report report) {
        return Message.of("report.limits."
                + (report.isPublicPartVerified() ? "public" : report.verdict().id()));
    }

    /** Whether the remark only names a report that is relied on, as {@link Report#reliedOn} does. */
    public static boolean namesReliedReport(Message remark) {
        return remark.key().equals("rely.notice");
    }

    /** Whether the remark quotes such a report, which may be in another language. */
    public static boolean isQuotation(Message remark) {
        return remark.key().equals("rely.quoted");
    }

    private static List<Message> labels(Report report) {
        List<Message> labels = new ArrayList<>();
        if (!report.reliedOn().isEmpty()) {
            labels.add(Message.of("rely.label"));
        }
        if (report.isTestElection()) {
            labels.add(Message.of("report.test-election"));
        }
        return List.copyOf(labels);
    }

    private static Message word(Report report) {
        Message word = Message.of("report.verdict." + report.verdict().id());
        if (!report.isPartial()) {
            return word;
        }
        return report.verdict() == Verdict.VERIFIED
                ? Message.of("report.verdict.verified.partial")
                : Message.of("report.verdict.partial", word);
    }

    private static Subject subject(List<Input> copies) {
        Input first = copies.getFirst();
        return new Subject(
                Message.of("report.subject", shortened(first.path()), copies.size() - 1),
                first.sha256().orElse(""));
    }

    /**
     * Cuts the middle out of a long path. A forger chooses the paths, and could otherwise put a paragraph of text
     * beside the verdict.
     */
    private static String shortened(String path) {
        return path.codePointCount(0, path.length()) <= 2 * KEPT_OF_EACH_END
                ? path
                : path.substring(0, path.offsetByCodePoints(0, KEPT_OF_EACH_END)) + "…"
                        + path.substring(path.offsetByCodePoints(path.length(), -KEPT_OF_EACH_END));
    }

    private static List<Message> remarks(Report report) {
        List<Message> remarks = new ArrayList<>();
        if (!report.inputs().isEmpty() || !report.ignored().isEmpty()) {
            remarks.add(Message.of(
                    report.isPartial() || !report.reliedOn().isEmpty()
                            ? "report.unchecked.partial"
                            : "report.unchecked",
                    report.ignored().size()));
        }
        if (!report.ignorePatterns().isEmpty()) {
            remarks.add(Message.of("report.set-aside", report.ignorePatterns()));
        }
        remarks.addAll(report.notices());
        return List.copyOf(remarks);
    }
}
