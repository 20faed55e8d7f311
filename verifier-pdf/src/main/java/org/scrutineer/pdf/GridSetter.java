package org.scrutineer.pdf;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.scrutineer.spi.Document.Cell;
import org.scrutineer.spi.Document.Column;
import org.scrutineer.spi.Document.Grid;
import org.scrutineer.spi.Document.Tone;

/** Sets one table. Its head is repeated on every page, and a row is split only if it is very long. */
final class GridSetter {
    private static final float PADDING = 3;
    private static final float SIDE = 4;
    private static final float LONGEST_KEPT_WHOLE = 200;

    private final Sheets sheets;
    private final Pens pens;
    private final Grid grid;
    private final float[] edges;

    GridSetter(Sheets sheets, Pens pens, Grid grid) {
        this.sheets = sheets;
        this.pens = pens;
        this.grid = grid;
        this.edges = new float[grid.columns().size() + 1];
        int total = grid.columns().stream().mapToInt(Column::weight).sum();
        for (int c = 0; c < grid.columns().size(); c++) {
            edges[c + 1] = edges[c] + Sheets.WIDTH * grid.columns().get(c).weight() / total;
        }
    }

    void set() throws IOException {
        head();
        for (List<Cell> row : grid.rows()) {
            List<Deque<Pen.Line>> cells = cells(c -> pens.lines(row.get(c), room(c)));
            while (cells.stream().anyMatch(lines -> !lines.isEmpty())) {
                if (sheets.reserve(Math.min(height(cells), LONGEST_KEPT_WHOLE))) {
                    head();
                }
                write(cells);
            }
            sheets.fill(Pens.RULE, 0, sheets.y(), Sheets.WIDTH, 0.5f);
        }
    }

    private void head() throws IOException {
        List<Deque<Pen.Line>> titles =
                cells(c -> pens.heading(7.5f).wrap(grid.columns().get(c).title(), room(c)));
        sheets.reserve(height(titles));
        sheets.fill(Tone.QUIET.paper(), 0, sheets.y(), Sheets.WIDTH, height(titles));
        write(titles);
    }

    private List<Deque<Pen.Line>> cells(IntFunction<List<Pen.Line>> content) {
        return IntStream.range(0, grid.columns().size())
                .<Deque<Pen.Line>>mapToObj(c -> new ArrayDeque<>(content.apply(c)))
                .toList();
    }

    private float room(int column) {
        return edges[column + 1] - edges[column] - 2 * SIDE;
    }

    private static float height(List<Deque<Pen.Line>> cells) {
        return 2 * PADDING
                + (float) cells.stream()
                        .mapToDouble(lines -> Pen.height(List.copyOf(lines)))
                        .max()
                        .orElse(0);
    }

    /** Writes as many lines of each cell as the page has room for, and takes them out of it. */
    private void write(List<Deque<Pen.Line>> cells) throws IOException {
        float lowest = sheets.y();
        for (int c = 0; c < cells.size(); c++) {
            Deque<Pen.Line> lines = cells.get(c);
            float top = sheets.y() + PADDING;
            while (!lines.isEmpty() && top + lines.getFirst().height() <= Sheets.BOTTOM) {
                Pen.Line line = lines.removeFirst();
                sheets.write(
                        line,
                        grid.columns().get(c).numeric() ? edges[c + 1] - SIDE - line.width() : edges[c] + SIDE,
                        top);
                top += line.height();
            }
            lowest = Math.max(lowest, top);
        }
        sheets.advance(lowest + PADDING - sheets.y());
    }
}
