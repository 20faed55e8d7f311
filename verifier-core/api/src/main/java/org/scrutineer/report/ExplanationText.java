package org.scrutineer.report;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Explanation;
import org.scrutineer.model.Message;
import org.scrutineer.report.Page.Ink;

/** An explanation for a terminal: the answer, and then every value in full, in the order in which one would redo them. */
final class ExplanationText {
    private static final String INDENT = "  ";
    private static final int LABEL_WIDTH = 12;

    private final Page page;

    private ExplanationText(Page page) {
        this.page = page;
    }

    static void write(Page page, Explanation explanation) {
        ExplanationText text = new ExplanationText(page);
        Exhibit exhibit = explanation.exhibit();
        text.answer(explanation);
        text.hashes(exhibit.hashes());
        text.values(exhibit.values());
        text.equations(exhibit.equations());
        text.comparisons(exhibit.comparisons());
        text.readings(exhibit.readings());
        text.sources(exhibit.sources());
        if (explanation.isConfidential()) {
            page.blank();
            page.title(page.say("confidential"), Ink.RED);
        }
    }

    private void answer(Explanation explanation) {
        String id = explanation.answer().name().toLowerCase(Locale.ROOT);
        Ink ink = switch (explanation.answer()) {
            case HOLDS -> Ink.GREEN;
            case FAILS -> Ink.RED;
            case UNDECIDED -> Ink.YELLOW;
            case UNREADABLE, ERROR -> Ink.MAGENTA;
        };
        page.title(say("answer." + id) + " · " + explanation.check().id(), ink);
        if (explanation.isConfidential()) {
            page.title(page.say("confidential"), Ink.RED);
        }
        page.prose(INDENT, say("no-verdict"));
        String place = page.words().place(explanation.file(), explanation.index());
        if (!place.isEmpty()) {
            page.quotation(label(say("case")), Ink.NONE, place);
        }
        page.paragraph(label(say("claim")), Ink.NONE, explanation.check().claim());
        page.paragraph(label(say("rule")), Ink.NONE, explanation.check().rule());
        explanation
                .findings()
                .forEach(finding -> page.quotation(
                        label(page.say("severity." + finding.severity().id())),
                        Ink.NONE,
                        page.words().describe(finding)));
        explanation.notes().forEach(note -> page.paragraph(label(page.say("severity.note")), Ink.NONE, note));
    }

    private void hashes(List<Exhibit.Hash> hashes) {
        heading("hashes", hashes);
        for (Exhibit.Hash hash : hashes) {
            page.prose(INDENT, hash.name() + ": " + say("hash", hash.algorithm(), hash.bytes()));
            hash.key().ifPresent(key -> value(say("key"), key));
            hash.input().ifPresent(input -> value(say("input"), input));
            value(say("output"), hash.output());
        }
    }

    private void values(List<Exhibit.Value> values) {
        heading("values", values);
        values.forEach(value -> page.prose(label(value.name()), value.value()));
    }

    private void equations(List<Exhibit.Equation> equations) {
        heading("equations", equations);
        if (!equations.isEmpty()) {
            page.prose(INDENT, say("how"));
        }
        Map<String, String> group = Map.of();
        for (Exhibit.Equation equation : equations) {
            if (!equation.group().equals(group)) {
                group = equation.group();
                page.blank();
                group.forEach((name, value) -> page.prose(label(name), value));
            }
            page.blank();
            outcome(equation.holds(), equation.name());
            for (Exhibit.Term term : equation.terms()) {
                value(term.name(), term.base());
                value(INDENT + "^", term.exponent());
            }
        }
    }

    private void comparisons(List<Exhibit.Comparison> comparisons) {
        heading("comparisons", comparisons);
        for (Exhibit.Comparison comparison : comparisons) {
            outcome(comparison.holds(), page.say(comparison.what()));
            sides(List.of(comparison.first(), comparison.second()));
        }
    }

    private void readings(List<Exhibit.Reading> readings) {
        heading("readings", readings);
        for (Exhibit.Reading reading : readings) {
            page.quotation(INDENT, Ink.NONE, page.say(reading.what()));
            sides(reading.values());
        }
    }

    private void sides(List<Exhibit.Side> sides) {
        for (Exhibit.Side side : sides) {
            page.paragraph(INDENT + INDENT + "- ", Ink.NONE, side.origin());
            page.quotation(INDENT.repeat(3) + "= ", Ink.NONE, side.value());
        }
    }

    private void sources(List<Exhibit.Source> sources) {
        heading("sources", sources);
        sources.forEach(source -> page.quotation(INDENT + "- ", Ink.NONE, source.symbols() + ": " + source.file()));
    }

    private void outcome(boolean holds, String what) {
        page.quotation(label(say(holds ? "holds" : "false")), holds ? Ink.GREEN : Ink.RED, what);
    }

    private void value(String name, String hex) {
        page.prose(INDENT + label(name), hex);
    }

    private void heading(String key, List<?> content) {
        if (!content.isEmpty()) {
            page.blank();
            page.title(say("heading." + key), Ink.BOLD);
        }
    }

    private static String label(String word) {
        return INDENT + Page.padded(word, LABEL_WIDTH);
    }

    private String say(String key, Object... arguments) {
        return page.say(Message.of("explain." + key, arguments));
    }
}
