package org.scrutineer.report;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.scrutineer.model.Message;

/** Lines for a terminal. Every text passes through here, and loses whatever could act on the terminal or hide. */
final class Page {
    private static final int WIDTH = 110;

    private final StringBuilder text = new StringBuilder();
    private final Wording words;
    private final boolean colour;

    enum Ink {
        NONE(""),
        BOLD("1"),
        FAINT("2"),
        GREEN("1;32"),
        RED("1;31"),
        YELLOW("1;33"),
        MAGENTA("1;35");

        private final String code;

        Ink(String code) {
            this.code = code;
        }
    }

    Page(Locale locale, boolean colour) {
        this.words = new Wording(locale);
        this.colour = colour;
    }

    Wording words() {
        return words;
    }

    String say(Message message) {
        return words.say(message);
    }

    String say(String key, Object... arguments) {
        return words.say(key, arguments);
    }

    void heading(String key, Object... arguments) {
        blank();
        paragraph(say(key, arguments), Ink.BOLD, "");
    }

    void blank() {
        text.append('\n');
    }

    void line(String content) {
        paragraph("  ", Ink.NONE, content);
    }

    /** A label, and beside it a text that is wrapped under itself. */
    void paragraph(String label, Ink ink, String content) {
        String safeLabel = escape(label);
        text.append(colour && ink != Ink.NONE ? "\u001b[" + ink.code + "m" + safeLabel + "\u001b[0m" : safeLabel);
        int indent = width(safeLabel);
        int column = indent;
        for (String word : escape(content).split("(?<= )(?! )", -1)) {
            if (column > indent && column + width(word.stripTrailing()) > WIDTH) {
                endLine();
                text.append(" ".repeat(indent));
                column = indent;
            }
            text.append(word);
            column += width(word);
        }
        endLine();
    }

    /** Rows in columns. The columns from {@code firstNumeric} on are set flush right. */
    void table(List<List<String>> rows, int firstNumeric) {
        List<List<String>> safe = rows.stream()
                .map(row -> row.stream().map(Page::escape).toList())
                .toList();
        int[] widths = new int[safe.getFirst().size()];
        safe.forEach(row -> Arrays.setAll(widths, c -> Math.max(widths[c], width(row.get(c)))));
        for (List<String> row : safe) {
            for (int c = 0; c < row.size(); c++) {
                String gap = " ".repeat(widths[c] - width(row.get(c)));
                text.append("  ").append(c < firstNumeric ? row.get(c) + gap : gap + row.get(c));
            }
            endLine();
        }
    }

    static String padded(String word, int width) {
        return word + " ".repeat(Math.max(1, width - width(word)));
    }

    private void endLine() {
        while (!text.isEmpty() && text.charAt(text.length() - 1) == ' ') {
            text.setLength(text.length() - 1);
        }
        text.append('\n');
    }

    private static int width(String word) {
        return word.codePointCount(0, word.length());
    }

    /** Control characters, line breaks and the marks that reorder text are shown as their code. */
    static String escape(String content) {
        StringBuilder safe = new StringBuilder();
        content.codePoints().forEach(point -> {
            // XML has no way to write the last two characters of the basic plane.
            switch (point == 0xfffe || point == 0xffff ? Character.CONTROL : Character.getType(point)) {
                case Character.CONTROL,
                        Character.FORMAT,
                        Character.SURROGATE,
                        Character.LINE_SEPARATOR,
                        Character.PARAGRAPH_SEPARATOR -> safe.append(String.format(Locale.ROOT, "\\u%04x", point));
                default -> safe.appendCodePoint(point);
            }
        });
        return safe.toString();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
