package org.scrutineer.gui.state;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.scrutineer.Receipt;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Match;
import org.scrutineer.model.Message;

/** What the user asks of an election. None of it takes part in a run, so it can be asked before one or after. */
public final class Questions {
    private final ObjectProperty<List<String>> published = new SimpleObjectProperty<>(List.of());
    private final StringProperty draft = new SimpleStringProperty("");
    private final StringProperty tracker = new SimpleStringProperty("");
    private final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.OVERVIEW);
    private Optional<Path> receipt = Optional.empty();

    Questions() {
        tracker.subscribe(() -> receipt = Optional.empty());
    }

    /** The values that the files are compared with. */
    public ReadOnlyObjectProperty<List<String>> published() {
        return published;
    }

    /** What is being typed. Half a fingerprint must not fail an election, so it counts only once it is {@linkplain #enter entered}. */
    public StringProperty draft() {
        return draft;
    }

    public StringProperty tracker() {
        return tracker;
    }

    public ObjectProperty<Page> page() {
        return page;
    }

    /** The file that the tracker was read from, if a verification would check it. */
    public Optional<Path> receipt() {
        return receipt;
    }

    void ask(Receipt read, Path file) {
        tracker.set(read.tracker());
        receipt = read.isEvidence() ? Optional.of(file.toAbsolutePath()) : Optional.empty();
        page.set(Page.BALLOTS);
    }

    private Stream<String> drafted() {
        return Stream.of(draft.get().split(";")).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** Why the draft cannot be entered, if it cannot. */
    public Optional<Message> objection(Inspection files) {
        return drafted()
                .map(files::match)
                .filter(match -> match.kind() == Match.Kind.GARBLED)
                .map(Match::what)
                .findFirst();
    }

    /** Moves the draft among the published values, unless it is garbled. */
    public boolean enter(Inspection files) {
        if (objection(files).isPresent()) {
            return false;
        }
        List<String> all =
                Stream.concat(published.get().stream(), drafted()).distinct().toList();
        draft.set("");
        if (!all.equals(published.get())) {
            published.set(all);
        }
        return true;
    }

    public void withdraw(String value) {
        published.set(
                published.get().stream().filter(other -> !other.equals(value)).toList());
    }

    void clear() {
        published.set(List.of());
        draft.set("");
        tracker.set("");
    }
}
