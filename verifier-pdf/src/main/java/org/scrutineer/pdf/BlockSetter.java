package org.scrutineer.pdf;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDDocumentOutline;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineItem;
import org.scrutineer.spi.Document.Banner;
import org.scrutineer.spi.Document.Bar;
import org.scrutineer.spi.Document.Bars;
import org.scrutineer.spi.Document.Block;
import org.scrutineer.spi.Document.Bullets;
import org.scrutineer.spi.Document.Callout;
import org.scrutineer.spi.Document.Cell;
import org.scrutineer.spi.Document.Chain;
import org.scrutineer.spi.Document.Fold;
import org.scrutineer.spi.Document.Grid;
import org.scrutineer.spi.Document.Heading;
import org.scrutineer.spi.Document.Link;
import org.scrutineer.spi.Document.Paragraph;
import org.scrutineer.spi.Document.Signatures;
import org.scrutineer.spi.Document.Span;
import org.scrutineer.spi.Document.Tone;

/** Sets the blocks of a document, one after another. */
final class BlockSetter {
    private static final float BAR_HEIGHT = 16;
    private static final float SIGNATURE_HEIGHT = 52;
    private static final float PARAGRAPH_GAP = 3;
    private static final float RULE_GAP = 9;

    private final Sheets sheets;
    private final Pens pens;
    private final PDDocumentOutline bookmarks;

    BlockSetter(Sheets sheets, Pens pens, PDDocumentOutline bookmarks) {
        this.sheets = sheets;
        this.pens = pens;
        this.bookmarks = bookmarks;
    }

    void set(List<Block> blocks) throws IOException {
        for (int i = 0; i < blocks.size(); i++) {
            switch (blocks.get(i)) {
                case Banner banner -> banner(banner);
                case Callout callout -> callout(callout);
                case Chain chain -> new GridSetter(sheets, pens, grid(chain)).set();
                case Fold fold -> set(List.of(new Heading(fold.title(), true), fold.grid()));
                case Heading heading -> heading(heading, roomFor(blocks.subList(i, blocks.size())));
                case Paragraph paragraph -> sheets.flow(pens.text(Tone.PLAIN).wrap(paragraph.text(), Sheets.WIDTH), 0);
                case Bullets bullets -> bullets(bullets);
                case Grid grid -> new GridSetter(sheets, pens, grid).set();
                case Bars bars -> bars(bars);
                case Signatures signatures -> signatures(signatures);
            }
        }
    }

    /** How much of these blocks must share a page, so that no heading or statement is parted from what it introduces. */
    private static float roomFor(List<Block> blocks) {
        return blocks.isEmpty()
                ? 0
                : switch (blocks.getFirst()) {
                    case Heading heading -> 36 + roomFor(blocks.subList(1, blocks.size()));
                    case Paragraph paragraph -> 24 + roomFor(blocks.subList(1, blocks.size()));
                    case Bars bars -> bars.bars().size() * BAR_HEIGHT;
                    case Signatures signatures -> signatures.persons() * SIGNATURE_HEIGHT;
                    default -> 70;
                };
    }

    private void banner(Banner banner) throws IOException {
        float inset = 20;
        float room = Sheets.WIDTH - inset - 12;
        List<Pen.Line> word =
                new Pen(pens.bold(), 24, banner.tone().ink()).wrap(banner.sign() + " " + banner.word(), room);
        List<List<Pen.Line>> claim = Stream.of(
                        word,
                        new Pen(pens.bold(), 13, Tone.DAMAGED.ink()).wrap(String.join(" · ", banner.labels()), room),
                        pens.heading(10).wrap(banner.headline(), room),
                        pens.text(Tone.PLAIN).wrap(banner.limits(), room))
                .filter(lines -> !lines.isEmpty())
                .toList();
        List<List<Pen.Line>> facts =
                banner.facts().stream().map(fact -> pens.lines(fact, room)).toList();
        float height = height(claim) + (facts.isEmpty() ? 0 : RULE_GAP + height(facts)) + 16;
        sheets.fill(banner.tone().paper(), 0, sheets.y(), Sheets.WIDTH, height);
        sheets.fill(banner.tone().ink(), 0, sheets.y(), 6, height);
        sheets.advance(8);
        flow(claim, inset);
        if (!facts.isEmpty()) {
            sheets.fill(banner.tone().ink(), inset, sheets.y() + 3, room, 0.5f);
            sheets.advance(RULE_GAP);
            flow(facts, inset);
        }
        sheets.advance(16);
    }

    private void callout(Callout callout) throws IOException {
        float inset = 20;
        float room = Sheets.WIDTH - inset - 12;
        int ink = callout.tone().ink();
        List<List<Pen.Line>> lines = List.of(
                new Pen(pens.bold(), 12, ink).wrap(callout.title(), room),
                pens.text(Tone.PLAIN).wrap(callout.text(), room));
        float height = height(lines) + 10;
        sheets.reserve(height);
        sheets.fill(callout.tone().paper(), 0, sheets.y(), Sheets.WIDTH, height);
        sheets.fill(ink, 0, sheets.y(), callout.settled() ? 6 : 1, height);
        sheets.advance(6);
        flow(lines, inset);
        sheets.advance(12);
    }

    /** A stage that is set apart has its span's note after its sentence. */
    private static Grid grid(Chain chain) {
        return new Grid(
                chain.columns(),
                chain.spans().stream()
                        .flatMap(span -> span.links().stream().map(link -> row(span, link)))
                        .toList());
    }

    private static List<Cell> row(Span span, Link link) {
        return List.of(
                new Cell(link.name(), Tone.PLAIN, ""),
                new Cell(link.sign() + " " + link.status(), link.tone(), ""),
                new Cell((link.meaning() + " " + span.note()).strip(), Tone.PLAIN, ""));
    }

    private void flow(List<List<Pen.Line>> paragraphs, float x) throws IOException {
        for (List<Pen.Line> lines : paragraphs) {
            sheets.flow(lines, x);
            sheets.advance(PARAGRAPH_GAP);
        }
    }

    private static float height(List<List<Pen.Line>> paragraphs) {
        return (float) paragraphs.stream()
                .mapToDouble(lines -> Pen.height(lines) + PARAGRAPH_GAP)
                .sum();
    }

    private void heading(Heading heading, float room) throws IOException {
        if (!sheets.reserve(room)) {
            sheets.advance(heading.minor() ? 8 : 16);
        }
        if (!heading.minor()) {
            PDOutlineItem bookmark = new PDOutlineItem();
            bookmark.setTitle(heading.text());
            bookmark.setDestination(sheets.page());
            bookmarks.addLast(bookmark);
        }
        sheets.flow(pens.heading(heading.minor() ? 9 : 11.5f).wrap(heading.text(), Sheets.WIDTH), 0);
        sheets.advance(4);
    }

    private void bullets(Bullets bullets) throws IOException {
        Pen pen = pens.text(Tone.PLAIN);
        Pen.Line dot = new Pen.Line(pen, "•");
        for (String item : bullets.items()) {
            sheets.reserve(2 * dot.height());
            sheets.write(dot, 3, sheets.y());
            sheets.flow(pen.wrap(item, Sheets.WIDTH - 14), 14);
            sheets.advance(2);
        }
    }

    private void bars(Bars bars) throws IOException {
        float start = 0.45f * Sheets.WIDTH;
        float length = Sheets.WIDTH - start;
        Pen pen = pens.text(Tone.PLAIN);
        for (Bar bar : bars.bars()) {
            sheets.reserve(BAR_HEIGHT);
            Pen.Line figure = pen.wrap(bar.figure(), start).getFirst();
            sheets.write(figure, start - 10 - figure.width(), sheets.y());
            if (bar.to() > bar.from()) {
                float width = Math.max(1, length * (float) (bar.to() - bar.from()));
                sheets.fill(bar.tone().ink(), start + length * (float) bar.from(), sheets.y(), width, 11);
            }
            sheets.flow(pen.wrap(bar.label(), start - 60), 4);
            sheets.advance(BAR_HEIGHT - figure.height());
        }
    }

    private void signatures(Signatures signatures) throws IOException {
        float gap = 14;
        float step = (Sheets.WIDTH + gap) / signatures.labels().size();
        for (int person = 0; person < signatures.persons(); person++) {
            sheets.reserve(SIGNATURE_HEIGHT);
            float line = sheets.y() + SIGNATURE_HEIGHT - 12;
            for (int i = 0; i < signatures.labels().size(); i++) {
                sheets.fill(Tone.PLAIN.ink(), i * step, line, step - gap, 0.5f);
                sheets.write(pens.small().wrap(signatures.labels().get(i), step).getFirst(), i * step, line + 2);
            }
            sheets.advance(SIGNATURE_HEIGHT);
        }
    }
}
