package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.scrutineer.model.Report;
import org.scrutineer.report.Caption;
import org.scrutineer.report.ReportFile;
import org.scrutineer.report.ReportFormat;
import org.scrutineer.report.TextReport;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The files that one run's report goes to. All are checked before the run starts. */
final class Outputs {
    private final List<Output> outputs = new ArrayList<>();

    private record Output(Path path, ReportFile file, ReportFormat format) {}

    /** {@code asked} is the format of a single file whatever its name, and of any among several whose name tells none. */
    Outputs(
            List<Path> paths,
            Optional<ReportFormat> asked,
            ReportFormat usual,
            List<Path> inputs,
            CommandLine command) {
        for (Path path : paths) {
            ReportFormat format = asked.filter(only -> paths.size() == 1)
                    .or(() -> ReportFormat.of(path))
                    .or(() -> asked)
                    .orElse(usual);
            requireAvailable(format, command);
            ReportFile file;
            try {
                file = ReportFile.at(path, inputs);
            } catch (ReportFile.Refusal e) {
                throw new ParameterException(command, "--output: " + e.getMessage(), e);
            }
            if (outputs.stream().anyMatch(other -> other.file().isSameAs(file))) {
                throw new ParameterException(command, "--output: " + path + " is named twice.");
            }
            outputs.add(new Output(path, file, format));
        }
    }

    static void requireAvailable(ReportFormat format, CommandLine command) {
        if (!format.isAvailable()) {
            throw new ParameterException(command, "This installation cannot write " + format.id() + ".");
        }
    }

    List<ReportFormat> formats() {
        return outputs.stream().map(Output::format).toList();
    }

    static String verdict(Report report) {
        return Caption.brief(report).render(Locale.ENGLISH).toLowerCase(Locale.ROOT);
    }

    Optional<ReportFormat> write(Report report, Locale locale, Terminal terminal) {
        String kind = report.isConfidential() ? "confidential report" : "report";
        return write(format -> format.render(report, locale), verdict(report) + "; the " + kind + " is", terminal);
    }

    /** Writes every file that it can. Gives the format of the first that it could not, so that the report is not lost. */
    Optional<ReportFormat> write(Function<ReportFormat, byte[]> content, String what, Terminal terminal) {
        List<String> written = new ArrayList<>();
        List<ReportFormat> lost = new ArrayList<>();
        for (Output output : outputs) {
            try {
                output.file().write(content.apply(output.format()));
                written.add(output.path().toString());
            } catch (ReportFile.Refusal e) {
                terminal.complain(e.getMessage() + (lost.isEmpty() ? " It follows here." : ""));
                lost.add(output.format());
            }
        }
        if (!written.isEmpty()) {
            terminal.err().println(TextReport.escape(what + " in " + String.join(", ", written)));
        }
        return lost.stream().findFirst();
    }
}
