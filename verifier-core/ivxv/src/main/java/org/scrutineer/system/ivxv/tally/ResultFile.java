package org.scrutineer.system.ivxv.tally;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.scrutineer.audit.ReportFacts;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.system.ivxv.decryption.Counts;
import org.scrutineer.system.ivxv.files.Role;

/**
 * A published result of one question: counts in a tally file, or the list of choices in a plain file.
 *
 * @param words the keys that are not numbers, as the ids of districts, stations and choices usually are
 */
record ResultFile(EvidenceFile file, Role role, String election, Counts counts, Set<String> words) {
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,10}(\\.[0-9]{1,10})?");
    private static final int MOST_MEGABYTES = 32;

    static ResultFile read(EvidenceFile file, Role role) {
        Counts counts = new Counts();
        Set<String> words = new TreeSet<>();
        UnaryOperator<String> noted = key -> {
            if (!NUMBER.matcher(key).matches()) {
                words.add(key);
            }
            return key;
        };
        return JsonReader.read(file, json -> {
            var stations = JsonReader.member("byparish", () -> {
                json.object(district -> {
                    requireRoom(json, counts.hold(noted.apply(district)));
                    json.object(station -> {
                        requireRoom(json, counts.hold(noted.apply(station)));
                        entries(json, role, (choice, count) -> {
                            counts.addInStation(district, station, noted.apply(choice), count);
                            requireRoom(json, counts.bytes());
                        });
                    });
                });
                return true;
            });
            var districts = JsonReader.member("bydistrict", () -> {
                json.object(district -> {
                    requireRoom(json, counts.hold(noted.apply(district)));
                    entries(json, role, (choice, count) -> {
                        counts.addInDistrict(district, noted.apply(choice), count);
                        requireRoom(json, counts.bytes());
                    });
                });
                return true;
            });
            var election = JsonReader.member("election", json::string);
            // A member that is passed over could be what a person reads as the result.
            json.members(List.of(election, stations, districts), key -> {
                throw json.problem(Message.of("ivxv.tally.unknown-member", key));
            });
            return new ResultFile(file, role, election.get(), counts, words);
        });
    }

    private static void requireRoom(JsonReader json, long bytes) {
        if (bytes > (long) MOST_MEGABYTES << 20) {
            throw json.problem(Message.of("encoding.json.record-too-large", MOST_MEGABYTES));
        }
    }

    private static void entries(JsonReader json, Role role, BiConsumer<String, BigInteger> entry) {
        if (role == Role.TALLY) {
            json.object(choice -> entry.accept(choice, json.integer()));
        } else {
            json.array(() -> entry.accept(json.string(), ONE));
        }
    }

    /**
     * The question that this is the result of, which only its name tells. A name with a question's number is taken at its
     * word, also if no ballot has that question. Any other name needs to begin with a question, unless there is just one.
     */
    String question(Set<String> questions) {
        String stem = file.name().replaceFirst("(?i)\\.(tally|plain)$", "");
        if (questions.contains(stem)) {
            return stem;
        }
        List<String> exact = questions.stream()
                .filter(question -> flattened(question).equals(flattened(stem)))
                .toList();
        if (exact.size() == 1) {
            return exact.getFirst();
        }
        if (exact.isEmpty()) {
            Optional<String> begun = questions.stream()
                    .filter(question -> flattened(stem).matches(Pattern.quote(flattened(question)) + "[_-].*"))
                    .max(Comparator.comparingInt(String::length));
            if (begun.isPresent()) {
                return begun.get();
            }
            String usual = Pattern.quote(flattened(election)) + "_question-";
            if (flattened(stem).matches(usual + "[1-9][0-9]?")) {
                return stem;
            }
            if (questions.size() == 1 && !flattened(stem).matches(usual + "[A-Za-z0-9]+")) {
                return questions.iterator().next();
            }
        }
        throw file.unreadable(Message.of("ivxv.tally.which-question", questions));
    }

    /** Names the question's tallies as a subject. IVXV's tools write {@code _} for some characters of a question. */
    static void nameSubject(ReportFacts facts, String question, List<EvidenceFile> tallies) {
        facts.subject(
                tallies,
                question + ".tally",
                question.replaceAll("[^A-Za-z0-9.-]", "_") + ".tally",
                flattened(question) + ".tally");
    }

    private static String flattened(String name) {
        return name.replaceAll("[^A-Za-z0-9-]", "_");
    }
}
