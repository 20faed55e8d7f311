package org.scrutineer.system.belenios;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.model.Message;

/** A question of the election. */
sealed interface Question {
    String text();

    /** A line of the result. Its id follows the question's number. */
    record Choice(String id, String name) {}

    /** The lines that are counted by adding up; none for a mixed question. */
    List<Choice> choices();

    /** Each option gets 0 or 1. With {@code blank}, a flag stands before them. */
    record Homomorphic(String text, List<String> answers, boolean blank, int min, int max) implements Question {
        @Override
        public List<Choice> choices() {
            return Stream.concat(
                            Stream.of(new Choice("blank", "")).filter(flag -> blank),
                            IntStream.range(0, answers.size())
                                    .mapToObj(i -> new Choice(Integer.toString(i + 1), answers.get(i))))
                    .toList();
        }
    }

    /** One list is chosen, and some of its candidates. Each list has its own name first. */
    record Lists(String text, List<List<String>> lists) implements Question {
        @Override
        public List<Choice> choices() {
            List<Choice> choices = new ArrayList<>();
            for (int i = 0; i < lists.size(); i++) {
                for (int j = 0; j < lists.get(i).size(); j++) {
                    choices.add(new Choice(
                            (i + 1) + (j == 0 ? "" : "." + j), lists.get(i).get(j)));
                }
            }
            return choices;
        }
    }

    /** A number for each answer, all in one ciphertext, which is mixed and decrypted by itself. */
    record Mixed(String text, List<String> answers) implements Question {
        @Override
        public List<Choice> choices() {
            return List.of();
        }
    }

    static Question read(JsonTree json) {
        if (json.find("type").isEmpty()) {
            return new Homomorphic(
                    json.string("question"),
                    json.each("answers", JsonTree::string),
                    json.find("blank").map(JsonTree::truth).orElse(false),
                    json.smallInteger("min"),
                    json.smallInteger("max"));
        }
        JsonTree value = json.get("value");
        return switch (json.string("type")) {
            case "NonHomomorphic" -> new Mixed(value.string("question"), value.each("answers", JsonTree::string));
            case "Lists" ->
                new Lists(
                        value.string("question"),
                        value.each(
                                "answers",
                                list -> list.list().stream()
                                        .map(JsonTree::string)
                                        .toList()));
            default -> throw json.get("type").problem(Message.of("belenios.unknown-kind"));
        };
    }

    /** Writes down what {@link #isAnswerable} goes by. */
    default void showLimits(Worksheet sheet, Place place) {
        switch (this) {
            case Homomorphic question ->
                sheet.read(
                        Message.of("explain.what.field", "min, max"),
                        Focus.in(place, List.of(question.min, question.max)));
            case Lists question ->
                sheet.read(
                        "explain.what.count",
                        Focus.in(place, question.lists.stream().map(List::size).toList()));
            case Mixed question -> sheet.read("explain.what.count", Focus.in(place, question.answers.size()));
        }
    }

    /** Whether a ballot can answer it in this group. */
    default boolean isAnswerable(Suite<?> suite) {
        return switch (this) {
            case Homomorphic question -> 0 <= question.min && question.min <= question.max;
            case Lists question -> question.lists.stream().noneMatch(List::isEmpty);
            case Mixed question ->
                suite.embedding()
                        .filter(room -> question.answers.size() <= room.mostAnswers())
                        .isPresent();
        };
    }
}
