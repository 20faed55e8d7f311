package org.scrutineer.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scrutineer.model.CheckResult;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Report;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;

/**
 * Writes JUnit XML: a suite for each stage with a case for each check, after a suite for the verdict. What is
 * incomplete counts as an error, never as skipped, so that only {@code verified} is green.
 */
final class JunitReport {
    private static final int LISTED = 100;
    private static final String PASSED = "";
    private static final String FAILURE = "failure";
    private static final String ERROR = "error";
    private static final String SKIPPED = "skipped";

    private final Report report;
    private final Wording words;

    /** A test case. Its {@code outcome} is the name of the element that tells it. */
    record Case(String name, String outcome, String type, String message, List<String> lines) {}

    record Suite(String name, List<Case> cases) {}

    private JunitReport(Report report, Locale locale) {
        this.report = report;
        this.words = new Wording(locale);
    }

    static String render(Report report, Locale locale) {
        return render(report.election().orElse("scrutineer"), suites(report, "", locale));
    }

    /** The suites of one report, whose names begin with {@code prefix}. */
    static List<Suite> suites(Report report, String prefix, Locale locale) {
        JunitReport junit = new JunitReport(report, locale);
        return Stream.concat(
                        Stream.of(new Suite(prefix + "verdict", List.of(junit.verdict()))),
                        report.stages().stream()
                                .map(stage -> new Suite(prefix + stage.stage().id(), junit.cases(stage))))
                .toList();
    }

    static String render(String name, List<Suite> suites) {
        Markup xml = new Markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        open(
                xml,
                "testsuites",
                name,
                suites.stream().flatMap(suite -> suite.cases().stream()).toList());
        for (Suite suite : suites) {
            open(xml, "testsuite", suite.name(), suite.cases());
            suite.cases().forEach(one -> write(xml, suite.name(), one));
            xml.close("testsuite").line();
        }
        return xml.close("testsuites").line().toString();
    }

    private Case verdict() {
        Verdict verdict = report.verdict();
        Caption caption = Caption.of(report);
        String headline = words.say(Caption.brief(report)) + ": " + words.say(report.headline());
        List<String> lines = new ArrayList<>(List.of(headline, words.verifier(report)));
        lines.addAll(words.subjects(caption));
        caption.remarks().forEach(remark -> lines.add(words.say(remark)));
        lines.addAll(findings(
                finding -> finding.stage().isEmpty() || finding.severity().bestVerdict() != Verdict.VERIFIED));
        report.assumptions().forEach(assumption -> lines.add(words.say("assumptions") + ": " + words.say(assumption)));
        String outcome = verdict == Verdict.VERIFIED ? PASSED : verdict == Verdict.FAILED ? FAILURE : ERROR;
        return new Case("verdict", outcome, verdict.id(), headline, marked(outcome, lines));
    }

    /** A stage can be incomplete with no check to blame, so it is a case too. */
    private List<Case> cases(StageResult stage) {
        List<Case> cases = new ArrayList<>();
        cases.add(of(
                stage.stage().id(),
                stage.status(),
                stage.status() == Status.SKIPPED && !report.isReliedOn(stage.stage())
                        ? words.say("skipped")
                        : words.meaning(report, stage),
                finding -> finding.check().isEmpty() && finding.stage().equals(Optional.of(stage.stage()))));
        for (CheckResult check : stage.checks()) {
            cases.add(of(
                    check.id(),
                    check.status(),
                    words.say("unmet", check.claim()),
                    finding -> finding.check().equals(Optional.of(check.id()))));
        }
        return cases;
    }

    private Case of(String name, Status status, String message, Predicate<Finding> concerns) {
        String outcome = switch (status) {
            case PASSED -> PASSED;
            case FAILED -> FAILURE;
            case INCOMPLETE -> ERROR;
            case SKIPPED -> SKIPPED;
        };
        return new Case(name, outcome, status.id(), message, marked(outcome, findings(concerns)));
    }

    /** A CI server shows each case on a page of its own. */
    private List<String> marked(String outcome, List<String> lines) {
        return report.isConfidential() && !(outcome.equals(PASSED) && lines.isEmpty())
                ? Stream.concat(lines.stream(), Stream.of(words.say("confidential")))
                        .toList()
                : lines;
    }

    private List<String> findings(Predicate<Finding> wanted) {
        List<Finding> all = report.findings().stream().filter(wanted).toList();
        Stream<String> more = all.size() > LISTED ? Stream.of(words.say("more", all.size() - LISTED)) : Stream.empty();
        return Stream.concat(
                        all.stream()
                                .limit(LISTED)
                                .map(
                                        finding -> words.say("severity."
                                                        + finding.severity().id()) + ": " + words.describe(finding)),
                        more)
                .toList();
    }

    private static void open(Markup xml, String element, String name, List<Case> cases) {
        Function<String, String> count = outcome -> Long.toString(
                cases.stream().filter(one -> one.outcome().equals(outcome)).count());
        xml.open(
                        element,
                        "name",
                        name,
                        "tests",
                        Integer.toString(cases.size()),
                        "failures",
                        count.apply(FAILURE),
                        "errors",
                        count.apply(ERROR),
                        "skipped",
                        count.apply(SKIPPED))
                .line();
    }

    private static void write(Markup xml, String suite, Case one) {
        xml.open("testcase", "classname", "scrutineer." + suite, "name", one.name());
        switch (one.outcome()) {
            case SKIPPED -> xml.element(SKIPPED, "", "message", one.message());
            case PASSED -> {
                if (!one.lines().isEmpty()) {
                    lines(xml, "system-out", one.lines());
                }
            }
            default -> lines(xml, one.outcome(), one.lines(), "type", one.type(), "message", one.message());
        }
        xml.close("testcase").line();
    }

    private static void lines(Markup xml, String element, List<String> lines, String... attributes) {
        xml.open(element, attributes);
        lines.forEach(line -> xml.text(line).line());
        xml.close(element);
    }
}
