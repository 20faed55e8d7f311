package org.scrutineer.gui.answer;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Listing;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.gui.state.Search;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Report;
import org.scrutineer.report.FindingGroup;

/** Every finding, by kind and filtered by its words. The first cause leads, and what follows from it stands under it. */
final class FindingsPage {
    private static final double ROW_HEIGHT = 29;
    private static final int ROWS = 3;

    private final Context context;
    private final Words words;
    private final Report report;
    private final StackPane page = new StackPane();
    private final FindingPane pane;

    /** The {@code showBallots} opens the ledger at the ballots of some findings. */
    FindingsPage(Context context, Phase.Answered answer, Consumer<List<Finding>> showBallots) {
        this.context = context;
        this.words = context.words();
        this.report = answer.report();
        this.pane = new FindingPane(context, answer, showBallots, finding -> {
            Node list = page.getChildren().getFirst();
            page.getChildren()
                    .setAll(new ExplanationPane(context, answer, finding)
                            .node(() -> page.getChildren().setAll(list)));
        });
    }

    Node node() {
        List<FindingGroup> groups = FindingGroup.of(report);
        ListView<FindingGroup> kinds = kinds();
        TextField filter = Widgets.field("filter", words.say("filter"), words.say("filter.findings"));
        Label count = Widgets.line("", "muted", "small");
        count.setId("shown");
        VBox right = new VBox(8);
        kinds.getSelectionModel()
                .selectedItemProperty()
                .subscribe(group -> right.getChildren().setAll(group == null ? List.of() : group(group)));
        Consumer<List<FindingGroup>> show = found -> {
            kinds.getSelectionModel().clearSelection();
            kinds.getItems().setAll(found);
            kinds.getSelectionModel().selectFirst();
            count.setText(words.say(
                    "shown",
                    found.stream().mapToInt(group -> group.findings().size()).sum(),
                    report.findings().size()));
        };
        show.accept(groups);
        Search search = new Search(context.session());
        filter.textProperty().subscribe((before, text) -> search.start(() -> filtered(groups, text), show));
        page.getChildren()
                .setAll(Widgets.styled(
                        Widgets.columns(new VBox(6, filter, Widgets.grown(kinds), count), 36, right), "page"));
        return page;
    }

    /** A table is there only if there is a choice, and never takes the room of the finding itself. */
    private List<Node> group(FindingGroup group) {
        VBox details = new VBox();
        ScrollPane scrolled = Widgets.scrolling(details, words.say("details"));
        scrolled.prefHeightProperty().bind(details.heightProperty().add(4));
        if (group.findings().size() == 1) {
            details.getChildren().add(pane.node(group, group.first()));
            return List.of(scrolled);
        }
        Listing<Finding> table = new Listing<Finding>("findings", words.shared("findings"), words, List.of())
                // Sorting by the sentence would mean putting 100,000 of them into words.
                .column(
                        words.column("finding"),
                        380,
                        finding -> words.say(finding.message()),
                        Comparator.comparing(finding -> finding.message().key()));
        if (group.findings().stream().anyMatch(finding -> finding.file().isPresent())) {
            table.column(
                    words.say("column.place"),
                    240,
                    words::place,
                    Comparator.<Finding, String>comparing(
                                    finding -> finding.file().orElse(""))
                            .thenComparingLong(finding -> finding.index().orElse(-1)),
                    "path");
        }
        table.onSelect(finding -> details.getChildren()
                .setAll(finding.map(chosen -> pane.node(group, chosen)).stream().toList()));
        table.show(group.findings());
        TableView<Finding> rows = table.node();
        rows.setMinHeight(ROW_HEIGHT * (1.3 + Math.min(ROWS, group.findings().size())));
        rows.setPrefHeight(rows.getMinHeight());
        rows.setMaxHeight(ROW_HEIGHT * (1.3 + group.findings().size()));
        return List.of(scrolled, rows);
    }

    private List<FindingGroup> filtered(List<FindingGroup> groups, String text) {
        String wanted = text.strip().toLowerCase(words.locale());
        return groups.stream()
                .map(group -> {
                    List<Finding> found = group.findings().stream()
                            .filter(finding ->
                                    wanted.isEmpty() || searchable(finding).contains(wanted))
                            .toList();
                    // The remarks are about the whole group.
                    return found.size() == group.findings().size()
                            ? group
                            : new FindingGroup(found, group.follows(), List.of());
                })
                .filter(group -> !group.findings().isEmpty())
                .toList();
    }

    private String searchable(Finding finding) {
        return String.join(
                        " ",
                        words.say(finding.message()),
                        words.place(finding),
                        finding.check().orElse(""))
                .toLowerCase(words.locale());
    }

    private ListView<FindingGroup> kinds() {
        ListView<FindingGroup> list = new ListView<>();
        list.setId("kinds");
        list.setAccessibleText(words.say("kinds"));
        list.setPlaceholder(Widgets.line(words.say("nothing"), "muted"));
        list.setCellFactory(owner -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable FindingGroup group, boolean empty) {
                super.updateItem(group, empty);
                setPrefWidth(0);
                setAccessibleText(
                        group == null
                                ? null
                                : name(group) + " " + count(group) + ". "
                                        + words.say(group.first().message()));
                setGraphic(empty || group == null ? null : entry(group));
            }
        });
        list.setFixedCellSize(62);
        list.setPrefHeight(100);
        return list;
    }

    private String name(FindingGroup group) {
        Finding first = group.first();
        String kind = first.isFirstCause()
                ? words.say("first-cause")
                : group.follows() ? words.say("follows") : words.name(first.severity());
        return kind + first.stage().map(stage -> " · " + words.name(stage)).orElse("");
    }

    private String count(FindingGroup group) {
        return group.findings().size() > 1 ? words.number(group.findings().size()) + " ×" : "";
    }

    private Node entry(FindingGroup group) {
        Label start = Widgets.line((count(group) + " " + words.say(group.first().message())).strip(), "muted", "small");
        start.setWrapText(true);
        start.setMaxHeight(34);
        VBox lines = new VBox(Widgets.line(name(group), group.follows() ? "muted" : "strong"), start);
        HBox row = Widgets.row(
                8, Icon.of(group.first().severity()).node(group.follows() ? 14 : 20), Widgets.styled(lines, "centred"));
        row.setPadding(new Insets(0, 0, 0, group.follows() ? 20 : 0));
        return row;
    }
}
