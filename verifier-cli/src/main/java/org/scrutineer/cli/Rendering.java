package org.scrutineer.cli;

import java.util.Locale;
import java.util.function.Function;
import org.scrutineer.report.JsonReport;
import org.scrutineer.report.TextReport;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options with which a command other than {@code verify} and {@code batch} writes its result. */
final class Rendering {
    @Option(names = "--format", paramLabel = "FORMAT", description = "${COMPLETION-CANDIDATES}. Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private Language language = new Language();

    Locale locale() {
        return language.locale();
    }

    void print(Terminal terminal, Function<TextReport, String> text, Function<JsonReport, String> json) {
        terminal.print(
                switch (format) {
                    case TEXT -> text.apply(terminal.text(locale()));
                    case JSON -> json.apply(JsonReport.indented(locale()));
                });
    }
}
