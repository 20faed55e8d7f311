package org.scrutineer.gui.state;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.report.ReportFile;
import org.scrutineer.report.ReportFormat;

/** Writes an answer in several formats under one name, each with its own extension. */
final class Saving {
    private Saving() {}

    /** The dialog has asked before replacing the {@code named} file alone, so no other is replaced. */
    static Notice save(Phase.Answered answer, List<ReportFormat> formats, Path named, Locale locale) {
        Map<ReportFormat, ReportFile> files = new LinkedHashMap<>();
        List<String> saved = new ArrayList<>();
        try {
            for (ReportFormat format : formats) {
                Path path = path(named, format, formats.size() == 1);
                if (!path.equals(named) && Files.exists(path)) {
                    return new Notice(words -> words.say("not-saved.exists", path.toString()), true);
                }
                files.put(format, ReportFile.at(path, answer.run().inputs()));
            }
            for (Map.Entry<ReportFormat, ReportFile> file : files.entrySet()) {
                file.getValue().write(file.getKey().render(answer.report(), locale));
                saved.add(String.valueOf(
                        path(named, file.getKey(), formats.size() == 1).getFileName()));
            }
        } catch (ReportFile.Refusal e) {
            return new Notice(
                    words -> words.say(
                            saved.isEmpty() ? "not-saved" : "not-saved.all",
                            words.say(e.reason()),
                            String.join(", ", saved)),
                    true);
        }
        String folder = String.valueOf(named.toAbsolutePath().getParent());
        return new Notice(words -> words.say("saved", String.join(", ", saved), folder), false);
    }

    private static Path path(Path named, ReportFormat format, boolean alone) {
        Optional<ReportFormat> told = ReportFormat.of(named);
        if (alone || told.equals(Optional.of(format))) {
            return named;
        }
        String name = String.valueOf(named.getFileName());
        return named.resolveSibling(
                (told.isPresent() ? name.substring(0, name.lastIndexOf('.')) : name) + "." + format.extension());
    }
}
