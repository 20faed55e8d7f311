package org.scrutineer.system.belenios;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Column;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Rows;

/** One election: its longest archive, and any earlier copies of it. */
final class BeleniosElection implements Election {
    static final int MOST_SHUFFLES = 100;

    private final List<EvidenceFile> files;
    private final Scratch scratch;
    private final List<Events> copies = new ArrayList<>();
    private Optional<Events> archive = Optional.empty();
    private Optional<Parameters> parameters = Optional.empty();

    BeleniosElection(List<EvidenceFile> files, Scratch scratch) {
        this.files = files;
        this.scratch = scratch;
    }

    @Override
    public void survey(Audit audit) {
        files.forEach(file -> audit.facts().role(file, Message.of("belenios.role.archive")));
        audit.declare(
                BeleniosCheck.values(),
                Stage.SETUP,
                Stage.BALLOT_BOX,
                Stage.BALLOT_PROOFS,
                Stage.PROCESSING,
                Stage.DECRYPTION,
                Stage.TALLY);
        audit.facts().reword(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.PROCESSING, Stage.DECRYPTION);
        audit.assume(
                audit.isAsked(Stage.DECRYPTION) ? Stage.DECRYPTION : Stage.TALLY,
                Message.of("belenios.assumed.decryption"));
        audit.assume(Stage.SETUP, Message.of("belenios.assumed.archive"));
        audit.assume(Stage.SETUP, Message.of("belenios.assumed.credentials"));
        audit.attempt(Stage.SETUP, () -> survey(audit, open()));
    }

    private Events open() {
        files.forEach(file -> copies.add(new Events(new Archive(file))));
        Events longest = Collections.max(
                copies, Comparator.comparingInt(copy -> copy.all().size()));
        copies.remove(longest);
        for (Events copy : copies) {
            if (!copy.all()
                    .getFirst()
                    .member()
                    .name()
                    .equals(longest.all().getFirst().member().name())) {
                throw Copies.conflict(
                        longest.archive().file(), copy.archive().file(), Message.of("belenios.role.archive"));
            }
        }
        if (longest.of(Events.Type.SHUFFLE).size() > MOST_SHUFFLES) {
            throw longest.archive().file().unreadable(Message.of("shared.too-many-mixes", MOST_SHUFFLES));
        }
        return longest;
    }

    private void survey(Audit audit, Events events) {
        // An earlier copy ends before the result.
        List<EvidenceFile> whole = Stream.concat(Stream.of(events), copies.stream())
                .filter(copy -> copy.all().size() == events.all().size())
                .map(copy -> copy.archive().file())
                .toList();
        audit.facts().subject(whole, List.of(Archive.SUFFIX));
        events.setup().ifPresent(setup -> {
            Parameters read = readParameters(audit, events, setup);
            if (!read.mixed().isEmpty() || events.has(Events.Type.SHUFFLE)) {
                surveyShuffles(audit, events);
            }
            parameters = Optional.of(read);
        });
        expect(audit, events.has(Events.Type.ENCRYPTED_TALLY), Stage.PROCESSING, "belenios.missing.tally");
        expect(audit, events.has(Events.Type.PARTIAL_DECRYPTION), Stage.DECRYPTION, "belenios.missing.partials");
        expect(audit, events.has(Events.Type.RESULT), Stage.TALLY, "belenios.missing.result");
        archive = Optional.of(events);
    }

    /** Reads what the election is, and shows its fingerprints. */
    static Parameters readParameters(Audit audit, Events events, Events.Event setup) {
        Parameters read = Parameters.read(events.archive(), setup.part("election"));
        if (Suite.named(read.group()).isEmpty()) {
            throw events.archive().file().unreadable(Message.of("belenios.unknown-group", read.group()));
        }
        new Fingerprints(audit, events).show(setup, read);
        return read;
    }

    private static void surveyShuffles(Audit audit, Events events) {
        audit.declare(BeleniosCheck.values(), Stage.SHUFFLE);
        audit.assume(Stage.SHUFFLE, Message.of("belenios.assumed.shufflers"));
        if (!events.has(Events.Type.SHUFFLE) && events.has(Events.Type.PARTIAL_DECRYPTION)) {
            audit.doubt(Stage.SHUFFLE, Place.of(events.archive().file()), Message.of("belenios.no-shuffle"));
        } else {
            expect(
                    audit,
                    events.has(Events.Type.SHUFFLE) && events.has(Events.Type.END_SHUFFLES),
                    Stage.SHUFFLE,
                    "belenios.missing.shuffles");
        }
    }

    private static void expect(Audit audit, boolean isThere, Stage stage, String what) {
        if (!isThere) {
            audit.missing(stage, Message.of(what), Message.of("belenios.holder"));
        }
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        archive.ifPresent(events -> audit.attempt(Stage.SETUP, () -> {
            if (isChainSound(audit, events, copies, arithmetic)) {
                verify(SetupStage.of(audit, events, parameters.orElseThrow()).verify(arithmetic, scratch));
            }
        }));
    }

    /** Where the chain is broken, no stage runs: what it would show need not be of this election. */
    static boolean isChainSound(Audit audit, Events events, List<Events> copies, Arithmetic arithmetic) {
        boolean sound = new ChainChecks(audit, events).verify(arithmetic.workers(), copies);
        if (!sound) {
            audit.doubt(Stage.SETUP, Place.of(events.archive().file()), Message.of("belenios.chain-broken"));
        }
        return sound;
    }

    private static <E> void verify(Setup<E> setup) {
        Audit audit = setup.audit();
        Events events = setup.events();
        CastBallots ballots = CastBallots.in(events);
        audit.ballots().watch();
        BallotBoxStage<E> box = new BallotBoxStage<>(setup, ballots);
        Optional<Map<Integer, Long>> counted = box.verify();
        counted.ifPresent(weights -> box.describe(weights.keySet()));
        Optional<Sums<E>> sums = audit.covers(Stage.BALLOT_PROOFS) || audit.covers(Stage.PROCESSING)
                ? new ProofStage<>(setup, ballots).verify(counted)
                : Optional.empty();
        Optional<List<Rows<E>>> added = events.of(Events.Type.ENCRYPTED_TALLY).stream()
                .findFirst()
                .flatMap(event -> audit.read(
                        Stage.PROCESSING, () -> Optional.of(new ProcessingStage<>(setup, event).verify(sums))));
        box.list(counted);
        Optional<List<Rows<E>>> tally = added.flatMap(encrypted -> events.has(Events.Type.SHUFFLE)
                ? audit.read(
                        Stage.SHUFFLE,
                        () -> Optional.of(new ShuffleStage<>(setup).verify(encrypted, events.of(Events.Type.SHUFFLE))))
                : Optional.of(encrypted));
        Optional<List<Column<E>>> plaintexts = tally.filter(
                        last -> audit.covers(Stage.DECRYPTION) || audit.covers(Stage.TALLY))
                .flatMap(last -> audit.read(
                        audit.firstCovered(Stage.DECRYPTION, Stage.TALLY),
                        () -> new DecryptionStage<>(setup, last).verify(events.of(Events.Type.PARTIAL_DECRYPTION))));
        if (plaintexts.isPresent()
                && counted.isPresent()
                && events.has(Events.Type.RESULT)
                && audit.covers(Stage.TALLY)) {
            long weight =
                    counted.get().values().stream().mapToLong(Long::longValue).sum();
            boolean founded = !audit.hasFailed(Stage.PROCESSING)
                    && !(events.has(Events.Type.SHUFFLE) && audit.hasFailed(Stage.SHUFFLE));
            audit.attempt(
                    Stage.TALLY,
                    () -> new TallyStage<>(setup, plaintexts.get(), weight)
                            .verify(events.of(Events.Type.RESULT).getFirst(), founded));
        }
    }

    @Override
    public Message claim() {
        return Message.of("belenios.claim");
    }
}
