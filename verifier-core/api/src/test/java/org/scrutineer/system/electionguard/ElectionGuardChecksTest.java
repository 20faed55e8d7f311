package org.scrutineer.system.electionguard;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static org.scrutineer.system.electionguard.Records.FIRST;
import static org.scrutineer.system.electionguard.Records.LATER;
import static org.scrutineer.system.electionguard.Records.QUORUM;
import static org.scrutineer.system.electionguard.Records.SUMS;
import static org.scrutineer.system.electionguard.Records.TALLY;
import static org.scrutineer.system.electionguard.Records.TOWN;
import static org.scrutineer.system.electionguard.Records.VILLAGE;
import static org.scrutineer.system.electionguard.Records.changed;
import static org.scrutineer.system.electionguard.Records.negated;
import static org.scrutineer.system.electionguard.Records.number;
import static org.scrutineer.system.electionguard.Records.put;
import static org.scrutineer.system.electionguard.Records.shifted;
import static org.scrutineer.testing.Edits.bump;
import static org.scrutineer.testing.Edits.copy;
import static org.scrutineer.testing.Edits.drop;
import static org.scrutineer.testing.Edits.set;
import static org.scrutineer.testing.Edits.swap;
import static org.scrutineer.testing.Edits.twice;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.proof.sigma.ChaumPedersen;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tampering;

@Tag("slow")
class ElectionGuardChecksTest {
    private static final String BALLOT = "ballot_b0.json";
    private static final String OPENED = "spoiled_ballot_b2.json";
    private static final String GUARDIAN = "guardian_a.json";
    private static final String CONTEXT = "context.json";
    private static final String MANIFEST = "manifest.json";
    private static final String CONTEST = "/contests/0";
    private static final String SELECTION = CONTEST + "/ballot_selections/0";
    private static final String BOND = "/contests/bond/selections/bond-yes";
    private static final String LEVY = "/contests/levy/selections/levy-yes";
    private static final String PARTS = BOND + "/shares/2/recovered_parts";

    @TempDir
    Path folder;

    private static Tampering in(String election, String check, String what, String file, Consumer<JsonNode> edit) {
        return Tampering.of("electionguard." + check, election, what, sample -> sample.json(file, edit::accept));
    }

    private static Tampering bumped(String election, String check, String file, String pointer) {
        return in(election, check, pointer, file, bump(pointer));
    }

    private static Tampering of(String election, String check, String what, Consumer<Sample> change) {
        return Tampering.of("electionguard." + check, election, what, change);
    }

    /** Both branches are simulated and the challenge is their hash, so only the sum of their challenges can tell. */
    private static void simulateBothBranches(Sample sample) {
        JsonNode context = sample.json(CONTEXT);
        ModularGroup group = FIRST.group();
        sample.json(BALLOT, ballot -> {
            Cipher<BigInteger> vote = new Cipher<>(
                    number(ballot, SELECTION + "/ciphertext/pad"), number(ballot, SELECTION + "/ciphertext/data"));
            List<BigInteger> hashed =
                    new ArrayList<>(List.of(number(context, "/crypto_extended_base_hash"), vote.alpha(), vote.beta()));
            for (int j = 0; j < 2; j++) {
                String branch = SELECTION + (j == 0 ? "/proof/proof_zero_" : "/proof/proof_one_");
                List<BigInteger> commitments = ChaumPedersen.encrypts(
                                group.generator(), number(context, "/elgamal_public_key"), vote, group.generator(), j)
                        .commitments(new Reply(ONE.negate(), TWO))
                        .stream()
                        .map(terms -> terms.stream().map(term -> term.in(group)).reduce(ONE, group::multiply))
                        .toList();
                put(branch + "pad", commitments.getFirst())
                        .andThen(put(branch + "data", commitments.getLast()))
                        .andThen(put(branch + "challenge", ONE))
                        .andThen(put(branch + "response", TWO))
                        .accept(ballot);
                hashed.addAll(commitments);
            }
            put(SELECTION + "/proof/challenge", FIRST.hash(hashed.toArray())).accept(ballot);
        });
    }

    /** The equation still holds, so only the hash can tell. */
    private static Consumer<JsonNode> rerandomised(String proof) {
        return shifted(FIRST, proof + "/commitment").andThen(changed(proof + "/response", ONE::add));
    }

    /** A count of 1.x with its element. */
    private static Consumer<JsonNode> counting(String line, int votes) {
        return set(line + "/tally", votes)
                .andThen(put(
                        line + "/value",
                        FIRST.group().generator().pow(votes).mod(FIRST.group().modulus())));
    }

    private static Stream<Tampering> ofSetup() {
        return Stream.of(
                bumped(QUORUM, "setup.manifest-hash", MANIFEST, CONTEST + "/ballot_selections/0/candidate_id"),
                in(QUORUM, "setup.manifest", "a style twice", MANIFEST, twice("/ballot_styles/0")),
                in(QUORUM, "setup.manifest", "no selections", MANIFEST, set(CONTEST + "/ballot_selections", List.of())),
                in(QUORUM, "setup.manifest", "fewer votes than seats", MANIFEST, set(CONTEST + "/number_elected", 2)),
                bumped(QUORUM, "setup.base-hash", CONTEXT, "/quorum"),
                bumped(VILLAGE, "setup.base-hash", CONTEXT, "/manifest_hash"),
                bumped(QUORUM, "setup.extended-hash", CONTEXT, "/commitment_hash"),
                in(VILLAGE, "setup.extended-hash", "another key", CONTEXT, shifted(LATER, "/elgamal_public_key")),
                in(QUORUM, "setup.elements", "a key outside the group", CONTEXT, negated(FIRST, "/elgamal_public_key")),
                in(
                        QUORUM,
                        "setup.elements",
                        "a commitment outside the group",
                        GUARDIAN,
                        negated(FIRST, "/election_commitments/1")),
                in(QUORUM, "setup.guardians", "a guardian too many", CONTEXT, set("/number_of_guardians", 2)),
                in(QUORUM, "setup.guardians", "one id twice", GUARDIAN, set("/guardian_id", "b")),
                in(QUORUM, "setup.guardians", "one x twice", GUARDIAN, set("/sequence_order", 2)),
                in(QUORUM, "setup.guardians", "x = 0", GUARDIAN, set("/sequence_order", 0)),
                in(
                        QUORUM,
                        "setup.guardians",
                        "a proof about another key",
                        GUARDIAN,
                        copy("/election_proofs/0", "/election_proofs/1")),
                in(QUORUM, "setup.guardians", "an unproved key", GUARDIAN, shifted(FIRST, "/election_public_key")),
                in(
                        QUORUM,
                        "setup.guardians",
                        "a commitment too few",
                        GUARDIAN,
                        drop("/election_commitments/1").andThen(drop("/election_proofs/1"))),
                bumped(QUORUM, "setup.guardian-proof", GUARDIAN, "/election_proofs/1/response"),
                in(QUORUM, "setup.guardian-proof", "another commitment", GUARDIAN, rerandomised("/election_proofs/0")),
                in(QUORUM, "setup.joint-key", "another key", CONTEXT, shifted(FIRST, "/elgamal_public_key")),
                of(
                        QUORUM,
                        "setup.joint-key",
                        "a key of 1",
                        s -> s.remove("guardian_b.json").json(GUARDIAN, put("/election_public_key", ONE)::accept)),
                in(
                        QUORUM,
                        "setup.commitment-hash",
                        "another commitment",
                        GUARDIAN,
                        shifted(FIRST, "/election_commitments/1")));
    }

    private static Stream<Tampering> ofBallots() {
        return Stream.of(
                        in(
                                QUORUM,
                                "ballot-proofs.elements",
                                "a pad outside the group",
                                BALLOT,
                                negated(FIRST, SELECTION + "/ciphertext/pad")),
                        in(
                                QUORUM,
                                "ballot-proofs.elements",
                                "a commitment outside the group",
                                BALLOT,
                                negated(FIRST, SELECTION + "/proof/proof_one_data")),
                        in(
                                QUORUM,
                                "ballot-proofs.elements",
                                "a response plus q",
                                BALLOT,
                                changed(
                                        CONTEST + "/proof/response",
                                        FIRST.group().order()::add)),
                        bumped(QUORUM, "ballot-proofs.election", BALLOT, "/manifest_hash"),
                        in(QUORUM, "ballot-proofs.election", "a state of 1.91", BALLOT, set("/state", 3)),
                        bumped(QUORUM, "ballot-proofs.layout", BALLOT, "/style_id"),
                        bumped(QUORUM, "ballot-proofs.layout", BALLOT, SELECTION + "/is_placeholder_selection"),
                        bumped(QUORUM, "ballot-proofs.layout", BALLOT, CONTEST + "/description_hash"),
                        in(QUORUM, "ballot-proofs.layout", "a contest twice", BALLOT, twice(CONTEST)),
                        in(
                                VILLAGE,
                                "ballot-proofs.layout",
                                "ids exchanged",
                                BALLOT,
                                swap(SELECTION + "/object_id", CONTEST + "/ballot_selections/1/object_id")),
                        bumped(QUORUM, "ballot-proofs.selection", BALLOT, SELECTION + "/proof/proof_zero_response"),
                        bumped(QUORUM, "ballot-proofs.selection", BALLOT, SELECTION + "/proof/challenge"),
                        of(
                                QUORUM,
                                "ballot-proofs.selection",
                                "both branches simulated",
                                ElectionGuardChecksTest::simulateBothBranches),
                        bumped(VILLAGE, "ballot-proofs.selection", BALLOT, SELECTION + "/proof/proof_one_response"),
                        bumped(QUORUM, "ballot-proofs.contest", BALLOT, CONTEST + "/proof/response"),
                        bumped(QUORUM, "ballot-proofs.contest", BALLOT, CONTEST + "/proof/constant"),
                        bumped(QUORUM, "ballot-proofs.contest", BALLOT, CONTEST + "/ciphertext_accumulation/data"),
                        bumped(VILLAGE, "ballot-proofs.contest", BALLOT, CONTEST + "/proof/proofs/0/proof/response"),
                        bumped(VILLAGE, "ballot-proofs.contest", BALLOT, CONTEST + "/proof/proofs/0/index"),
                        bumped(VILLAGE, "ballot-proofs.contest", BALLOT, CONTEST + "/proof/range_limit"),
                        in(
                                VILLAGE,
                                "ballot-proofs.contest",
                                "a branch too many",
                                BALLOT,
                                twice(CONTEST + "/proof/proofs/0")),
                        in(
                                QUORUM,
                                "ballot-proofs.hashes",
                                "another vote",
                                BALLOT,
                                shifted(FIRST, SELECTION + "/ciphertext/data")),
                        bumped(QUORUM, "ballot-proofs.hashes", BALLOT, CONTEST + "/crypto_hash"),
                        bumped(QUORUM, "ballot-proofs.confirmation-code", BALLOT, "/timestamp"),
                        in(QUORUM, "ballot-proofs.confirmation-code", "another id", BALLOT, set("/object_id", "a")),
                        bumped(VILLAGE, "ballot-proofs.confirmation-code", BALLOT, "/code"))
                .map(tampering -> tampering.at(0));
    }

    /** The later ballot takes a part of the first. */
    private static Tampering copied(String pointer) {
        return of(
                        QUORUM,
                        "ballot-proofs.distinct",
                        pointer,
                        s -> s.json(
                                "ballot_b1.json", set(pointer, s.json(BALLOT).at(pointer))::accept))
                .at(1);
    }

    private static Stream<Tampering> ofDecryption() {
        return Stream.of(
                in(
                        QUORUM,
                        "decryption.elements",
                        "a share outside the group",
                        TALLY,
                        negated(FIRST, BOND + "/shares/0/share")),
                in(
                        VILLAGE,
                        "decryption.elements",
                        "a sum outside the group",
                        SUMS,
                        negated(LATER, LEVY + "/ciphertext/pad")),
                in(QUORUM, "decryption.ciphertext", "another sum", SUMS, shifted(FIRST, BOND + "/ciphertext/data")),
                in(VILLAGE, "decryption.ciphertext", "no sum", SUMS, drop(LEVY)),
                of(QUORUM, "decryption.ciphertext", "not the ballots' product", s -> s.remove(SUMS, BALLOT)),
                in(
                        QUORUM,
                        "decryption.shares",
                        "one guardian twice",
                        TALLY,
                        copy(BOND + "/shares/0", BOND + "/shares/1")),
                in(QUORUM, "decryption.shares", "no proof", TALLY, drop(BOND + "/shares/0/proof")),
                bumped(QUORUM, "decryption.proof", TALLY, BOND + "/shares/1/proof/response"),
                in(VILLAGE, "decryption.proof", "another plaintext", TALLY, shifted(LATER, LEVY + "/value")),
                bumped(VILLAGE, "decryption.proof", OPENED, LEVY + "/proof/response")
                        .at(2),
                in(QUORUM, "decryption.recovery", "another share", TALLY, shifted(FIRST, BOND + "/shares/2/share")),
                in(QUORUM, "decryption.recovery", "another key", TALLY, shifted(FIRST, PARTS + "/a/recovery_key")),
                in(
                        QUORUM,
                        "decryption.recovery",
                        "one part for all",
                        TALLY,
                        drop(PARTS + "/a").andThen(copy(PARTS + "/b/share", BOND + "/shares/2/share"))),
                in(
                        QUORUM,
                        "decryption.recovery",
                        "one guardian under two keys",
                        TALLY,
                        copy(PARTS + "/a", PARTS + "/b")),
                bumped(QUORUM, "decryption.recovery", TALLY, PARTS + "/a/missing_guardian_id"),
                bumped(QUORUM, "decryption.recovery", TALLY, PARTS + "/b/proof/response"),
                in(QUORUM, "decryption.plaintext", "another count with its element", TALLY, counting(BOND, 2)),
                in(
                                VILLAGE,
                                "decryption.challenged",
                                "a cast ballot opened",
                                "submitted_ballot_b2.json",
                                set("/state", 1))
                        .at(2),
                bumped(VILLAGE, "decryption.challenged", OPENED, "/name").at(2),
                in(VILLAGE, "decryption.challenged", "a selection left out", OPENED, drop(LEVY)),
                of(
                        VILLAGE,
                        "decryption.challenged",
                        "opened twice",
                        s -> s.add("again", s.json(OPENED).put("tally_id", "a").toString())),
                in(TOWN, "decryption.challenged", "other ciphertexts", OPENED, shifted(FIRST, LEVY + "/message/pad")),
                bumped(VILLAGE, "decryption.votes", OPENED, LEVY + "/tally"),
                in(TOWN, "decryption.votes", "two votes for one", OPENED, counting(LEVY, 2)),
                in(TOWN, "decryption.votes", "an overvote", OPENED, counting(LEVY, 1)));
    }

    private static Stream<Tampering> ofTally() {
        return Stream.of(
                in(QUORUM, "tally.layout", "a selection left out", TALLY, drop(BOND)),
                in(
                        QUORUM,
                        "tally.layout",
                        "a contest too many",
                        TALLY,
                        set("/contests/a", Map.of("object_id", "a", "selections", Map.of()))),
                bumped(QUORUM, "tally.layout", TALLY, BOND + "/object_id"),
                bumped(VILLAGE, "tally.layout", TALLY, LEVY + "/sequence_order"),
                bumped(VILLAGE, "tally.layout", TALLY, "/contests/levy/description_hash"),
                bumped(QUORUM, "tally.layout", SUMS, "/contests/bond/object_id"),
                of(QUORUM, "tally.product", "a ballot left out", s -> s.remove(BALLOT)),
                in(VILLAGE, "tally.ballot-ids", "one id twice", SUMS, twice("/cast_ballot_ids/0")),
                in(VILLAGE, "tally.ballot-ids", "a challenged ballot left out", SUMS, drop("/challenged_ballot_ids/0")),
                bumped(QUORUM, "tally.count", TALLY, BOND + "/tally"),
                in(
                        QUORUM,
                        "tally.count",
                        "a count plus q",
                        TALLY,
                        set(BOND + "/tally", FIRST.group().order().add(ONE))),
                in(QUORUM, "tally.limit", "more votes than ballots", TALLY, counting(BOND, 3)));
    }

    static List<Tampering> tamperings() {
        return Stream.of(
                        ofSetup(),
                        ofBallots(),
                        Stream.of(copied("/object_id"), copied("/code"), copied(SELECTION)),
                        ofDecryption(),
                        ofTally())
                .flatMap(some -> some)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("tamperings")
    void catches(Tampering tampering) {
        tampering.assertCaught(folder, false);
    }

    @Test
    void everyCheckHasATampering() {
        Tampering.assertCover(tamperings(), "electionguard.");
    }
}
