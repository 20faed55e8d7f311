package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.scrutineer.model.Report;
import org.scrutineer.report.JsonReport;
import org.scrutineer.report.JunitBatch;
import org.scrutineer.report.ReportFormat;
import org.scrutineer.report.TextReport;
import picocli.CommandLine.ParameterException;

/** Where the reports of a batch go: to standard output, or to files. */
final class BatchOutputs {
    private final Terminal terminal;
    private final Locale locale;
    private final ReportFormat printed;
    private final Optional<Outputs> files;
    private final JunitBatch junit;
    private final StringBuilder lines = new StringBuilder();

    BatchOutputs(Subcommand command, List<Path> paths, Optional<ReportFormat> asked, List<Path> inputs, Locale locale) {
        this.terminal = command.terminal;
        this.locale = locale;
        this.printed = asked.orElse(ReportFormat.JSON);
        this.junit = new JunitBatch(locale);
        this.files = paths.isEmpty()
                ? Optional.empty()
                : Optional.of(new Outputs(paths, asked, ReportFormat.JSON, inputs, command.commandLine()));
        if (!Set.of(ReportFormat.JSON, ReportFormat.JUNIT)
                .containsAll(files.map(Outputs::formats).orElse(List.of(printed)))) {
            throw new ParameterException(
                    command.commandLine(), "A batch is written as json or junit. For other formats, use verify.");
        }
    }

    /** On standard output, a line of JSON comes as soon as its election is done. */
    void add(Report report) {
        String line = JsonReport.compact(locale).render(report);
        if (files.isPresent()) {
            lines.append(line);
            terminal.err()
                    .println(TextReport.escape(
                            String.join(", ", report.run().paths()) + ": " + Outputs.verdict(report)));
        } else if (printed == ReportFormat.JSON) {
            terminal.print(line);
            return;
        }
        junit.add(report);
    }

    /** Says whether everything was written. What could not go to its file is printed. */
    boolean finish() {
        Optional<ReportFormat> toPrint = files.isPresent()
                ? files.get().write(format -> render(format).getBytes(UTF_8), "the reports are", terminal)
                : Optional.of(printed);
        toPrint.ifPresent(format -> terminal.print(render(format)));
        return files.isEmpty() || toPrint.isEmpty();
    }

    private String render(ReportFormat format) {
        return format == ReportFormat.JUNIT ? junit.render() : lines.toString();
    }
}
