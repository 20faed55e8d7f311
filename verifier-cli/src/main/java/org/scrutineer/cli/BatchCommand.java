package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.ReportFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code scrutineer batch}. */
@Command(
        name = "batch",
        sortOptions = false,
        description = "Verifies each path as its own election. Exits with the worst verdict.",
        footer = "  scrutineer batch --pins samples/ci/pins.json --strict --output results.xml")
final class BatchCommand extends Subcommand {
    @Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            description = "A folder or an archive for each election. Default: those that --pins names.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--pins",
            paramLabel = "FILE",
            description = "A JSON object with each election's path, and its own pins and options.")
    private @Nullable Path pins;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "json, a report on each line, or junit. Default: junit for an --output that ends in .xml, else json.")
    private @Nullable ReportFormat format;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Writes the reports to this file, outside the packages. Repeatable.")
    private List<Path> outputs = new ArrayList<>();

    @Mixin
    private ElectionOptions shared = new ElectionOptions();

    @Mixin
    private Strict strict = new Strict();

    @Mixin
    private PersonalData personalData = new PersonalData();

    @Mixin
    private EngineOptions engine = new EngineOptions();

    @Mixin
    private Language language = new Language();

    private record Job(Path path, List<Path> trusted, Verifier verifier) {}

    BatchCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        List<Job> jobs = jobs();
        List<Path> inputs = new ArrayList<>(Optional.ofNullable(pins).stream().toList());
        jobs.forEach(job -> {
            inputs.add(job.path());
            inputs.addAll(job.trusted());
        });
        BatchOutputs reports = new BatchOutputs(this, outputs, Optional.ofNullable(format), inputs, language.locale());
        Verdict worst = Verdict.VERIFIED;
        for (Job job : jobs) {
            Report report = verify(job.verifier(), List.of(job.path()));
            reports.add(report);
            worst = worst.worse(report.verdict());
        }
        return (reports.finish() ? worst : worst.worse(Verdict.ERROR)).exitCode();
    }

    /** Every option is checked before the first election is. */
    private List<Job> jobs() {
        requireNamed(paths);
        Optional<PinsFile> own = Optional.ofNullable(pins).map(file -> new PinsFile(file, commandLine()));
        List<Path> elections = paths.isEmpty()
                ? own.orElseThrow(() -> new ParameterException(commandLine(), "Name a PATH, or give --pins."))
                        .paths()
                : paths;
        return elections.stream()
                .map(path -> {
                    ElectionOptions options =
                            own.map(file -> file.options(path)).orElse(shared);
                    return new Job(path, options.trusted(), verifier(options, strict, personalData, engine));
                })
                .toList();
    }
}
