package org.scrutineer.system.ballots;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.math.Chunk;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;

/** A file with one ballot on each line, that has been read once to its end. The ballots stay in the file. */
final class BallotLines {
    /** No good ciphertext or proof is a tenth as long, so a longer one may be cut here: it fails all the same. */
    private static final int KEPT_BYTES = 1 << 15;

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
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        List<byte[]> lines = new ArrayList<>();
        AtomicInteger done = new AtomicInteger();
        Runnable flush = () -> {
            int first = done.getAndAdd(lines.size());
            workers.map(lines.size(), i -> parse(lines.get(i), first + i)).forEach(action);
            lines.clear();
        };
        file.content().forEachBlock(block -> {
            int start = 0;
            for (int i = 0; i < block.length; i++) {
                if (block[i] == '\n') {
                    line.write(block, start, i - start);
                    lines.add(line.toByteArray());
                    line.reset();
                    start = i + 1;
                }
            }
            line.write(block, start, block.length - start);
            flush.run();
            if (line.size() > JsonReader.LONGEST_ROOMY_STRING) {
                throw file.unreadable(
                        Message.of("ballot-proofs.long-line", done.get(), JsonReader.LONGEST_ROOMY_STRING));
            }
        });
        if (line.size() > 0) {
            lines.add(line.toByteArray());
            flush.run();
        }
    }

    private Submission parse(byte[] line, int index) {
        try {
            return parse(file.path(), Bytes.of(line));
        } catch (UnreadableException e) {
            throw file.unreadable(Message.of("ballot-proofs.bad-line", index, e.reason()));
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
        return bytes.length <= KEPT_BYTES ? bytes : Arrays.copyOf(bytes, KEPT_BYTES);
    }
}
