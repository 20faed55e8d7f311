package org.scrutineer.system.zeus;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Column;
import org.scrutineer.model.Counting;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.shared.Roles;

/** One proofs document, from its parts to its stages. */
final class Poll implements Election {
    private final Roles<Zeus.Role> files;
    private final Scratch scratch;
    private Optional<Surveyed> surveyed = Optional.empty();
    private Optional<OrderLogs> logs = Optional.empty();

    private record Surveyed(Document document, Digest fingerprint, Optional<List<CountingRule>> rules) {}

    /** {@code counted} must go into the first mix. It is empty if it could not be worked out. */
    private record Votes(Setup setup, Register register, Optional<Column<Cipher<BigInteger>>> counted) {
        Optional<OrderHashes.MixInput> mixInput() {
            return counted.map(ciphertexts -> new OrderHashes.MixInput(setup.parameters(), ciphertexts));
        }
    }

    Poll(Roles<Zeus.Role> files, Scratch scratch) {
        this.files = files;
        this.scratch = scratch;
    }

    @Override
    public void survey(Audit audit) {
        files.register(audit);
        audit.facts().subject(files.all(Zeus.Role.DOCUMENT), Zeus.USUAL_ENDINGS);
        audit.facts().reword(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.TALLY);
        audit.declare(List.of(ZeusCheck.values()));
        audit.assume(Stage.SETUP, Message.of("zeus.assumed.server"));
        logs = Optional.of(new OrderLogs(audit, files.all(Zeus.Role.LOG)));
        if (files.expect(audit, Stage.SETUP, Zeus.Role.DOCUMENT)) {
            audit.attempt(
                    Stage.SETUP,
                    () -> survey(
                            audit, new Document(files.one(Zeus.Role.DOCUMENT).orElseThrow())));
        }
    }

    private void survey(Audit audit, Document document) {
        Document.Part top = document.top();
        Place place = Place.of(document.file());
        Digest fingerprint = document.fingerprint();
        audit.facts()
                .fingerprint(new Fingerprint(
                        "election",
                        Message.of("zeus.fingerprint"),
                        fingerprint.hex(),
                        audit.pins().expectsElection(fingerprint)));
        audit.pins().electionOrHash(place, fingerprint.hex(), List.of(fingerprint));
        audit.pins().bindsKeyAndBallots(fingerprint);
        audit.pins().resultBindsKeyAndBallots();
        audit.pins()
                .key(
                        place,
                        Digest.of(Hex.of(top.tree("election_public").integer()).getBytes(US_ASCII)));
        List<String> entries = SetupStage.candidates(document);
        CountingRule.fitting(entries, Optional.empty())
                .forEach(rule ->
                        audit.facts().counting(new Counting(rule.id(), Message.of("zeus.counting." + rule.id()))));
        Optional<List<CountingRule>> rules = audit.pins()
                .counting(
                        kind -> Optional.of(CountingRule.fitting(entries, kind)).filter(fit -> !fit.isEmpty()));
        Stream.of(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.PROCESSING)
                .forEach(stage -> expect(audit, top.has(Register.KEYS), stage, "zeus.missing.votes"));
        expect(audit, !document.mixes().isEmpty(), Stage.SHUFFLE, "zeus.missing.mixes");
        expect(audit, top.has(DecryptionStage.KEYS), Stage.DECRYPTION, "zeus.missing.factors");
        expect(audit, top.has(TallyStage.KEYS), Stage.TALLY, "zeus.missing.results");
        surveyed = Optional.of(new Surveyed(document, fingerprint, rules));
    }

    private static void expect(Audit audit, boolean isThere, Stage stage, String what) {
        if (!isThere) {
            audit.missing(stage, Message.of(what), Message.of("zeus.holder"));
        }
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        Optional<Votes> votes = surveyed.flatMap(found -> audit.read(
                        Stage.SETUP,
                        () -> Optional.of(new SetupStage(audit, found.document()).verify(arithmetic, scratch)))
                .flatMap(setup -> verify(setup, found)));
        Workers workers = arithmetic.workers();
        logs.orElseThrow()
                .verify(
                        files.distinct(Zeus.Role.LOG, workers),
                        surveyed.map(Surveyed::document),
                        votes.flatMap(Votes::mixInput),
                        workers);
        // A fate is final only once every check of the ballot stages has ended, the log's too.
        votes.ifPresent(known -> VoteListing.list(known.setup(), known.register()));
    }

    private Optional<Votes> verify(Setup setup, Surveyed found) {
        Audit audit = setup.audit();
        Document.Part top = setup.document().top();
        Optional<Register> register = audit.read(
                Stage.BALLOT_BOX, () -> top.has(Register.KEYS) ? Optional.of(new Register(top)) : Optional.empty());
        audit.ballots().watch();
        Optional<Column<Cipher<BigInteger>>> counted = register.flatMap(votes -> counted(setup, votes));
        Optional<Column<Cipher<BigInteger>>> mixed = setup.document().mixes().isEmpty()
                ? counted
                : audit.read(Stage.SHUFFLE, () -> Optional.of(new ShuffleStage(setup).verify()));
        Optional<Column<BigInteger>> votes = mixed.filter(last ->
                        top.has(DecryptionStage.KEYS) && (audit.covers(Stage.DECRYPTION) || audit.covers(Stage.TALLY)))
                .flatMap(last -> audit.read(
                        audit.firstCovered(Stage.DECRYPTION, Stage.TALLY),
                        () -> Optional.of(new DecryptionStage(setup, last).verify())));
        if (audit.covers(Stage.TALLY) && top.has(List.of("results"))) {
            audit.attempt(Stage.TALLY, () -> {
                TallyStage tally = new TallyStage(setup);
                votes.ifPresent(tally::checkResults);
                register.filter(known -> top.has(TallyStage.KEYS))
                        .ifPresent(known -> tally.checkClosing(found.fingerprint(), known.excluded()));
                votes.filter(codes -> !audit.hasFailed(Stage.DECRYPTION))
                        .ifPresent(codes -> found.rules().ifPresent(rules -> tally.count(codes, rules)));
                setup.audit().close(Stage.TALLY);
            });
        }
        return register.map(known -> new Votes(setup, known, counted));
    }

    /** The ciphertexts that must go into the first mix, if the register says that without contradicting itself. */
    private Optional<Column<Cipher<BigInteger>>> counted(Setup setup, Register register) {
        Audit audit = setup.audit();
        if (audit.covers(Stage.BALLOT_BOX)) {
            audit.attempt(
                    Stage.BALLOT_BOX,
                    () -> new BallotBoxStage(setup, register)
                            .verify(files.distinct(
                                    Zeus.Role.RECEIPT, setup.engine().workers())));
        }
        return audit.read(Stage.BALLOT_PROOFS, () -> new ProofStage(setup, register).verify())
                .filter(cast -> register.isOneToOne()
                        && register.order().stream()
                                .allMatch(vote -> register.voter(vote)
                                        .filter(setup.weights()::containsKey)
                                        .isPresent()))
                .flatMap(cast -> audit.read(
                        Stage.PROCESSING, () -> Optional.of(new ProcessingStage(setup, register, cast).verify())));
    }

    @Override
    public Message claim() {
        return Message.of("zeus.claim");
    }
}
