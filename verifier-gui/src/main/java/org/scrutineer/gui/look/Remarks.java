package org.scrutineer.gui.look;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.scrutineer.model.Finding;

/** A finding as a short paragraph. */
public final class Remarks {
    private Remarks() {}

    /** The {@code offers} go under it. */
    public static Node of(Words words, Finding finding, Node... offers) {
        String where = Stream.concat(finding.stage().map(words::name).stream(), Stream.of(words.place(finding)))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
        List<Node> lines = new ArrayList<>(List.of(Widgets.text(words.say(finding.message()))));
        if (!where.isEmpty()) {
            lines.add(Widgets.text(where, "muted"));
        }
        for (Node offer : offers) {
            VBox.setMargin(offer, new Insets(4, 0, 6, 0));
            lines.add(offer);
        }
        return Widgets.signed(Icon.of(finding.severity()), lines.toArray(Node[]::new));
    }
}
