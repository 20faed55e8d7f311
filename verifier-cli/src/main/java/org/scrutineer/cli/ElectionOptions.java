package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.scrutineer.Verifier;
import org.scrutineer.model.Stage;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that can differ from one election to the next. */
final class ElectionOptions implements Options {
    @Option(
            names = "--only",
            split = ",",
            paramLabel = "STAGE",
            converter = StageConverter.class,
            description = "Narrows the claim to these stages: ballot-box, ballot-proofs, processing, shuffle,"
                    + " decryption, tally. Setup and the pins always run.")
    private @Nullable List<Stage> only;

    @Mixin
    private PackageOptions rest = new PackageOptions();

    @Override
    public void applyTo(Verifier.Builder builder) {
        Optional.ofNullable(only).ifPresent(builder::only);
        rest.applyTo(builder);
    }

    List<Path> trusted() {
        return rest.trusted();
    }

    static final class StageConverter implements ITypeConverter<Stage> {
        @Override
        public Stage convert(String id) {
            String known = Arrays.stream(Stage.values()).map(Stage::id).collect(Collectors.joining(", "));
            return Stage.withId(id.strip())
                    .orElseThrow(() -> new TypeConversionException("'" + id + "' is none of the stages " + known));
        }
    }
}
