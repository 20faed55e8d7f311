package org.scrutineer.system.egk;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.model.Message;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.shared.Decoder;

/**
 * An encrypted ballot.
 *
 * @param auxiliary the bytes {@code code_baux}, in lower-case hex
 */
record Ballot<E>(
        EvidenceFile file,
        String id,
        String style,
        String state,
        String device,
        Digest election,
        String auxiliary,
        Digest code,
        boolean preEncrypted,
        Optional<Cipher<E>> serial,
        List<Contest<E>> contests) {

    static final String CAST = "CAST";
    static final String CHALLENGED = "CHALLENGED";
    static final String UNKNOWN = "UNKNOWN";

    record Selection<E>(String id, int order, Cipher<E> vote, List<Reply> proof) {}

    record Contest<E>(
            String id,
            int order,
            Digest hash,
            List<Reply> proof,
            ContestData<E> data,
            boolean hasPreEncryption,
            List<Selection<E>> selections) {
        List<Cipher<E>> votes() {
            return selections.stream().map(Selection::vote).toList();
        }
    }

    static <E> Ballot<E> read(EvidenceFile file, Decoder<E> decoder) {
        JsonTree json = JsonTree.record(file.path(), file.content());
        String auxiliary = json.string("code_baux");
        if (auxiliary.length() % 2 != 0 || !auxiliary.chars().allMatch(HexFormat::isHexDigit)) {
            throw json.get("code_baux").problem(Message.of("egk.not-hex"));
        }
        return new Ballot<>(
                file,
                json.string("ballot_id"),
                json.string("ballot_style_id"),
                json.string("state"),
                json.string("encrypting_device"),
                Suite.hash(json, "election_id"),
                auxiliary.toLowerCase(Locale.ROOT),
                Suite.hash(json, "confirmation_code"),
                json.find("is_preencrypt").map(JsonTree::truth).orElse(false),
                json.find("encrypted_sn").map(serial -> Suite.cipher(decoder, serial)),
                json.each("contests", contest -> contest(contest, decoder)));
    }

    private static <E> Contest<E> contest(JsonTree json, Decoder<E> decoder) {
        List<Selection<E>> selections = json.each(
                "selections",
                selection -> new Selection<>(
                        selection.string("selection_id"),
                        selection.smallInteger("sequence_order"),
                        Suite.cipher(decoder, selection.get("encrypted_vote")),
                        selection.get("proof").each("proofs", decoder::reply)));
        return new Contest<>(
                json.string("contest_id"),
                json.smallInteger("sequence_order"),
                Suite.hash(json, "contest_hash"),
                json.get("proof").each("proofs", decoder::reply),
                ContestData.read(json.get("encrypted_contest_data"), decoder),
                json.find("pre_encryption").isPresent(),
                selections);
    }

    List<Cipher<E>> votes() {
        return contests.stream().flatMap(contest -> contest.votes().stream()).toList();
    }

    /** Whether it has exactly these contests and their selections, in order. No hash covers an id: position is all. */
    boolean follows(List<Manifest.Contest> expected) {
        return pairwise(
                contests,
                expected,
                (contest, rule) -> contest.id().equals(rule.id())
                        && contest.order() == rule.order()
                        && pairwise(
                                contest.selections(),
                                rule.selections(),
                                (selection, option) ->
                                        selection.id().equals(option.id()) && selection.order() == option.order()));
    }

    /** As {@link Manifest#layout} writes it. */
    List<List<Object>> layout() {
        return contests.stream()
                .flatMap(contest -> Stream.concat(
                        Stream.of(List.<Object>of(contest.id(), contest.order())),
                        contest.selections().stream().map(one -> List.<Object>of(one.id(), one.order()))))
                .toList();
    }

    private static <A, B> boolean pairwise(List<A> first, List<B> second, BiPredicate<A, B> agree) {
        return first.size() == second.size()
                && IntStream.range(0, first.size()).allMatch(i -> agree.test(first.get(i), second.get(i)));
    }
}
