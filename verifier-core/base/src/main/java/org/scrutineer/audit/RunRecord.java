package org.scrutineer.audit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Input;
import org.scrutineer.model.Run;
import org.scrutineer.model.Stage;

/** Writes down what was asked of a run, in the command line's words, and sums up its inputs. */
final class RunRecord {

    private final List<String> options = new ArrayList<>();
    private final Screen screen;

    private RunRecord(Screen screen) {
        this.screen = screen;
    }

    static Run of(Audit audit, boolean plain, List<Input> inputs, Screen screen) {
        Request request = audit.request();
        RelianceRequest reliance = audit.reliance().request();
        RunRecord run = new RunRecord(screen);
        String only = request.only().stream().sorted().map(Stage::id).collect(Collectors.joining(","));
        run.add("--only", Stream.of(only).filter(stages -> !stages.isEmpty()));
        run.add("--expect-system", request.system().stream());
        run.add("--expect-election", request.election().stream());
        run.add("--expect-key", request.key().stream().map(Digest::hex));
        run.add("--expect-signer", signerPins(audit).stream());
        run.add("--expect-result", request.results().stream().map(Digest::hex));
        run.add("--trust", request.trust().stream().map(Path::toString));
        run.add("--rely-on", reliance.reports().stream().map(Path::toString));
        run.add(
                "--expect-auditor",
                reliance.auditors().stream()
                        .map(pin -> spelt(pin, audit.reliance().signers())));
        run.add("--count-as", request.counting().stream());
        run.add("--ignore", request.ignore().stream());
        run.flag("--test-certificates", request.testCertificates());
        run.flag("--show-personal-data", request.showPersonalData());
        run.flag("--plain", plain);
        return new Run(audit.facts().paths().stream().map(screen::text).toList(), run.options, digest(inputs));
    }

    /** The values of {@code --expect-signer}, with no ID code. */
    static List<String> signerPins(Audit audit) {
        return audit.request().signers().stream()
                .map(pin -> spelt(pin, audit.pins().signers().officials()))
                .toList();
    }

    private void add(String option, Stream<String> values) {
        values.forEach(value -> options.addAll(List.of(option, screen.text(value))));
    }

    private void flag(String option, boolean given) {
        if (given) {
            options.add(option);
        }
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
