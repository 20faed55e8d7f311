package org.scrutineer.system.egk;

import static org.scrutineer.system.egk.EgkCheck.TALLY_BALLOT_COUNT;
import static org.scrutineer.system.egk.EgkCheck.TALLY_CAST_IDS;
import static org.scrutineer.system.egk.EgkCheck.TALLY_COUNT;
import static org.scrutineer.system.egk.EgkCheck.TALLY_ELEMENTS;
import static org.scrutineer.system.egk.EgkCheck.TALLY_LAYOUT;
import static org.scrutineer.system.egk.EgkCheck.TALLY_PRODUCT;
import static org.scrutineer.system.egk.EgkCheck.TALLY_UNVOTED;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Logarithms;
import org.scrutineer.math.Numbers;
import org.scrutineer.model.Message;
import org.scrutineer.model.Result;
import org.scrutineer.model.Stage;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.shared.Exhibits;

/** Multiplies the cast ballots, and compares the products and their plaintexts with the published counts. */
record TallyStage<E>(Setup<E> setup, Optional<Box<E>> box) {
    record Encrypted<E>(Counts<E> counts, List<String> castIds) {
        static <E> Encrypted<E> read(EvidenceFile file, Setup<E> setup) {
            JsonTree json = JsonTree.record(file.path(), file.content());
            return new Encrypted<>(
                    setup.admission().one(TALLY_ELEMENTS, Place.of(file), decoder -> Counts.encrypted(json, decoder)),
                    json.each("cast_ballot_ids", JsonTree::string));
        }
    }

    void verify(Optional<Encrypted<E>> encrypted, Optional<Counts<E>> tally) {
        encrypted.ifPresent(file -> {
            compare(file.counts());
            box.ifPresent(ballots -> setup.audit()
                    .expectSame(
                            file.castIds().stream().sorted().toList(),
                            ballots.cast().stream().map(Box.Entry::id).toList(),
                            TALLY_CAST_IDS,
                            file.counts().place()));
        });
        tally.ifPresent(counts -> compare(counts).ifPresent(lines -> count(counts.place(), lines)));
        // Write-ins in the result would be read as part of it.
        tally.filter(Counts::hasContestData)
                .ifPresent(counts ->
                        setup.audit().doubt(Stage.TALLY, counts.place(), Message.of("egk.contest-data.unchecked")));
        if (tally.isPresent()) {
            setup.audit().close(Stage.TALLY, TALLY_UNVOTED, TALLY_BALLOT_COUNT);
        }
    }

    /** Compares either file with the manifest and the ballots, and gives its lines if they are the manifest's. */
    private Optional<List<List<Counts.Line<E>>>> compare(Counts<E> counts) {
        List<Manifest.Contest> contests = setup.manifest().contests();
        Optional<List<List<Counts.Line<E>>>> lines = counts.arranged(contests);
        setup.audit()
                .showing(sheet -> counts.showLayout(sheet, contests)
                        .compare(
                                "explain.what.election",
                                Focus.in(counts.place(), counts.election()),
                                Focus.derived(setup.id())))
                .expect(lines.isPresent() && counts.election().equals(setup.id()), TALLY_LAYOUT, counts.place());
        if (lines.isEmpty() || box.isEmpty()) {
            return lines;
        }
        setup.audit().count(TALLY_PRODUCT, 0);
        for (int c = 0; c < contests.size(); c++) {
            List<Counts.Line<E>> own = lines.get().get(c);
            box.get()
                    .sums(contests.get(c))
                    .ifPresent(sums -> IntStream.range(0, own.size())
                            .forEach(i -> setup.audit()
                                    .expectSame(
                                            own.get(i).cipher(),
                                            sums.get(i),
                                            TALLY_PRODUCT,
                                            counts.place(),
                                            own.get(i).selection())));
        }
        for (Counts.Contest<E> contest : counts.contests()) {
            int cast = box.get().ballotsWith(contest.id());
            if (contest.ballotCount() != 0) {
                setup.audit()
                        .showing(sheet -> sheet.differ(counts.place(), contest.ballotCount(), cast))
                        .expect(contest.ballotCount() == cast, TALLY_BALLOT_COUNT, counts.place(), contest.id(), cast);
            }
        }
        return lines;
    }

    private void count(Place place, List<List<Counts.Line<E>>> lines) {
        List<Manifest.Contest> contests = setup.manifest().contests();
        boolean founded = box.isPresent()
                && !setup.audit().hasFailed(Stage.DECRYPTION)
                && !setup.audit().hasFailed(Stage.TALLY);
        boolean ambiguous =
                Manifest.repeats(lines.stream().flatMap(List::stream).toList(), Counts.Line::selection);
        for (int c = 0; c < contests.size(); c++) {
            Manifest.Contest contest = contests.get(c);
            setup.audit().facts().wording(contest.id(), contest.name());
            for (int i = 0; i < contest.selections().size(); i++) {
                Manifest.Selection selection = contest.selections().get(i);
                Counts.Opening<E> opening = lines.get(c).get(i).opened();
                OptionalLong published = Numbers.asCount(opening.count());
                OptionalLong count = recount(place, contest, selection, opening);
                if (founded && count.isPresent()) {
                    String choice = (ambiguous ? contest.id() + "/" : "") + selection.id();
                    setup.audit()
                            .facts()
                            .result(new Result(
                                    contest.id(),
                                    contest.district(),
                                    choice,
                                    selection.name(),
                                    count.getAsLong(),
                                    published));
                }
            }
        }
    }

    /** A contest on no cast ballot holds encryptions of 0 under randomness of the tallier's own. */
    private OptionalLong recount(
            Place place, Manifest.Contest contest, Manifest.Selection selection, Counts.Opening<E> opening) {
        OptionalLong published = Numbers.asCount(opening.count());
        boolean right = setup.isCount(opening);
        setup.audit().expect(right, TALLY_COUNT, place, selection.id());
        if (box.isPresent() && box.get().sums(contest).isEmpty()) {
            setup.audit().expectSame(opening.element(), setup.group().identity(), TALLY_UNVOTED, place, contest.id());
            return OptionalLong.of(0);
        }
        long most = box.map(ballots -> (long) ballots.ballotsWith(contest.id()) * contest.optionLimit())
                .orElse(0L);
        OptionalLong recounted =
                right ? published : Logarithms.find(setup.group(), setup.key(), opening.element(), most);
        Exhibits.count(setup.audit().focus(), TALLY_COUNT, place, selection.id(), right, published, recounted);
        return recounted;
    }
}
