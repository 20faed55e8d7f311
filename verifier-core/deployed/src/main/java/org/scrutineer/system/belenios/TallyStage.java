package org.scrutineer.system.belenios;

import static org.scrutineer.system.belenios.BeleniosCheck.TALLY_COUNT;
import static org.scrutineer.system.belenios.BeleniosCheck.TALLY_SHAPE;
import static org.scrutineer.system.belenios.BeleniosCheck.TALLY_VOTE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.KnownMembers;
import org.scrutineer.math.Column;
import org.scrutineer.math.Group;
import org.scrutineer.math.Logarithms;
import org.scrutineer.model.Message;
import org.scrutineer.model.Result;
import org.scrutineer.model.ResultNote;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Exhibits;

/** Compares the published result with the plaintexts. */
final class TallyStage<E> {
    private static final int LONGEST_TITLE = 40;

    private final Setup<E> setup;
    private final Audit audit;
    private final List<Column<E>> plaintexts;
    private final long totalWeight;
    private final List<List<OptionalLong>> counts = new ArrayList<>();
    private final List<Map<String, Long>> publishedVotes = new ArrayList<>();
    private final List<Map<String, Long>> votes = new ArrayList<>();

    TallyStage(Setup<E> setup, List<Column<E>> plaintexts, long totalWeight) {
        this.setup = setup;
        this.audit = setup.audit();
        this.plaintexts = plaintexts;
        this.totalWeight = totalWeight;
        for (int q = 0; q < plaintexts.size(); q++) {
            counts.add(new ArrayList<>());
            publishedVotes.add(new HashMap<>());
            votes.add(new TreeMap<>());
        }
    }

    /** @param founded whether the plaintexts are those of the ballots, so that their counts are worth showing */
    void verify(Events.Event result, boolean founded) {
        setup.archive().stream(result.member(), KnownMembers.of("parent", "height", "type", "payload")::require);
        setup.archive().stream(result.payload().orElseThrow(), KnownMembers.of("result")::require);
        setup.archive().stream(
                result.payload().orElseThrow(),
                json -> json.members(JsonReader.visit(
                        "result",
                        () -> new Layout(setup.questions(), json, () -> Refuted.of(TALLY_SHAPE, setup.place()))
                                .walk(q -> plaintexts.get(q).size(), this::read))));
        audit.count(TALLY_SHAPE, plaintexts.size());
        List<Result> results = new ArrayList<>();
        for (int q = 0; q < plaintexts.size(); q++) {
            audit.facts()
                    .wording(title(q), (q + 1) + ". " + setup.questions().get(q).text());
            results.addAll(checkCounts(q));
            results.addAll(countVotes(q));
            if (setup.questions().get(q) instanceof Question.Mixed) {
                audit.facts().resultNote(ResultNote.onQuestion(title(q), Message.of("belenios.no-winner", q + 1)));
            }
        }
        if (founded) {
            results.forEach(setup.audit().facts()::result);
        }
        audit.close(Stage.TALLY, TALLY_COUNT, TALLY_VOTE);
    }

    private void read(int question, int position, JsonTree entry) {
        if (setup.questions().get(question) instanceof Question.Mixed mixed) {
            BigInteger number = setup.suite().toNumber(plaintexts.get(question).get(position));
            String vote = joined(setup.suite()
                    .embedding()
                    .orElseThrow()
                    .vote(number, mixed.answers().size()));
            String published =
                    joined(entry.list().stream().map(JsonTree::integer).toList());
            audit.showing(sheet -> sheet.personal(own -> own.differ(setup.place(), published, vote)))
                    .expect(vote.equals(published), TALLY_VOTE, setup.place().at(position), question + 1);
            votes.get(question).merge(vote, 1L, Long::sum);
            publishedVotes.get(question).merge(published, 1L, Long::sum);
        } else {
            counts.get(question).add(Suite.count(entry));
        }
    }

    private static String joined(List<? extends Number> numbers) {
        return numbers.stream().map(Object::toString).collect(Collectors.joining(","));
    }

    private List<Result> checkCounts(int question) {
        Group<E> group = setup.group();
        List<Question.Choice> choices = setup.questions().get(question).choices();
        List<Result> results = new ArrayList<>();
        for (int i = 0; i < choices.size(); i++) {
            String id = (question + 1) + "." + choices.get(i).id();
            String name = choices.get(i).name();
            E plaintext = plaintexts.get(question).get(i);
            OptionalLong published = counts.get(question).get(i);
            boolean right = published.isPresent()
                    && published.getAsLong() <= totalWeight
                    && group.power(group.generator(), BigInteger.valueOf(published.getAsLong()))
                            .equals(plaintext);
            audit.expect(right, TALLY_COUNT, setup.place(), id);
            OptionalLong recounted =
                    right ? published : Logarithms.find(group, group.generator(), plaintext, totalWeight);
            Exhibits.count(audit.focus(), TALLY_COUNT, setup.place(), id, right, published, recounted);
            recounted.ifPresent(count -> results.add(new Result(title(question), "", id, name, count, published)));
        }
        return results;
    }

    /** A mixed question's result is how often each vector occurs. Who wins by them is outside the archive. */
    private List<Result> countVotes(int question) {
        return votes.get(question).entrySet().stream()
                .map(vote -> new Result(
                        title(question),
                        "",
                        (question + 1) + ":" + vote.getKey(),
                        spelt(question, vote.getKey()),
                        vote.getValue(),
                        OptionalLong.of(publishedVotes.get(question).getOrDefault(vote.getKey(), 0L))))
                .toList();
    }

    /** Each answer with the number that a vector gives it. Every vector repeats the answers, so each is cut short. */
    private String spelt(int question, String vector) {
        List<String> answers = ((Question.Mixed) setup.questions().get(question)).answers();
        String[] numbers = vector.split(",", -1);
        return IntStream.range(0, Math.min(answers.size(), numbers.length))
                .mapToObj(i -> start(answers.get(i)) + ": " + numbers[i])
                .collect(Collectors.joining(" · "));
    }

    private String title(int question) {
        return (question + 1) + ". " + start(setup.questions().get(question).text());
    }

    private static String start(String text) {
        boolean whole = text.codePointCount(0, text.length()) <= LONGEST_TITLE;
        return whole ? text : text.substring(0, text.offsetByCodePoints(0, LONGEST_TITLE - 1)) + "…";
    }
}
