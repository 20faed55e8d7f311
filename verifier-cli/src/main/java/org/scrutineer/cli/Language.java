package org.scrutineer.cli;

import java.util.Locale;
import picocli.CommandLine.Option;

/** The option that chooses the language of sentences. */
final class Language {
    @Option(
            names = "--language",
            paramLabel = "CODE",
            description = "The language of the report: ${COMPLETION-CANDIDATES}.")
    private Code code = Code.EN;

    enum Code {
        EN,
        ET;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    Locale locale() {
        return Locale.of(code.toString());
    }
}
