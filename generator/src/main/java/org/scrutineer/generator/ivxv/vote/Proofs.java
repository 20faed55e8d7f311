package org.scrutineer.generator.ivxv.vote;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.scrutineer.generator.ballots.BallotProver;
import org.scrutineer.generator.ballots.Setups;
import org.scrutineer.generator.ivxv.plan.Ballot;
import org.scrutineer.generator.ivxv.plan.Choice;
import org.scrutineer.generator.ivxv.plan.District;
import org.scrutineer.generator.ivxv.plan.Fault;
import org.scrutineer.generator.ivxv.plan.Plan;
import org.scrutineer.generator.ivxv.plan.Voter;
import org.scrutineer.system.ballots.Suite;

/** The ballot proofs of an election: their parameter file, and each voter's proof. Thread-safe. */
public final class Proofs {
    private final Cipher<?> cipher;
    private final byte[] parameters;
    private final BallotProver<?> prover;

    public Proofs(Plan plan, Suite suite, Cipher<?> cipher) {
        Map<String, SortedMap<Integer, String>> lists = new TreeMap<>();
        for (District district : plan.country().districts()) {
            SortedMap<Integer, String> list = new TreeMap<>();
            district.choices().forEach(choice -> list.put(choice.number(), choice.id()));
            if (plan.has(Fault.PROOF_LISTS_DIFFER) && district.number() == 1) {
                list.put(list.lastKey() + 1, Choice.NOBODY.id());
            }
            lists.put(district.id(), list);
        }
        this.cipher = cipher;
        this.parameters = Setups.parameterFile(Plan.ELECTION, List.of(Plan.QUESTION_ID), suite, "batchable", lists);
        this.prover = new BallotProver<>(Setups.of(parameters, cipher.key()));
    }

    public byte[] parameters() {
        return parameters.clone();
    }

    /** The proof that this voter's ballot holds its choice, and that the choice is on the district's list. */
    public byte[] prove(Voter voter, District district, Ballot ballot, RandomGenerator random) {
        return prover.prove(
                        new BallotProver.Context(voter.code(), district.id(), Plan.QUESTION_ID),
                        new BallotProver.Encrypted(cipher.ciphertext(ballot), cipher.randomness(ballot)),
                        ballot.choice().number(),
                        random)
                .encode();
    }
}
