package org.scrutineer.gui.look;

import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Stage;

/** One stage in the drawing of the chain: its sign, the line on to the next one, its name, and a sentence, which may be empty. */
public final class Link {
    private static final double SIGN = 24;

    private final StackPane sign = new StackPane();
    private final Label state = Widgets.line("", "state");

    private final HBox node;
    private @Nullable Icon shown;

    public Link(Words words, Stage stage, String sentence, boolean last) {
        Region line = Widgets.grown(Widgets.styled(new Region(), "joint"));
        line.setVisible(!last);
        VBox rail = new VBox(sign, line);
        rail.setAlignment(Pos.TOP_CENTER);
        state.setId("state-" + stage.id());
        VBox lines =
                Widgets.styled(new VBox(0, Widgets.row(10, Widgets.line(words.name(stage), "strong"), state)), "link");
        if (!sentence.isEmpty()) {
            lines.getChildren().add(Widgets.text(sentence, "muted", "small"));
        }
        node = new HBox(12, rail, Widgets.grown(lines));
    }

    public void show(Icon icon, String word) {
        if (icon != shown) {
            shown = icon;
            sign.getChildren().setAll(icon.node(SIGN));
            state.getStyleClass().setAll("label", "state", icon.tone());
        }
        state.setText(word);
    }

    /** Puts something at the right end. */
    public void append(Node control) {
        node.getChildren().add(control);
    }

    public Node node() {
        return node;
    }
}
