package org.scrutineer.samples.egk;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.samples.io.Json;
import org.scrutineer.samples.io.Output;
import org.scrutineer.samples.prover.Cell;
import org.scrutineer.samples.prover.Votes;

/** The encrypted tally and its decryption. */
record Tally<E>(Election<E> election, Votes<E> votes) {
    private static final String ID = "tally";

    void write(Output output) {
        int ballots = votes.box().size();
        List<List<Votes.Total<E>>> totals = output.workers()
                .map(
                        Manifest.CONTESTS,
                        contest -> Manifest.options(option -> votes.total(0, contest, option))
                                .toList());

        Stream<Json.Members> encrypted = Manifest.contests(contest -> Json.object(
                        "contest_id", Manifest.contestId(contest))
                .and("sequence_order", contest + 1, "ballot_count", ballots)
                .and(
                        "selections",
                        Manifest.options(option -> selection(
                                        contest, option, totals.get(contest).get(option))
                                .and("sequence_order", option + 1))));
        Json.write(
                output,
                "encrypted_tally.json",
                Json.object("tally_id", ID, "contests", encrypted, "election_id", election.id())
                        .and("cast_ballot_ids", IntStream.range(0, ballots).mapToObj(Ballots::id)));

        Stream<Json.Members> decrypted =
                Manifest.contests(contest -> Json.object("contest_id", Manifest.contestId(contest))
                        .and("ballot_count", ballots)
                        .and(
                                "selections",
                                Manifest.options(option -> decrypted(
                                        contest, option, totals.get(contest).get(option)))));
        Json.write(output, "tally.json", Json.object("id", ID, "contests", decrypted, "election_id", election.id()));
    }

    private Json.Members selection(int contest, int option, Votes.Total<E> total) {
        return Json.object("selection_id", Manifest.selectionId(contest, option))
                .and("encrypted_vote", election.format().json(total.product().cipher()));
    }

    private Json.Members decrypted(int contest, int option, Votes.Total<E> total) {
        Cell<E> product = total.product();
        BigInteger nonce = election.secrets().scalar("tally nonce " + contest, option);
        return selection(contest, option, total)
                .and("tally", total.count(), "b_over_m", election.format().bytes(product.plaintext()))
                .and("proof", election.proveDecryption(product, nonce));
    }
}
