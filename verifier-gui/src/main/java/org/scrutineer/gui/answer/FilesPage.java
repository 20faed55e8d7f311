package org.scrutineer.gui.answer;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.FileListing;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.model.Report;

/** Each input with its SHA-256. */
final class FilesPage {
    private final Words words;
    private final Report report;

    FilesPage(Words words, Report report) {
        this.words = words;
        this.report = report;
    }

    Node node() {
        TextArea details = Widgets.details("file", words.say("details"));
        details.setPrefRowCount(2);
        TableView<FileListing.Row> table = FileListing.of(words, report)
                .text("SHA-256", 160, FileListing.Row::sha256, "mono")
                .onSelect(row -> details.setText(row.map(FilesPage::describe).orElse("")))
                .node();
        table.getSelectionModel().selectFirst();
        Label verifier =
                Widgets.line(words.shared("verifier", report.verifierVersion(), report.engine()), "muted", "small");
        return Widgets.styled(new VBox(8, table, details, verifier), "page");
    }

    private static String describe(FileListing.Row row) {
        return Words.safe(row.path()) + "\n" + (row.sha256().isEmpty() ? row.role() : "SHA-256 " + row.sha256());
    }
}
