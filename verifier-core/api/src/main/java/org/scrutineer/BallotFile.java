package org.scrutineer;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Recognised;
import org.scrutineer.evidence.Bytes;

/** One ballot in a file, and what it is to be checked against. See {@link Verifier#verifyBallot}. Immutable. */
public final class BallotFile {
    private final Optional<Bytes> content;
    private final Map<String, Path> files;
    private final Map<String, String> context;

    private BallotFile(Optional<Bytes> content, Map<String, Path> files, Map<String, String> context) {
        this.content = content;
        this.files = files;
        this.context = context;
    }

    /**
     * Names the file. It is one of these:
     *
     * <ul>
     *   <li>A signed container. A vote's timestamp and status response are read from the files beside it that have the same
     *       name, with {@code .tspreg} and {@code .ocsp}.
     *   <li>The JSON in which IVXV's verification service gives a voter those three.
     *   <li>A JSON object like a line of {@code ballots.jsonl}.
     *   <li>Given a {@link #proof}, the DER of a ciphertext.
     *   <li>Given an {@link #archive}, a Belenios ballot.
     * </ul>
     */
    public static BallotFile of(Path ballot) {
        return new BallotFile(Optional.empty(), Map.of("ballot", ballot), Map.of());
    }

    /** Takes what such a file would hold. */
    public static BallotFile ofBytes(byte[] ballot) {
        return new BallotFile(Optional.of(Bytes.of(ballot.clone())), Map.of(), Map.of());
    }

    /** The archive of a Belenios election: its {@code .bel} file. */
    public BallotFile archive(Path archive) {
        return new BallotFile(content, with(files, "archive", archive), context);
    }

    /** The election key, as PEM or DER. */
    public BallotFile key(Path key) {
        return new BallotFile(content, with(files, "key", key), context);
    }

    /** The parameter file of the ballot proofs. */
    public BallotFile parameters(Path parameters) {
        return new BallotFile(content, with(files, "parameters", parameters), context);
    }

    /** The DER of the ciphertext's proof. */
    public BallotFile proof(Path proof) {
        return new BallotFile(content, with(files, "proof", proof), context);
    }

    /** Who cast the ciphertext, or the ID code of the one who must have signed the vote. */
    public BallotFile voter(String id) {
        return new BallotFile(content, files, with(context, "voter", id));
    }

    /** The voter's choice list. It may be left out if the election has one. */
    public BallotFile list(String id) {
        return new BallotFile(content, files, with(context, "list", id));
    }

    /** The ciphertext's question. It may be left out if the election has one. */
    public BallotFile question(String id) {
        return new BallotFile(content, files, with(context, "question", id));
    }

    private static <T> Map<String, T> with(Map<String, T> map, String name, T value) {
        Map<String, T> copy = new HashMap<>(map);
        copy.put(name, requireNonNull(value));
        return copy;
    }

    Recognised open() {
        return new BallotSource(content, files, context).open();
    }
}
