package org.scrutineer.gui.state;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Files that the user has chosen for one purpose. */
public final class Chosen {
    private final ObjectProperty<List<Path>> paths = new SimpleObjectProperty<>(List.of());

    public ReadOnlyObjectProperty<List<Path>> paths() {
        return paths;
    }

    public void add(List<Path> more) {
        paths.set(Stream.concat(paths.get().stream(), more.stream()).distinct().toList());
    }

    public void clear() {
        paths.set(List.of());
    }
}
