package org.scrutineer.system.swisspost;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.encoding.xml.EnvelopedSignature;
import org.scrutineer.encoding.xml.XmlDocument;
import org.scrutineer.encoding.xml.XmlElement;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;

/**
 * The eCH-0222 file, which lists every ballot by counting circle. Each element must be known and stand no more
 * often than it may, because the canton's software might count what is not compared here.
 */
record ResultFile(EvidenceFile file, Optional<EnvelopedSignature> signature, String contest, List<Circle> circles) {
    static final String NAMESPACES = "http://www.ech.ch/xmlns/eCH-0222/";

    private static final String NAMESPACE = NAMESPACES + "3";
    private static final String OF_ANSWERS = "http://www.ech.ch/xmlns/eCH-0155/5";
    private static final String DELIVERY = "rawDataDelivery";
    private static final String RAW_DATA = "rawData";
    private static final String CIRCLE = "countingCircleRawData";
    private static final String VOTE = "voteRawData";
    private static final String VALID = "countOfReceivedValidVotingCardsTotal";
    private static final String INVALID = "countOfReceivedInvalidVotingCardsTotal";

    /** The children that each element may have. A star marks those that may repeat. All others hold only text. */
    private static final Map<String, Set<String>> CHILDREN = Map.ofEntries(
            children(RAW_DATA, "contestIdentification", CIRCLE + "*"),
            children(CIRCLE, "countingCircleId", "votingCardsInformation", VOTE + "*", "electionGroupBallotRawData*"),
            children("votingCardsInformation", VALID, INVALID),
            children(VOTE, "voteIdentification", "ballotRawData*"),
            children("ballotRawData", "electronicBallotIdentification", "ballotCasted"),
            children("ballotCasted", "questionRawData*"),
            children("questionRawData", "questionIdentification", "casted"),
            children("casted", "castedVote", "answerOptionIdentification"),
            children(
                    "answerOptionIdentification",
                    "answerIdentification",
                    "answerSequenceNumber",
                    "answerTextInformation*"),
            children("answerTextInformation", "language", "answerText", "answerTextShort"),
            children("electionGroupBallotRawData", "electionGroupIdentification", "electionRawData*"),
            children(
                    "electionRawData", "electionIdentification", "listRawData", "ballotPosition*", "isUnchangedBallot"),
            children("listRawData", "listIdentification"),
            children("ballotPosition", "candidate", "isEmpty"),
            children("candidate", "candidateIdentification", "candidateReferenceOnPosition", "writeIn"));

    /** The elements of the two headers in eCH-0222 and eCH-0058, less those that take any content. Their values are not read. */
    private static final Set<String> OF_HEADERS = Set.of("""
            deliveryHeader senderId originalSenderId declarationLocalReference recipientId messageId referenceMessageId
            businessProcessId ourBusinessReferenceId yourBusinessReferenceId uniqueIdBusinessTransaction messageType
            subMessageType sendingApplication manufacturer product productVersion subject comment messageDate
            initialMessageDate eventDate modificationDate action testDeliveryFlag responseExpected businessCaseClosed
            reportingBody reportingBodyIdentification creationDateTime domainOfInfluence domainOfInfluenceType
            domainOfInfluenceIdentification localDomainOfInfluenceIdentification domainOfInfluenceName
            domainOfInfluenceShortname""".split("\\s+", -1));

    /** @param valid how many valid voting cards it reports */
    record Circle(String id, int valid, int invalid, Records records) {}

    private static Map.Entry<String, Set<String>> children(String parent, String... children) {
        return Map.entry(parent, Set.of(children));
    }

    static ResultFile read(EvidenceFile file) {
        Reader reader = new Reader();
        XmlDocument xml = XmlDocument.read(file, reader::take);
        XmlElement root = xml.root();
        requireVersion(root);
        XmlElement delivery = root.only(DELIVERY);
        requireChildren(root, Set.of("deliveryHeader", DELIVERY));
        requireChildren(delivery, Set.of("reportingBody", RAW_DATA, "extension"));
        List<XmlElement> signature =
                xml.signature().map(EnvelopedSignature::element).stream().toList();
        Optional<XmlElement> extension = delivery.find("extension");
        if (!extension.map(XmlElement::children).orElse(List.of()).equals(signature)
                || extension.filter(XmlElement::hasText).isPresent()) {
            throw delivery.problem(Message.of("xml.signature.place"));
        }
        requireNoAttributes(root, "xsi:schemaLocation");
        Stream.concat(Stream.of(delivery), extension.stream()).forEach(ResultFile::requireNoAttributes);
        Stream.of(root.find("deliveryHeader"), delivery.find("reportingBody"))
                .flatMap(Optional::stream)
                .flatMap(XmlElement::withDescendants)
                .forEach(ResultFile::requireOfHeaders);
        XmlElement data = delivery.only(RAW_DATA);
        requireKnown(data);
        return new ResultFile(
                file,
                xml.signature(),
                data.text("contestIdentification"),
                data.all(CIRCLE).stream().map(reader::circle).toList());
    }

    private static void requireVersion(XmlElement inDocument) {
        inDocument.parent().ifPresentOrElse(ResultFile::requireVersion, () -> {
            if (!inDocument.name().equals("delivery") || !inDocument.namespace().equals(NAMESPACE)) {
                throw inDocument.problem(Message.of("swiss-post.xml.version", NAMESPACE));
            }
        });
    }

    private static void requireKnown(XmlElement top) {
        top.withDescendants().forEach(element -> {
            requireNoAttributes(element);
            requireChildren(element, CHILDREN.getOrDefault(element.name(), Set.of()));
        });
    }

    private static void requireOfHeaders(XmlElement element) {
        if (!OF_HEADERS.contains(element.name())) {
            throw element.unexpected();
        }
        requireNoAttributes(element);
    }

    private static void requireNoAttributes(XmlElement element, String... besides) {
        if (!List.of(besides).containsAll(element.attributes().keySet())) {
            throw element.problem(Message.of("swiss-post.xml.attribute"));
        }
    }

    private static void requireChildren(XmlElement parent, Set<String> known) {
        if (parent.hasText() && !known.isEmpty()) {
            throw parent.problem(Message.of("swiss-post.xml.text"));
        }
        String namespace = parent.name().startsWith("answer") ? OF_ANSWERS : NAMESPACE;
        Set<String> seen = new HashSet<>();
        for (XmlElement child : parent.children()) {
            boolean isSingle = known.contains(child.name());
            if (!child.namespace().equals(namespace) || !(isSingle || known.contains(child.name() + "*"))) {
                throw child.unexpected();
            }
            if (isSingle && !seen.add(child.name())) {
                throw parent.problem(Message.of("xml.twice", child.name()));
            }
        }
    }

    /** An element as {@link RawData} writes it. A number or a truth value has one spelling there. */
    private static String written(XmlElement element) {
        String name = element.name();
        if (CHILDREN.containsKey(name)) {
            return RawData.node(
                    name,
                    element.children().stream()
                            .filter(child -> !child.name().equals("answerTextShort"))
                            .map(ResultFile::written));
        }
        return RawData.leaf(
                name,
                switch (name) {
                    case "isEmpty" -> Boolean.toString(!element.hasText() || element.truth());
                    case "isUnchangedBallot" -> Boolean.toString(element.truth());
                    case "castedVote", "answerSequenceNumber" -> Integer.toString(element.number());
                    default -> element.text();
                });
    }

    /** Keeps a digest of each record, with the element that the record stood in. */
    private static final class Reader {
        private final Map<XmlElement, Records> byCircle = new HashMap<>();
        private final Map<XmlElement, Map<Digest, Integer>> byVote = new HashMap<>();

        boolean take(XmlElement element) {
            boolean isBallot = element.isAt(DELIVERY, RAW_DATA, CIRCLE, VOTE, "ballotRawData");
            if (!isBallot && !element.isAt(DELIVERY, RAW_DATA, CIRCLE, "electionGroupBallotRawData")) {
                return false;
            }
            requireVersion(element);
            requireKnown(element);
            XmlElement parent = element.parent().orElseThrow();
            Records circle = records(isBallot ? parent.parent().orElseThrow() : parent);
            if (isBallot) {
                byVote.computeIfAbsent(parent, first -> new HashMap<>())
                        .merge(RawData.digest(written(element)), 1, Integer::sum);
                element.all("ballotCasted", "questionRawData").forEach(question -> countAnswer(question, circle));
            } else {
                circle.add(RawData.ofGroup(id(element, "electionGroupIdentification"), written(element)), 1);
                element.all("electionRawData").forEach(election -> countElection(election, circle));
            }
            return true;
        }

        private Records records(XmlElement circle) {
            return byCircle.computeIfAbsent(circle, first -> new Records());
        }

        private static void countAnswer(XmlElement question, Records circle) {
            question.all("casted", "answerOptionIdentification").stream()
                    .flatMap(option -> option.children().stream())
                    .filter(child -> child.name().equals("answerIdentification"))
                    .forEach(answer -> circle.count(
                            Choice.answer(id(question, "questionIdentification"), PaperReader.id(answer))));
        }

        private static void countElection(XmlElement element, Records circle) {
            String election = id(element, "electionIdentification");
            element.all("listRawData", "listIdentification")
                    .forEach(list -> circle.count(Choice.list(election, PaperReader.id(list))));
            element.all("ballotPosition", "candidate", "candidateIdentification")
                    .forEach(candidate -> circle.count(Choice.candidate(election, PaperReader.id(candidate))));
            element.all("ballotPosition", "candidate", "writeIn")
                    .forEach(text -> circle.count(Choice.writeIn(election)));
            element.all("ballotPosition", "isEmpty").forEach(empty -> circle.count(Choice.empty(election)));
        }

        /** A record that lacks an id is one that no vote calls for. */
        private static String id(XmlElement parent, String child) {
            return parent.find(child).map(PaperReader::id).orElse("");
        }

        Circle circle(XmlElement circle) {
            Records records = records(circle);
            Set<String> votes = new HashSet<>();
            for (XmlElement vote : circle.all(VOTE)) {
                String id = vote.text("voteIdentification");
                if (!votes.add(id)) {
                    throw circle.problem(Message.of("xml.twice", VOTE));
                }
                byVote.getOrDefault(vote, Map.of())
                        .forEach((record, times) -> records.add(RawData.ofBallot(id, record), times));
            }
            XmlElement cards = circle.only("votingCardsInformation");
            return new Circle(circle.text("countingCircleId"), cards.number(VALID), cards.number(INVALID), records);
        }
    }
}
