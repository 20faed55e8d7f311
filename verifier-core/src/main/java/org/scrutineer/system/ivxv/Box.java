package org.scrutineer.system.ivxv;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;

/**
 * Ballots in the order of their file: a box, or a list of invalid ballots. A ciphertext has one DER only, so the
 * SHA-256 of its bytes stands for it.
 */
record Box(EvidenceFile file, String election, List<Ballot> ballots) {
    record Ballot(Cell cell, Digest ciphertext) {}

    static Box read(EvidenceFile file) {
        return read(
                file,
                "districts",
                (json, ballots) -> json.object(district -> json.object(station -> json.object(question -> {
                    Cell cell = new Cell(district, station, question);
                    json.array(() -> ballots.add(new Ballot(cell, Digest.of(json.base64()))));
                }))));
    }

    static Box readInvalidList(EvidenceFile file) {
        return read(
                file,
                "invalid",
                (json, ballots) -> json.array(() -> {
                    var district = JsonReader.member("district", json::string);
                    var station = JsonReader.member("station", json::string);
                    var question = JsonReader.member("question", json::string);
                    var vote = JsonReader.member("vote", () -> Digest.of(json.base64()));
                    json.members(district, station, question, vote);
                    ballots.add(new Ballot(new Cell(district.get(), station.get(), question.get()), vote.get()));
                }));
    }

    private static Box read(EvidenceFile file, String key, BiConsumer<JsonReader, List<Ballot>> content) {
        return JsonReader.read(file, json -> {
            var election = JsonReader.member("election", json::string);
            var ballots = JsonReader.member(key, () -> {
                List<Ballot> read = new ArrayList<>();
                content.accept(json, read);
                return read;
            });
            json.members(election, ballots);
            return new Box(file, election.get(), ballots.get());
        });
    }

    int size() {
        return ballots.size();
    }

    /** How many ballots each cell holds. */
    SortedMap<Cell, Long> cells() {
        return ballots.stream().collect(Collectors.groupingBy(Ballot::cell, TreeMap::new, Collectors.counting()));
    }

    /** Whether both hold the same ballots in the same cells, in whatever order. */
    boolean saysSameAs(Box other) {
        if (!election.equals(other.election) || size() != other.size()) {
            return false;
        }
        if (ballots.equals(other.ballots)) {
            return true;
        }
        Pool pool = new Pool(this);
        return other.ballots.stream().allMatch(pool::take);
    }
}
