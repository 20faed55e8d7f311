package org.scrutineer.cli;

import org.scrutineer.Verifier;
import org.scrutineer.report.JsonReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code scrutineer checks}. */
@Command(name = "checks", description = "Lists every check: its id, its stage, its claim in plain words, and its rule.")
final class ChecksCommand extends Subcommand {
    @Option(names = "--format", paramLabel = "FORMAT", description = "${COMPLETION-CANDIDATES}. Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private Language language = new Language();

    ChecksCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        terminal.print(
                switch (format) {
                    case TEXT -> terminal.text(language.locale()).render(Verifier.checks());
                    case JSON -> JsonReport.indented(language.locale()).render(Verifier.checks());
                });
        return 0;
    }
}
