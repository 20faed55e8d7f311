package org.scrutineer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.scrutineer.model.CheckDescription;
import org.scrutineer.model.Message;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.testing.Sample;

class MessagesTest {
    private static final Path LIBRARY = Path.of(System.getProperty("project.root"), "verifier-core");
    private static final Pattern KEY = Pattern.compile(
            "\"((?:audit|compare|rely|belenios-rf|hat-shuffle|pairing|ballot-proofs|shared|egk|electionguard|belenios|zeus|swiss-post|swiss-post-mix|xml|bayer-groth|encoding|evidence|explain|export|signed|ivxv|pin|stream|verificatum)\\.[a-z0-9.-]*[a-z0-9])\"");

    @Test
    void everyKeyInTheSourceHasASentence() throws IOException {
        List<String> checks =
                Verifier.checks().stream().map(CheckDescription::id).toList();
        List<String> keys;
        try (Stream<Path> files = Files.walk(LIBRARY)) {
            keys = files.filter(file -> LIBRARY.relativize(file).toString().matches("\\w+.src.main.java.*\\.java"))
                    .flatMap(file ->
                            KEY.matcher(new String(Sample.read(file), UTF_8)).results())
                    .map(found -> found.group(1))
                    .filter(key -> !checks.contains(key))
                    .filter(key ->
                            !Set.of(TrustRoot.PROPERTIES, "ballot-proofs.json").contains(key))
                    .toList();
        }
        assertThat(keys)
                .hasSizeGreaterThan(100)
                .allSatisfy(key -> assertThat(Message.of(key, 1, 2, 3, 4, 5, 6).render(Locale.ENGLISH))
                        .isNotBlank()
                        .doesNotContain("{"));
    }

    @Test
    void everyCheckHasAClaimAndARule() {
        assertThat(Verifier.checks()).extracting(CheckDescription::id).doesNotHaveDuplicates();
        assertThat(Verifier.checks()).allSatisfy(check -> {
            assertThat(check.claim().render(Locale.ENGLISH)).endsWith(".");
            assertThat(check.rule().render(Locale.ENGLISH)).isNotBlank();
        });
    }
}
