package org.scrutineer.cli;

import org.scrutineer.Verifier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code scrutineer checks}. */
@Command(
        name = "checks",
        description = "Lists every check: its id, its stage, its claim in plain words, and its rule.",
        exitCodeList = {"0:done", "2:wrong usage"},
        footer = "  scrutineer checks --format json")
final class ChecksCommand extends Subcommand {
    @Mixin
    private Rendering rendering = new Rendering();

    ChecksCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        rendering.print(terminal, text -> text.render(Verifier.checks()), json -> json.render(Verifier.checks()));
        return 0;
    }
}
