package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.Verifier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that bear on a whole package, and not on one ballot. */
final class PackageOptions implements Options {
    @Mixin
    private PinOptions pins = new PinOptions();

    @Option(
            names = "--expect-result",
            paramLabel = "SHA256",
            description = "Fails unless a file whose result is recounted has this hash. Repeatable.")
    private List<String> results = new ArrayList<>();

    @Option(
            names = "--count-as",
            paramLabel = "KIND",
            description = "Totals a Zeus poll as questions, score or ranked. Default: as its candidates suggest.")
    private @Nullable String counting;

    @Mixin
    private Ignore ignore = new Ignore();

    @Mixin
    private PasswordFile password = new PasswordFile();

    @Override
    public void applyTo(Verifier.Builder builder) {
        pins.applyTo(builder);
        results.forEach(builder::expectResult);
        Optional.ofNullable(counting).ifPresent(builder::countAs);
        ignore.applyTo(builder);
        password.applyTo(builder);
    }

    List<Path> trusted() {
        return Stream.concat(pins.trusted().stream(), password.path()).toList();
    }
}
