package org.scrutineer.gui;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.scrutineer.gui.state.Choosers;

/** The platform's own dialogs. Each starts where the last one ended. */
final class SystemChoosers implements Choosers {
    private final Window owner;
    private final Remembered remembered;

    SystemChoosers(Window owner, Remembered remembered) {
        this.owner = owner;
        this.remembered = remembered;
    }

    @Override
    public List<Path> folder(String title) {
        DirectoryChooser dialog = new DirectoryChooser();
        dialog.setTitle(title);
        dialog.setInitialDirectory(lastFolder());
        return remember(ask(() -> Stream.ofNullable(dialog.showDialog(owner))));
    }

    @Override
    public List<Path> files(String title) {
        return remember(open(title, lastFolder()));
    }

    @Override
    public List<Path> filesBeside(String title, Path neighbour) {
        return open(title, usable(neighbour.toFile().getParentFile()));
    }

    /** It does not start in the last folder: that is often the election's own, which is never written to. */
    @Override
    public Optional<Path> save(String title, String name) {
        FileChooser dialog = new FileChooser();
        dialog.setTitle(title);
        dialog.setInitialFileName(name);
        return ask(() -> Stream.ofNullable(dialog.showSaveDialog(owner))).stream()
                .findFirst();
    }

    private List<Path> open(String title, @Nullable File start) {
        FileChooser dialog = new FileChooser();
        dialog.setTitle(title);
        dialog.setInitialDirectory(start);
        return ask(() -> Stream.ofNullable(dialog.showOpenMultipleDialog(owner)).flatMap(List::stream));
    }

    /** While a dialog is open, GTK holds its owner at the size that the program last asked for, not at the user's. */
    private List<Path> ask(Supplier<Stream<File>> dialog) {
        double width = owner.getWidth();
        double height = owner.getHeight();
        List<Path> chosen = dialog.get().map(File::toPath).toList();
        owner.setWidth(width);
        owner.setHeight(height);
        return chosen;
    }

    private @Nullable File lastFolder() {
        return usable(remembered.get("folder").map(File::new).orElse(null));
    }

    /** A dialog refuses a folder that is gone, as on a stick that was pulled out. */
    private static @Nullable File usable(@Nullable File folder) {
        return folder != null && folder.isDirectory() ? folder : null;
    }

    private List<Path> remember(List<Path> chosen) {
        chosen.stream().findFirst().map(Path::getParent).ifPresent(folder -> remembered.put("folder", folder));
        return chosen;
    }
}
