package org.scrutineer.pdf;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.font.PDType0Font;

/** An embedded font, and how wide text is in it. */
final class Typeface {
    private static final float UNITS = 1000;

    private final PDType0Font font;
    private final CmapLookup glyphs;
    private final Map<Integer, Float> widths = new HashMap<>();

    Typeface(PDDocument pdf, String name) throws IOException {
        try (InputStream file = requireNonNull(Typeface.class.getResourceAsStream("dejavu/" + name + ".ttf"))) {
            TrueTypeFont parsed = new TTFParser().parse(new RandomAccessReadBuffer(file));
            // Ligatures would keep a reader from finding "file" or "verified" by search.
            parsed.setEnableGsub(false);
            this.glyphs = parsed.getUnicodeCmapLookup();
            this.font = PDType0Font.load(pdf, parsed, true);
        }
    }

    PDType0Font font() {
        return font;
    }

    /** The text as lines of at most that width. A character that the font lacks is shown as its code. */
    List<String> wrap(String text, float size, float width) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        float used = 0;
        int lastBreak = 0;
        int lastPunctuation = 0;
        for (int point : printable(text).codePoints().toArray()) {
            float next = size * width(point);
            if (used + next > width && point != ' ' && !line.isEmpty()) {
                int cut = lastBreak > 0 ? lastBreak : lastPunctuation > 0 ? lastPunctuation : line.length();
                lines.add(line.substring(0, cut).stripTrailing());
                line.delete(0, cut);
                used = width(line.toString(), size);
                lastBreak = 0;
                lastPunctuation = 0;
            }
            line.appendCodePoint(point);
            used += next;
            if (point == ' ' || point == '/') {
                lastBreak = line.length();
            } else if (",.-_".indexOf(point) >= 0) {
                lastPunctuation = line.length();
            }
        }
        if (!line.isEmpty()) {
            lines.add(line.toString());
        }
        return lines;
    }

    /** Of a line that {@link #wrap} gave. */
    float width(String line, float size) {
        return size * (float) line.codePoints().mapToDouble(this::width).sum();
    }

    private float width(int point) {
        return widths.computeIfAbsent(point, first -> {
            try {
                return font.getStringWidth(Character.toString(point)) / UNITS;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private String printable(String text) {
        return text.codePoints()
                .mapToObj(point -> glyphs.getGlyphId(point) == 0
                        ? String.format(Locale.ROOT, "\\u%04x", point)
                        : Character.toString(point))
                .collect(Collectors.joining());
    }
}
