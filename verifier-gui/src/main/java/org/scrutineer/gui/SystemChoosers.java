package org.scrutineer.gui;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.scrutineer.gui.state.Choosers;

/** The platform's own dialogs. Each starts where the last one ended. */
final class SystemChoosers implements Choosers {
    private final Window owner;
    private @Nullable File start;

    SystemChoosers(Window owner) {
        this.owner = owner;
    }

    @Override
    public List<Path> folder(String title) {
        DirectoryChooser dialog = new DirectoryChooser();
        dialog.setTitle(title);
        dialog.setInitialDirectory(start());
        return chosen(Stream.ofNullable(dialog.showDialog(owner)));
    }

    @Override
    public List<Path> files(String title) {
        return chosen(
                Stream.ofNullable(dialog(title).showOpenMultipleDialog(owner)).flatMap(List::stream));
    }

    @Override
    public Optional<Path> save(String title, String name) {
        FileChooser dialog = dialog(title);
        // The last folder is usually the election's own, which is never written to.
        dialog.setInitialDirectory(null);
        dialog.setInitialFileName(name);
        return Optional.ofNullable(dialog.showSaveDialog(owner)).map(File::toPath);
    }

    private FileChooser dialog(String title) {
        FileChooser dialog = new FileChooser();
        dialog.setTitle(title);
        dialog.setInitialDirectory(start());
        return dialog;
    }

    /** A dialog refuses a folder that is gone, as on a stick that was pulled out. */
    private @Nullable File start() {
        return start != null && start.isDirectory() ? start : null;
    }

    private List<Path> chosen(Stream<File> files) {
        List<File> all = files.toList();
        all.stream().findFirst().ifPresent(first -> start = first.getParentFile());
        return all.stream().map(File::toPath).toList();
    }
}
