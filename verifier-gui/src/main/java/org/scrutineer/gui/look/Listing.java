package org.scrutineer.gui.look;

import atlantafx.base.theme.Styles;
import java.text.Collator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.Region;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** Builds a sortable table. Only the rows in sight are put into words, so its length costs nothing. */
public final class Listing<T> {
    private static final double CELL_PADDING = 24;
    private static final Font HEADING = Font.font("System", FontWeight.BOLD, 14);
    private static final KeyCombination COPY = new KeyCodeCombination(KeyCode.C, KeyCombination.SHORTCUT_DOWN);

    private final TableView<T> table = Widgets.styled(new TableView<>(), Styles.DENSE, Styles.STRIPED);
    private final List<Function<T, String>> texts = new ArrayList<>();
    private final List<TableColumn<T, T>> columns = new ArrayList<>();
    private final Words words;
    private boolean showsDetails;

    public Listing(String id, String name, Words words, List<T> rows) {
        this.words = words;
        table.setId(id);
        table.setAccessibleText(name);
        table.setItems(FXCollections.observableArrayList(rows));
        table.setPlaceholder(Widgets.line(words.say("nothing"), "muted"));
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.setPrefSize(200, 100);
        table.setOnKeyPressed(event -> {
            if (COPY.match(event)) {
                copySelected();
            } else if (event.isShortcutDown() && event.getCode().isDigitKey()) {
                sortBy(event.getCode().getName());
            }
        });
    }

    /** A column of texts in the order of the language. The widths are shares of the whole. */
    public Listing<T> text(String title, double width, Function<T, String> text, String... classes) {
        Collator alphabet = Collator.getInstance(words.locale());
        return column(title, width, text, Comparator.comparing(text, alphabet), classes);
    }

    /** A column of numbers; a missing one is a dash. */
    public Listing<T> number(String title, double width, Function<T, OptionalLong> number) {
        Function<T, String> text = row ->
                number.apply(row).stream().mapToObj(words::number).findFirst().orElse("–");
        return column(
                title,
                width,
                text,
                Comparator.comparingLong(row -> number.apply(row).orElse(Long.MIN_VALUE)),
                "number");
    }

    /** A column in an order of its own. */
    public Listing<T> column(
            String title, double width, Function<T, String> text, Comparator<T> order, String... classes) {
        return add(title, width, text, order, row -> Optional.empty(), classes);
    }

    /** A column of words with their icons. */
    public Listing<T> signed(String title, double width, Function<T, String> text, Function<T, Icon> icon) {
        return add(title, width, text, Comparator.comparing(icon), row -> Optional.of(icon.apply(row)));
    }

    private Listing<T> add(
            String title,
            double width,
            Function<T, String> text,
            Comparator<T> order,
            Function<T, Optional<Icon>> icon,
            String... classes) {
        TableColumn<T, T> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setMinWidth(widthOfHeading(title));
        column.setReorderable(false);
        column.setComparator(order);
        column.getStyleClass().addAll(classes);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setCellFactory(owner -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable T row, boolean empty) {
                super.updateItem(row, empty);
                setText(empty || row == null ? null : text.apply(row));
                setGraphic(
                        empty || row == null
                                ? null
                                : icon.apply(row).map(sign -> sign.node(16)).orElse(null));
            }
        });
        table.getColumns().add(column);
        columns.add(column);
        texts.add(text);
        return this;
    }

    private static double widthOfHeading(String title) {
        Text heading = new Text(title);
        heading.setFont(HEADING);
        return heading.getLayoutBounds().getWidth() + CELL_PADDING + 4;
    }

    /** A column of texts that wrap, so that each is whole. */
    public Listing<T> wrapped(String title, double width, Function<T, String> text) {
        text(title, width, text);
        return drawn(column -> new TableCell<>() {
            private final Label label = Widgets.text("");

            @Override
            protected void updateItem(@Nullable T row, boolean empty) {
                super.updateItem(row, empty);
                label.setText(row == null ? "" : text.apply(row));
                label.prefWidthProperty().bind(column.widthProperty().subtract(CELL_PADDING));
                setGraphic(empty || row == null ? null : label);
            }

            @Override
            protected double computePrefHeight(double width) {
                label.applyCss();
                return label.prefHeight(column.getWidth() - CELL_PADDING) + CELL_PADDING / 3;
            }
        });
    }

    /** A column of pictures, in this order. */
    public Listing<T> pictures(double width, Function<T, Node> picture, Comparator<T> order) {
        column("", width, row -> "", order);
        return drawn(column -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable T row, boolean empty) {
                super.updateItem(row, empty);
                setGraphic(empty || row == null ? null : picture.apply(row));
                if (getGraphic() instanceof Region region) {
                    region.prefWidthProperty().bind(column.widthProperty().subtract(CELL_PADDING));
                }
            }
        });
    }

    private Listing<T> drawn(Function<TableColumn<T, T>, TableCell<T, T>> cell) {
        columns.getLast().setCellFactory(cell::apply);
        return this;
    }

    /** Shows rows that are too many to copy or to sort. */
    public void browse(List<T> rows) {
        columns.forEach(column -> column.setSortable(false));
        table.getSelectionModel().clearSelection();
        table.setItems(FXCollections.observableList(rows));
        table.getSelectionModel().selectFirst();
        table.scrollTo(0);
    }

    /** Tells of the selected row, or that there is none. */
    public Listing<T> onSelect(Consumer<Optional<T>> listener) {
        showsDetails = true;
        table.getSelectionModel().selectedItemProperty().subscribe(row -> listener.accept(Optional.ofNullable(row)));
        return this;
    }

    /** Replaces the rows, and keeps the user's order. The first is selected only for its details: else it would look like a winner. */
    public void show(List<T> rows) {
        table.getSelectionModel().clearSelection();
        table.getItems().setAll(rows);
        table.sort();
        if (showsDetails) {
            table.getSelectionModel().selectFirst();
        }
        table.scrollTo(0);
    }

    public TableView<T> node() {
        return Widgets.grown(table);
    }

    private void copySelected() {
        Optional.ofNullable(table.getSelectionModel().getSelectedItem()).ifPresent(row -> {
            Widgets.copy(texts.stream()
                    .map(text -> text.apply(row))
                    .filter(text -> !text.isEmpty())
                    .collect(Collectors.joining(" · ")));
        });
    }

    /** JavaFX sorts by mouse only. The same digit again turns the order round. */
    private void sortBy(String key) {
        int index = key.charAt(key.length() - 1) - '1';
        if (index >= 0 && index < columns.size() && columns.get(index).isSortable()) {
            TableColumn<T, ?> column = table.getColumns().get(index);
            boolean rising =
                    table.getSortOrder().contains(column) && column.getSortType() == TableColumn.SortType.ASCENDING;
            column.setSortType(rising ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
            table.getSortOrder().setAll(List.of(column));
        }
    }
}
