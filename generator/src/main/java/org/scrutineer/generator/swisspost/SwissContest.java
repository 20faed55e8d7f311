package org.scrutineer.generator.swisspost;

import static org.scrutineer.generator.swisspost.SwissSigners.tag;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An invented contest: a question for all, a council of two seats with lists for the city, and a mayor with a write-in
 * position for the town. It has its own account of the tables and of the result's records, apart from the verifier's.
 */
final class SwissContest {
    static final String ID = "synthetic";

    private static final List<String> LANGUAGES = List.of("de", "fr", "it", "rm");
    private static final List<String> ANSWERS = List.of("YES", "NO", "EMPTY");
    private static final List<String> WORDS = List.of("Ja", "Nein", "Leer");
    private static final String QUESTION = "Wollen Sie die neue Brücke bauen?";
    private static final List<String> COUNCIL = List.of("Anna Amsel", "Beat Buchfink", "Carla Chräje");
    private static final List<String> MAYOR = List.of("Doris Dohle", "Emil Elster");
    private static final List<String> LISTS = List.of("Ohne Liste", "Seeliste", "Bergliste");
    private static final List<List<Integer>> ON_LIST = List.of(List.of(), List.of(0, 1), List.of(2, 2));
    private static final String BORN = "1900-01-01";

    private SwissContest() {}

    /** Who votes: each is one authorization, card set, ballot box and counting circle. */
    enum Place {
        CITY(1, "council"),
        TOWN(2, "mayor"),
        TEST(3, "");

        private final int digit;
        private final String election;

        Place(int digit, String election) {
            this.digit = digit;
            this.election = election;
        }

        /** Tells its set, its box and its cards from the others'. */
        int digit() {
            return digit;
        }

        String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        List<String> domains() {
            return election.isEmpty() ? List.of("canton") : List.of("canton", id());
        }
    }

    /** An entry of a table, without its prime. {@code written} is what the result file has for it. */
    record Option(String id, String meaning, String question, String written) {
        boolean isWriteIn() {
            return meaning.startsWith("WRITE_IN");
        }
    }

    static List<Option> options(Place place) {
        List<Option> options = new ArrayList<>(SwissArgument.list(ANSWERS.size(), SwissContest::answer));
        if (place == Place.CITY) {
            Stream.of(1, 2, 0).forEach(i -> options.add(list(i)));
            addPositions(options, place.election, COUNCIL, 2);
        } else if (place == Place.TOWN) {
            addPositions(options, place.election, MAYOR, 1);
            options.add(new Option("mayor|w1", "WRITE_IN|WRITE_IN_POSITION-1", "C|mayor", ""));
        }
        return options;
    }

    /** The ids of what a place's voter of this number chooses, in the table's order. */
    static List<String> vote(Place place, int voter) {
        List<List<String>> ways = switch (place) {
            case CITY ->
                List.of(
                        List.of("l1", "c0|0", "c1|0"),
                        List.of("l2", "c0|0", "c2|0"),
                        List.of("l0", "e1", "e2"),
                        List.of("l2", "c2|0", "c2|1"),
                        List.of("l1", "c0|0", "e2"));
            case TOWN -> List.of(List.of("c0|0"), List.of("w1"), List.of("c0|0"), List.of("c1|0"), List.of("e1"));
            case TEST -> List.of(List.of());
        };
        return Stream.concat(
                        Stream.of("bridge|" + ANSWERS.get(List.of(0, 1, 0, 2).get(voter % 4))),
                        ways.get(voter % ways.size()).stream().map(option -> place.election + "|" + option))
                .toList();
    }

    private static Option answer(int i) {
        String texts = inAllLanguages(language ->
                tag("a:answerTextInformation", tag("a:language", language), tag("a:answerText", WORDS.get(i))));
        return new Option(
                "bridge|" + ANSWERS.get(i),
                (i == 2 ? "BLANK" : "NON_BLANK") + fourTimes(QUESTION) + fourTimes(WORDS.get(i)),
                "bridge",
                tag(
                        "questionRawData",
                        tag("questionIdentification", "bridge"),
                        tag(
                                "casted",
                                tag("castedVote", i + 1),
                                tag(
                                        "answerOptionIdentification",
                                        tag("a:answerIdentification", ANSWERS.get(i)),
                                        tag("a:answerSequenceNumber", i + 1),
                                        texts))));
    }

    private static Option list(int i) {
        return new Option(
                "council|l" + i,
                (i == 0 ? "BLANK" : "NON_BLANK") + fourTimes(LISTS.get(i)),
                "L|council",
                tag("listRawData", tag("listIdentification", "l" + i)));
    }

    private static void addPositions(List<Option> options, String election, List<String> names, int seats) {
        for (int i = 0; i < names.size(); i++) {
            String[] name = names.get(i).split(" ", -1);
            String written = tag(
                    "candidate", tag("candidateIdentification", "c" + i), tag("candidateReferenceOnPosition", i + 1));
            for (int a = 0; a < seats; a++) {
                options.add(new Option(
                        election + "|c" + i + "|" + a,
                        String.join("|", "NON_BLANK", name[1], name[0], BORN),
                        "C|" + election,
                        tag("ballotPosition", written)));
            }
        }
        for (int seat = 1; seat <= seats; seat++) {
            options.add(new Option(
                    election + "|e" + seat,
                    "BLANK|EMPTY_CANDIDATE_POSITION-" + seat,
                    "C|" + election,
                    tag("ballotPosition", tag("isEmpty", true))));
        }
    }

    /** The configuration up to its signature. */
    static String configuration(Map<Place, Integer> voters) {
        StringBuilder contest = new StringBuilder(tag("contestIdentification", ID)
                + tag("contestDefaultLanguage", "de")
                + tag("contestDate", "2027-03-07")
                + described("contestDescription", "Erfundener Urnengang")
                + question());
        StringBuilder authorizations = new StringBuilder();
        StringBuilder register = new StringBuilder();
        voters.forEach((place, count) -> {
            contest.append(place == Place.TEST ? "" : election(place));
            authorizations.append(authorization(place));
            register.repeat(tag("voter", tag("authorization", place.id())), count);
        });
        return "<configuration xmlns=\"http://www.evoting.ch/xmlns/config/7\">"
                + tag(
                        "header",
                        tag(
                                "voterTotal",
                                voters.values().stream()
                                        .mapToInt(count -> count)
                                        .sum()))
                + tag("contest", contest)
                + tag("authorizations", authorizations)
                + tag("register", register);
    }

    private static String question() {
        String answers = each(
                ANSWERS.size(),
                i -> tag(
                        "answer",
                        tag("answerIdentification", ANSWERS.get(i)),
                        tag("answerPosition", i + 1),
                        tag("standardAnswerType", ANSWERS.get(i)),
                        tag("hiddenAnswer", i == 2),
                        inAllLanguages(language ->
                                tag("answerInfo", tag("language", language), tag("answer", WORDS.get(i))))));
        String ballot = tag(
                "standardBallot",
                tag("questionIdentification", "bridge"),
                described("ballotQuestion", QUESTION),
                answers);
        return tag(
                "voteInformation",
                tag(
                        "vote",
                        tag("voteIdentification", "v1"),
                        tag("domainOfInfluence", "canton"),
                        tag("ballot", tag("ballotIdentification", "b1"), ballot)));
    }

    private static String election(Place place) {
        boolean hasLists = place == Place.CITY;
        int seats = hasLists ? 2 : 1;
        List<String> names = hasLists ? COUNCIL : MAYOR;
        String election = tag(
                "election",
                tag("electionIdentification", place.election),
                tag("typeOfElection", hasLists ? 1 : 2),
                described("electionDescription", hasLists ? "Stadtrat" : "Gemeindepräsidium"),
                tag("candidateAccumulation", seats),
                tag("minimalCandidateSelectionInList", hasLists ? 1 : 0));
        String candidates = each(
                names.size(),
                i -> tag(
                        "candidate",
                        tag("candidateIdentification", "c" + i),
                        tag("familyName", names.get(i).split(" ", -1)[1]),
                        tag("callName", names.get(i).split(" ", -1)[0]),
                        tag("dateOfBirth", BORN),
                        tag("referenceOnPosition", i + 1),
                        tag("eligibility", "explicit")));
        String empty = tag(
                "emptyList",
                listHead(0),
                each(
                        seats,
                        i -> tag(
                                "emptyPosition",
                                tag("emptyPositionIdentification", "e" + (i + 1)),
                                tag("positionOnList", i + 1))));
        String rest = hasLists
                ? each(
                        2,
                        i -> tag(
                                "list",
                                listHead(i + 1),
                                each(seats, seat -> onList(ON_LIST.get(i + 1).get(seat)))))
                : tag("writeInPosition", tag("writeInPositionIdentification", "w1"), tag("position", 1));
        return tag(
                "electionGroupBallot",
                tag("electionGroupIdentification", "g-" + place.election),
                tag("domainOfInfluence", place.id()),
                tag("abstentionAllowed", false),
                tag("electionInformation", election, candidates, rest, empty));
    }

    private static String listHead(int i) {
        return tag("listIdentification", "l" + i) + described("listDescription", LISTS.get(i));
    }

    private static String onList(int candidate) {
        return tag(
                "candidatePosition",
                tag("candidateReferenceOnPosition", candidate + 1),
                tag("candidateIdentification", "c" + candidate));
    }

    private static String authorization(Place place) {
        return tag(
                "authorization",
                tag("authorizationIdentification", place.id()),
                tag("authorizationName", place.name()),
                tag("authorizationTest", place == Place.TEST),
                each(
                        place.domains().size(),
                        i -> tag(
                                "authorizationObject",
                                tag(
                                        "domainOfInfluence",
                                        tag(
                                                "domainOfInfluenceIdentification",
                                                place.domains().get(i))),
                                tag("countingCircle", tag("countingCircleIdentification", place.id())))));
    }

    /** What the result file has for a place, whose voters have all written in the same name, if any. */
    static String circle(Place place, List<List<Option>> votes, String writeIn) {
        String ballots = each(
                votes.size(),
                i -> tag(
                        "ballotRawData",
                        tag("electronicBallotIdentification", "b1"),
                        tag("ballotCasted", votes.get(i).getFirst().written())));
        return tag(
                "countingCircleRawData",
                tag("countingCircleId", place.id()),
                tag(
                        "votingCardsInformation",
                        tag("countOfReceivedValidVotingCardsTotal", votes.size()),
                        tag("countOfReceivedInvalidVotingCardsTotal", 0)),
                votes.isEmpty() ? "" : tag("voteRawData", tag("voteIdentification", "v1"), ballots),
                place == Place.TEST
                        ? ""
                        : each(
                                votes.size(),
                                i -> record(
                                        place,
                                        votes.get(i).subList(1, votes.get(i).size()),
                                        writeIn)));
    }

    private static String record(Place place, List<Option> chosen, String writeIn) {
        String ids =
                chosen.stream().map(option -> option.id().split("\\|", -1)[1]).collect(Collectors.joining(" "));
        return tag(
                "electionGroupBallotRawData",
                tag("electionGroupIdentification", "g-" + place.election),
                tag(
                        "electionRawData",
                        tag("electionIdentification", place.election),
                        each(
                                chosen.size(),
                                i -> chosen.get(i).isWriteIn()
                                        ? tag("ballotPosition", tag("candidate", tag("writeIn", writeIn)))
                                        : chosen.get(i).written()),
                        tag(
                                "isUnchangedBallot",
                                Set.of("l1 c0 c1", "l2 c2 c2", "l0 e1 e2", "e1").contains(ids))));
    }

    private static String described(String name, String text) {
        return tag(name, inAllLanguages(language -> tag(name + "Info", tag("language", language), tag(name, text))));
    }

    private static String inAllLanguages(Function<String, String> element) {
        return LANGUAGES.stream().map(element).collect(Collectors.joining());
    }

    private static String fourTimes(String text) {
        return ("|" + text).repeat(LANGUAGES.size());
    }

    private static String each(int count, IntFunction<String> element) {
        return String.join("", SwissArgument.list(count, element));
    }
}
