package org.scrutineer.system.electionguard;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.system.shared.Decoder;

/**
 * A submitted ballot. Its contests stand in the order of the file, and their selections in sequence order.
 *
 * @param link what ties it to the ballot before; only in 1.x, since in 1.91 no hash covers that
 */
record Ballot(
        String id,
        String style,
        BigInteger state,
        BigInteger manifestHash,
        Optional<Link> link,
        BigInteger hash,
        BigInteger code,
        List<Contest> contests) {
    record Link(BigInteger seed, BigInteger timestamp) {}

    enum Kind {
        CONTEST,
        SELECTION,
        PLACEHOLDER
    }

    /** What a contest or a selection says that it is. */
    record Label(Kind kind, String id, long order, BigInteger description) {
        static Label read(Kind kind, JsonTree json) {
            return new Label(
                    kind,
                    json.string("object_id"),
                    json.smallInteger("sequence_order"),
                    Dialect.parse(json.get("description_hash")));
        }

        List<Object> shown() {
            return List.of(kind.name().toLowerCase(Locale.ROOT), id, order, description);
        }
    }

    /** With the proof that it holds 0 or 1: the commitments a_0, b_0, a_1 and b_1, a reply for each of the two, and their sum. */
    record Selection(
            Label label,
            Cipher<BigInteger> vote,
            BigInteger hash,
            List<BigInteger> commitments,
            List<Reply> replies,
            BigInteger challenge) {}

    /**
     * The proof that a contest keeps to its limit.
     *
     * @param commitments a and b in 1.x; 1.91 publishes none
     * @param branches in 1.91, the number of votes that each reply is for
     */
    record LimitProof(
            BigInteger limit,
            BigInteger challenge,
            List<BigInteger> commitments,
            List<BigInteger> branches,
            List<Reply> replies) {}

    record Contest(
            Label label,
            BigInteger hash,
            Cipher<BigInteger> accumulation,
            LimitProof proof,
            List<Selection> selections) {
        List<Cipher<BigInteger>> votes() {
            return selections.stream().map(Selection::vote).toList();
        }
    }

    static Ballot read(EvidenceFile file, Dialect dialect, Decoder<BigInteger> decoder) {
        JsonTree json = JsonTree.record(file.path(), file.content());
        return new Ballot(
                json.string("object_id"),
                json.string("style_id"),
                json.integer("state"),
                Dialect.parse(json.get("manifest_hash")),
                dialect.isFirst()
                        ? Optional.of(new Link(decoder.scalar(json.get("code_seed")), json.integer("timestamp")))
                        : Optional.empty(),
                Dialect.parse(json.get("crypto_hash")),
                Dialect.parse(json.get("code")),
                json.each("contests", contest -> contest(contest, dialect, decoder)));
    }

    private static Contest contest(JsonTree json, Dialect dialect, Decoder<BigInteger> decoder) {
        return new Contest(
                Label.read(Kind.CONTEST, json),
                Dialect.parse(json.get("crypto_hash")),
                Dialect.cipher(json.get("ciphertext_accumulation")),
                dialect.isFirst() ? constantProof(json.get("proof"), decoder) : rangeProof(json.get("proof"), decoder),
                json.each("ballot_selections", selection -> selection(selection, decoder)).stream()
                        .sorted(Comparator.comparingLong(
                                selection -> selection.label().order()))
                        .toList());
    }

    private static LimitProof constantProof(JsonTree json, Decoder<BigInteger> decoder) {
        Transcript proof = Transcript.read(json, decoder);
        return new LimitProof(
                json.integer("constant"),
                proof.reply().c(),
                List.of(proof.a(), proof.b()),
                List.of(),
                List.of(proof.reply()));
    }

    /** An entry was a pair until October 2023, and has been an object since. */
    private static LimitProof rangeProof(JsonTree json, Decoder<BigInteger> decoder) {
        List<List<JsonTree>> entries = json.each(
                "proofs", entry -> entry.isArray() ? entry.tuple(2) : List.of(entry.get("index"), entry.get("proof")));
        return new LimitProof(
                json.integer("range_limit"),
                decoder.scalar(json.get("challenge")),
                List.of(),
                entries.stream().map(entry -> entry.getFirst().integer()).toList(),
                entries.stream().map(entry -> decoder.reply(entry.getLast())).toList());
    }

    private static Selection selection(JsonTree json, Decoder<BigInteger> decoder) {
        JsonTree proof = json.get("proof");
        List<String> branches = List.of("proof_zero_", "proof_one_");
        return new Selection(
                Label.read(json.truth("is_placeholder_selection") ? Kind.PLACEHOLDER : Kind.SELECTION, json),
                decoder.cipher(json.get("ciphertext", "pad"), json.get("ciphertext", "data")),
                Dialect.parse(json.get("crypto_hash")),
                branches.stream()
                        .flatMap(branch -> Stream.of(proof.get(branch + "pad"), proof.get(branch + "data")))
                        .map(decoder::element)
                        .toList(),
                branches.stream()
                        .map(branch -> new Reply(
                                decoder.scalar(proof.get(branch + "challenge")),
                                decoder.scalar(proof.get(branch + "response"))))
                        .toList(),
                decoder.scalar(proof.get("challenge")));
    }

    /** The ciphertexts of a ballot that has been read before, placeholders included, each with what it is. */
    static Map<Counts.Name, Map.Entry<Kind, Cipher<BigInteger>>> votes(EvidenceFile file) {
        Map<Counts.Name, Map.Entry<Kind, Cipher<BigInteger>>> votes = new HashMap<>();
        for (JsonTree contest : JsonTree.record(file.path(), file.content()).list("contests")) {
            for (JsonTree one : contest.list("ballot_selections")) {
                Kind kind = one.truth("is_placeholder_selection") ? Kind.PLACEHOLDER : Kind.SELECTION;
                // A manifest may give a selection the id of a placeholder. A decryption then means the selection.
                votes.merge(
                        new Counts.Name(contest.string("object_id"), one.string("object_id")),
                        Map.entry(kind, Dialect.cipher(one.get("ciphertext"))),
                        (earlier, later) -> kind == Kind.SELECTION ? later : earlier);
            }
        }
        return votes;
    }

    List<Contest> inSequence() {
        return contests.stream()
                .sorted(Comparator.comparingLong(contest -> contest.label().order()))
                .toList();
    }

    /** As {@link ManifestFile#layout} gives it. */
    List<Label> layout() {
        return inSequence().stream()
                .flatMap(contest -> Stream.concat(
                        Stream.of(contest.label()),
                        contest.selections().stream().map(Selection::label)))
                .toList();
    }
}
