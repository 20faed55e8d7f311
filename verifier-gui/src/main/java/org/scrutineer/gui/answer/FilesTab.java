package org.scrutineer.gui.answer;

import java.util.Comparator;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.FileListing;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Listing;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Report;

/** The fingerprints to compare with the published ones, and each input with its SHA-256. */
final class FilesTab {
    private static final double ROW_HEIGHT = 29;
    private static final int MOST_ROWS = 5;

    private final Words words;
    private final Report report;

    FilesTab(Words words, Report report) {
        this.words = words;
        this.report = report;
    }

    Node node() {
        VBox page = new VBox(10);
        if (!report.fingerprints().isEmpty()) {
            page.getChildren().add(fingerprints());
        }
        page.getChildren()
                .add(FileListing.of(words, report)
                        .column(
                                "SHA-256",
                                530,
                                FileListing.Row::sha256,
                                Comparator.comparing(FileListing.Row::sha256),
                                "mono")
                        .node());
        page.getChildren()
                .add(Widgets.line(
                        words.shared("verifier", report.verifierVersion(), report.engine()) + " · "
                                + words.say("copy-hint"),
                        "muted"));
        return Widgets.styled(page, "page");
    }

    private Node fingerprints() {
        TableView<Fingerprint> table = new Listing<>(
                        "fingerprints", words.shared("fingerprints"), words, report.fingerprints())
                .text(words.say("column.fingerprint"), 330, print -> words.say(print.name()))
                .signed(
                        words.say("column.compared"),
                        400,
                        print -> words.shared(print.pinned() ? "pinned" : "unpinned"),
                        print -> print.pinned() ? Icon.VERIFIED : Icon.SKIPPED)
                .text("SHA-256", 530, Fingerprint::sha256, "mono")
                .node();
        table.setMinHeight(
                ROW_HEIGHT * (1.3 + Math.min(MOST_ROWS, report.fingerprints().size())));
        table.setMaxHeight(table.getMinHeight());
        return table;
    }
}
