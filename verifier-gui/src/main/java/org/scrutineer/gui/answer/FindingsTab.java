package org.scrutineer.gui.answer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Listing;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.model.CheckResult;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Report;

/** Every finding: grouped by kind, filtered by its words, and followed down to the record and the equation. */
final class FindingsTab {
    private final Context context;
    private final Words words;
    private final List<Finding> findings;
    private final Map<String, CheckResult> checks = new HashMap<>();
    private final AtomicInteger latestSearch = new AtomicInteger();

    /** The findings of one severity, stage and check; or all of them. */
    private record Kind(Icon icon, String name, String about, List<Finding> findings) {
        @Override
        public String toString() {
            return name + ". " + about;
        }
    }

    FindingsTab(Context context, Report report) {
        this.context = context;
        this.words = context.words();
        this.findings = report.findings();
        report.stages().forEach(stage -> stage.checks().forEach(check -> checks.put(check.id(), check)));
    }

    Node node() {
        ListView<Kind> kinds = kinds();
        TextField filter = Widgets.field("filter", words.say("filter"), words.say("filter.findings"));
        Label count = Widgets.line("", "muted");
        count.setId("shown");
        TextArea details = Widgets.details("finding", words.say("details"));
        HBox offer = new HBox();
        Listing<Finding> table = new Listing<Finding>("findings", words.shared("findings"), words, List.of())
                .signed(
                        words.column("severity"),
                        130,
                        finding -> words.name(finding.severity()),
                        finding -> Icon.of(finding.severity()))
                // Sorting by the sentence would mean putting 100,000 of them into words.
                .column(
                        words.column("finding"),
                        430,
                        finding -> words.say(finding.message()),
                        Comparator.comparing(finding -> finding.message().key()))
                .column(
                        words.say("column.place"),
                        250,
                        words::place,
                        Comparator.<Finding, String>comparing(
                                        finding -> finding.file().orElse(""))
                                .thenComparingLong(finding -> finding.index().orElse(-1)),
                        "path")
                .onSelect(finding -> {
                    details.setText(finding.map(this::explain).orElse(""));
                    offer.getChildren()
                            .setAll(finding.flatMap(Finding::remedy).stream()
                                    .map(remedy -> RemedyButton.of("finding-remedy", context, remedy))
                                    .toList());
                });

        Runnable search = () -> {
            Kind kind = Objects.requireNonNullElse(
                    kinds.getSelectionModel().getSelectedItem(),
                    kinds.getItems().getFirst());
            filter(kind.findings(), filter.getText(), shown -> {
                table.show(shown);
                count.setText(words.say("shown", shown.size(), findings.size()));
            });
        };
        kinds.getSelectionModel().selectedItemProperty().subscribe(search);
        filter.textProperty().subscribe(search);
        kinds.getSelectionModel().selectFirst();
        VBox right = new VBox(8, Widgets.row(12, Widgets.grown(filter), count, offer), table.node(), details);
        return Widgets.styled(Widgets.columns(kinds, 28, right), "page");
    }

    /** A search that a later one has overtaken stops early, and shows nothing. */
    private void filter(List<Finding> among, String text, Consumer<List<Finding>> show) {
        int mine = latestSearch.incrementAndGet();
        String wanted = text.strip().toLowerCase(words.locale());
        context.session()
                .inBackground(
                        () -> among.stream()
                                .takeWhile(finding -> latestSearch.get() == mine)
                                .filter(finding ->
                                        wanted.isEmpty() || searchable(finding).contains(wanted))
                                .toList(),
                        found -> {
                            if (latestSearch.get() == mine) {
                                show.accept(found);
                            }
                        });
    }

    private String searchable(Finding finding) {
        return String.join(
                        " ",
                        words.say(finding.message()),
                        words.place(finding),
                        finding.check().orElse(""))
                .toLowerCase(words.locale());
    }

    private ListView<Kind> kinds() {
        ListView<Kind> list = new ListView<>();
        list.setId("kinds");
        list.setAccessibleText(words.say("kinds"));
        list.getItems()
                .add(new Kind(
                        Icon.NOTE, words.say("kinds.all", findings.size()), words.say("kinds.all.about"), findings));
        findings.stream()
                .collect(Collectors.groupingBy(
                        finding -> List.of(finding.severity(), finding.stage(), finding.check()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(same -> {
                    Finding first = same.getFirst();
                    String about = Stream.concat(
                                    first.stage().map(words::name).stream(),
                                    first.check().map(id -> id.substring(id.lastIndexOf('.') + 1)).stream())
                            .collect(Collectors.joining(" · "));
                    list.getItems()
                            .add(new Kind(
                                    Icon.of(first.severity()),
                                    words.name(first.severity()) + " (" + words.number(same.size()) + ")",
                                    about,
                                    same));
                });
        list.setCellFactory(owner -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable Kind kind, boolean empty) {
                super.updateItem(kind, empty);
                setAccessibleText(kind == null ? null : kind.toString());
                setGraphic(
                        empty || kind == null
                                ? null
                                : Widgets.row(
                                        10,
                                        kind.icon().node(20),
                                        Widgets.styled(
                                                new VBox(
                                                        Widgets.line(kind.name(), "strong"),
                                                        Widgets.line(kind.about(), "muted")),
                                                "centred")));
            }
        });
        list.setFixedCellSize(52);
        list.setPrefHeight(100);
        return list;
    }

    private String explain(Finding finding) {
        List<String> lines = new ArrayList<>(List.of(words.say(finding.message())));
        if (finding.file().isPresent()) {
            lines.add(words.say("column.place") + ": " + words.place(finding));
        }
        finding.check().map(checks::get).ifPresent(check -> lines.add(ChecksTab.explain(words, check)));
        return String.join("\n", lines);
    }
}
