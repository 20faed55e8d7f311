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
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/** Builds a sortable table. Only the rows in sight are put into words, so its length costs nothing. */
public final class Listing<T> {
    private static final KeyCombination COPY = new KeyCodeCombination(KeyCode.C, KeyCombination.SHORTCUT_DOWN);

    private final TableView<T> table = Widgets.styled(new TableView<>(), Styles.DENSE, Styles.STRIPED);
    private final List<Function<T, String>> texts = new ArrayList<>();
    private final Words words;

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
        texts.add(text);
        return this;
    }

    /** Tells of the selected row, or that there is none. */
    public Listing<T> onSelect(Consumer<Optional<T>> listener) {
        table.getSelectionModel().selectedItemProperty().subscribe(row -> listener.accept(Optional.ofNullable(row)));
        return this;
    }

    /** Replaces the rows, keeps the user's order, and selects the first. */
    public void show(List<T> rows) {
        table.getSelectionModel().clearSelection();
        table.getItems().setAll(rows);
        table.sort();
        table.getSelectionModel().selectFirst();
        table.scrollTo(0);
    }

    public TableView<T> node() {
        return Widgets.grown(table);
    }

    private void copySelected() {
        Optional.ofNullable(table.getSelectionModel().getSelectedItem()).ifPresent(row -> {
            ClipboardContent content = new ClipboardContent();
            content.putString(texts.stream().map(text -> text.apply(row)).collect(Collectors.joining(" · ")));
            Clipboard.getSystemClipboard().setContent(content);
        });
    }

    /** JavaFX sorts by mouse only. The same digit again turns the order round. */
    private void sortBy(String key) {
        int index = key.charAt(key.length() - 1) - '1';
        if (index >= 0 && index < table.getColumns().size()) {
            TableColumn<T, ?> column = table.getColumns().get(index);
            boolean rising =
                    table.getSortOrder().contains(column) && column.getSortType() == TableColumn.SortType.ASCENDING;
            column.setSortType(rising ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
            table.getSortOrder().setAll(List.of(column));
        }
    }
}
