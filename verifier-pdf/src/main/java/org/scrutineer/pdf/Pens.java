package org.scrutineer.pdf;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.scrutineer.spi.Document.Cell;
import org.scrutineer.spi.Document.Tone;

/** The type of the report. */
record Pens(Typeface regular, Typeface bold, Typeface mono) {
    static final int RULE = 0xd8dee4;

    static Pens embeddedIn(PDDocument pdf) throws IOException {
        return new Pens(
                new Typeface(pdf, "DejaVuSans"),
                new Typeface(pdf, "DejaVuSans-Bold"),
                new Typeface(pdf, "DejaVuSansMono"));
    }

    Pen text(Tone tone) {
        return new Pen(tone == Tone.PLAIN || tone == Tone.QUIET ? regular : bold, 8.5f, tone.ink());
    }

    Pen heading(float size) {
        return new Pen(bold, size, Tone.PLAIN.ink());
    }

    Pen small() {
        return new Pen(regular, 7, Tone.QUIET.ink());
    }

    /** A cell's text, and under it its code. */
    List<Pen.Line> lines(Cell cell, float room) {
        return Stream.concat(
                        text(cell.tone()).wrap(cell.text(), room).stream(),
                        code(cell.code()).wrap(cell.code(), room).stream())
                .toList();
    }

    /** Hashes are compared digit by digit, so they get even spacing. Equations need signs that only the other font has. */
    private Pen code(String text) {
        return text.matches("(SHA-256 )?[0-9a-f]+")
                ? new Pen(mono, 7.5f, Tone.PLAIN.ink())
                : new Pen(regular, 7.5f, Tone.QUIET.ink());
    }
}
