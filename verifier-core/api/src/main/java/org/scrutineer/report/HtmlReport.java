package org.scrutineer.report;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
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

/** Lays a document out as one HTML file that has no script and loads nothing. */
final class HtmlReport {
    private static final int LONG_COLUMN = 60;
    private static final String POLICY = "default-src 'none'; style-src 'unsafe-inline'";

    /** In print the body is a table and the warning its head, because browsers repeat that on every page. */
    private static final String STYLE = """
            body { font: 15px/1.45 system-ui, "Segoe UI", "DejaVu Sans", sans-serif; color: #1f2328; background: #fff;
              max-width: 60em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; print-color-adjust: exact; }
            h1 { font-size: 1.5em; }
            h2 { font-size: 1.2em; margin: 1.8em 0 .5em; break-after: avoid; }
            h3 { font-size: 1em; margin: 1.4em 0 .3em; break-after: avoid; }
            ul li { margin: .3em 0; }
            table { width: 100%; border-collapse: collapse; table-layout: fixed; }
            th, td { text-align: left; vertical-align: top; padding: .35em .5em; border-bottom: 1px solid #d8dee4; }
            thead th { background: #f3f5f7; font-size: .85em; }
            tr { break-inside: avoid; }
            td { color: var(--ink); }
            td.good, td.bad, td.open, td.damaged { font-weight: 600; }
            code { display: block; font: .82em/1.6 ui-monospace, Consolas, "DejaVu Sans Mono", monospace; color: #454c54; }
            .number { text-align: right; font-variant-numeric: tabular-nums; }
            .verdict { padding: 1em 1.4em; border-left: 8px solid var(--ink); background: var(--paper); }
            .verdict strong { font-size: 2.4em; color: var(--ink); }
            .verdict p { margin: .3em 0; }
            .verdict .headline { font-size: 1.15em; font-weight: 600; }
            .verdict .label { display: inline-block; margin-left: 1em; padding: .1em .7em; vertical-align: .45em;
              border: 2px solid; border-radius: 1em; font-weight: 700; color: #7d4e00; background: #fff4d1; }
            .verdict .facts { margin-top: .8em; padding-top: .5em; border-top: 1px solid var(--ink); }
            .verdict .facts:empty { display: none; }
            .callout { margin: .8em 0; padding: .7em 1.4em; border: 3px dashed var(--ink); border-radius: 6px; }
            .callout strong { display: block; font-size: 1.3em; color: var(--ink); }
            .callout.settled { border-style: solid; background: var(--ink); }
            .callout.settled, .callout.settled strong { color: #fff; }
            .chain ol { list-style: none; margin: 0; padding: 0; }
            .chain > div { padding: 0 .8em; border: 2px solid transparent; }
            .chain > .apart { padding-top: .6em; margin-bottom: .6em; border: 2px dashed #8c959f; border-radius: 6px; break-inside: avoid; }
            .chain .apart p { margin: 0 0 .6em; font-weight: 600; }
            .chain li { position: relative; min-height: 1.9em; padding: .15em 0 .7em 2.7em; break-inside: avoid; }
            .chain li::before { content: ""; position: absolute; left: calc(.95em - 1px); top: 1.9em; bottom: 0; border-left: 2px solid #c4ccd4; }
            .chain > div:last-child li:last-child::before { display: none; }
            .chain i { position: absolute; left: 0; top: 0; box-sizing: border-box; width: 1.9em; height: 1.9em; line-height: 1.65em;
              border: 2px solid; border-radius: 50%; text-align: center; font-style: normal; color: var(--ink); background: var(--paper); }
            .chain em { margin-left: .5em; font-style: normal; font-weight: 600; color: var(--ink); }
            .chain span { display: block; color: #454c54; }
            summary { padding: .45em 0; font-weight: 600; cursor: pointer; }
            .table { overflow-x: auto; }
            header { position: sticky; top: 0; }
            header p { margin: 0 0 1em; padding: .4em 1em; text-align: center; font-weight: 700; border: 2px solid;
              color: var(--ink); background: var(--paper); }
            @media print {
              body { display: table; table-layout: fixed; width: 100%; margin: 0; padding: 0; font-size: 10pt; }
              header { display: table-header-group; position: static; break-inside: avoid; }
              ::details-content { content-visibility: visible; }
            }
            .bars th { width: 32%; font-weight: normal; }
            .bars .number { width: 12%; }
            .bars div { height: 1.3em; min-width: 2px; background: var(--ink); }
            .signatures td { height: 3.2em; border-bottom: 1px solid #1f2328; }
            footer { margin: 2em 0; overflow-wrap: anywhere; color: #59636e; font-size: .85em; }
            @media screen and (max-width: 40em) {
              body { margin: 1em auto; padding: 0 .8em; }
              h1 { font-size: 1.15em; }
              ul { padding-left: 1.2em; }
              .verdict, .callout { padding: .7em .9em; }
              .verdict strong { display: block; font-size: 1.7em; line-height: 1.2; }
              .verdict .label { margin: .4em .3em .2em 0; vertical-align: 0; }
              .verdict .headline { font-size: 1.05em; }
              .chain > div { padding: 0 .4em; }
              th, td { padding: .35em .3em; }
              .table table { table-layout: auto; overflow-wrap: break-word; font-size: .92em; }
              .table th { width: auto !important; }
              .prose thead { display: none; }
              .prose, .prose tbody, .prose tr { display: block; }
              .table .prose { overflow-wrap: anywhere; font-size: 1em; }
              .prose tr { padding: .45em 0; border-bottom: 1px solid #d8dee4; }
              .prose td { display: inline; padding: 0 .6em 0 0; border: 0; }
              .prose td.long { display: block; padding: 0; }
              .prose td[title]::before { content: attr(title) " "; color: #59636e; }
              .prose td:empty { display: none; }
              .stacked, .stacked thead, .stacked tbody { display: block; }
              .stacked tr { display: flex; flex-wrap: wrap; }
              .stacked tr > * { flex: 1 1 0; }
              .stacked tr > :first-child { flex-basis: 100%; padding-bottom: 0; border: 0; font-weight: 600; }
              .bars th { width: 46%; }
              .bars .number { width: 22%; }
            }
            """;

    private final Markup html = new Markup("<!DOCTYPE html>\n");

    private HtmlReport() {}

    static String render(Document document) {
        HtmlReport report = new HtmlReport();
        Markup html = report.html;
        html.open("html", "lang", document.locale().getLanguage()).open("head").line();
        html.open("meta", "charset", "utf-8").line();
        html.open("meta", "http-equiv", "Content-Security-Policy", "content", POLICY)
                .line();
        html.open("meta", "name", "viewport", "content", "width=device-width, initial-scale=1")
                .line();
        html.element("title", document.title()).line().style(STYLE + tones()).close("head");
        html.open("body");
        if (!document.warning().isEmpty()) {
            html.open("header", "class", name(Tone.BAD))
                    .element("p", document.warning())
                    .close("header");
        }
        html.open("main").element("h1", document.title()).line();
        document.blocks().forEach(report::write);
        return html.close("main")
                .element("footer", String.join(" · ", document.footer()))
                .close("body")
                .close("html")
                .line()
                .toString();
    }

    private static String tones() {
        return Arrays.stream(Tone.values())
                .filter(tone -> tone != Tone.PLAIN)
                .map(tone -> String.format(
                        Locale.ROOT, ".%s { --ink: #%06x; --paper: #%06x; }\n", name(tone), tone.ink(), tone.paper()))
                .collect(Collectors.joining());
    }

    private void write(Block block) {
        switch (block) {
            case Banner banner -> banner(banner);
            case Callout callout ->
                html.open("section", "class", "callout " + name(callout.tone()) + (callout.settled() ? " settled" : ""))
                        .element("strong", callout.title())
                        .text(callout.text())
                        .close("section");
            case Chain chain -> chain(chain);
            case Fold fold -> {
                html.open("details", "open", fold.open() ? "open" : "").element("summary", fold.title());
                grid(fold.grid());
                html.close("details");
            }
            case Heading heading -> html.element(heading.minor() ? "h3" : "h2", heading.text());
            case Paragraph paragraph -> html.element("p", paragraph.text());
            case Bullets bullets -> {
                html.open("ul");
                bullets.items().forEach(item -> html.element("li", item).line());
                html.close("ul");
            }
            case Grid grid -> grid(grid);
            case Bars bars -> bars(bars);
            case Signatures signatures ->
                grid(
                        new Grid(
                                signatures.labels().stream()
                                        .map(label -> new Column(label, 1, false))
                                        .toList(),
                                Collections.nCopies(
                                        signatures.persons(),
                                        Collections.nCopies(signatures.labels().size(), new Cell("", Tone.PLAIN, "")))),
                        "signatures");
        }
        html.line();
    }

    private void banner(Banner banner) {
        html.open("section", "class", "verdict " + name(banner.tone()))
                .open("strong")
                .element("span", banner.sign() + " ", "aria-hidden", "true")
                .text(banner.word())
                .close("strong");
        banner.labels().forEach(label -> html.text(" ").element("span", label, "class", "label"));
        html.element("p", banner.headline(), "class", "headline")
                .element("p", banner.limits())
                .open("div", "class", "facts");
        banner.facts().forEach(fact -> cell("p", fact, "", ""));
        html.close("div").close("section");
    }

    private void chain(Chain chain) {
        html.open("div", "class", "chain");
        for (Span span : chain.spans()) {
            html.open("div", "class", span.note().isEmpty() ? "" : "apart").open("ol");
            for (Link link : span.links()) {
                html.open("li", "class", name(link.tone()))
                        .element("i", link.sign(), "aria-hidden", "true")
                        .element("b", link.name())
                        .text(" ")
                        .element("em", link.status())
                        .element("span", link.meaning())
                        .close("li")
                        .line();
            }
            html.close("ol");
            if (!span.note().isEmpty()) {
                html.element("p", span.note());
            }
            html.close("div");
        }
        html.close("div");
    }

    /**
     * On a phone, a table with a column of sentences or hashes is set row by row. One of five or six columns gives the first a
     * line of its own, and a wider one scrolls sideways.
     */
    private void grid(Grid grid) {
        int columns = grid.columns().size();
        String kind = columns == 5 || columns == 6 ? "stacked" : "";
        boolean hasHashes = grid.rows().stream()
                .flatMap(List::stream)
                .anyMatch(cell -> !cell.code().isEmpty());
        grid(grid, hasHashes || grid.columns().stream().anyMatch(HtmlReport::isLong) ? "prose" : kind);
    }

    private static boolean isLong(Column column) {
        return column.weight() >= LONG_COLUMN;
    }

    private void cell(String element, Cell cell, String classes, String title) {
        html.open(element, "class", classes, "title", title).text(cell.text());
        if (!cell.code().isEmpty()) {
            html.element("code", cell.code());
        }
        html.close(element);
    }

    private void grid(Grid grid, String kind) {
        double total = grid.columns().stream().mapToInt(Column::weight).sum();
        html.open("div", "class", "table")
                .open("table", "class", kind)
                .open("thead")
                .open("tr");
        for (Column column : grid.columns()) {
            html.element(
                    "th",
                    column.title(),
                    "scope",
                    "col",
                    "class",
                    column.numeric() ? "number" : "",
                    "style",
                    "width:" + percent(column.weight() / total));
        }
        html.close("tr").close("thead").open("tbody").line();
        for (List<Cell> row : grid.rows()) {
            html.open("tr");
            for (int c = 0; c < row.size(); c++) {
                Cell cell = row.get(c);
                Column column = grid.columns().get(c);
                String classes =
                        name(cell.tone()) + (column.numeric() ? " number" : "") + (isLong(column) ? " long" : "");
                cell("td", cell, classes.strip(), column.numeric() && kind.equals("prose") ? column.title() : "");
            }
            html.close("tr").line();
        }
        html.close("tbody").close("table").close("div");
    }

    private void bars(Bars bars) {
        html.open("table", "class", "bars");
        for (Bar bar : bars.bars()) {
            html.open("tr")
                    .element("th", bar.label(), "scope", "row")
                    .element("td", bar.figure(), "class", "number")
                    .open("td");
            if (bar.to() > bar.from()) {
                html.element(
                        "div",
                        "",
                        "class",
                        name(bar.tone()),
                        "style",
                        "margin-left:" + percent(bar.from()) + ";width:" + percent(bar.to() - bar.from()));
            }
            html.close("td").close("tr").line();
        }
        html.close("table");
    }

    private static String name(Tone tone) {
        return tone == Tone.PLAIN ? "" : tone.name().toLowerCase(Locale.ROOT);
    }

    private static String percent(double fraction) {
        return String.format(Locale.ROOT, "%.2f%%", 100 * fraction);
    }
}
