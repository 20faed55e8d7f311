package org.scrutineer.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.model.Report;
import org.scrutineer.spi.Document.Bar;
import org.scrutineer.spi.Document.Bars;
import org.scrutineer.spi.Document.Block;
import org.scrutineer.spi.Document.Cell;
import org.scrutineer.spi.Document.Column;
import org.scrutineer.spi.Document.Fold;
import org.scrutineer.spi.Document.Grid;
import org.scrutineer.spi.Document.Heading;
import org.scrutineer.spi.Document.Paragraph;
import org.scrutineer.spi.Document.Tone;

/** The recount's part of the {@link Outline}. A column that would be empty is left out. */
record RecountOutline(Wording words) {
    /** Where districts follow with every line, the totals need not be longer than this. */
    private static final int LEADING = 10;

    private static final int OPEN_DISTRICTS = 3;

    private record Part(Column column, Function<Recount.Line, String> text) {}

    /** The top of the recount, as bars. */
    List<Block> lead(Report report) {
        List<Block> blocks = new ArrayList<>();
        Recount.lead(report).ifPresent(lead -> {
            blocks.add(new Heading(words.say("leading"), false));
            if (!lead.question().isEmpty()) {
                blocks.add(new Paragraph(Page.escape(lead.question())));
            }
            blocks.add(new Bars(lead.lines().stream()
                    .map(line -> new Bar(
                            Page.escape(lead.label(line, words.locale())),
                            words.say("number", line.count()),
                            0,
                            lead.share(line),
                            Tone.OPEN))
                    .toList()));
            Stream.concat(lead.rest().stream(), Recount.caution(report).stream())
                    .forEach(remark -> blocks.add(new Paragraph(words.say(remark))));
            lead.notes().forEach(note -> blocks.add(new Paragraph(words.say(note.text()))));
        });
        return blocks;
    }

    List<Block> of(Report report) {
        List<Block> blocks = new ArrayList<>();
        if (!report.results().isEmpty()) {
            blocks.add(new Heading(words.say("results"), false));
            Recount.caution(report).ifPresent(caution -> blocks.add(new Paragraph(words.say(caution))));
        }
        Recount.of(report).forEach(question -> add(question, blocks));
        return blocks;
    }

    private void add(Recount.Question question, List<Block> blocks) {
        if (!question.title().isEmpty()) {
            blocks.add(new Heading(Page.escape(question.title()), true));
        }
        question.notes().forEach(note -> blocks.add(new Paragraph(words.say(note.text()))));
        List<Recount.Line> totals = question.totals();
        if (question.districts().isEmpty()) {
            blocks.add(grid(question, totals, false));
            return;
        }
        List<Recount.Line> leading = totals.stream().limit(LEADING).toList();
        blocks.add(new Fold(words.say("results.totals"), true, grid(question, leading, true)));
        if (leading.size() < totals.size()) {
            blocks.add(new Paragraph(words.say("results.leading", leading.size(), totals.size())));
        }
        for (Recount.District district : question.districts()) {
            blocks.add(new Fold(
                    words.say("results.district", district.id()),
                    district.differs() || question.districts().size() <= OPEN_DISTRICTS,
                    grid(question, district.lines(), false)));
        }
    }

    private Grid grid(Recount.Question question, List<Recount.Line> lines, boolean withDistricts) {
        List<Part> parts = new ArrayList<>();
        parts.add(part("name", 42, false, line -> Page.escape(line.name(words.locale()))));
        if (question.hasIds()) {
            parts.add(part("choice", 16, false, line -> Page.escape(line.id())));
        }
        if (withDistricts
                && lines.stream().anyMatch(line -> !line.sum().district().isEmpty())) {
            parts.add(part("district", 14, false, line -> Page.escape(line.sum().district())));
        }
        parts.add(part("count", 14, true, line -> words.say("number", line.count())));
        if (question.hasPublished()) {
            parts.add(part(
                    "published",
                    14,
                    true,
                    line -> line.published().isPresent()
                            ? words.say("number", line.published().getAsLong())
                            : "–"));
        }
        if (lines.stream().anyMatch(Recount.Line::differs)) {
            parts.add(part("mark", 14, false, line -> line.differs() ? words.say("differs") : ""));
        }
        return new Grid(
                parts.stream().map(Part::column).toList(),
                lines.stream()
                        .map(line -> parts.stream()
                                .map(part ->
                                        new Cell(part.text().apply(line), line.differs() ? Tone.BAD : Tone.PLAIN, ""))
                                .toList())
                        .toList());
    }

    private Part part(String name, int weight, boolean numeric, Function<Recount.Line, String> text) {
        return new Part(new Column(words.say("column." + name), weight, numeric), text);
    }
}
