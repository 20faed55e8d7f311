package org.scrutineer.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.model.CheckDescription;
import org.scrutineer.model.Difference;
import org.scrutineer.model.Explanation;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.Page.Ink;

/** Writes for people at a terminal, in lines of at most 80 cells unless told otherwise. The JSON report has the rest. */
public final class TextReport {
    private static final int USUAL_WIDTH = 80;
    private static final int LEAST_WIDTH = 32;
    private static final int MOST_WIDTH = 110;
    private static final int LISTED_PER_CHECK = 5;
    private static final int LISTED_FILES = 60;
    private static final int LABEL_WIDTH = 12;
    private static final int STAGE_WIDTH = 15;
    private static final int NAME_WIDTH = 40;
    private static final String INDENT = "  ";
    private static final String BULLET = "  - ";

    private final Locale locale;
    private final boolean colour;
    private final int width;

    private TextReport(Locale locale, boolean colour, int width) {
        this.locale = locale;
        this.colour = colour;
        this.width = width;
    }

    public static TextReport plain(Locale locale) {
        return new TextReport(locale, false, USUAL_WIDTH);
    }

    /** With ANSI colours. */
    public static TextReport coloured(Locale locale) {
        return new TextReport(locale, true, USUAL_WIDTH);
    }

    /**
     * Wraps lines for a terminal of so many columns. If the terminal wrapped a line itself, text from a package could
     * start the next one and pose as a verdict.
     */
    public TextReport fitting(int columns) {
        return new TextReport(locale, colour, Math.clamp(columns, LEAST_WIDTH, MOST_WIDTH));
    }

    /** A text as it is safe to print: control characters and the marks that reorder text are shown as their code. */
    public static String escape(String text) {
        return Page.escape(text);
    }

    public String render(Report report) {
        Page page = new Page(locale, colour, width);
        verdict(page, report);
        if (!report.stages().isEmpty()) {
            page.blank();
            report.stages().forEach(stage -> stage(page, report, stage));
        }
        findings(page, report.findings());
        ResultsText.write(page, report.results(), report.ballots());
        report.resultNotes().forEach(note -> page.paragraph(BULLET, Ink.NONE, note.text()));
        fingerprints(page, report.fingerprints());
        if (!report.assumptions().isEmpty()) {
            page.heading("assumptions");
            report.assumptions().forEach(assumption -> page.paragraph(BULLET, Ink.NONE, assumption));
        }
        if (report.system().isPresent()) {
            ignored(page, report.ignored(), LISTED_PER_CHECK);
        }
        return closed(page, report);
    }

    public String render(Inspection inspection) {
        Page page = new Page(locale, colour, width);
        page.title(page.say("not-verified"), Ink.BOLD);
        confidential(page, inspection);
        page.quotation(BULLET, Ink.NONE, page.words().identity(inspection).orElseGet(() -> page.say("nothing")));
        if (!inspection.ignorePatterns().isEmpty()) {
            page.quotation(BULLET, Ink.NONE, page.say("set-aside", inspection.ignorePatterns()));
        }
        inputs(page, inspection.inputs());
        ignored(page, inspection.ignored(), LISTED_FILES);
        fingerprints(page, inspection.fingerprints());
        findings(page, inspection.findings());
        return closed(page, inspection);
    }

    public String render(List<CheckDescription> checks) {
        Page page = new Page(locale, colour, width);
        for (CheckDescription check : checks) {
            page.title(check.id(), Ink.BOLD);
            page.prose(INDENT, page.say("check", check.stage(), check.systems()));
            page.paragraph(INDENT, Ink.NONE, check.claim());
            page.paragraph(INDENT + page.say("rule") + " ", Ink.FAINT, check.rule());
        }
        return page.toString();
    }

    public String render(Explanation explanation) {
        Page page = new Page(locale, colour, width);
        ExplanationText.write(page, explanation);
        return page.toString();
    }

    /** The outcome of a comparison of two reports. */
    public String renderDifferences(List<Difference> differences) {
        Page page = new Page(locale, colour, width);
        page.title(
                page.say(Message.of(differences.isEmpty() ? "compare.same" : "compare.differ", differences.size())),
                Ink.BOLD);
        differences.forEach(difference -> page.paragraph(BULLET, Ink.NONE, difference.describe()));
        return page.toString();
    }

    private static void verdict(Page page, Report report) {
        Caption caption = Caption.of(report);
        page.title(
                Stream.concat(Stream.of(caption.word()), caption.labels().stream())
                        .map(page::say)
                        .collect(Collectors.joining(" · ")),
                ink(report.verdict()));
        confidential(page, report);
        page.paragraph(INDENT, Ink.NONE, report.headline());
        if (report.system().isPresent()) {
            page.quotation(BULLET, Ink.NONE, page.words().facts(report));
        }
        for (Caption.Subject subject : caption.subjects()) {
            page.paragraph(BULLET, Ink.NONE, subject.name());
            if (!subject.sha256().isEmpty()) {
                page.quotation(INDENT + "  SHA-256 ", Ink.NONE, subject.sha256());
            }
        }
        more(page, BULLET, caption.unlisted());
        caption.remarks().forEach(remark -> page.paragraph(BULLET, Ink.NONE, remark));
        page.prose(BULLET, page.words().verifier(report));
    }

    private static void confidential(Page page, Inspection inspection) {
        if (inspection.isConfidential()) {
            page.title(page.say("confidential"), Ink.RED);
        }
    }

    /** Ends the page. A confidential report repeats its warning here, since the last lines stay on the screen. */
    private static String closed(Page page, Inspection inspection) {
        if (inspection.isConfidential()) {
            page.blank();
        }
        confidential(page, inspection);
        return page.toString();
    }

    private static void stage(Page page, Report report, StageResult result) {
        String status = Page.padded(page.say("status." + result.status().id()), LABEL_WIDTH);
        page.paragraph(
                INDENT + status + Page.padded(result.stage().id(), STAGE_WIDTH),
                ink(result.status()),
                report.meaning(result.stage(), result.status() == Status.PASSED));
    }

    private static void findings(Page page, List<Finding> findings) {
        if (findings.isEmpty()) {
            return;
        }
        page.heading("findings");
        Causes causes = new Causes(findings);
        for (List<Finding> group : Wording.byKind(causes.unfolded())) {
            Severity severity = group.getFirst().severity();
            String label = INDENT + Page.padded(page.say("severity." + severity.id()), LABEL_WIDTH);
            group.stream()
                    .limit(LISTED_PER_CHECK)
                    .forEach(finding ->
                            page.quotation(label, ink(severity), page.words().describe(finding)));
            more(page, " ".repeat(label.length()), group.size() - LISTED_PER_CHECK);
            causes.remarks(group).forEach(remark -> page.paragraph(" ".repeat(label.length()), Ink.NONE, remark));
            List<String> command = Causes.command(group.getFirst());
            if (severity == Severity.FAILURE && !command.isEmpty()) {
                page.command(INDENT + INDENT, command);
            }
        }
    }

    private static void inputs(Page page, List<Input> inputs) {
        if (inputs.isEmpty()) {
            return;
        }
        page.heading("inputs");
        inputs.stream()
                .collect(Collectors.groupingBy(Input::role, LinkedHashMap::new, Collectors.toList()))
                .forEach((role, files) -> {
                    page.paragraph(INDENT, Ink.NONE, role);
                    files.forEach(file -> page.quotation(
                            INDENT + BULLET, Ink.NONE, file.path() + " (" + page.say("bytes", file.bytes()) + ")"));
                });
    }

    private static void ignored(Page page, List<String> paths, int listed) {
        if (!paths.isEmpty()) {
            page.heading("ignored");
            paths.stream().limit(listed).forEach(path -> page.quotation(BULLET, Ink.NONE, path));
            more(page, INDENT, paths.size() - listed);
        }
    }

    private static void more(Page page, String indent, int count) {
        if (count > 0) {
            page.paragraph(indent, Ink.NONE, Message.of("report.more", count));
        }
    }

    private static void fingerprints(Page page, List<Fingerprint> fingerprints) {
        if (fingerprints.isEmpty()) {
            return;
        }
        page.heading("fingerprints");
        for (Fingerprint print : fingerprints) {
            String name = page.say(print.name()) + (print.pinned() ? " (" + page.say("pinned") + ")" : "");
            page.quotation(BULLET, Ink.NONE, Page.padded(name, NAME_WIDTH) + print.sha256());
        }
    }

    private static Ink ink(Verdict verdict) {
        return switch (verdict) {
            case VERIFIED -> Ink.GREEN;
            case FAILED -> Ink.RED;
            case INCOMPLETE -> Ink.YELLOW;
            case UNREADABLE, ERROR -> Ink.MAGENTA;
        };
    }

    private static Ink ink(Severity severity) {
        return severity.bestVerdict() == Verdict.VERIFIED ? Ink.NONE : ink(severity.bestVerdict());
    }

    private static Ink ink(Status status) {
        return switch (status) {
            case PASSED -> Ink.GREEN;
            case FAILED -> Ink.RED;
            case INCOMPLETE -> Ink.YELLOW;
            case SKIPPED -> Ink.FAINT;
        };
    }
}
