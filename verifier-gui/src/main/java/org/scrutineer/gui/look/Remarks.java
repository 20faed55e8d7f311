package org.scrutineer.gui.look;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.scrutineer.model.Finding;

/** A finding as a short paragraph. */
public final class Remarks {
    private Remarks() {}

    public static Node of(Words words, Finding finding) {
        String where = Stream.concat(finding.stage().map(words::name).stream(), Stream.of(words.place(finding)))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
        Label sentence = Widgets.text(words.say(finding.message()));
        Icon icon = Icon.of(finding.severity());
        return where.isEmpty()
                ? Widgets.signed(icon, sentence)
                : Widgets.signed(icon, sentence, Widgets.text(where, "muted"));
    }
}
