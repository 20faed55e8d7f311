package org.scrutineer.system.electionguard;

import static java.math.BigInteger.ONE;
import static java.util.Objects.requireNonNull;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_CHALLENGED;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_CIPHERTEXT;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_PLAINTEXT;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_RECOVERY;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_SHARES;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.DECRYPTION_VOTES;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** Checks every decryption, and ties it to what was to be decrypted: the tally, or a ballot that was not cast. */
final class DecryptionStage {
    private final Setup setup;
    private final Audit audit;
    private final Box box;
    private final Openings openings;
    private final Set<String> opened = new HashSet<>();

    DecryptionStage(Setup setup, Box box) {
        this.setup = setup;
        this.audit = setup.audit();
        this.box = box;
        this.openings = new Openings(setup);
    }

    /** The key under which a decrypted ballot has its ballot's id. */
    static String idKey(Dialect dialect) {
        return dialect.isFirst() ? "object_id" : "ballot_id";
    }

    /**
     * Checks the tally and the decrypted {@code ballots}.
     *
     * @param sums the ciphertexts that the tally must open, if those are known
     */
    void verify(
            Optional<Counts<Counts.Plaintext>> tally,
            Optional<Map<Counts.Name, Cipher<BigInteger>>> sums,
            List<EvidenceFile> ballots) {
        audit.begin(Stage.DECRYPTION, box.in(State.CAST).size(), 0);
        tally.ifPresent(counts -> checkTally(counts, sums));
        long read = ballots.stream()
                .filter(file -> audit.read(Stage.DECRYPTION, () -> Optional.of(checkBallot(file)))
                        .isPresent())
                .count();
        if (read == ballots.size()) {
            box.in(State.CHALLENGED).stream()
                    .filter(entry -> !opened.contains(entry.id()))
                    .forEach(entry ->
                            audit.doubt(DECRYPTION_CHALLENGED, entry.place(), Message.of("egk.challenged.unopened")));
        }
        openings.finish();
        List<Check> unneeded = new ArrayList<>(List.of(DECRYPTION_RECOVERY, DECRYPTION_CHALLENGED, DECRYPTION_VOTES));
        if (!setup.dialect().isFirst()) {
            unneeded.addAll(List.of(DECRYPTION_SHARES, DECRYPTION_PLAINTEXT));
        }
        audit.close(Stage.DECRYPTION, unneeded.toArray(Check[]::new));
    }

    private void checkTally(Counts<Counts.Plaintext> tally, Optional<Map<Counts.Name, Cipher<BigInteger>>> sums) {
        openings.add(tally, sums.orElse(Map.of()));
        sums.ifPresent(due -> tally.lines().forEach((name, line) -> {
            Optional<Cipher<BigInteger>> sum = Optional.ofNullable(due.get(name));
            audit.showing(sheet -> sheet.differ(tally.place(), line.message(), sum)
                            .read("explain.what.choices", Focus.in(tally.place(), name)))
                    .expect(
                            sum.isPresent()
                                    && (line.message().isEmpty()
                                            || line.message().equals(sum)),
                            DECRYPTION_CIPHERTEXT,
                            tally.place(),
                            name.toString());
        }));
        // Otherwise it is the tally stage that finds a sum left out, or a count that is not its element's.
        if (!audit.covers(Stage.TALLY)) {
            sums.ifPresent(due -> audit.showing(sheet -> tally.showLayout(sheet, due.keySet()))
                    .require(
                            tally.hasExactly(due.keySet()),
                            DECRYPTION_CIPHERTEXT,
                            tally.place(),
                            Message.of("electionguard.tally.other-sums")));
            tally.lines()
                    .forEach((name, line) ->
                            expectVotes(setup.isCount(line), tally.place(), name.contest(), List.of(line)));
        }
    }

    /** Gives the ballot's id. */
    private String checkBallot(EvidenceFile file) {
        Counts<Counts.Plaintext> counts = Counts.decrypted(file, setup.dialect());
        String id = counts.json().string(idKey(setup.dialect()));
        Optional<Box.Entry> entry = box.find(id);
        if (entry.isPresent()) {
            checkBallot(counts.at(entry.get().index()), entry.get());
        } else {
            openings.add(counts, Map.of());
            if (box.hasEveryFile()) {
                audit.doubt(DECRYPTION_CHALLENGED, counts.place(), Message.of("electionguard.challenged.no-ballot"));
            } else {
                audit.leaveUnfinished(DECRYPTION_CHALLENGED);
            }
        }
        return id;
    }

    private void checkBallot(Counts<Counts.Plaintext> counts, Box.Entry entry) {
        Place place = counts.place();
        BigInteger code = setup.dialect().isFirst()
                ? entry.code()
                : Dialect.parse(counts.json().get("name"));
        Map<Counts.Name, Cipher<BigInteger>> votes = new HashMap<>();
        Ballot.votes(entry.file()).forEach((name, vote) -> {
            if (vote.getKey() == Ballot.Kind.SELECTION || counts.lines().containsKey(name)) {
                votes.put(name, vote.getValue());
            }
        });
        boolean isOnly = opened.add(entry.id());
        audit.showing(sheet -> sheet.differ(place, code, entry.code())
                        .read(Message.of("explain.what.field", "state"), Focus.in(entry.file(), entry.state())))
                .expect(
                        entry.state() != State.CAST && isOnly && code.equals(entry.code()),
                        DECRYPTION_CHALLENGED,
                        place);
        openings.add(counts, votes);
        if (!audit.showing(sheet -> counts.showLayout(sheet, votes.keySet()))
                .expect(counts.hasExactly(votes.keySet()), DECRYPTION_CHALLENGED, place)) {
            return;
        }
        Map<String, List<Counts.Plaintext>> byContest = new LinkedHashMap<>();
        counts.lines().forEach((name, line) -> {
            line.message()
                    .ifPresent(message ->
                            audit.expectSame(message, requireNonNull(votes.get(name)), DECRYPTION_CHALLENGED, place));
            byContest
                    .computeIfAbsent(name.contest(), first -> new ArrayList<>())
                    .add(line);
        });
        byContest.forEach((contest, lines) -> expectVotes(
                lines.stream().allMatch(line -> line.count().compareTo(ONE) <= 0 && setup.isCount(line))
                        && lines.stream()
                                        .filter(line -> line.count().equals(ONE))
                                        .count()
                                <= setup.manifest().contest(contest).limit(),
                place,
                contest,
                lines));
    }

    private void expectVotes(boolean holds, Place place, String contest, List<Counts.Plaintext> lines) {
        audit.showing(sheet -> sheet.read(
                                Message.of("explain.what.votes", contest),
                                Focus.in(
                                        place,
                                        lines.stream()
                                                .map(Counts.Plaintext::count)
                                                .toList()))
                        .read(
                                "explain.what.element",
                                Focus.in(
                                        place,
                                        lines.stream()
                                                .map(Counts.Plaintext::element)
                                                .toList())))
                .expect(holds, DECRYPTION_VOTES, place, contest);
    }
}
