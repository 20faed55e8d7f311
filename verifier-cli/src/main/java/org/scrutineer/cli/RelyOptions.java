package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.scrutineer.Verifier;
import org.scrutineer.model.Stage;
import picocli.CommandLine.Option;

/** The options that build on an earlier audit. */
final class RelyOptions implements Options {
    @Option(
            names = "--rely-on",
            paramLabel = "REPORT",
            description =
                    "Takes the stages that passed in this JSON report, bare or in a signed container, if it is about the same files. Repeatable.")
    private List<Path> reports = new ArrayList<>();

    @Option(
            names = "--expect-auditor",
            paramLabel = "SIGNER",
            description =
                    "Who may sign such a report: an ID code, a common name, or the SHA-256 of a certificate. Repeatable.")
    private List<String> auditors = new ArrayList<>();

    @Option(
            names = "--auditor-trust",
            paramLabel = "PATH",
            description =
                    "The trust root of those who sign such a report, in the forms of --trust. Default: IVXV's, of which only the state's certificates count. Repeatable.")
    private List<Path> trust = new ArrayList<>();

    @Option(
            names = "--recheck",
            split = ",",
            paramLabel = "STAGE",
            converter = ElectionOptions.StageConverter.class,
            description = "Checks these stages here, even if such a report has passed them.")
    private List<Stage> rechecked = new ArrayList<>();

    @Override
    public void applyTo(Verifier.Builder builder) {
        auditors.forEach(builder::expectAuditor);
        trust.forEach(builder::auditorTrust);
        reports.forEach(builder::relyOn);
        builder.recheck(rechecked);
    }

    /** The files that a run reads for these options. */
    List<Path> files() {
        return Stream.concat(reports.stream(), trust.stream()).toList();
    }
}
