package org.scrutineer.system.swisspost;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.xml.EnvelopedSignature;
import org.scrutineer.encoding.xml.XmlDocument;
import org.scrutineer.encoding.xml.XmlElement;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;

/**
 * The canton's configuration: what is voted on, and who may vote on what. Of its register, only the entries are counted.
 *
 * @param voters how many entries of the register name each authorization
 * @param unseen what it has that no known dataset has, so that the rules for it are not known
 */
record Configuration(
        EvidenceFile file,
        Optional<EnvelopedSignature> signature,
        String contest,
        String name,
        String date,
        List<Paper> papers,
        List<Authorization> authorizations,
        Map<String, Long> voters,
        long voterTotal,
        Set<String> unseen) {
    static final String NAMESPACES = "http://www.evoting.ch/xmlns/config/";

    private static final String NAMESPACE = NAMESPACES + "7";
    private static final int MOST_RIGHTS = 1_000_000;
    private static final int MOST_AUTHORIZATIONS = 100_000;

    /**
     * The right of some voters to vote on what their domains decide.
     *
     * @param circle the counting circle that its votes go to
     */
    record Authorization(
            String id, String name, boolean isTest, Set<String> domains, String circle, List<Paper> papers) {
        /** The alias of its card set. */
        String alias() {
            return "vcs_" + id;
        }

        Stream<Paper.Option> options() {
            return papers.stream().flatMap(paper -> paper.options().stream());
        }
    }

    /** The other versions belong to releases that hash otherwise, so that every honest signature would fail. */
    static void requireSupported(XmlElement root) {
        if (!root.name().equals("configuration") || !root.namespace().equals(NAMESPACE)) {
            throw root.problem(Message.of("swiss-post.xml.version", NAMESPACE));
        }
    }

    static Configuration read(EvidenceFile file) {
        Map<String, Long> voters = new HashMap<>();
        XmlDocument xml = XmlDocument.read(file, element -> count(element, voters));
        XmlElement root = xml.root();
        requireSupported(root);
        xml.signature().map(EnvelopedSignature::element).ifPresent(signature -> {
            if (!signature.equals(root.children().getLast())) {
                throw signature.problem(Message.of("xml.signature.place"));
            }
        });
        root.only("register");
        XmlElement contest = root.only("contest");
        PaperReader reader = new PaperReader(contest);
        List<Paper> papers = reader.papers();
        Map<String, List<Paper>> byDomain = papers.stream().collect(Collectors.groupingBy(Paper::domain));
        Set<String> unseen = new TreeSet<>(reader.unseen());
        List<Authorization> authorizations = new ArrayList<>();
        long rights = 0;
        for (XmlElement element : root.only("authorizations").all("authorization")) {
            authorizations.add(authorization(element, byDomain, unseen));
            rights += authorizations.getLast().papers().size();
            if (rights > MOST_RIGHTS) {
                throw element.problem(Message.of("swiss-post.xml.too-many-rights", MOST_RIGHTS));
            }
        }
        if (authorizations.stream().map(Authorization::circle).distinct().count() < authorizations.size()) {
            unseen.add("countingCircle");
        }
        return new Configuration(
                file,
                xml.signature(),
                contest.text("contestIdentification"),
                reader.shown(contest, "contestDescription", "contestDescription"),
                contest.find("contestDate").map(XmlElement::text).orElse(""),
                papers,
                authorizations,
                voters,
                root.number("header", "voterTotal"),
                unseen);
    }

    private static boolean count(XmlElement element, Map<String, Long> voters) {
        boolean isVoter = element.isAt("register", "voter");
        if (isVoter) {
            voters.merge(PaperReader.id(element, "authorization"), 1L, Long::sum);
            if (voters.size() > MOST_AUTHORIZATIONS) {
                throw element.problem(Message.of("swiss-post.xml.too-many-authorizations", MOST_AUTHORIZATIONS));
            }
        }
        return isVoter;
    }

    private static Authorization authorization(
            XmlElement element, Map<String, List<Paper>> byDomain, Set<String> unseen) {
        List<XmlElement> objects = element.all("authorizationObject");
        if (objects.isEmpty()) {
            throw element.problem(Message.of("xml.missing", "authorizationObject"));
        }
        Set<String> domains = objects.stream()
                .map(object -> object.text("domainOfInfluence", "domainOfInfluenceIdentification"))
                .collect(Collectors.toCollection(TreeSet::new));
        List<String> circles = objects.stream()
                .map(object -> object.text("countingCircle", "countingCircleIdentification"))
                .distinct()
                .toList();
        if (circles.size() > 1) {
            unseen.add("authorizationObject");
        }
        return new Authorization(
                PaperReader.id(element, "authorizationIdentification"),
                element.text("authorizationName"),
                element.truth("authorizationTest"),
                domains,
                circles.getFirst(),
                domains.stream()
                        .flatMap(domain -> byDomain.getOrDefault(domain, List.of()).stream())
                        .toList());
    }

    /** By the aliases of their card sets. */
    Map<String, Authorization> byAlias() {
        return authorizations.stream()
                .collect(Collectors.toMap(Authorization::alias, one -> one, (first, again) -> first));
    }

    /**
     * Reports one case of a rule that is inferred from the known datasets. Where this configuration is unlike those, a
     * difference may be honest, and is no failure.
     */
    void expect(Audit audit, boolean holds, Check check, Place place, Message difference, Consumer<Worksheet> values) {
        if (holds || unseen.isEmpty()) {
            audit.showing(values).require(holds, check, place, difference);
        } else {
            audit.count(check, 1);
            audit.doubt(check, place, Message.of("swiss-post.unseen", difference, unseen));
        }
    }
}
