package org.scrutineer.pdf;

import java.util.List;

/** A typeface in one size and one colour, which is given as 0xRRGGBB. */
record Pen(Typeface face, float size, int ink) {
    private static final float LEADING = 1.35f;

    /** Text that fits its width. */
    record Line(Pen pen, String text) {
        float width() {
            return pen.face.width(text, pen.size);
        }

        float height() {
            return pen.size * LEADING;
        }
    }

    List<Line> wrap(String text, float width) {
        return face.wrap(text, size, width).stream()
                .map(line -> new Line(this, line))
                .toList();
    }

    static float height(List<Line> lines) {
        return (float) lines.stream().mapToDouble(Line::height).sum();
    }
}
