package org.scrutineer.gui.answer;

import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.ask.PublishedBox;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Listing;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.model.Fingerprint;

/** The box for what was published, above the fingerprints that these files have. */
final class ElectionPage {
    private final Context context;
    private final Words words;
    private final Phase.Answered answer;

    ElectionPage(Context context, Phase.Answered answer) {
        this.context = context;
        this.words = context.words();
        this.answer = answer;
    }

    Node node() {
        List<Fingerprint> prints = answer.report().fingerprints();
        boolean hasOwn = prints.stream().anyMatch(print -> print.id().equals("election"));
        VBox page = new VBox(
                8,
                Widgets.text(words.say(hasOwn ? "published.about" : "published.about.key")),
                new PublishedBox(context, answer.run().unpinned()).node());
        if (!prints.isEmpty()) {
            Label title = Widgets.text(words.say("published.own"), "muted", "small");
            VBox.setMargin(title, new Insets(8, 0, 0, 0));
            page.getChildren().add(title);
            answer.report()
                    .election()
                    .ifPresent(id -> page.getChildren().add(Widgets.line(words.say("published.id", id))));
            page.getChildren().add(fingerprints(prints));
        }
        ScrollPane scrolled = Widgets.scrolling(Widgets.styled(page, "page"), words.say("tab.election"));
        scrolled.setFitToHeight(true);
        return scrolled;
    }

    private Node fingerprints(List<Fingerprint> prints) {
        TableView<Fingerprint> table = new Listing<>("fingerprints", words.shared("fingerprints"), words, prints)
                .wrapped(words.say("column.fingerprint"), 255, print -> words.say(print.name()))
                .signed(
                        words.say("column.compared"),
                        180,
                        print -> words.shared(print.pinned() ? "pinned" : "unpinned"),
                        print -> print.pinned() ? Icon.VERIFIED : Icon.SKIPPED)
                .text("SHA-256", 530, Fingerprint::sha256, "mono")
                .node();
        table.setMinHeight(130);
        return table;
    }
}
