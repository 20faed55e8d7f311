package org.scrutineer.audit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Input;
import org.scrutineer.model.Run;
import org.scrutineer.model.Stage;

/** Writes down what was asked of a run, in the command line's words, and sums up its inputs. */
final class RunRecord {
    private static final String ELECTION = "--expect-election";
    private static final String KEY = "--expect-key";
    private static final String RESULT = "--expect-result";

    private final Map<String, List<String>> options = new LinkedHashMap<>();
    private final Screen screen;
    private final List<String> paths;
    private final String digest;

    RunRecord(Audit audit, boolean plain, List<Input> inputs, Screen screen) {
        this.screen = screen;
        this.paths = audit.facts().paths().stream().map(screen::text).toList();
        this.digest = digest(inputs);
        Request request = audit.request();
        RelianceRequest reliance = audit.reliance().request();
        add("--only", listed(request.only()));
        add("--expect-system", request.system().stream());
        add(ELECTION, Stream.empty());
        add(KEY, Stream.empty());
        add("--expect-signer", signerPins(audit).stream());
        add(RESULT, Stream.empty());
        add("--trust", request.trust().stream().map(Path::toString));
        add("--rely-on", reliance.reports().stream().map(Path::toString));
        add("--recheck", listed(reliance.reports().isEmpty() ? Set.of() : reliance.rechecked()));
        add(
                "--expect-auditor",
                reliance.auditors().pins().stream()
                        .map(pin -> spelt(pin, audit.reliance().signers())));
        add("--auditor-trust", reliance.auditors().trust().stream().map(Path::toString));
        add("--count-as", request.counting().stream());
        add("--ignore", request.ignore().stream());
        flag("--test-certificates", request.testCertificates());
        flag("--show-personal-data", request.showPersonalData());
        flag("--strict", request.strict());
        flag("--plain", plain);
    }

    /** The run with this request's pins of the election, the key and the results, each in the place kept for it. */
    Run with(Request request) {
        Map<String, List<String>> all = new LinkedHashMap<>(options);
        all.put(ELECTION, words(ELECTION, request.elections().stream()));
        all.put(KEY, words(KEY, request.key().stream().map(Digest::hex)));
        all.put(RESULT, words(RESULT, request.results().stream().map(Digest::hex)));
        return new Run(paths, all.values().stream().flatMap(List::stream).toList(), digest);
    }

    /** The values of {@code --expect-signer}, with no ID code. */
    static List<String> signerPins(Audit audit) {
        return audit.request().signers().stream()
                .map(pin -> spelt(pin, audit.pins().signers().officials()))
                .toList();
    }

    private static Stream<String> listed(Set<Stage> stages) {
        return stages.isEmpty()
                ? Stream.empty()
                : Stream.of(stages.stream().sorted().map(Stage::id).collect(Collectors.joining(",")));
    }

    private void add(String option, Stream<String> values) {
        options.put(option, words(option, values));
    }

    private List<String> words(String option, Stream<String> values) {
        return values.flatMap(value -> ExplainArguments.option(option, screen.text(value)))
                .toList();
    }

    private void flag(String option, boolean given) {
        options.put(option, given ? List.of(option) : List.of());
    }

    @Override
    public String toString() {
        return options.values().toString();
    }

    private static String spelt(SignerPin pin, List<SignerPins.Person> signers) {
        return pin.hasIdCode() ? withoutCode(pin, signers) : pin.text();
    }

    /** The name that picks the same signers out of these files as the ID code does, if there is one. */
    private static String withoutCode(SignerPin pin, List<SignerPins.Person> signers) {
        return signers.stream()
                .filter(signer -> signer.is(pin))
                .map(signer -> new SignerPin.Name(signer.name()))
                .filter(name -> !name.hasIdCode())
                .filter(name -> signers.stream().allMatch(signer -> signer.is(pin) == signer.is(name)))
                .map(SignerPin::text)
                .findFirst()
                .orElse(SignerPin.WITHHELD);
    }

    private static String digest(List<Input> inputs) {
        String lines = inputs.stream()
                .map(input -> input.sha256().orElse("null") + "\n")
                .sorted()
                .collect(Collectors.joining());
        return Digest.of(lines.getBytes(US_ASCII)).hex();
    }
}
