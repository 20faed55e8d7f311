package org.scrutineer.gui.look;

import java.text.MessageFormat;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Message;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.report.TextReport;

/** Texts in one language. All that they give is safe to show: no character in it can hide or reorder others. */
public record Words(Locale locale) {
    public static final List<Words> ALL = List.of(new Words(Locale.ENGLISH), new Words(Locale.of("et")));

    private static final Pattern OPTION = Pattern.compile("(\\p{L}+ )?(?<=^|[ (])(--[-a-z]+)");
    private static final Pattern TRAILING_OPTIONS = Pattern.compile(" \\(--[-a-z, ]+\\)(?=\\.$)");
    private static final Map<String, String> CONTROLS = Map.ofEntries(
            Map.entry("--expect-election", "published"),
            Map.entry("--expect-key", "published"),
            Map.entry("--expect-result", "published"),
            Map.entry("--expect-signer", "options.signers"),
            Map.entry("--expect-auditor", "options.auditors"),
            Map.entry("--auditor-trust", "options.auditor-trust"),
            Map.entry("--rely-on", "options.reports"),
            Map.entry("--count-as", "options.counting"),
            Map.entry("--trust", "options.trust"),
            Map.entry("--ignore", "options.ignore"),
            Map.entry("--test-certificates", "options.test-certificates"),
            Map.entry("--show-personal-data", "options.personal"));

    public static Words closestTo(String language) {
        return ALL.stream()
                .filter(words -> words.locale.getLanguage().equals(language))
                .findFirst()
                .orElse(ALL.getFirst());
    }

    /** A text from an election's files. */
    public static String safe(String text) {
        return TextReport.escape(text);
    }

    public String ownName() {
        return say("language.own");
    }

    /** A text of the window's own. */
    public String say(String key, Object... arguments) {
        // English is the root bundle. Asked for by name, Java would look for the machine's language first.
        Locale bundle = locale.equals(Locale.ENGLISH) ? Locale.ROOT : locale;
        String pattern = ResourceBundle.getBundle("org.scrutineer.gui.look.window", bundle)
                .getString(key);
        return safe(new MessageFormat(pattern.replace("'", "''"), locale).format(arguments));
    }

    /** A sentence of the library's. Where it names an option of the command line, it names the window's control. */
    public String say(Message message) {
        return withControls(message.render(locale));
    }

    /** The same without the options in brackets at its end, for a list in which most would have some. */
    public String sayBriefly(Message message) {
        return withControls(TRAILING_OPTIONS.matcher(message.render(locale)).replaceFirst(""));
    }

    private String withControls(String sentence) {
        return safe(OPTION.matcher(sentence)
                .replaceAll(option ->
                        Matcher.quoteReplacement(control(Objects.toString(option.group(1), ""), option.group(2)))));
    }

    /** The word {@code before} an option may call it one, in some case. A control is called otherwise, in the same case. */
    private String control(String before, String option) {
        String key = CONTROLS.get(option);
        if (key == null) {
            return before + option;
        }
        String stem = say("noun.option");
        String own = say("noun.control");
        return before.replace(stem, own).replace(title(stem), title(own)) + say("quoted", say(key));
    }

    /** A text that the window shares with the reports. */
    public String shared(String key, Object... arguments) {
        return say(Message.of("report." + key, arguments));
    }

    /** A word that is written small in a sentence, as a title. */
    public String title(String word) {
        return word.isEmpty() ? word : word.substring(0, 1).toUpperCase(locale) + word.substring(1);
    }

    public String column(String id) {
        return title(shared("column." + id));
    }

    public String name(Stage stage) {
        return shared("stage." + stage.id() + ".name");
    }

    public String name(Status status) {
        return title(shared("status." + status.id()));
    }

    public String name(Severity severity) {
        return title(shared("severity." + severity.id()));
    }

    public String number(long value) {
        return NumberFormat.getIntegerInstance(locale).format(value);
    }

    /** The election and its system, as far as they are known. */
    public String identity(Inspection inspection) {
        return inspection
                .system()
                .map(system -> inspection
                        .shortElection()
                        .map(id -> shared("election", id, system))
                        .orElseGet(() -> shared("system", system)))
                .orElseGet(() -> say(inspection.needsPassword() ? "encrypted" : "no-election"));
    }

    /** The file and the record; empty if the finding has neither. */
    public String place(Finding finding) {
        return Stream.concat(
                        finding.file().map(Words::safe).stream(),
                        finding.index().stream().mapToObj(this::record))
                .collect(Collectors.joining(", "));
    }

    public String record(long index) {
        return shared("record", Long.toString(index));
    }
}
