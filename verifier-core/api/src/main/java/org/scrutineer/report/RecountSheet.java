package org.scrutineer.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.scrutineer.model.Report;
import org.scrutineer.model.Result;
import org.scrutineer.model.ResultNote;
import org.scrutineer.model.Stage;
import org.scrutineer.report.SheetFormat.Word;

/** The recount as a table. Each row repeats the verdict and what stands beside it, so that no copy of the figures goes without them. */
final class RecountSheet {
    private static final String COLUMNS = "question,district,choice,name,count,published,verdict,scope,"
            + "partial,testElection,confidential,subject,unchecked,ignorePatterns,notices,resultNotes";

    private RecountSheet() {}

    static byte[] render(Report report, Locale locale, SheetFormat format) {
        Wording words = new Wording(locale);
        List<Object> verdict = verdict(report, words);
        return format.render(
                "recount",
                List.of(COLUMNS.split(",", -1)),
                report.results().stream()
                        .map(result -> row(result, verdict, notes(report, result, words)))
                        .toList());
    }

    private static List<Object> row(Result result, List<Object> verdict, String notes) {
        List<Object> cells = new ArrayList<>(
                List.of(result.question(), result.district(), result.choice(), result.name(), result.count()));
        cells.add(result.published().isPresent() ? result.published().getAsLong() : Word.NONE);
        cells.addAll(verdict);
        cells.add(notes);
        return cells;
    }

    private static String notes(Report report, Result result, Wording words) {
        return listed(report.resultNotes().stream()
                .filter(note -> note.isAbout(result.question()))
                .map(ResultNote::text)
                .map(words::say)
                .toList());
    }

    /** The cells that are the same in every row. */
    private static List<Object> verdict(Report report, Wording words) {
        return List.of(
                new Word(report.verdict().id()),
                new Word(report.scope().stream().map(Stage::id).collect(Collectors.joining(" "))),
                report.isPartial(),
                report.isTestElection(),
                report.isConfidential(),
                listed(words.subjects(Caption.of(report))),
                (long) report.ignored().size(),
                listed(report.ignorePatterns()),
                listed(report.notices().stream().map(words::say).toList()));
    }

    private static String listed(List<String> texts) {
        return String.join(" | ", texts);
    }
}
