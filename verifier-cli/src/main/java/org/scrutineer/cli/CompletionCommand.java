package org.scrutineer.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code scrutineer completion}. */
@Command(
        name = "completion",
        description = "Prints a script for bash or zsh that completes commands and options.",
        exitCodeList = {"0:done", "2:wrong usage"},
        footer = "  source <(scrutineer completion)")
final class CompletionCommand extends Subcommand {
    CompletionCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        terminal.print(AutoComplete.bash("scrutineer", commandLine().getParent()));
        return 0;
    }
}
