package org.scrutineer.gui.answer;

import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Bar;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.model.Flow;

/** A waterfall: each part that is taken out hangs from the right end of what was left before it. */
final class FlowPicture {
    private static final double BAR_HEIGHT = 16;

    private FlowPicture() {}

    static Node of(Words words, Flow flow) {
        GridPane grid = new GridPane(12, 6);
        ColumnConstraints names = new ColumnConstraints();
        names.setPercentWidth(48);
        ColumnConstraints figures =
                new ColumnConstraints(Region.USE_PREF_SIZE, Region.USE_COMPUTED_SIZE, Region.USE_PREF_SIZE);
        figures.setHalignment(HPos.RIGHT);
        grid.getColumnConstraints().addAll(names, figures);
        double whole = Math.max(1, flow.whole().count());
        row(words, grid, flow.whole(), "", new Bar(0, flow.whole().count() / whole, BAR_HEIGHT, "quiet"), "strong");
        long left = flow.whole().count();
        for (Flow.Part part : flow.removed()) {
            Bar bar = new Bar((left - part.count()) / whole, left / whole, BAR_HEIGHT, "damaged");
            row(words, grid, part, part.count() == 0 ? "" : "−", bar, "muted");
            left -= part.count();
        }
        row(
                words,
                grid,
                flow.remaining(),
                "",
                new Bar(0, flow.remaining().count() / whole, BAR_HEIGHT, "open"),
                "strong");
        return new VBox(8, Widgets.text(words.say(flow.title()), "section"), grid);
    }

    private static void row(Words words, GridPane grid, Flow.Part part, String sign, Bar bar, String style) {
        GridPane.setHgrow(bar, Priority.ALWAYS);
        grid.addRow(
                grid.getRowCount(),
                Widgets.text(words.title(words.say(part.name())), style),
                Widgets.line(sign + words.number(part.count()), style),
                bar);
    }
}
