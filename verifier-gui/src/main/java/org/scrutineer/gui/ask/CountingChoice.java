package org.scrutineer.gui.ask;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.model.Inspection;

/** The kind of poll, for an election whose files fit several and state none. */
public final class CountingChoice {
    private CountingChoice() {}

    /** The action gets the id of a kind, or an empty one to let the ballots tell. */
    public static Optional<Node> of(Context context, Inspection files, Consumer<String> action) {
        Words words = context.words();
        Map<String, String> names = new LinkedHashMap<>(Map.of("", words.say("options.counting.guess")));
        files.countings().forEach(kind -> names.put(kind.id(), words.say(kind.name())));
        ComboBox<String> choice = Widgets.choice(
                "counting",
                words.say("options.counting"),
                List.copyOf(names.keySet()),
                id -> names.getOrDefault(id, id));
        choice.setValue(context.session().options().counting().get());
        choice.valueProperty().subscribe((before, after) -> action.accept(after));
        return files.countings().size() > 1 ? Optional.of(choice) : Optional.empty();
    }
}
