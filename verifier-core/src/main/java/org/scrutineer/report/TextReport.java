package org.scrutineer.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.scrutineer.model.CheckDescription;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.Page.Ink;

/** Writes for people at a terminal. When all is well, a report fits one screen; the JSON report has the rest. */
public final class TextReport {
    private static final int LISTED_PER_CHECK = 5;
    private static final int LISTED_FILES = 60;
    private static final int LABEL_WIDTH = 13;
    private static final int STAGE_WIDTH = 15;

    private final Locale locale;
    private final boolean colour;

    private TextReport(Locale locale, boolean colour) {
        this.locale = locale;
        this.colour = colour;
    }

    public static TextReport plain(Locale locale) {
        return new TextReport(locale, false);
    }

    /** With ANSI colours. */
    public static TextReport coloured(Locale locale) {
        return new TextReport(locale, true);
    }

    /** A text as it is safe to print: control characters and the marks that reorder text are shown as their code. */
    public static String escape(String text) {
        return Page.escape(text);
    }

    public String render(Report report) {
        Page page = new Page(locale, colour);
        String verdict = page.say("verdict." + report.verdict().id());
        page.paragraph(verdict + "  ", ink(report.verdict()), page.say(report.headline()));
        report.system().ifPresent(system -> {
            List<String> facts = new ArrayList<>(List.of(identity(page, report)));
            report.ballots().ifPresent(count -> facts.add(page.say("ballots", count)));
            facts.add(page.say("verifier", report.verifierVersion(), report.engine()));
            page.paragraph(" ".repeat(verdict.length() + 2), Ink.NONE, String.join(" · ", facts));
        });
        if (!report.stages().isEmpty()) {
            page.blank();
            report.stages().forEach(stage -> stage(page, report, stage));
        }
        findings(page, report.findings());
        ResultsText.write(page, report.results(), report.ballots());
        fingerprints(page, report.fingerprints());
        if (!report.assumptions().isEmpty()) {
            page.heading("assumptions");
            report.assumptions().forEach(assumption -> page.paragraph("  - ", Ink.NONE, page.say(assumption)));
        }
        if (report.system().isPresent() && !report.ignored().isEmpty()) {
            page.blank();
            List<String> some =
                    report.ignored().stream().limit(LISTED_PER_CHECK).toList();
            page.paragraph(
                    "", Ink.NONE, page.say("ignored.some", report.ignored().size(), some));
        }
        return page.toString();
    }

    public String render(Inspection inspection) {
        Page page = new Page(locale, colour);
        page.paragraph(
                inspection.system().isPresent() ? identity(page, inspection) : page.say("nothing"), Ink.BOLD, "");
        page.paragraph("", Ink.NONE, page.say("not-verified"));
        if (!inspection.inputs().isEmpty()) {
            page.heading("inputs");
            page.table(
                    inspection.inputs().stream()
                            .map(input ->
                                    List.of(input.path(), page.say(input.role()), page.say("bytes", input.bytes())))
                            .toList(),
                    2);
        }
        if (!inspection.ignored().isEmpty()) {
            page.heading("ignored");
            inspection.ignored().stream().limit(LISTED_FILES).forEach(page::line);
            if (inspection.ignored().size() > LISTED_FILES) {
                page.line(page.say("more", inspection.ignored().size() - LISTED_FILES));
            }
        }
        fingerprints(page, inspection.fingerprints());
        findings(page, inspection.findings());
        return page.toString();
    }

    public String render(List<CheckDescription> checks) {
        Page page = new Page(locale, colour);
        for (CheckDescription check : checks) {
            page.paragraph(check.id() + "  ", Ink.BOLD, page.say("check", check.stage(), check.systems()));
            page.paragraph("    ", Ink.NONE, page.say(check.claim()));
            page.paragraph("    " + page.say("rule") + " ", Ink.FAINT, page.say(check.rule()));
        }
        return page.toString();
    }

    private static String identity(Page page, Inspection inspection) {
        String system = inspection.system().orElseThrow();
        return inspection
                .election()
                .map(election -> page.say("election", election, system))
                .orElseGet(() -> page.say("system", system));
    }

    private static void stage(Page page, Report report, StageResult result) {
        String status = Page.padded(page.say("status." + result.status().id()), LABEL_WIDTH - 1);
        String words = page.words().meaning(report, result);
        page.paragraph("  " + status + Page.padded(result.stage().id(), STAGE_WIDTH), ink(result.status()), words);
    }

    private static void findings(Page page, List<Finding> findings) {
        if (findings.isEmpty()) {
            return;
        }
        page.heading("findings");
        for (List<Finding> group : Wording.byKind(findings)) {
            Severity severity = group.getFirst().severity();
            String label = "  " + Page.padded(page.say("severity." + severity.id()), LABEL_WIDTH - 1);
            group.stream()
                    .limit(LISTED_PER_CHECK)
                    .forEach(finding ->
                            page.paragraph(label, ink(severity), page.words().describe(finding)));
            if (group.size() > LISTED_PER_CHECK) {
                page.paragraph(" ".repeat(label.length()), Ink.NONE, page.say("more", group.size() - LISTED_PER_CHECK));
            }
        }
    }

    private static void fingerprints(Page page, List<Fingerprint> fingerprints) {
        if (!fingerprints.isEmpty()) {
            page.heading("fingerprints");
            page.table(
                    fingerprints.stream()
                            .map(print -> List.of(
                                    page.say(print.name()), print.sha256(), print.pinned() ? page.say("pinned") : ""))
                            .toList(),
                    Integer.MAX_VALUE);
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
