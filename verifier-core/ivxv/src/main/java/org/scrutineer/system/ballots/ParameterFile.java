package org.scrutineer.system.ballots;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.BallotProofFormat;

/** The parameter file as it reads, before any of its values is checked. */
public record ParameterFile(
        String election,
        List<String> questions,
        String mode,
        String encoding,
        String encryptionGroup,
        String proofGroup,
        BigInteger valueBits,
        BigInteger challengeBits,
        BigInteger abortBits,
        Map<String, ChoiceList> lists) {
    public static final String FORMAT = BallotProofFormat.NAME;
    public static final int VERSION = 1;

    private static final int MOST_IDS_SHOWN = 200;

    /** The numbers from min to max, and the choice id of each, by its decimal digits. */
    public record ChoiceList(BigInteger min, BigInteger max, Map<String, String> choices) {}

    public static ParameterFile read(String path, Bytes content) {
        // It is held whole, so it has the limit of a record.
        JsonTree.record(path, content);
        JsonReader.read(path, content, json -> {
            var format = JsonReader.member("format", json::string);
            var version = JsonReader.member("version", json::integer);
            json.members(format, version);
            if (!format.get().equals(FORMAT) || !version.get().equals(BigInteger.valueOf(VERSION))) {
                throw new UnreadableException(
                        path, Message.of("ballot-proofs.unsupported", format.get(), version.get()));
            }
            return true;
        });
        return JsonReader.read(path, content, json -> {
            var election = JsonReader.member("election", json::string);
            var questions = JsonReader.member("questions", () -> json.list(json::string));
            var mode = JsonReader.member("mode", json::string);
            var encoding = JsonReader.member("encoding", json::string);
            var encryptionGroup = JsonReader.member("encryptionGroup", json::string);
            var proofGroup = JsonReader.member("proofGroup", json::string);
            var valueBits = JsonReader.member("valueBits", json::integer);
            var challengeBits = JsonReader.member("challengeBits", json::integer);
            var abortBits = JsonReader.member("abortBits", json::integer);
            var lists = JsonReader.member("lists", () -> json.map(() -> list(json)));
            json.members(
                    election,
                    questions,
                    mode,
                    encoding,
                    encryptionGroup,
                    proofGroup,
                    valueBits,
                    challengeBits,
                    abortBits,
                    lists);
            return new ParameterFile(
                    election.get(),
                    questions.get(),
                    mode.get(),
                    encoding.get(),
                    encryptionGroup.get(),
                    proofGroup.get(),
                    valueBits.get(),
                    challengeBits.get(),
                    abortBits.get(),
                    lists.get());
        });
    }

    private static ChoiceList list(JsonReader json) {
        var min = JsonReader.member("min", json::integer);
        var max = JsonReader.member("max", json::integer);
        var choices = JsonReader.member("choices", () -> json.map(json::string));
        json.members(min, max, choices);
        return new ChoiceList(min.get(), max.get(), choices.get());
    }

    /** The list that is given, or else the only one. */
    public Optional<String> listOrOnly(Optional<String> given) {
        return given.or(() -> lists.keySet().stream().findFirst().filter(only -> lists.size() == 1));
    }

    /**
     * What is wrong with the ids of a ballot. These are the caller's word and not the voter's. The sentence does not quote
     * them, since a mix-up can put a voter's id in any of the three.
     */
    public Optional<Message> mistakeIn(Submission ballot) {
        // Half of a surrogate pair has no UTF-8, so two such voter ids would be hashed alike.
        boolean hasVoter = !ballot.voter().isEmpty() && UTF_8.newEncoder().canEncode(ballot.voter());
        return mistakeInList(ballot.list())
                .or(() -> unless(questions.contains(ballot.question()), "ballot-proofs.unknown-question", questions))
                .or(() -> hasVoter ? Optional.empty() : Optional.of(Message.of("ballot-proofs.no-voter")));
    }

    public Optional<Message> mistakeInList(String list) {
        return unless(lists.containsKey(list), "ballot-proofs.unknown-list", lists.keySet());
    }

    private static Optional<Message> unless(boolean isKnown, String key, Collection<String> known) {
        if (isKnown) {
            return Optional.empty();
        }
        Stream<String> more = known.size() > MOST_IDS_SHOWN ? Stream.of("…") : Stream.empty();
        return Optional.of(Message.of(
                key,
                Stream.concat(known.stream().sorted().limit(MOST_IDS_SHOWN), more)
                        .toList()));
    }

    /** The suite that its mode, groups and sizes name, if they name one. */
    Optional<Suite> suite() {
        return Stream.of(Suite.values())
                .filter(suite -> suite.mode().equals(mode)
                        && suite.encryptionGroup().equals(encryptionGroup)
                        && suite.proofGroup().equals(proofGroup)
                        && BigInteger.valueOf(suite.challengeBits()).equals(challengeBits))
                .filter(suite -> BigInteger.valueOf(Suite.VALUE_BITS).equals(valueBits))
                .filter(suite -> Set.of("batchable", "compact").contains(encoding))
                .findFirst();
    }
}
