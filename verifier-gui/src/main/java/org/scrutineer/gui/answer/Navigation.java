package org.scrutineer.gui.answer;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Page;
import org.scrutineer.model.Report;

/** The list of an answer's pages. The arrow keys move through it. */
final class Navigation {
    private final Words words;
    private final Report report;
    private final ObjectProperty<Page> page;

    Navigation(Words words, Report report, ObjectProperty<Page> page) {
        this.words = words;
        this.report = report;
        this.page = page;
    }

    Node node(List<Page> pages) {
        VBox list = Widgets.styled(new VBox(1), "questions");
        Map<Page, ToggleButton> buttons = new EnumMap<>(Page.class);
        for (Page one : pages) {
            boolean isQuestion = one.compareTo(Page.LEDGER) < 0;
            if (!isQuestion && buttons.keySet().stream().allMatch(before -> before.compareTo(Page.LEDGER) < 0)) {
                list.getChildren().add(Widgets.line(words.say("tabs.details"), "muted", "small", "caption"));
            }
            ToggleButton button =
                    Widgets.styled(new ToggleButton(title(one)), "tab-button", isQuestion ? "question" : "detail");
            button.setId("tab-" + one.id());
            button.setMaxWidth(Double.MAX_VALUE);
            button.setWrapText(true);
            button.setOnAction(event -> {
                button.setSelected(true);
                page.set(one);
            });
            button.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
                if (event.getCode().isArrowKey()) {
                    int step = event.getCode() == KeyCode.UP || event.getCode() == KeyCode.LEFT ? -1 : 1;
                    Page next = pages.get(Math.floorMod(pages.indexOf(one) + step, pages.size()));
                    page.set(next);
                    requireNonNull(buttons.get(next)).requestFocus();
                    event.consume();
                }
            });
            button.focusTraversableProperty().bind(button.selectedProperty());
            buttons.put(one, button);
            list.getChildren().add(button);
        }
        Widgets.follow(
                list,
                page,
                wanted -> buttons.forEach(
                        (one, button) -> button.setSelected(one == (pages.contains(wanted) ? wanted : Page.OVERVIEW))));
        ScrollPane scrolled = Widgets.styled(Widgets.scrolling(list, words.say("tabs")), "navigation");
        scrolled.setId("tabs");
        scrolled.setFocusTraversable(false);
        return scrolled;
    }

    private String title(Page one) {
        if (one != Page.FINDINGS) {
            return words.say("tab." + one.id());
        }
        return words.say(
                switch (report.verdict()) {
                    case VERIFIED -> "tab.findings.verified";
                    case INCOMPLETE -> "tab.findings.incomplete";
                    case FAILED, UNREADABLE, ERROR -> "tab.findings";
                });
    }
}
