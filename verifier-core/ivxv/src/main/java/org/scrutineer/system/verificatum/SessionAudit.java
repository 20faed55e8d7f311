package org.scrutineer.system.verificatum;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Chunk;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** Takes one session through its stages. */
final class SessionAudit {
    private final Audit audit;
    private final Session session;
    private final ProofDirectory directory;
    private final Optional<ShuffleChain> chain;
    private final boolean hasDecryption;
    private final boolean counts;

    /**
     * Surveys the session. The checks of setup are already declared.
     *
     * @param counts false if another directory has the same ballots, and counts them
     */
    SessionAudit(Audit audit, Session session, boolean counts) {
        this.counts = counts;
        this.audit = audit;
        this.session = session;
        this.directory = session.directory();
        proofStages(session).forEach(stage -> audit.declare(VerificatumCheck.of(stage)));

        Protocol protocol = session.protocol();
        audit.pins()
                .election(Place.of(session.protocolFile()), protocol.sid(), protocol.sid() + "." + session.auxsid());
        Message name = Message.of("verificatum.role.protocol");
        audit.facts()
                .fingerprint(new Fingerprint(
                        "protocol", name, session.protocolFile().sha256().hex(), false));
        if (directory.claim(audit, Stage.SETUP, "key", List.of(ProofDirectory.KEY))) {
            EvidenceFile key = directory.get(ProofDirectory.KEY);
            audit.attempt(Stage.SETUP, () -> {
                // A damaged file is no other key.
                new TreeReader(key.path(), key.peek()).passWhole();
                audit.pins().key(Place.of(key), key.sha256());
            });
        }
        if (directory.has(ProofDirectory.POLYNOMIAL)) {
            directory.claim(audit, Stage.SETUP, "polynomial", List.of(ProofDirectory.POLYNOMIAL));
        }
        this.chain = session.shuffles() ? Optional.of(ShuffleChain.survey(session, audit)) : Optional.empty();
        if (!session.shuffles()) {
            directory.claim(audit, Stage.DECRYPTION, "input", List.of(ProofDirectory.INPUT));
            reportUncovered(ProofDirectory.OUTPUT, Stage.SHUFFLE);
        }
        this.hasDecryption = session.decrypts() && DecryptionStage.survey(session, audit);
        if (!session.decrypts()) {
            reportUncovered(ProofDirectory.PLAINTEXTS, Stage.DECRYPTION);
        }
        Stage last = proofStages(session).getLast();
        if (audit.isTaken(last)) {
            audit.doubt(
                    Stage.SETUP,
                    result().map(Place::of).orElse(Place.NOWHERE),
                    Message.of("verificatum.result-taken", last.id()));
        }
    }

    static List<Stage> proofStages(Session session) {
        return Stream.of(Stage.SHUFFLE, Stage.DECRYPTION)
                .filter(stage -> stage == Stage.SHUFFLE ? session.shuffles() : session.decrypts())
                .toList();
    }

    /** A result that no proof covers would look verified if the report kept silent about it. */
    private void reportUncovered(String name, Stage stage) {
        directory.find(name).ifPresent(file -> {
            audit.declare(stage);
            audit.doubt(
                    audit.isTaken(stage) ? Stage.SETUP : stage,
                    Place.of(file),
                    Message.of("verificatum.uncovered", session.type()));
        });
    }

    /** The plaintexts, or the output of a mix that does not go on to decrypt. */
    Optional<EvidenceFile> result() {
        return directory.find(session.decrypts() ? ProofDirectory.PLAINTEXTS : ProofDirectory.OUTPUT);
    }

    /** The same, if this run checks the stage that gives it. */
    Optional<EvidenceFile> checkedResult() {
        return result().filter(file -> audit.covers(proofStages(session).getLast()));
    }

    /** The list that the last shuffle gave. */
    Optional<EvidenceFile> finalList() {
        return chain.flatMap(ShuffleChain::finalList);
    }

    void doubtProofs(Message why) {
        proofStages(session).forEach(stage -> audit.doubt(stage, Place.NOWHERE, why));
    }

    void verify(Arithmetic arithmetic, Scratch scratch) {
        audit.attempt(Stage.SETUP, () -> {
            SetupStage setup = new SetupStage(audit, session);
            setup.verifyParameters();
            if (directory.has(ProofDirectory.KEY)) {
                verify(setup, mix(session.elements(), arithmetic, scratch));
            }
        });
    }

    private <E> Mix<E> mix(Elements<E> codec, Arithmetic arithmetic, Scratch scratch) {
        return new Mix<>(session, codec, arithmetic.engine(codec.group()), scratch);
    }

    private <E> void verify(SetupStage setup, Mix<E> mix) {
        List<E> y = setup.verifyKey(mix);
        Optional<List<List<E>>> polynomial = audit.read(Stage.SETUP, () -> setup.verifyPolynomial(mix, y));
        if (session.protocol().interactive()) {
            doubtProofs(Message.of("verificatum.interactive"));
            return;
        }
        Stage first = proofStages(session).getFirst();
        directory.find(ProofDirectory.INPUT).ifPresent(input -> audit.attempt(first, () -> count(mix, input, first)));
        if (chain.isPresent() && audit.covers(Stage.SHUFFLE)) {
            audit.attempt(Stage.SHUFFLE, new ShuffleStage<>(audit, mix, chain.get())::verify);
        }
        Optional<EvidenceFile> list =
                chain.isPresent() ? chain.get().finalList() : directory.find(ProofDirectory.INPUT);
        if (hasDecryption && audit.covers(Stage.DECRYPTION) && list.isPresent() && polynomial.isPresent()) {
            audit.attempt(
                    Stage.DECRYPTION, () -> new DecryptionStage<>(audit, mix, list.get(), polynomial.get()).verify());
        }
    }

    /** Counts the ballots, and warns of any that occurs twice: a copy can betray the vote that it copies. */
    private <E> void count(Mix<E> mix, EvidenceFile input, Stage stage) {
        boolean shuffling = stage == Stage.SHUFFLE;
        Parsed<E, List<Stored<E>>> list = mix.ciphertexts(
                input, shuffling ? VerificatumCheck.SHUFFLE_ELEMENTS : VerificatumCheck.DECRYPTION_ELEMENTS);
        Check lengths = shuffling ? VerificatumCheck.SHUFFLE_LENGTHS : VerificatumCheck.DECRYPTION_LENGTHS;
        int n = Mix.length(list, lengths);
        list.source().requireLength(n, lengths);
        audit.facts().addBallots(counts ? n : 0);

        Set<Digest> seen = new HashSet<>();
        int each = session.elements().size();
        for (Chunk chunk : Chunk.cover(n, mix.engine().chunkSize(list.content().size()))) {
            List<byte[]> columns = list.content().stream()
                    .map(column -> column.raw(chunk.from(), chunk.to()))
                    .toList();
            for (int i = 0; i < chunk.size(); i++) {
                ByteBuffer row = ByteBuffer.allocate(each * columns.size());
                for (byte[] column : columns) {
                    row.put(column, i * each, each);
                }
                if (!seen.add(Digest.of(row.array()))) {
                    audit.warn(stage, Place.of(input, (long) chunk.from() + i), Message.of("verificatum.repeated"));
                }
            }
        }
    }
}
