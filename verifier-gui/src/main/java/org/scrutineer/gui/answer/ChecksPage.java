package org.scrutineer.gui.answer;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Listing;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.model.CheckResult;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;

/** Every check, with how it ended, its claim and its equation. */
final class ChecksPage {
    private final Words words;
    private final List<Row> rows;

    private record Row(Stage stage, CheckResult check) {}

    ChecksPage(Words words, Report report) {
        this.words = words;
        this.rows = report.stages().stream()
                .flatMap(stage -> stage.checks().stream().map(check -> new Row(stage.stage(), check)))
                .sorted(Comparator.comparing(row -> row.check().status() != Status.FAILED))
                .toList();
    }

    static String explain(Words words, CheckResult check) {
        return words.say("check", check.id(), words.say(check.claim())) + "\n" + words.shared("rule") + " "
                + words.say(check.rule());
    }

    Node node() {
        TextArea details = Widgets.details("check", words.say("details"));
        details.setPrefRowCount(3);
        Listing<Row> table = new Listing<Row>("checks", words.shared("checks"), words, List.of())
                .signed(
                        words.column("status"),
                        180,
                        row -> words.name(row.check().status()),
                        row -> Icon.of(row.check().status()))
                .column(words.column("stage"), 200, row -> words.name(row.stage()), Comparator.comparing(Row::stage))
                .text(
                        words.say("column.claim"),
                        450,
                        row -> words.say(row.check().claim()))
                .text(
                        words.say("column.rule"),
                        290,
                        row -> words.say(row.check().rule()))
                .number(
                        words.column("covered"),
                        100,
                        row -> OptionalLong.of(row.check().count()))
                .onSelect(row -> details.setText(
                        row.map(chosen -> explain(words, chosen.check())).orElse("")));
        TextField filter = Widgets.field("check-filter", words.say("filter"), words.say("filter.checks"));
        filter.textProperty()
                .subscribe(text -> table.show(
                        rows.stream().filter(row -> matches(row, text)).toList()));
        return Widgets.styled(new VBox(8, filter, table.node(), details), "page");
    }

    private boolean matches(Row row, String text) {
        return String.join(" ", words.name(row.stage()), words.name(row.check().status()), explain(words, row.check()))
                .toLowerCase(words.locale())
                .contains(text.strip().toLowerCase(words.locale()));
    }
}
