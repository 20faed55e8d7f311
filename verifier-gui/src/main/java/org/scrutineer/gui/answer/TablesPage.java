package org.scrutineer.gui.answer;

import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Listing;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.model.Table;

/** The tables that are particular to the voting system, one at a time. */
final class TablesPage {
    private final Words words;
    private final List<Table> tables;

    TablesPage(Words words, List<Table> tables) {
        this.words = words;
        this.tables = tables;
    }

    Node node() {
        ComboBox<Table> choice =
                Widgets.choice("table-choice", words.say("tab.tables"), tables, table -> words.say(table.title()));
        StackPane shown = Widgets.grown(new StackPane());
        choice.valueProperty().subscribe(table -> shown.getChildren().setAll(listing(table)));
        return Widgets.styled(new VBox(10, choice, shown), "page");
    }

    private Node listing(Table table) {
        Listing<List<String>> listing = new Listing<>("table", words.say(table.title()), words, table.rows());
        IntStream.range(0, table.columns().size()).forEach(c -> {
            String title = words.title(words.say(table.columns().get(c)));
            int longest = table.rows().stream()
                    .mapToInt(row -> row.get(c).length())
                    .max()
                    .orElse(0);
            double width = 9 * Math.clamp(longest, 14, 36);
            if (table.isNumeric(c)) {
                listing.number(title, width, row -> OptionalLong.of(Long.parseLong(row.get(c))));
            } else {
                listing.wrapped(title, width, row -> Words.safe(row.get(c)));
            }
        });
        return listing.node();
    }
}
