package org.scrutineer.audit;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Stage;

/**
 * What the user asked of a run.
 *
 * @param only the stages to check besides setup; empty for all
 * @param elections the ids and hashes that the election is expected to have, all of them
 * @param counting the kind of poll, for a system whose files do not state it
 * @param testCertificates whether a package's own certificates may stand in for the state's
 * @param results the hashes that result files are expected to have
 * @param ignore patterns of the paths that are set aside
 * @param strict whether a warning, or the lack of a pin, keeps the verdict from {@code verified}
 */
public record Request(
        Set<Stage> only,
        boolean showPersonalData,
        Optional<String> system,
        List<String> elections,
        Optional<Digest> key,
        List<SignerPin> signers,
        List<Path> trust,
        Optional<String> counting,
        boolean testCertificates,
        List<Digest> results,
        List<String> ignore,
        boolean strict) {
    static final Request NONE = new Request(
            Set.of(),
            false,
            Optional.empty(),
            List.of(),
            Optional.empty(),
            List.of(),
            List.of(),
            Optional.empty(),
            false,
            List.of(),
            List.of(),
            false);

    /** Whether the verdict speaks of the stage. */
    boolean asksFor(Stage stage) {
        return stage == Stage.SETUP || only.isEmpty() || only.contains(stage);
    }

    /** The same request for one stage. */
    public Request narrowedTo(Stage stage) {
        return new Request(
                Set.of(stage),
                showPersonalData,
                system,
                elections,
                key,
                signers,
                trust,
                counting,
                testCertificates,
                results,
                ignore,
                strict);
    }

    /** Those pins of the election that read as hashes. */
    List<Digest> electionHashes() {
        return elections.stream()
                .flatMap(value -> Digest.parsePasted(value).stream())
                .toList();
    }

    /** Whether the key, the election or a result is pinned. */
    boolean ties() {
        return key.isPresent() || !elections.isEmpty() || !results.isEmpty();
    }

    /** The same request with these pins of the key, the election and the results. Of two for the key, the first counts. */
    Request pinning(List<Pinnable.Pin> pins) {
        Function<PinCheck, Stream<String>> values = check -> pins.stream()
                .filter(pin -> pin.check() == check)
                .map(Pinnable.Pin::value)
                .distinct();
        return new Request(
                only,
                showPersonalData,
                system,
                values.apply(PinCheck.ELECTION).toList(),
                values.apply(PinCheck.KEY).findFirst().flatMap(Digest::parse),
                signers,
                trust,
                counting,
                testCertificates,
                values.apply(PinCheck.RESULT)
                        .map(hex -> Digest.parse(hex).orElseThrow())
                        .toList(),
                ignore,
                strict);
    }
}
