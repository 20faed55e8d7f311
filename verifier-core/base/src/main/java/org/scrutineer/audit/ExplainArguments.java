package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Stage;

/** The arguments with which the command line explains a finding: the run's paths, and those of its options that bear on it. */
final class ExplainArguments implements Function<Finding, List<String>> {
    private final Request request;
    private final List<String> paths;
    private final List<String> signers;
    private final Screen screen;

    /** For each check, the files that its findings name. */
    private final Map<String, Set<String>> files = new HashMap<>();

    ExplainArguments(Request request, List<String> paths, List<String> signers, Screen screen, List<Finding> findings) {
        this.request = request;
        this.paths = List.copyOf(paths);
        this.signers = signers;
        this.screen = screen;
        findings.forEach(finding -> finding.check()
                .ifPresent(check ->
                        finding.file().ifPresent(files.computeIfAbsent(check, first -> new HashSet<>())::add)));
    }

    /** None if the command would have to tell personal data that the report withholds, or to rely on a report. */
    @Override
    public List<String> apply(Finding finding) {
        if (paths.isEmpty()
                || finding.check().filter(id -> !RelyCheck.isOne(id)).isEmpty()) {
            return List.of();
        }
        String check = finding.check().get();
        List<String> words = new ArrayList<>(List.of("explain"));
        paths.forEach(path -> words.add(path.startsWith("-") || path.startsWith("@") ? "./" + path : path));
        option(words, "--check", Stream.of(check));
        option(words, "--index", finding.index().stream().boxed());
        if (files.getOrDefault(check, Set.of()).size() > 1) {
            option(words, "--file", finding.file().stream());
        }
        if (request.testCertificates()) {
            words.add("--test-certificates");
        }
        option(words, "--trust", request.trust().stream());
        option(words, "--ignore", request.ignore().stream());
        option(words, "--count-as", request.counting().stream());
        if (finding.stage().equals(Optional.of(Stage.SETUP)) || finding.stage().equals(Optional.of(Stage.TALLY))) {
            option(words, "--expect-signer", signers.stream());
        }
        if (check.equals(PinCheck.SYSTEM.id())) {
            option(words, "--expect-system", request.system().stream());
        } else if (check.equals(PinCheck.ELECTION.id())) {
            option(words, "--expect-election", request.elections().stream());
        } else if (check.equals(PinCheck.KEY.id())) {
            option(words, "--expect-key", request.key().map(Digest::hex).stream());
        } else if (check.equals(PinCheck.RESULT.id())) {
            option(words, "--expect-result", request.results().stream().map(Digest::hex));
        }
        return words.stream().anyMatch(screen::hides) ? List.of() : List.copyOf(words);
    }

    private static void option(List<String> words, String name, Stream<?> values) {
        values.flatMap(value -> option(name, value.toString())).forEach(words::add);
    }

    /** A value that looks like an option, or like a file of arguments, is tied to its name. */
    static Stream<String> option(String name, String value) {
        return value.startsWith("-") || value.startsWith("@") ? Stream.of(name + "=" + value) : Stream.of(name, value);
    }
}
