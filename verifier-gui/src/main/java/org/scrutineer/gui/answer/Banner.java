package org.scrutineer.gui.answer;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.AccessibleRole;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.model.ReliedReport;
import org.scrutineer.model.Report;
import org.scrutineer.model.Tie;
import org.scrutineer.report.Caption;

/** The verdict, large, with all that must stand beside it. It stays in sight above every page. */
final class Banner {
    private static final double TIE_WIDTH = 226;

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

    /** The {@code compare} leads to the box for published values. */
    Node node(Runnable compare) {
        Icon icon = Icon.of(report.verdict());
        VBox claim = Widgets.styled(
                new VBox(
                        1,
                        top(),
                        spoken("headline", Widgets.text(words.say(report.claim()), "headline")),
                        spoken("limits", Widgets.text(words.say(Caption.limits(report)), "small"))),
                "centred");
        HBox top = Widgets.row(18, icon.node(64), Widgets.grown(claim));
        if (report.system().isPresent()) {
            top.getChildren().add(tie(compare));
        }
        VBox banner = Widgets.styled(new VBox(6, top, facts()), "banner", icon.tone());
        banner.setMinHeight(Region.USE_PREF_SIZE);
        // The focus comes here first, so that a screen reader begins with the verdict.
        banner.setFocusTraversable(true);
        banner.setAccessibleRole(AccessibleRole.TEXT);
        banner.setAccessibleText(String.join("\n", spoken));
        return banner;
    }

    private Node top() {
        Label word = Widgets.whole(spoken("verdict", Widgets.line(words.say(Caption.lead(report)), "verdict")));
        FlowPane top = new FlowPane(
                12, 2, report.isPartial() || report.isPublicPartVerified() ? Widgets.styled(word, "long") : word);
        Caption.labelsOfLead(report)
                .forEach(label -> top.getChildren().add(badge("label", words.say(label), "damaged")));
        return top;
    }

    /** Filled if the question is settled, and an outline if it is open, so that the two differ from across a room. */
    private Node tie(Runnable compare) {
        Tie tie = report.tie();
        Icon icon = switch (tie) {
            case TIED -> Icon.LINKED;
            case OTHER -> Icon.FAILED;
            case KEY_ONLY, RESULT_ONLY, UNSETTLED, NAMED, UNPROVEN, UNTIED -> Icon.UNLINKED;
        };
        Label title = spoken("tie-title", Widgets.text(words.say(tie.title()), "title"));
        Label about = Widgets.text(tie == Tie.UNTIED ? words.say("tie.invitation") : words.say(tie.meaning()), "small");
        VBox lines = new VBox(1, title, about);
        lines.setPrefWidth(TIE_WIDTH);
        Button tile =
                Widgets.button("tie", "", compare, "tie", icon.tone(), icon == Icon.UNLINKED ? "unsettled" : "settled");
        tile.setGraphic(new Group(Widgets.row(12, icon.node(40), lines)));
        tile.setAccessibleText(title.getText() + ". " + about.getText());
        return tile;
    }

    private Node facts() {
        VBox facts = Widgets.styled(new VBox(1), "facts");
        facts.setId("facts");
        List<Node> lines = facts.getChildren();
        if (report.isConfidential()) {
            lines.add(badge("confidential", words.shared("confidential"), "bad"));
        }
        String ballots = report.ballots().stream()
                .mapToObj(count -> " · " + words.shared("ballots", count))
                .collect(Collectors.joining());
        Stream<String> remarks = caption.remarks().stream()
                .filter(remark -> !Caption.namesReliedReport(remark) && !Caption.isQuotation(remark))
                .map(words::say);
        lines.add(spoken(
                "remarks",
                Widgets.text(Stream.concat(Stream.of(words.identity(report) + ballots), remarks)
                        .collect(Collectors.joining(" · ")))));
        caption.remarks().stream()
                .filter(Caption::isQuotation)
                .forEach(remark -> lines.add(spoken("quotation", Widgets.text(words.say(remark)))));
        if (!caption.subjects().isEmpty() || !report.reliedOn().isEmpty()) {
            lines.add(subjects());
        }
        if (caption.unlisted() > 0) {
            lines.add(spoken("unlisted", Widgets.line(words.say("subjects.more", caption.unlisted()))));
        }
        return facts;
    }

    private Node subjects() {
        GridPane grid = new GridPane(24, 1);
        for (Caption.Subject subject : caption.subjects()) {
            addFile(
                    grid,
                    spoken("subject", Widgets.line(Words.safe(subject.name().render(words.locale())))),
                    subject.sha256());
        }
        for (ReliedReport relied : report.reliedOn()) {
            String name = relied.path().replaceFirst("(?s)^.*[/\\\\]", "");
            addFile(grid, spoken("relied", Widgets.line(words.say("relied", name))), relied.sha256());
        }
        return grid;
    }

    private static void addFile(GridPane grid, Label name, String sha256) {
        name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        String hash = sha256.isEmpty() ? "" : "SHA-256 " + sha256;
        grid.addRow(grid.getRowCount(), name, Widgets.whole(Widgets.line(hash, "mono")));
    }

    private Label badge(String id, String text, String tone) {
        return Widgets.whole(spoken(id, Widgets.line(text, "badge", tone)));
    }

    private Label spoken(String id, Label label) {
        label.setId(id);
        spoken.add(label.getText());
        return label;
    }
}
