package org.scrutineer.gui.look;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Small controls in the window's style. */
public final class Widgets {
    private Widgets() {}

    public static String stylesheet() {
        return requireNonNull(Widgets.class.getResource("window.css")).toExternalForm();
    }

    public static <T extends Node> T styled(T node, String... classes) {
        node.getStyleClass().addAll(classes);
        return node;
    }

    /** One line, which is cut short if it does not fit. */
    public static Label line(String text, String... classes) {
        return styled(new Label(text), classes);
    }

    /** Text that wraps, and is never cut short. */
    public static Label text(String text, String... classes) {
        Label label = line(text, classes);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        label.setMaxWidth(Double.MAX_VALUE);
        return label;
    }

    public static Button button(String id, String text, Runnable action, String... classes) {
        Button button = styled(new Button(text), classes);
        button.setId(id);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static TextField field(String id, String name, String prompt) {
        TextField field = new TextField();
        field.setId(id);
        field.setAccessibleText(name);
        field.setPromptText(prompt);
        return field;
    }

    /** Text that can be selected and copied. */
    public static TextArea details(String id, String name) {
        TextArea area = styled(new TextArea(), "details");
        area.setId(id);
        area.setAccessibleText(name);
        area.setPromptText(name);
        area.setEditable(false);
        area.setWrapText(true);
        area.setPrefRowCount(4);
        area.setMinHeight(Region.USE_PREF_SIZE);
        return area;
    }

    public static HBox row(double gap, Node... children) {
        HBox row = new HBox(gap, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** An icon with text beside its top. */
    public static HBox signed(Icon icon, Node... lines) {
        return new HBox(10, icon.node(20), grown(new VBox(2, lines)));
    }

    public static Region spacer() {
        return grown(new Region());
    }

    /** Takes the room that is left in its row or column. */
    public static <T extends Node> T grown(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    /** Is never cut short. */
    public static <T extends Region> T whole(T node) {
        node.setMinWidth(Region.USE_PREF_SIZE);
        return node;
    }

    /** Acts on the value now, and on its changes while the node is in the window. A view that is gone can then be collected. */
    public static <T> void follow(Node node, ObservableValue<T> value, Consumer<T> action) {
        value.when(node.sceneProperty().map(scene -> true).orElse(false)).subscribe(action);
    }

    /** Takes files that are dropped on it, which the window would otherwise take for an election's. */
    public static <T extends Node> T receiving(T node, Consumer<List<Path>> action) {
        node.setOnDragDropped(event -> {
            event.setDropCompleted(true);
            event.consume();
            action.accept(
                    event.getDragboard().getFiles().stream().map(File::toPath).toList());
        });
        return node;
    }

    public static void copy(String text) {
        ClipboardContent content = new ClipboardContent();
        content.putString(text);
        Clipboard.getSystemClipboard().setContent(content);
    }

    public static Hyperlink link(String id, String text, Runnable action) {
        Hyperlink link = new Hyperlink(text);
        link.setId(id);
        link.setOnAction(event -> action.run());
        return link;
    }

    /** A list to choose from, with its first item chosen. */
    public static <T> ComboBox<T> choice(String id, String name, List<T> items, Function<T, String> text) {
        ComboBox<T> choice = new ComboBox<>(FXCollections.observableArrayList(items));
        choice.setId(id);
        choice.setAccessibleText(name);
        choice.setConverter(naming(text));
        choice.getSelectionModel().selectFirst();
        return choice;
    }

    /** Takes no room while it is hidden. */
    public static <T extends Node> T shownWhile(ObservableValue<Boolean> condition, T node) {
        node.visibleProperty().bind(condition);
        node.managedProperty().bind(condition);
        return node;
    }

    /** Columns side by side, in these percentages of the width. */
    public static GridPane columns(Node left, int percent, Node right) {
        GridPane grid = new GridPane(28, 0);
        for (int share : List.of(percent, 100 - percent)) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(share);
            grid.getColumnConstraints().add(column);
        }
        grid.addRow(0, left, right);
        GridPane.setVgrow(left, Priority.ALWAYS);
        return grid;
    }

    /** Scrolls up and down, also by keyboard. */
    public static ScrollPane scrolling(Node content, String name) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        pane.setFocusTraversable(true);
        pane.setAccessibleText(name);
        return pane;
    }

    private static <T> StringConverter<T> naming(Function<T, String> name) {
        return new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : name.apply(item);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("the choice cannot be typed");
            }
        };
    }
}
