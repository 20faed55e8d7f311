package org.scrutineer.system.swisspost;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;

/**
 * The records of an eCH-0222 file in one form, in which the order of elements plays no part. A record that is read and one
 * that a vote calls for are the same if these texts are.
 */
final class RawData {
    private RawData() {}

    /**
     * Stands for a record.
     *
     * @param group the id of its group of elections; empty for a ballot
     */
    record Key(Optional<String> group, Digest content) implements Comparable<Key> {
        @Override
        public int compareTo(Key other) {
            return content.compareTo(other.content);
        }
    }

    static Key ofBallot(String vote, String record) {
        return ofBallot(vote, digest(record));
    }

    /** The vote's id stands outside the record, and may follow it. */
    static Key ofBallot(String vote, Digest record) {
        return new Key(Optional.empty(), digest(leaf("voteIdentification", vote) + record.hex()));
    }

    static Key ofGroup(String group, String record) {
        return new Key(Optional.of(group), digest(record));
    }

    static Digest digest(String record) {
        return Digest.of(record.getBytes(UTF_8));
    }

    /** The text's length stands before it, so no text can pass for elements. */
    static String leaf(String name, String text) {
        return name + ":" + text.length() + ":" + text;
    }

    static String node(String name, String... children) {
        return node(name, Stream.of(children));
    }

    static String node(String name, Stream<String> children) {
        return children.sorted().collect(Collectors.joining(",", name + "(", ")"));
    }

    static String candidate(String id, String reference) {
        return node(
                "ballotPosition",
                node(
                        "candidate",
                        leaf("candidateIdentification", id),
                        leaf("candidateReferenceOnPosition", reference)));
    }

    /** {@code texts}: the answer in each language. */
    static String answer(String question, String answer, String position, Map<String, String> texts) {
        Stream<String> worded = texts.entrySet().stream()
                .map(text -> node(
                        "answerTextInformation", leaf("language", text.getKey()), leaf("answerText", text.getValue())));
        Stream<String> named = Stream.of(leaf("answerIdentification", answer), leaf("answerSequenceNumber", position));
        return node(
                "questionRawData",
                leaf("questionIdentification", question),
                node(
                        "casted",
                        leaf("castedVote", position),
                        node("answerOptionIdentification", Stream.concat(named, worded))));
    }
}
