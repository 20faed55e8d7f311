package org.scrutineer.gui.answer;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.CustomMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.report.ReportFormat;

/** Saves the report in all the formats that are ticked. */
final class SaveMenu {
    private static final List<ReportFormat> ORDER = List.of(
            ReportFormat.PDF,
            ReportFormat.HTML,
            ReportFormat.JSON,
            ReportFormat.XLSX,
            ReportFormat.CSV,
            ReportFormat.JUNIT,
            ReportFormat.TEXT);
    private static final Set<ReportFormat> USUAL = Set.of(ReportFormat.PDF, ReportFormat.HTML, ReportFormat.JSON);
    private static final int LONGEST_NAME = 60;

    private final Context context;
    private final Phase.Answered answer;
    private final MenuButton menu;
    private final Map<ReportFormat, CheckBox> boxes = new LinkedHashMap<>();

    SaveMenu(Context context, Phase.Answered answer) {
        this.context = context;
        this.answer = answer;
        Words words = context.words();
        this.menu = Widgets.whole(new MenuButton(words.say("save")));
        menu.setId("save");
        MenuItem confirm = new MenuItem(words.say("save.ticked"));
        confirm.getStyleClass().add("confirm");
        confirm.setId("save-ticked");
        confirm.setOnAction(event -> save());
        for (ReportFormat format : ORDER) {
            CheckBox box = new CheckBox(words.say("format." + format.id()));
            box.setId("save-" + format.id());
            box.setDisable(!format.isAvailable()
                    || ((format == ReportFormat.CSV || format == ReportFormat.XLSX)
                            && answer.report().results().isEmpty()));
            box.setSelected(USUAL.contains(format) && !box.isDisabled());
            // The item ticks the box, so that the mouse and the keyboard do the same.
            box.setMouseTransparent(true);
            box.setFocusTraversable(false);
            CustomMenuItem item = new CustomMenuItem(new HBox(box), false);
            item.setDisable(box.isDisabled());
            item.setOnAction(event -> {
                box.setSelected(!box.isSelected());
                confirm.setDisable(ticked().isEmpty());
            });
            boxes.put(format, box);
            menu.getItems().add(item);
        }
        menu.getItems().addAll(new SeparatorMenuItem(), confirm);
    }

    Node node() {
        return menu;
    }

    void open() {
        menu.requestFocus();
        menu.show();
    }

    private List<ReportFormat> ticked() {
        return ORDER.stream()
                .filter(format -> requireNonNull(boxes.get(format)).isSelected())
                .toList();
    }

    private void save() {
        menu.hide();
        List<ReportFormat> formats = ticked();
        String election = answer.report()
                .election()
                .map(id -> "-" + id.replaceAll("[^\\p{L}\\p{N}_-]", "_"))
                .orElse("");
        String name = "scrutineer" + election.substring(0, Math.min(LONGEST_NAME, election.length())) + "."
                + formats.getFirst().extension();
        context.choosers()
                .save(context.words().say("save"), name)
                .ifPresent(path -> context.session()
                        .save(answer, formats, path, context.words().locale()));
    }
}
