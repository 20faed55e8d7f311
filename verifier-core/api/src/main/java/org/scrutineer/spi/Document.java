package org.scrutineer.spi;

import java.util.List;
import java.util.Locale;

/**
 * A report as headings, sentences and tables, ready for any medium. No text in it holds a control character.
 *
 * @param warning goes at the head of every page; empty if there is none
 * @param footer the lines at the foot of every page
 */
public record Document(Locale locale, String title, String warning, List<String> footer, List<Block> blocks) {
    /** What a word means for the reader, so that each medium can colour it alike. */
    public enum Tone {
        PLAIN(0x1f2328, 0xffffff),
        QUIET(0x59636e, 0xf3f5f7),
        GOOD(0x116329, 0xe2f6e7),
        BAD(0xb3121f, 0xfde9e8),
        OPEN(0x0a4ea3, 0xe4f0fd),
        DAMAGED(0x7d4e00, 0xfff4d1);

        private final int ink;
        private final int paper;

        Tone(int ink, int paper) {
            this.ink = ink;
            this.paper = paper;
        }

        /** As 0xRRGGBB. */
        public int ink() {
            return ink;
        }

        /** A background for that ink. */
        public int paper() {
            return paper;
        }
    }

    /** One part of the document. */
    public sealed interface Block {}

    /** The verdict: a sign, a word with its labels, what it means and what it does not, and the facts that go with it. */
    public record Banner(
            Tone tone, String sign, String word, List<String> labels, String headline, String limits, List<Cell> facts)
            implements Block {}

    /** An answer that must be seen at a glance. One that is not {@code settled} is drawn as an outline. */
    public record Callout(Tone tone, boolean settled, String title, String text) implements Block {}

    /** The stages in order. The {@code columns} are for a medium that sets them as a table. */
    public record Chain(List<Column> columns, List<Span> spans) implements Block {}

    /** Neighbouring stages. With a {@code note}, they are set apart from the others. */
    public record Span(String note, List<Link> links) {}

    /** One stage: its sign, its name, a word for how it ended, and a sentence, which may be empty. */
    public record Link(Tone tone, String sign, String name, String status, String meaning) {}

    /** A table under a minor heading, which a medium may show closed unless it is {@code open}. */
    public record Fold(String title, boolean open, Grid grid) implements Block {}

    /** Starts a section, or a part of one if {@code minor}. */
    public record Heading(String text, boolean minor) implements Block {}

    /** A sentence or two. */
    public record Paragraph(String text) implements Block {}

    /** A list of sentences. */
    public record Bullets(List<String> items) implements Block {}

    /** A table. */
    public record Grid(List<Column> columns, List<List<Cell>> rows) implements Block {}

    /** Bars under one another, on one scale. */
    public record Bars(List<Bar> bars) implements Block {}

    /** Empty lines to fill in by hand, under these labels, for so many persons. */
    public record Signatures(List<String> labels, int persons) implements Block {}

    /** A column, whose share of the width is its {@code weight} among the others'. */
    public record Column(String title, int weight, boolean numeric) {}

    /** A text, and under it {@code code}: a hash, an id or an equation. Either may be empty. */
    public record Cell(String text, Tone tone, String code) {}

    /** A bar that covers the scale between two fractions of it. */
    public record Bar(String label, String figure, double from, double to, Tone tone) {}
}
