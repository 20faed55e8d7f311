package org.scrutineer.report;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Explanation;
import org.scrutineer.report.JsonReport.Members;

/** The members of an explanation, as docs/explain.md lists them. */
final class ExplanationJson {
    private ExplanationJson() {}

    /** Every entry of {@code hashes} can be redone, so one whose input is too long stands apart. */
    static Members of(Members document, Explanation explanation) {
        Exhibit exhibit = explanation.exhibit();
        Optional<Map<String, String>> group =
                exhibit.equations().stream().findFirst().map(Exhibit.Equation::group);
        return document.put("check", explanation.check().id())
                .put("file", explanation.file())
                .put("index", explanation.index())
                .put("answer", explanation.answer().name().toLowerCase(Locale.ROOT))
                .put("claim", explanation.check().claim())
                .put("rule", explanation.check().rule())
                .put("confidential", explanation.isConfidential())
                .put("findings", explanation.findings().stream().map(JsonReport::finding))
                .put("notes", explanation.notes())
                .put("group", group)
                .put("hashes", hashes(exhibit, true))
                .put("longHashes", hashes(exhibit, false))
                .put(
                        "values",
                        exhibit.values().stream()
                                .map(value ->
                                        new Members().put("name", value.name()).put("value", value.value())))
                .put("equations", exhibit.equations().stream().map(equation -> equation(equation, group)))
                .put("comparisons", exhibit.comparisons().stream().map(ExplanationJson::comparison))
                .put(
                        "readings",
                        exhibit.readings().stream()
                                .map(reading -> new Members()
                                        .put("name", reading.what())
                                        .put("values", sides(reading.values().stream()))))
                .put(
                        "sources",
                        exhibit.sources().stream()
                                .map(source -> new Members()
                                        .put("symbols", source.symbols())
                                        .put("file", source.file())));
    }

    private static Stream<Members> hashes(Exhibit exhibit, boolean withInput) {
        return exhibit.hashes().stream()
                .filter(hash -> hash.input().isPresent() == withInput)
                .map(hash -> {
                    Members members = new Members().put("name", hash.name()).put("algorithm", hash.algorithm());
                    hash.key().ifPresent(key -> members.put("key", key));
                    hash.input()
                            .ifPresentOrElse(
                                    input -> members.put("input", input), () -> members.put("bytes", hash.bytes()));
                    return members.put("output", hash.output());
                });
    }

    private static Members equation(Exhibit.Equation equation, Optional<Map<String, String>> usualGroup) {
        Members members = new Members().put("name", equation.name()).put("holds", equation.holds());
        if (!usualGroup.equals(Optional.of(equation.group()))) {
            members.put("group", equation.group());
        }
        return members.put("terms", equation.terms().stream().map(ExplanationJson::term));
    }

    private static Members term(Exhibit.Term term) {
        Members members = new Members().put("name", term.name());
        term.productOf().ifPresent(factors -> members.put("productOf", factors));
        return members.put("base", term.base()).put("exponent", term.exponent());
    }

    private static Members comparison(Exhibit.Comparison comparison) {
        return new Members()
                .put("name", comparison.what())
                .put("holds", comparison.holds())
                .put("values", sides(Stream.of(comparison.first(), comparison.second())));
    }

    private static Stream<Members> sides(Stream<Exhibit.Side> sides) {
        return sides.map(side -> new Members().put("value", side.value()).put("from", side.origin()));
    }
}
