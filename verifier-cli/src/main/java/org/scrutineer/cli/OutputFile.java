package org.scrutineer.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** A file for a report: written whole or not at all, and never among the inputs. */
final class OutputFile {
    private final Path target;

    /** Refuses at once a place that could not be written, so that no long run is wasted. */
    OutputFile(Path path, List<Path> inputs, CommandLine command) {
        try {
            Path absolute = path.toAbsolutePath();
            if (Files.isDirectory(absolute)) {
                throw new ParameterException(command, "--output " + path + " is a folder.");
            }
            this.target = Files.isRegularFile(absolute)
                    ? absolute.toRealPath()
                    : requireNonNull(absolute.getParent()).toRealPath().resolve(absolute.getFileName());
            for (Path input : inputs) {
                if (Files.exists(input) && target.startsWith(input.toRealPath())) {
                    throw new ParameterException(
                            command, "--output " + path + " is among the inputs, which are never written to.");
                }
            }
        } catch (IOException e) {
            throw new ParameterException(command, "The folder of --output " + path + " does not exist.", e);
        }
        if (!isDevice() && !Files.isWritable(target.getParent())) {
            throw new ParameterException(command, "The folder of --output " + path + " cannot be written to.");
        }
    }

    /** Such as /dev/null, or a pipe: it is written to, not replaced. */
    private boolean isDevice() {
        return Files.exists(target) && !Files.isRegularFile(target);
    }

    void write(String content) throws IOException {
        if (isDevice()) {
            Files.writeString(target, content);
            return;
        }
        Path partial =
                target.resolveSibling(".scrutineer-" + ProcessHandle.current().pid() + ".part");
        try {
            Files.writeString(partial, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
