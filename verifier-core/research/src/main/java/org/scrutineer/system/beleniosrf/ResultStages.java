package org.scrutineer.system.beleniosrf;

import static org.scrutineer.system.beleniosrf.RfCheck.DECRYPTION_PROOF;
import static org.scrutineer.system.beleniosrf.RfCheck.DECRYPTION_SCALARS;
import static org.scrutineer.system.beleniosrf.RfCheck.TALLY_BALLOTS;
import static org.scrutineer.system.beleniosrf.RfCheck.TALLY_LAYOUT;
import static org.scrutineer.system.beleniosrf.RfCheck.TALLY_RANGE;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.pairing.Bn254;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.model.Message;
import org.scrutineer.model.Result;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.grothsahai.Pair;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.system.shared.Exhibits;

/**
 * The decryption and the tally. There is no plaintext to recount: only the decryption proofs tie the counts to the ballots,
 * so the tally does not pass without them, whichever stages were asked for.
 */
record ResultStages(Setup setup, Published result) {
    /** The number of ballots and their sums are empty where the ballots could not be read. */
    void verify(Optional<Integer> ballots, Optional<List<Pair<G1>>> sums) {
        Audit audit = setup.audit();
        int k = setup.candidates().size();
        boolean laidOut = audit.showing(Exhibits.length(
                                result.place(), result.counts().size(), k)
                        .andThen(Exhibits.length(result.place(), result.proofs().size(), k)))
                .expect(result.counts().size() == k && result.proofs().size() == k, TALLY_LAYOUT, result.place(), k);
        Optional<BigInteger> cast = ballots.map(BigInteger::valueOf);
        cast.ifPresent(count -> audit.showing(sheet -> sheet.compare(
                        "explain.what.ballots", Focus.in(result.place(), result.ballots()), Focus.derived(count)))
                .expect(count.equals(result.ballots()), TALLY_BALLOTS, result.place(), count));
        if (!laidOut) {
            return;
        }
        for (int l = 0; l < k; l++) {
            BigInteger count = result.counts().get(l);
            boolean inRange = count.signum() >= 0 && count.compareTo(cast.orElse(result.ballots())) <= 0;
            if (!inRange) {
                audit.doubt(
                        Stage.DECRYPTION,
                        result.place().at(l),
                        Message.of(
                                "belenios-rf.tally.range.fails",
                                setup.candidates().get(l)));
            }
            audit.showing(sheet -> sheet.read(
                            "explain.what.ballots",
                            Focus.in(result.place(), count),
                            Focus.due("0 … " + cast.orElse(result.ballots()))))
                    .expect(
                            inRange,
                            TALLY_RANGE,
                            result.place().at(l),
                            setup.candidates().get(l));
        }
        boolean opened = audit.read(Stage.DECRYPTION, () -> decryption(sums)).orElse(false);
        audit.close(Stage.TALLY);
        if (!opened) {
            audit.doubt(Stage.TALLY, result.place(), Message.of("belenios-rf.not-opened"));
        } else if (RfElection.AFTER_SETUP.stream().noneMatch(audit::hasFailed)) {
            IntStream.range(0, k).forEach(this::report);
        }
    }

    /** Whether every proof holds; empty if there is nothing to check them against. */
    private Optional<Boolean> decryption(Optional<List<Pair<G1>>> sums) {
        List<Reply> replies =
                IntStream.range(0, result.proofs().size()).mapToObj(this::reply).toList();
        setup.audit().count(DECRYPTION_SCALARS, replies.size());
        return sums.map(z -> {
            List<Boolean> holds = setup.engine()
                    .workers()
                    .map(
                            z.size(),
                            l -> challenge(l, z.get(l), replies.get(l))
                                    .equals(replies.get(l).c()));
            for (int l = 0; l < holds.size(); l++) {
                int candidate = l;
                setup.audit()
                        .focus()
                        .offer(
                                DECRYPTION_PROOF,
                                result.place().at(l),
                                holds.get(l),
                                sheet -> sheet.challenge(
                                        sheet.hashing(
                                                () -> challenge(candidate, z.get(candidate), replies.get(candidate))),
                                        replies.get(candidate).c()));
                setup.audit()
                        .expect(
                                holds.get(l),
                                DECRYPTION_PROOF,
                                result.place().at(l),
                                setup.candidates().get(l));
            }
            setup.audit().close(Stage.DECRYPTION);
            return !holds.contains(false);
        });
    }

    private Reply reply(int l) {
        Values values = setup.values(DECRYPTION_SCALARS, result.place().at(l));
        JsonTree proof = result.proofs().get(l);
        return new Reply(values.scalar(proof.get("c")), values.scalar(proof.get("s")));
    }

    /** The hash numbers the candidates from 1. */
    private BigInteger challenge(int l, Pair<G1> z, Reply reply) {
        BigInteger count = result.counts().get(l);
        return Transcript.challenge("tally")
                .text(setup.announcement().fingerprint().hex())
                .number(l + 1)
                .number(count)
                .points(List.of(z.first(), z.second()))
                .commitments(setup.key().opens(z, count.mod(Bn254.N)), reply)
                .scalar();
    }

    private void report(int l) {
        String name = setup.candidates().get(l);
        long count = result.counts().get(l).longValueExact();
        setup.audit()
                .facts()
                .result(new Result(setup.announcement().id(), "", name, name, count, OptionalLong.of(count)));
    }
}
