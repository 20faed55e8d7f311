package org.scrutineer.samples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.scrutineer.ballot.Ballot;
import org.scrutineer.ballot.BallotVerifier;
import org.scrutineer.ballot.Reason;
import org.scrutineer.ballot.SetupException;

/**
 * An example of the library in a processing application: it splits a box into the ballots that go on to the mix and those
 * that are rejected. It uses the exported API alone, and holds one batch in memory however large the box is.
 */
public final class ProcessingStep {
    private final BallotVerifier verifier;

    /** A bad key or parameter file is refused here, once, before any ballot is looked at. */
    public ProcessingStep(Path key, Path parameters) throws IOException, SetupException {
        this.verifier = BallotVerifier.of(Files.readAllBytes(key), Files.readAllBytes(parameters));
    }

    /** Hands each ballot, in order, to one of the two; a rejected one comes with the ids of the checks that it fails. */
    public void split(Stream<Ballot> box, Consumer<Ballot> accepted, BiConsumer<Ballot, List<String>> rejected) {
        verifier.check(box).forEachOrdered(result -> {
            if (result.isAccepted()) {
                accepted.accept(result.ballot());
            } else {
                rejected.accept(
                        result.ballot(),
                        result.reasons().stream().map(Reason::check).toList());
            }
        });
    }
}
