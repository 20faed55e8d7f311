package org.scrutineer.system.ballots;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.Lines;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.math.Chunk;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;

/** A file with one ballot on each line, that has been read once to its end. The ballots stay in the file. */
final class BallotLines {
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

    private void forEach(Consumer<Submission> action) {
        AtomicInteger done = new AtomicInteger();
        Lines.split(file, JsonReader.LONGEST_ROOMY_STRING, lines -> {
            int first = done.getAndAdd(lines.size());
            workers.map(lines.size(), i -> parse(lines.get(i), first + i)).forEach(action);
        });
    }

    private Submission parse(byte[] line, int index) {
        try {
            return parse(file.path(), Bytes.of(line));
        } catch (UnreadableException e) {
            throw file.unreadable(
                    new String(line, ISO_8859_1).isBlank()
                            ? Message.of("ballot-proofs.blank-line", index + 1)
                            : Message.of("ballot-proofs.bad-line", index, e.reason()));
        }
    }

    /** One ballot as a JSON object. */
    static Submission parse(String path, Bytes object) {
        return JsonReader.readRoomy(path, object, json -> {
            var voter = JsonReader.member("voter", json::string);
            var list = JsonReader.member("list", json::string);
            var question = JsonReader.member("question", json::string);
            var ciphertext = JsonReader.member("ciphertext", json::base64);
            var proof = JsonReader.member("proof", json::base64);
            json.members(voter, list, question, ciphertext, proof);
            return new Submission(voter.get(), list.get(), question.get(), kept(ciphertext.get()), kept(proof.get()));
        });
    }

    private static byte[] kept(byte[] bytes) {
        return bytes.length <= Submission.LONGEST_BYTES ? bytes : Arrays.copyOf(bytes, Submission.LONGEST_BYTES);
    }
}
