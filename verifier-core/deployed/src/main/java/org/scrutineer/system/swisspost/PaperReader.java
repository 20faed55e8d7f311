package org.scrutineer.system.swisspost;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.scrutineer.encoding.xml.XmlElement;
import org.scrutineer.model.Message;

/** Reads a configuration's contest, and derives from it the options that the tables must have. */
final class PaperReader {
    private static final int MOST_OPTIONS = 100_000;
    private static final int MOST_CHARACTERS = 20_000_000;
    private static final int LONGEST_ID = 256;

    private static final List<String> LANGUAGES = List.of("de", "fr", "it", "rm");
    private static final Map<String, String> LISTS =
            Map.of("de", "Listen", "fr", "listes", "it", "liste", "rm", "glistas");
    private static final List<String> USUAL_ANSWERS = List.of("1 YES false", "2 NO false", "3 EMPTY true");
    private static final List<String> USUAL_TIE_BREAK = List.of("1 true false", "2 true false", "3 false true");

    private final XmlElement contest;
    private final String language;
    private final Set<String> unseen = new TreeSet<>();
    private int options;
    private long characters;

    PaperReader(XmlElement contest) {
        this.contest = contest;
        this.language =
                contest.find("contestDefaultLanguage").map(XmlElement::text).orElse("de");
    }

    List<Paper> papers() {
        contest.withDescendants().filter(PaperReader::isUnseen).forEach(element -> unseen.add(element.name()));
        return Stream.concat(
                        contest.all("voteInformation", "vote").stream().flatMap(this::ballots),
                        contest.all("electionGroupBallot").stream().map(this::group))
                .toList();
    }

    /** The names of the elements that are unlike those of all known datasets. Call it after {@link #papers}. */
    Set<String> unseen() {
        return unseen;
    }

    private static boolean isUnseen(XmlElement element) {
        return switch (element.name()) {
            case "abstentionAllowed" -> element.truth();
            case "eligibility" -> element.text().equals("implicit");
            case "implicitWriteInCandidate" -> true;
            default -> false;
        };
    }

    private Stream<Paper> ballots(XmlElement vote) {
        String domain = vote.text("domainOfInfluence");
        String id = id(vote, "voteIdentification");
        return vote.all("ballot").stream().map(ballot -> ballot(domain, id, ballot));
    }

    private Paper ballot(String domain, String vote, XmlElement ballot) {
        List<Paper.Option> answers = Stream.of(
                        ballot.all("standardBallot"),
                        ballot.all("variantBallot", "standardQuestion"),
                        ballot.all("variantBallot", "tieBreakQuestion"))
                .flatMap(List::stream)
                .flatMap(question -> answers(question).stream())
                .toList();
        return new Paper.Ballot(domain, vote, id(ballot, "ballotIdentification"), answers);
    }

    private List<Paper.Option> answers(XmlElement question) {
        String id = id(question, "questionIdentification");
        String asked = joined(texts(question.only("ballotQuestion"), "ballotQuestionInfo", "ballotQuestion"));
        String title = shown(question, "ballotQuestion", "ballotQuestion");
        boolean isTieBreak = question.name().equals("tieBreakQuestion");
        List<String> form = new ArrayList<>();
        List<Paper.Option> answers = new ArrayList<>();
        for (XmlElement answer : question.all("answer")) {
            boolean hidden =
                    answer.find("hiddenAnswer").filter(XmlElement::truth).isPresent();
            String position = Integer.toString(answer.number("answerPosition"));
            Object type = isTieBreak
                    ? answer.find("standardQuestionReference").isPresent()
                    : answer.find("standardAnswerType").map(XmlElement::text).orElse("");
            form.add(position + " " + type + " " + hidden);
            String own = id(answer, "answerIdentification");
            Map<String, String> texts = texts(answer, "answerInfo", "answer");
            answers.add(option(
                    answer,
                    id + "|" + own,
                    (hidden ? "BLANK|" : "NON_BLANK|") + asked + "|" + joined(texts),
                    id,
                    texts.getOrDefault(language, own),
                    title,
                    RawData.answer(id, own, position, texts)));
        }
        if (!form.stream().sorted().toList().equals(isTieBreak ? USUAL_TIE_BREAK : USUAL_ANSWERS)) {
            unseen.add("answer");
        }
        return answers;
    }

    private Paper group(XmlElement group) {
        return new Paper.Group(
                group.text("domainOfInfluence"),
                id(group, "electionGroupIdentification"),
                group.all("electionInformation").stream().map(this::race).toList());
    }

    private Paper.Race race(XmlElement information) {
        XmlElement election = information.only("election");
        String id = id(election, "electionIdentification");
        String title = shown(election, "electionDescription", "electionDescription");
        String question = "C|" + id;
        List<Paper.Option> all = new ArrayList<>();
        Map<String, String> references = new HashMap<>();
        int accumulation = election.number("candidateAccumulation");
        for (XmlElement candidate : information.all("candidate")) {
            String own = id(candidate, "candidateIdentification");
            String family = candidate.text("familyName");
            String called = candidate.text("callName");
            String meaning = String.join("|", "NON_BLANK", family, called, candidate.text("dateOfBirth"));
            String reference = candidate.text("referenceOnPosition");
            String name = called + " " + family;
            String written = RawData.candidate(own, reference);
            references.put(own, reference);
            for (int a = 0; a < accumulation; a++) {
                all.add(option(candidate, id + "|" + own + "|" + a, meaning, question, name, title, written));
            }
        }
        for (XmlElement position : information.all("emptyList", "emptyPosition")) {
            String own = id + "|" + id(position, "emptyPositionIdentification");
            String meaning = "BLANK|EMPTY_CANDIDATE_POSITION-" + position.number("positionOnList");
            all.add(option(position, own, meaning, question, "", title, Paper.Race.EMPTY));
        }
        for (XmlElement position : information.all("writeInPosition")) {
            String own = id + "|" + id(position, "writeInPositionIdentification");
            String meaning = "WRITE_IN|WRITE_IN_POSITION-" + position.number("position");
            all.add(option(position, own, meaning, question, "", title, ""));
        }
        Map<String, List<String>> lists = new HashMap<>();
        for (XmlElement list : information.all("list")) {
            all.add(list(list, id, title));
            lists.put(all.getLast().id(), candidatesOn(list, references));
        }
        if (!lists.isEmpty()) {
            information.find("emptyList").ifPresent(list -> all.add(list(list, id, title)));
        }
        if (election.number("typeOfElection") != (lists.isEmpty() ? 2 : 1)) {
            unseen.add("typeOfElection");
        }
        int least = election.find("minimalCandidateSelectionInList")
                .map(XmlElement::number)
                .orElse(0);
        return new Paper.Race(id, least, all, lists);
    }

    private Paper.Option list(XmlElement list, String election, String title) {
        String own = id(list, "listIdentification");
        Map<String, String> texts = texts(list.only("listDescription"), "listDescriptionInfo", "listDescription");
        return option(
                list,
                election + "|" + own,
                (list.name().equals("emptyList") ? "BLANK|" : "NON_BLANK|") + joined(texts),
                "L|" + election,
                texts.getOrDefault(language, own),
                title + " (" + LISTS.getOrDefault(language, "Listen") + ")",
                RawData.node("listRawData", RawData.leaf("listIdentification", own)));
    }

    private List<String> candidatesOn(XmlElement list, Map<String, String> references) {
        List<String> candidates = new ArrayList<>();
        for (XmlElement position : list.all("candidatePosition")) {
            String candidate = id(position, "candidateIdentification");
            String reference = references.getOrDefault(candidate, "");
            if (!reference.equals(position.text("candidateReferenceOnPosition"))) {
                unseen.add("candidateReferenceOnPosition");
            }
            candidates.add(RawData.candidate(candidate, reference));
        }
        return candidates.stream().sorted().toList();
    }

    private Paper.Option option(
            XmlElement source, String id, String meaning, String question, String name, String title, String written) {
        // Each answer repeats its question's text, and each candidate stands as often as one may vote for them.
        characters += meaning.length() + title.length();
        if (++options > MOST_OPTIONS || characters > MOST_CHARACTERS) {
            throw source.problem(Message.of("swiss-post.xml.too-many-options", MOST_OPTIONS, MOST_CHARACTERS));
        }
        return new Paper.Option(id, meaning, question, name, title, written);
    }

    /** The text in each of the four languages, in their order. */
    private static Map<String, String> texts(XmlElement parent, String info, String field) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (String language : LANGUAGES) {
            List<XmlElement> found = parent.all(info).stream()
                    .filter(one -> one.text("language").equals(language))
                    .toList();
            if (found.size() != 1) {
                throw parent.problem(Message.of("swiss-post.xml.language", info, language));
            }
            texts.put(language, found.getFirst().text(field));
        }
        return texts;
    }

    private static String joined(Map<String, String> texts) {
        return String.join("|", texts.values());
    }

    /** A text for the report alone, in the contest's language; empty if there is none. */
    String shown(XmlElement parent, String child, String field) {
        return parent.all(child, child + "Info").stream()
                .filter(info -> info.text("language").equals(language))
                .flatMap(info -> info.all(field).stream())
                .map(XmlElement::text)
                .findFirst()
                .orElse("");
    }

    /** An option's id is such ids joined by bars, so one with a bar of its own could pass for another. */
    static String id(XmlElement parent, String... child) {
        String id = parent.text(child);
        if (id.length() > LONGEST_ID || id.contains("|")) {
            throw parent.only(child).problem(Message.of("swiss-post.xml.id", LONGEST_ID));
        }
        return id;
    }
}
