package org.scrutineer.gui.answer;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.model.Report;
import org.scrutineer.report.Caption;

/** The verdict, large, with all that must stand beside it. It stays in sight above every tab. */
final class Banner {
    private final Words words;
    private final Report report;
    private final Caption caption;

    /** What a screen reader says for the whole. */
    private final List<String> spoken = new ArrayList<>();

    Banner(Words words, Report report) {
        this.words = words;
        this.report = report;
        this.caption = Caption.of(report);
    }

    Node node(Node actions) {
        Icon icon = Icon.of(report.verdict());
        VBox claim = new VBox(
                2,
                top(),
                spoken("headline", Widgets.text(words.say(report.headline()), "headline")),
                spoken(
                        "limits",
                        Widgets.text(words.shared("limits." + report.verdict().id()))));
        VBox banner = Widgets.styled(
                new VBox(8, Widgets.row(22, icon.node(88), Widgets.grown(claim), actions)), "banner", icon.tone());
        VBox facts = facts();
        if (!facts.getChildren().isEmpty()) {
            banner.getChildren().add(facts);
        }
        banner.setMinHeight(Region.USE_PREF_SIZE);
        // The focus comes here first, so that a screen reader begins with the verdict.
        banner.setFocusTraversable(true);
        banner.setAccessibleRole(AccessibleRole.TEXT);
        banner.setAccessibleText(String.join("\n", spoken));
        return banner;
    }

    private Node top() {
        Label word = whole(spoken("verdict", Widgets.line(words.say(caption.word()), "verdict")));
        HBox top = new HBox(16, report.isPartial() ? Widgets.styled(word, "partial") : word);
        top.setAlignment(Pos.BASELINE_LEFT);
        caption.labels().forEach(label -> top.getChildren().add(badge("label", words.say(label), "damaged")));
        String ballots = report.ballots().stream()
                .mapToObj(count -> " · " + words.shared("ballots", count))
                .collect(Collectors.joining());
        top.getChildren().add(Widgets.line(words.identity(report) + ballots));
        return top;
    }

    private VBox facts() {
        VBox facts = Widgets.styled(new VBox(2), "facts");
        facts.setId("facts");
        List<Node> lines = facts.getChildren();
        if (report.isConfidential()) {
            lines.add(badge("confidential", words.shared("confidential"), "bad"));
        }
        if (!caption.subjects().isEmpty()) {
            lines.add(subjects());
        }
        if (caption.unlisted() > 0) {
            lines.add(spoken("unlisted", Widgets.line(words.say("subjects.more", caption.unlisted()))));
        }
        caption.remarks().forEach(remark -> lines.add(spoken("remark", Widgets.text(words.say(remark)))));
        return facts;
    }

    private Node subjects() {
        GridPane grid = new GridPane(24, 2);
        for (Caption.Subject subject : caption.subjects()) {
            Label name =
                    spoken("subject", Widgets.line(Words.safe(subject.name().render(words.locale()))));
            name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
            String hash = subject.sha256().isEmpty() ? "" : "SHA-256 " + subject.sha256();
            grid.addRow(grid.getRowCount(), name, whole(Widgets.line(hash, "mono")));
        }
        return grid;
    }

    private Label badge(String id, String text, String tone) {
        return whole(spoken(id, Widgets.line(text, "badge", tone)));
    }

    private Label spoken(String id, Label label) {
        label.setId(id);
        spoken.add(label.getText());
        return label;
    }

    private static Label whole(Label label) {
        label.setMinWidth(Region.USE_PREF_SIZE);
        return label;
    }
}
