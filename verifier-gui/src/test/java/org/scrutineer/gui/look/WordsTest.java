package org.scrutineer.gui.look;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.scrutineer.model.Message;

class WordsTest {
    private static final Path MAIN = Path.of(System.getProperty("project.root"), "verifier-gui/src/main");

    private static Properties bundle(String name) throws IOException {
        Properties texts = new Properties();
        texts.load(new StringReader(
                Files.readString(MAIN.resolve("resources/org/scrutineer/gui/look/" + name + ".properties"))));
        return texts;
    }

    @Test
    void anOptionOfTheCommandLineIsCalledByItsControlsName() {
        Words words = Words.closestTo("en");
        Message sentence = Message.of("report.name", "Use --ignore on a--ignore, or --plain (--trust).");
        assertThat(words.say(sentence))
                .isEqualTo("Use “Files to set aside” on a--ignore, or --plain (“Trusted certificates”).");
        assertThat(words.sayBriefly(sentence)).endsWith("or --plain.");
    }

    @Test
    void anEstonianSentenceCallsAControlByItsOwnNoun() {
        Words words = Words.closestTo("et");
        assertThat(words.say(Message.of("zeus.kind.guessed", "score", 1, 2)))
                .endsWith("Määrake see valikuga „Hääletuse liik“.");
        assertThat(words.say(Message.of("pin.trust.unapplied"))).startsWith("Valikut „Usaldatud sertifikaadid“");
    }

    @Test
    void everyKeyInTheSourceHasATextInEachLanguage() throws IOException {
        List<String> keys = new ArrayList<>();
        try (Stream<Path> files = Files.walk(MAIN.resolve("java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Pattern.compile("say\\(\"([a-z.-]*[a-z])\"")
                        .matcher(Files.readString(file))
                        .results()
                        .forEach(found -> keys.add(found.group(1)));
            }
        }
        assertThat(bundle("window").stringPropertyNames())
                .containsAll(keys)
                .isEqualTo(bundle("window_et").stringPropertyNames())
                .allSatisfy(key -> assertThat(Words.ALL)
                        .noneMatch(words -> words.say(key, 2, 3).contains("{")));
    }
}
