package org.scrutineer.system.electionguard;

import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.TALLY_BALLOT_IDS;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.TALLY_COUNT;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.TALLY_LAYOUT;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.TALLY_LIMIT;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.TALLY_PRODUCT;

import java.math.BigInteger;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Logarithms;
import org.scrutineer.math.Numbers;
import org.scrutineer.model.Message;
import org.scrutineer.model.Result;
import org.scrutineer.model.Stage;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.shared.Exhibits;

/** Compares the encrypted tally with the products of the cast ballots, and the published counts with what was decrypted. */
record TallyStage(Setup setup, Box box) {
    /** In 1.91, the encrypted tally lists the ballots of each state. */
    private static final Map<State, String> LISTS = new EnumMap<>(Map.of(
            State.CAST, "cast_ballot_ids",
            State.CHALLENGED, "challenged_ballot_ids",
            State.DISCARDED, "spoiled_ballot_ids"));

    /** {@code ids} are sorted; 1.x has none. */
    record Encrypted(Counts<Cipher<BigInteger>> counts, Map<State, List<String>> ids) {
        static Encrypted read(EvidenceFile file, Dialect dialect) {
            Counts<Cipher<BigInteger>> counts = Counts.encrypted(file);
            Map<State, List<String>> ids = new EnumMap<>(State.class);
            if (!dialect.isFirst()) {
                LISTS.forEach((state, key) -> ids.put(
                        state,
                        counts.json().each(key, JsonTree::string).stream()
                                .sorted()
                                .toList()));
            }
            return new Encrypted(counts, ids);
        }
    }

    void verify(Optional<Encrypted> encrypted, Optional<Counts<Counts.Plaintext>> tally) {
        encrypted.ifPresent(this::checkSums);
        tally.filter(this::checkLayout).ifPresent(this::count);
        if (setup.dialect().isFirst()) {
            setup.audit().skip(TALLY_BALLOT_IDS);
        }
        setup.audit().close(Stage.TALLY);
    }

    private boolean checkLayout(Counts<?> counts) {
        Set<Counts.Name> due = setup.contests().stream()
                .flatMap(contest -> Counts.Name.of(contest).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return setup.audit()
                .showing(sheet -> counts.showLayout(sheet, due))
                .expect(counts.hasExactly(due), TALLY_LAYOUT, counts.place());
    }

    private void checkSums(Encrypted encrypted) {
        Audit audit = setup.audit();
        Counts<Cipher<BigInteger>> counts = encrypted.counts();
        if (checkLayout(counts) && box.isWhole()) {
            box.sums(setup.contests())
                    .forEach((name, sum) ->
                            audit.expectSame(counts.line(name), sum, TALLY_PRODUCT, counts.place(), name.toString()));
        }
        if (box.isWhole()) {
            encrypted
                    .ids()
                    .forEach((state, ids) -> audit.expectSame(
                            ids,
                            box.in(state).stream().map(Box.Entry::id).sorted().toList(),
                            TALLY_BALLOT_IDS,
                            counts.place(),
                            requireNonNull(LISTS.get(state))));
        }
    }

    private void count(Counts<Counts.Plaintext> tally) {
        Audit audit = setup.audit();
        boolean isFounded = box.isWhole() && !audit.hasFailed(Stage.DECRYPTION) && !audit.hasFailed(Stage.TALLY);
        for (Manifest.Contest contest : setup.contests()) {
            audit.facts().wording(contest.id(), contest.name());
            checkLabel(tally.place(), tally.json().get("contests", contest.id()), contest.order(), contest.id());
            BigInteger total = ZERO;
            for (Manifest.Selection selection : contest.selections()) {
                Counts.Name name = new Counts.Name(contest.id(), selection.id());
                Counts.Plaintext line = tally.line(name);
                checkLabel(tally.place(), line.json(), selection.order(), contest.id(), selection.id());
                OptionalLong published = Numbers.asCount(line.count());
                OptionalLong count = recount(tally.place(), name, line, box.ballotsWith(contest));
                if (isFounded && count.isPresent()) {
                    audit.facts()
                            .result(new Result(
                                    contest.id(),
                                    contest.district(),
                                    name.toString(),
                                    selection.name(),
                                    count.getAsLong(),
                                    published));
                }
                total = total.add(line.count());
            }
            if (box.isWhole()) {
                checkLimit(tally.place(), contest, total);
            }
        }
    }

    /** In 1.91 a line also has its order and its hash, by which another reader may tell whose count it is. */
    private void checkLabel(Place place, JsonTree line, int order, String... ids) {
        Audit audit = setup.audit();
        audit.attempt(Stage.TALLY, () -> {
            line.find("sequence_order")
                    .ifPresent(stated -> audit.expectSame(stated.smallInteger(), order, TALLY_LAYOUT, place));
            line.find("description_hash")
                    .ifPresent(stated -> audit.expectSame(
                            Dialect.parse(stated), setup.manifest().description(ids), TALLY_LAYOUT, place));
        });
    }

    private OptionalLong recount(Place place, Counts.Name name, Counts.Plaintext line, int ballots) {
        OptionalLong published = Numbers.asCount(line.count());
        boolean isRight = setup.audit().expect(setup.isCount(line), TALLY_COUNT, place, name.toString());
        OptionalLong recounted = isRight
                ? published
                : Logarithms.find(setup.group(), setup.formulas().messageBase(), line.element(), ballots);
        Exhibits.count(setup.audit().focus(), TALLY_COUNT, place, name.toString(), isRight, published, recounted);
        return recounted;
    }

    /** Where limit proofs are open, this is all that bounds overvotes. */
    private void checkLimit(Place place, Manifest.Contest contest, BigInteger total) {
        long most = (long) contest.limit() * box.ballotsWith(contest);
        setup.audit()
                .showing(sheet -> sheet.read(Message.of("explain.what.votes", contest.id()), Focus.in(place, total))
                        .read("explain.what.bound", Focus.derived(most)))
                .expect(total.compareTo(BigInteger.valueOf(most)) <= 0, TALLY_LIMIT, place, contest.id(), most);
    }
}
