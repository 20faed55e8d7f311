package org.scrutineer.gui.state;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Asks the user for files. Each answer is empty if they chose none. */
public interface Choosers {
    List<Path> folder(String title);

    List<Path> files(String title);

    /** Starts in the folder that holds {@code neighbour}. */
    List<Path> filesBeside(String title, Path neighbour);

    Optional<Path> save(String title, String name);
}
