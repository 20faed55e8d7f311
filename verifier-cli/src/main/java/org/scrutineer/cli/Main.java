package org.scrutineer.cli;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.scrutineer.Verifier;
import org.scrutineer.model.Verdict;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The {@code scrutineer} command. */
@Command(
        name = "scrutineer",
        description = "Re-checks the signatures, proofs and counts that a voting system exports.",
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        usageHelpAutoWidth = false,
        usageHelpWidth = 100,
        showAtFileInUsageHelp = true,
        abbreviateSynopsis = true,
        footerHeading = "%nExample:%n",
        footer = "  scrutineer verify --help",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:verified: every stage had evidence, and every check passed",
            "1:failed: the evidence contradicts the result or the protocol",
            "2:unreadable: a file is garbled, ambiguous or unsupported; also wrong usage",
            "3:incomplete: nothing failed, but a stage is not established",
            "4:error: the verifier could not finish; says nothing about the election"
        })
public final class Main {
    /**
     * Java itself exits with 1 when it cannot start, which a script would read as a failed election. So the launcher
     * asks for this number to be added to every code, and takes any code outside that range for an error.
     */
    private static final String EXIT_OFFSET = "scrutineer.exit.offset";

    private static final long WATCH_NANOS = 250_000_000;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            order = Integer.MAX_VALUE,
            description = "Shows this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Prints the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        int offset = Integer.getInteger(EXIT_OFFSET, 0);
        int code = Verdict.ERROR.exitCode();
        try {
            if (offset > 0) {
                endWithLauncher();
            }
            code = run(Terminal.ofProcess(), arguments);
        } catch (RuntimeException | Error e) {
            System.err.println(couldNotFinish(e));
        } finally {
            System.exit(offset + code);
        }
    }

    /** A launcher that is killed cannot pass that on. Its child gets another parent at once, even if nobody reaps it. */
    private static void endWithLauncher() {
        Optional<ProcessHandle> launcher = ProcessHandle.current().parent();
        Thread.ofPlatform().daemon().start(() -> {
            while (ProcessHandle.current().parent().equals(launcher)) {
                LockSupport.parkNanos(WATCH_NANOS);
            }
            Runtime.getRuntime().halt(Verdict.ERROR.exitCode());
        });
    }

    static int run(Terminal terminal, String... arguments) {
        int code = execute(terminal, arguments);
        if (terminal.out().checkError() || terminal.bytes().checkError()) {
            terminal.err().println("scrutineer: The output could not be written.");
            return code == Verdict.FAILED.exitCode() ? code : Verdict.ERROR.exitCode();
        }
        return code;
    }

    /** picocli's own {@code execute} answers an unreadable file of options with a stack trace, and exits as a failed election does. */
    private static int execute(Terminal terminal, String... arguments) {
        try {
            return new CommandLine.RunLast().execute(commands(terminal).parseArgs(ArgumentFiles.expand(arguments)));
        } catch (ParameterException e) {
            return wrongUsage(terminal, e);
        } catch (CommandLine.InitializationException e) {
            terminal.complain(String.valueOf(e.getMessage()));
            return Verdict.UNREADABLE.exitCode();
        } catch (CommandLine.ExecutionException e) {
            terminal.err().println(couldNotFinish(Objects.requireNonNullElse(e.getCause(), e)));
            return Verdict.ERROR.exitCode();
        }
    }

    static CommandLine commands(Terminal terminal) {
        return new CommandLine(new Main())
                .addSubcommand(new VerifyCommand(terminal))
                .addSubcommand(new BatchCommand(terminal))
                .addSubcommand(new InspectCommand(terminal))
                .addSubcommand(new ExplainCommand(terminal))
                .addSubcommand(new BallotCommand(terminal))
                .addSubcommand(new FindCommand(terminal))
                .addSubcommand(new CompareCommand(terminal))
                .addSubcommand(new ChecksCommand(terminal))
                .addSubcommand(new GenerateCommand(terminal))
                .addSubcommand(new GuiCommand(terminal))
                .addSubcommand(new CompletionCommand(terminal))
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        terminal.colour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF));
    }

    private static int wrongUsage(Terminal terminal, ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        terminal.complain(String.valueOf(problem.getMessage()));
        if (command.getParent() == null) {
            command.usage(terminal.err());
        } else {
            terminal.err().println("See 'scrutineer " + command.getCommandName() + " --help'.");
        }
        return Verdict.UNREADABLE.exitCode();
    }

    private static String couldNotFinish(Throwable cause) {
        String why = cause instanceof OutOfMemoryError
                ? "Java ran out of memory. Give it more, for example with JAVA_OPTS=-Xmx4g."
                : "A fault of its own (" + cause.getClass().getSimpleName() + "). Please report it.";
        return "scrutineer: Could not finish, which says nothing about the election. " + why;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Scrutineer " + Verifier.version()};
        }
    }
}
