package org.scrutineer.system.ivxv.files;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.scrutineer.audit.BallotIndex;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Message;

/**
 * Ballots in the order of their file: a box, or a list of invalid ballots. The SHA-256 of a ciphertext's bytes stands for it.
 *
 * @param standardForms for each ciphertext whose points are padded, the one that the mix makes of it
 */
public record Box(
        EvidenceFile file,
        String election,
        List<Ballot> ballots,
        Set<Station> stations,
        Map<Digest, Digest> standardForms) {
    public record Ballot(Cell cell, Digest ciphertext) {
        /** As an explanation writes it. */
        String written() {
            return cell.written() + " " + ciphertext.hex();
        }
    }

    /** A station that a box names, with or without ballots. */
    public record Station(String district, String id) {}

    static Box read(EvidenceFile file) {
        return read(
                file,
                "districts",
                (json, box) -> json.object(district -> json.object(station -> {
                    box.stations().add(new Station(district, station));
                    json.object(question -> {
                        Cell cell = new Cell(district, station, question);
                        json.array(() -> box.add(cell, json.base64()));
                    });
                })));
    }

    private void add(Cell cell, byte[] ciphertext) {
        Digest digest = Digest.of(ciphertext);
        ballots.add(new Ballot(cell, digest));
        PaddedPoints.standard(ciphertext)
                .filter(standard -> !Arrays.equals(standard, ciphertext))
                .ifPresent(standard -> standardForms.put(digest, Digest.of(standard)));
    }

    public static Box readInvalidList(EvidenceFile file) {
        return read(
                file,
                "invalid",
                (json, list) -> json.array(() -> {
                    var district = JsonReader.member("district", json::string);
                    var station = JsonReader.member("station", json::string);
                    var question = JsonReader.member("question", json::string);
                    var vote = JsonReader.member("vote", () -> Digest.of(json.base64()));
                    json.members(district, station, question, vote);
                    list.ballots().add(new Ballot(new Cell(district.get(), station.get(), question.get()), vote.get()));
                }));
    }

    private static Box read(EvidenceFile file, String key, BiConsumer<JsonReader, Box> content) {
        Box filled = new Box(file, "", new ArrayList<>(), new LinkedHashSet<>(), new HashMap<>());
        String election = JsonReader.read(
                file,
                json -> Documents.read(json, JsonReader.member(key, () -> {
                    content.accept(json, filled);
                    return filled;
                })));
        return new Box(file, election, filled.ballots(), filled.stations(), filled.standardForms());
    }

    void index(BallotIndex index, Message what) {
        for (int i = 0; i < size(); i++) {
            index.add(ballots.get(i).ciphertext(), file, i, what);
        }
    }

    public int size() {
        return ballots.size();
    }

    /** Writes down a ballot for which {@code other} has no counterpart. */
    public void showUnmatched(Worksheet sheet, int index, Exhibit.Side other) {
        Ballot ballot = ballots.get(index);
        sheet.compare("explain.what.ciphertext", Focus.in(file, ballot.ciphertext()), other)
                .read("explain.what.cell", Focus.in(file, ballot.cell().written()));
    }

    /** Writes down how the two differ, where they do not {@linkplain #saysSameAs say the same}. */
    public void showDifferences(Worksheet sheet, Box other) {
        sheet.compare("explain.what.election", Focus.in(file, election), Focus.in(other.file, other.election))
                .compare(
                        "explain.what.ballots",
                        ballots.stream().map(Ballot::written).toList(),
                        Message.of("explain.from.file", file.path()),
                        other.ballots.stream().map(Ballot::written).toList(),
                        Message.of("explain.from.file", other.file.path()));
    }

    /** How many ballots each cell holds. */
    public SortedMap<Cell, Long> cells() {
        return ballots.stream().collect(Collectors.groupingBy(Ballot::cell, TreeMap::new, Collectors.counting()));
    }

    /** Whether both hold the same ballots in the same cells, in whatever order. */
    public boolean saysSameAs(Box other) {
        if (!election.equals(other.election) || size() != other.size()) {
            return false;
        }
        if (ballots.equals(other.ballots)) {
            return true;
        }
        BallotMultiset pool = new BallotMultiset(this);
        return other.ballots.stream().allMatch(pool::take);
    }
}
