package org.scrutineer.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Flow;
import org.scrutineer.model.Input;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Table;
import org.scrutineer.model.Tie;
import org.scrutineer.model.Verdict;
import org.scrutineer.spi.Document;
import org.scrutineer.spi.Document.Banner;
import org.scrutineer.spi.Document.Bar;
import org.scrutineer.spi.Document.Bars;
import org.scrutineer.spi.Document.Block;
import org.scrutineer.spi.Document.Bullets;
import org.scrutineer.spi.Document.Callout;
import org.scrutineer.spi.Document.Cell;
import org.scrutineer.spi.Document.Chain;
import org.scrutineer.spi.Document.Column;
import org.scrutineer.spi.Document.Fold;
import org.scrutineer.spi.Document.Grid;
import org.scrutineer.spi.Document.Heading;
import org.scrutineer.spi.Document.Link;
import org.scrutineer.spi.Document.Paragraph;
import org.scrutineer.spi.Document.Signatures;
import org.scrutineer.spi.Document.Span;
import org.scrutineer.spi.Document.Tone;

/** Decides what the HTML and PDF reports say, and in what order. The two formats only lay it out. */
final class Outline {
    private static final int LISTED = 100;
    private static final int UNFOLDED = 3;
    private static final int SIGNERS = 3;
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{64}");

    private final Report report;
    private final Caption caption;
    private final Wording words;
    private final List<Block> blocks = new ArrayList<>();

    private Outline(Report report, Locale locale) {
        this.report = report;
        this.caption = Caption.of(report);
        this.words = new Wording(locale);
    }

    static Document of(Report report, Locale locale) {
        Outline outline = new Outline(report, locale);
        outline.answer();
        boolean troubleLeads = report.verdict() != Verdict.VERIFIED && !report.isPublicPartVerified();
        if (troubleLeads) {
            outline.findings();
        }
        RecountOutline recount = new RecountOutline(outline.words);
        outline.blocks.addAll(recount.lead(report));
        outline.stages();
        outline.fingerprints();
        outline.blocks.addAll(recount.of(report));
        outline.flows();
        if (!troubleLeads) {
            outline.findings();
        }
        report.tables().forEach(outline::table);
        outline.checks();
        outline.files();
        outline.run();
        outline.signatures();
        Wording words = outline.words;
        String title =
                report.shortElection().map(id -> words.say("title.of", id)).orElseGet(() -> words.say("title"));
        String warning = report.isConfidential() ? words.say("confidential") : "";
        String footer = words.say(Caption.brief(report)) + " · " + words.verifier(report);
        String digest = words.say("run.digest", report.run().inputsSha256());
        return new Document(locale, title, warning, List.of(footer, digest), List.copyOf(outline.blocks));
    }

    private void answer() {
        Verdict verdict = report.verdict();
        blocks.add(new Banner(
                tone(verdict),
                sign(verdict),
                words.say(Caption.lead(report)),
                Caption.labelsOfLead(report).stream().map(words::say).toList(),
                words.say(report.claim()),
                words.say(Caption.limits(report)),
                facts()));
        if (report.election().isPresent() || !report.fingerprints().isEmpty() || report.tie() != Tie.UNTIED) {
            blocks.add(tie(report.tie()));
        }
        blocks.add(new Paragraph(joined(words.facts(report), words.verifier(report))));
    }

    private Callout tie(Tie tie) {
        Tone tone = switch (tie) {
            case TIED -> Tone.GOOD;
            case OTHER -> Tone.BAD;
            case KEY_ONLY, RESULT_ONLY, UNSETTLED, NAMED, UNPROVEN, UNTIED -> Tone.DAMAGED;
        };
        return new Callout(tone, tone != Tone.DAMAGED, words.say(tie.title()), words.say(tie.meaning()));
    }

    private Link link(ChainPart part, StageResult stage) {
        boolean vouched = part.kind() == ChainPart.Kind.VOUCHED;
        Optional<Verdict> like = like(stage.status());
        return new Link(
                vouched ? Tone.OPEN : like.map(Outline::tone).orElse(Tone.QUIET),
                vouched ? "§" : like.map(Outline::sign).orElse("–"),
                words.name(stage.stage()),
                words.say(part.word(stage)),
                vouched ? "" : words.meaning(report, stage));
    }

    private void stages() {
        if (!report.stages().isEmpty()) {
            blocks.add(new Heading(words.say("stages"), false));
            blocks.add(new Chain(
                    List.of(column("stage", 20), column("status", 18), column("meaning", 62)),
                    ChainPart.of(report).stream()
                            .map(part -> new Span(
                                    part.note().map(words::say).orElse(""),
                                    part.stages().stream()
                                            .map(stage -> link(part, stage))
                                            .toList()))
                            .toList()));
        }
        if (!report.assumptions().isEmpty()) {
            blocks.add(new Heading(words.say("assumptions"), false));
            blocks.add(new Bullets(report.assumptions().stream().map(words::say).toList()));
        }
    }

    private List<Cell> facts() {
        List<Cell> facts = new ArrayList<>();
        caption.subjects()
                .forEach(subject -> facts.add(new Cell(
                        words.say(subject.name()),
                        Tone.PLAIN,
                        subject.sha256().isEmpty() ? "" : "SHA-256 " + subject.sha256())));
        if (caption.unlisted() > 0) {
            facts.add(text(words.say("subjects.more", caption.unlisted())));
        }
        caption.remarks().forEach(remark -> facts.add(text(words.say(remark))));
        return facts;
    }

    private void findings() {
        List<List<Cell>> rows = new ArrayList<>();
        Causes causes = new Causes(report.findings());
        for (List<Finding> kind : Wording.byKind(causes.unfolded())) {
            Severity severity = kind.getFirst().severity();
            Tone tone = severity.bestVerdict() == Verdict.VERIFIED ? Tone.QUIET : tone(severity.bestVerdict());
            Cell label = new Cell(words.say("severity." + severity.id()), tone, "");
            Cell stage = text(kind.getFirst().stage().map(words::name).orElse(""));
            kind.stream().limit(LISTED).forEach(finding -> {
                String where = joined(words.place(finding), finding.check().orElse(""));
                rows.add(List.of(label, stage, new Cell(words.say(finding.message()), Tone.PLAIN, where)));
            });
            if (kind.size() > LISTED) {
                rows.add(List.of(label, stage, text(words.say("more", kind.size() - LISTED))));
            }
            String remarks = causes.remarks(kind).stream().map(words::say).collect(Collectors.joining(" "));
            String command =
                    Causes.commandLine(kind.getFirst()).map(Page::escape).orElse("");
            if (severity == Severity.FAILURE && !(remarks + command).isEmpty()) {
                rows.add(List.of(text(""), stage, new Cell(remarks, Tone.PLAIN, command)));
            }
        }
        section(
                "findings",
                List.of(column("severity", 16), column("stage", 20), column("finding", 64)),
                rows,
                row -> row);
    }

    /** Of a long list, those after the first few are folded away, unless they were compared. */
    private void fingerprints() {
        List<Column> columns = List.of(column("of", 32), column("sha256", 68));
        List<Fingerprint> all = report.fingerprints();
        List<Fingerprint> folded = all.stream()
                .skip(all.size() > 2 * UNFOLDED ? UNFOLDED : all.size())
                .filter(print -> !print.pinned())
                .toList();
        section(
                "fingerprints",
                columns,
                all.stream().filter(Predicate.not(Set.copyOf(folded)::contains)).toList(),
                this::row);
        if (!folded.isEmpty()) {
            blocks.add(new Fold(
                    words.say("fingerprints.more", folded.size()),
                    false,
                    new Grid(columns, folded.stream().map(this::row).toList())));
        }
    }

    private List<Cell> row(Fingerprint print) {
        return List.of(
                text(words.say(print.name())),
                new Cell(
                        words.say(print.pinned() ? "pinned" : "unpinned"),
                        print.pinned() ? Tone.GOOD : Tone.QUIET,
                        print.sha256()));
    }

    private void flows() {
        if (!report.flows().isEmpty()) {
            blocks.add(new Heading(words.say("flows"), false));
        }
        for (Flow flow : report.flows()) {
            double whole = Math.max(1, flow.whole().count());
            List<Bar> bars = new ArrayList<>(List.of(bar(flow.whole(), "", 0, whole, Tone.QUIET)));
            long left = flow.whole().count();
            for (Flow.Part part : flow.removed()) {
                left -= part.count();
                bars.add(bar(part, part.count() == 0 ? "" : "−", left, whole, Tone.DAMAGED));
            }
            bars.add(bar(flow.remaining(), "", 0, whole, Tone.OPEN));
            blocks.add(new Heading(words.say(flow.title()), true));
            blocks.add(new Bars(bars));
        }
    }

    private Bar bar(Flow.Part part, String sign, long from, double whole, Tone tone) {
        return new Bar(
                words.say(part.name()),
                sign + words.say("number", part.count()),
                from / whole,
                (from + part.count()) / whole,
                tone);
    }

    private void table(Table table) {
        if (table.rows().isEmpty()) {
            return;
        }
        List<Column> columns = IntStream.range(0, table.columns().size())
                .mapToObj(c -> {
                    int longest = table.rows().stream()
                            .mapToInt(row -> row.get(c).length())
                            .max()
                            .orElse(0);
                    return new Column(
                            words.say(table.columns().get(c)), Math.clamp(longest, 12, 34), table.isNumeric(c));
                })
                .toList();
        blocks.add(new Heading(words.say(table.title()), false));
        blocks.add(new Grid(
                columns,
                table.rows().stream()
                        .map(row -> row.stream()
                                .map(value -> HASH.matcher(value).matches()
                                        ? new Cell("", Tone.PLAIN, value)
                                        : text(Page.escape(value)))
                                .toList())
                        .toList()));
    }

    private void checks() {
        if (!report.stages().isEmpty()) {
            blocks.add(new Heading(words.say("checks"), false));
        }
        List<Column> columns =
                List.of(column("claim", 72), column("status", 16), new Column(words.say("column.covered"), 12, true));
        for (StageResult stage : report.stages()) {
            blocks.add(new Heading(words.name(stage.stage()), true));
            blocks.add(new Grid(
                    columns,
                    stage.checks().stream()
                            .map(check -> List.of(
                                    new Cell(
                                            words.say(check.claim()),
                                            Tone.PLAIN,
                                            check.id() + ": " + words.say(check.rule())),
                                    status(check.status()),
                                    text(check.count() == 0 ? "" : words.say("number", check.count()))))
                            .toList()));
        }
    }

    private void files(String title, List<Input> files) {
        section(
                title,
                List.of(column("file", 66), column("role", 22), new Column(words.say("column.bytes"), 16, true)),
                files,
                input -> List.of(
                        new Cell(
                                Page.escape(input.path()),
                                Tone.PLAIN,
                                input.sha256().orElse("")),
                        text(words.say(input.role())),
                        text(words.say("number", input.bytes()))));
    }

    private void files() {
        if (caption.unlisted() > 0) {
            files("subjects", report.subject());
        }
        files("inputs", report.inputs());
        if (!report.ignored().isEmpty()) {
            blocks.add(new Heading(words.say("ignored"), true));
            blocks.add(new Bullets(
                    report.ignored().stream().limit(LISTED).map(Page::escape).toList()));
        }
        if (report.ignored().size() > LISTED) {
            blocks.add(new Paragraph(words.say("more", report.ignored().size() - LISTED)));
        }
    }

    /** The paths are left out, so that two auditors' copies are the same wherever each keeps the files. */
    private void run() {
        String options = report.run().options().stream().map(Outline::forShell).collect(Collectors.joining(" "));
        List<Cell> cells = new ArrayList<>(List.of(
                new Cell(words.say("run.inputs"), Tone.PLAIN, report.run().inputsSha256())));
        if (!report.paths().isEmpty()) {
            cells.add(new Cell(
                    words.say("run.command"),
                    Tone.PLAIN,
                    Page.escape(("scrutineer verify PATH... " + options).strip())));
        }
        section("run", List.of(column("run", 100)), cells, List::of);
    }

    private static String forShell(String word) {
        return word.matches("[\\w./:,=-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private void signatures() {
        blocks.add(new Heading(words.say("signatures"), false));
        blocks.add(new Paragraph(
                words.say("signatures.statement", Caption.brief(report)) + " " + words.say(report.headline())));
        blocks.add(new Signatures(
                Stream.of("name", "date", "signature")
                        .map(label -> words.say("signatures." + label))
                        .toList(),
                SIGNERS));
    }

    /** A heading and a table, unless there is nothing to list. */
    private <T> void section(String title, List<Column> columns, List<T> items, Function<T, List<Cell>> row) {
        if (!items.isEmpty()) {
            blocks.add(new Heading(words.say(title), false));
            blocks.add(new Grid(columns, items.stream().map(row).toList()));
        }
    }

    private Column column(String name, int weight) {
        return new Column(words.say("column." + name), weight, false);
    }

    private static String joined(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(" · "));
    }

    private static Cell text(String text) {
        return new Cell(text, Tone.PLAIN, "");
    }

    private Cell status(Status status) {
        String word = words.say("status." + status.id());
        return like(status)
                .map(verdict -> new Cell(sign(verdict) + " " + word, tone(verdict), ""))
                .orElse(new Cell(word, Tone.QUIET, ""));
    }

    private static Optional<Verdict> like(Status status) {
        return switch (status) {
            case PASSED -> Optional.of(Verdict.VERIFIED);
            case FAILED -> Optional.of(Verdict.FAILED);
            case INCOMPLETE -> Optional.of(Verdict.INCOMPLETE);
            case SKIPPED -> Optional.empty();
        };
    }

    private static Tone tone(Verdict verdict) {
        return switch (verdict) {
            case VERIFIED -> Tone.GOOD;
            case FAILED -> Tone.BAD;
            case INCOMPLETE -> Tone.OPEN;
            case UNREADABLE, ERROR -> Tone.DAMAGED;
        };
    }

    /** A symbol for the verdict, so that a copy in black and white tells the verdicts apart too. */
    private static String sign(Verdict verdict) {
        return switch (verdict) {
            case VERIFIED -> "✓";
            case FAILED -> "✕";
            case INCOMPLETE -> "◐";
            case UNREADABLE -> "?";
            case ERROR -> "!";
        };
    }
}
