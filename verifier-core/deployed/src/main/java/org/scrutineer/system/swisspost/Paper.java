package org.scrutineer.system.swisspost;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a voter fills in and the result file has one record for: a ballot with its questions, or a group of elections. */
sealed interface Paper {
    /** The domain of influence whose voters get it. */
    String domain();

    List<Option> options();

    /**
     * The record that the result file must have for a vote, as {@link RawData} writes it.
     *
     * @param chosen v of each option that the vote has chosen, with the text if it is a write-in
     */
    RawData.Key record(Map<String, String> chosen);

    /** Whether the vote has a list with too few candidates. How the result file shows that is not known. */
    default boolean isUnderfilled(Map<String, String> chosen) {
        return false;
    }

    /**
     * An option as the table of a card set must have it.
     *
     * @param name what the recount calls it; empty for a position that names nobody
     * @param title what the recount calls its question
     * @param written what a record has for it; empty for a write-in, which has the voter's text
     */
    record Option(String id, String meaning, String question, String name, String title, String written) {}

    /** One ballot of a vote. */
    record Ballot(String domain, String vote, String id, List<Option> options) implements Paper {
        @Override
        public RawData.Key record(Map<String, String> chosen) {
            Stream<String> answers = options.stream()
                    .filter(option -> chosen.containsKey(option.id()))
                    .map(Option::written);
            return RawData.ofBallot(
                    vote,
                    RawData.node(
                            "ballotRawData",
                            RawData.leaf("electronicBallotIdentification", id),
                            RawData.node("ballotCasted", answers)));
        }
    }

    record Group(String domain, String id, List<Race> races) implements Paper {
        @Override
        public List<Option> options() {
            return races.stream().flatMap(race -> race.options().stream()).toList();
        }

        @Override
        public RawData.Key record(Map<String, String> chosen) {
            return RawData.ofGroup(
                    id,
                    RawData.node(
                            "electionGroupBallotRawData",
                            Stream.concat(
                                    Stream.of(RawData.leaf("electionGroupIdentification", id)),
                                    races.stream().map(race -> race.record(chosen)))));
        }

        @Override
        public boolean isUnderfilled(Map<String, String> chosen) {
            return races.stream().anyMatch(race -> race.isUnderfilled(chosen));
        }
    }

    /**
     * One election.
     *
     * @param least how many positions a vote for a list must fill
     * @param lists for v of each list but the empty one, what a record has for its candidates, sorted
     */
    record Race(String id, int least, List<Option> options, Map<String, List<String>> lists) {
        static final String EMPTY = RawData.node("ballotPosition", RawData.leaf("isEmpty", "true"));

        String record(Map<String, String> chosen) {
            boolean isUnchanged = filled(chosen).equals(list(chosen).orElse(List.of()));
            return RawData.node(
                    "electionRawData",
                    Stream.concat(
                            Stream.of(
                                    RawData.leaf("electionIdentification", id),
                                    RawData.leaf("isUnchangedBallot", Boolean.toString(isUnchanged))),
                            among(chosen).map(option -> written(option, chosen))));
        }

        boolean isUnderfilled(Map<String, String> chosen) {
            return list(chosen).isPresent() && filled(chosen).size() < least;
        }

        private Stream<Option> among(Map<String, String> chosen) {
            return options.stream().filter(option -> chosen.containsKey(option.id()));
        }

        private Optional<List<String>> list(Map<String, String> chosen) {
            return among(chosen)
                    .flatMap(option -> Stream.ofNullable(lists.get(option.id())))
                    .findFirst();
        }

        private List<String> filled(Map<String, String> chosen) {
            return among(chosen)
                    .filter(option -> option.question().startsWith("C|"))
                    .map(option -> written(option, chosen))
                    .filter(position -> !position.equals(EMPTY))
                    .sorted()
                    .toList();
        }

        private static String written(Option option, Map<String, String> chosen) {
            if (!option.written().isEmpty()) {
                return option.written();
            }
            String text =
                    chosen.getOrDefault(option.id(), "").replaceAll(" +", " ").trim();
            return RawData.node(
                    "ballotPosition", RawData.node("candidate", RawData.leaf("writeIn", text.isEmpty() ? "-" : text)));
        }
    }
}
