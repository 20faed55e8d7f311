package org.scrutineer.system.ballots;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.Lines;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.math.Chunk;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;

/** A file with one ballot on each line, that has been read once to its end. The ballots stay in the file. */
public final class BallotLines {
    /** The ids of a whole batch are held at once. */
    private static final int LONGEST_ID = 1_024;

    private final EvidenceFile file;
    private final Workers workers;
    private int size;

    BallotLines(EvidenceFile file, Workers workers) {
        this.file = file;
        this.workers = workers;
        forEach(ballot -> size++);
    }

    int size() {
        return size;
    }

    void forEachChunk(int longest, Consumer<List<Submission>> action) {
        Chunk.gather(size, longest, this::forEach, action);
    }

    /** Empty if the file has no such line. */
    Optional<Submission> at(long index) {
        List<Submission> found = new ArrayList<>();
        AtomicInteger done = new AtomicInteger();
        Lines.split(file, JsonReader.LONGEST_ROOMY_STRING, lines -> {
            long within = index - done.getAndAdd(lines.size());
            if (within >= 0 && within < lines.size()) {
                found.add(parse(lines.get((int) within), (int) index));
            }
        });
        return found.stream().findFirst();
    }

    private void forEach(Consumer<Submission> action) {
        AtomicInteger done = new AtomicInteger();
        Lines.split(file, JsonReader.LONGEST_ROOMY_STRING, lines -> {
            int first = done.getAndAdd(lines.size());
            workers.map(lines.size(), i -> parse(lines.get(i), first + i)).forEach(action);
        });
    }

    private Submission parse(Bytes line, int index) {
        try {
            return parse(file.path(), line);
        } catch (UnreadableException e) {
            throw file.unreadable(
                    new String(line.head(Limits.HEAD_BYTES), ISO_8859_1).isBlank()
                            ? Message.of("ballot-proofs.blank-line", index + 1)
                            : Message.of("ballot-proofs.bad-line", index, e.reason()));
        }
    }

    /** One ballot as a JSON object. */
    public static Submission parse(String path, Bytes object) {
        return JsonReader.read(path, object, json -> {
            var voter = JsonReader.member("voter", () -> id(json));
            var list = JsonReader.member("list", () -> id(json));
            var question = JsonReader.member("question", () -> id(json));
            var ciphertext = JsonReader.member("ciphertext", () -> json.base64(Submission.LONGEST_BYTES));
            var proof = JsonReader.member("proof", () -> json.base64(Submission.LONGEST_BYTES));
            json.members(voter, list, question, ciphertext, proof);
            return new Submission(voter.get(), list.get(), question.get(), ciphertext.get(), proof.get());
        });
    }

    private static String id(JsonReader json) {
        String id = json.string();
        if (id.length() > LONGEST_ID) {
            throw json.problem(Message.of("ballot-proofs.long-id", LONGEST_ID));
        }
        return id;
    }
}
