package org.scrutineer.system.verificatum;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Column;
import org.scrutineer.math.Engine;
import org.scrutineer.math.FieldPowers;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.FailureBudget;

/** A session whose group is known to be sound, with the means to read its files and test what is in them. */
public final class Mix<E> {
    private static final int CANDIDATES_AT_ONCE = 4096;
    private static final int CANDIDATES_PER_TASK = 32;

    private final Session session;
    private final Elements<E> codec;
    private final Engine<E> engine;
    private final Scratch scratch;
    private final Set<TreeFile<E>> admitted = new HashSet<>();
    private final Map<List<Object>, Parsed<E, List<Stored<E>>>> lists = new HashMap<>();
    private @Nullable Stored<E> generators;

    Mix(Session session, Elements<E> codec, Engine<E> engine, Scratch scratch) {
        this.session = session;
        this.codec = codec;
        this.engine = engine;
        this.scratch = scratch;
    }

    /** The mix, if the session's group is the engine's, generator included. */
    public static <E> Optional<Mix<E>> in(Engine<E> engine, Session session, Scratch scratch) {
        if (!session.elements().group().equals(engine.group())) {
            return Optional.empty();
        }
        @SuppressWarnings("unchecked") // Equal groups have the same type of element.
        Elements<E> codec = (Elements<E>) session.elements();
        return Optional.of(new Mix<>(session, codec, engine, scratch));
    }

    Session session() {
        return session;
    }

    Engine<E> engine() {
        return engine;
    }

    Scratch scratch() {
        return scratch;
    }

    /** Reads a whole file. {@code check} answers for the range and membership of its values. */
    <T> Parsed<E, T> parse(EvidenceFile file, Check check, Function<TreeFile<E>, T> shape) {
        TreeFile<E> source = new TreeFile<>(file, session, codec, origin(Place.of(file), check));
        T content = shape.apply(source);
        source.reader().end();
        return new Parsed<>(source, content);
    }

    <T> Parsed<E, T> parse(String name, Check check, Function<TreeFile<E>, T> shape) {
        return parse(session.directory().get(name), check, shape);
    }

    /** A list of ciphertexts, as one column for each of its 2ωκ components. */
    Parsed<E, List<Stored<E>>> ciphertexts(EvidenceFile file, Check check) {
        return lists.computeIfAbsent(
                List.of(file, check), key -> parse(file, check, tree -> tree.inCiphertexts(tree::elements)));
    }

    /** N, the length of a list's first column. A proof about no ciphertext shows nothing. */
    static <E> int length(Parsed<E, List<Stored<E>>> list, Check check) {
        int n = list.content().getFirst().size();
        if (n == 0) {
            throw new Refuted(check, Place.of(list.file()), Message.of("verificatum.no-ciphertexts"))
                    .showingPublic(
                            sheet -> sheet.read("explain.what.size", Focus.in(list.file(), 0), Focus.due("≥ 1")));
        }
        return n;
    }

    public Optional<EvidenceFile> keyFile() {
        return session.directory().find(ProofDirectory.KEY);
    }

    /** The 2κ elements of the public key, the g-part first, each known to be a member. */
    public List<E> key(Check check) {
        Parsed<E, List<Stored<E>>> key =
                parse(ProofDirectory.KEY, check, tree -> tree.product(2, () -> tree.inKeys(tree::element)));
        admit(List.of(key));
        return key.content().stream().map(Stored::value).toList();
    }

    /** Tests that every scalar of the files is in range and every element a member. Gives the number tested. */
    long admit(List<? extends Parsed<E, ?>> files) {
        ClaimQueue<E> members = ClaimQueue.ofMembership(engine, FailureBudget.of(1));
        List<TreeFile<E>> fresh = files.stream()
                .map(Parsed::source)
                .filter(source -> !admitted.contains(source))
                .distinct()
                .toList();
        long count = 0;
        for (TreeFile<E> source : fresh) {
            for (Stored<BigInteger> scalars : source.scalarsRead()) {
                Chunk.cover(scalars.size(), engine.chunkSize(1)).forEach(chunk -> chunk.of(scalars));
                count += scalars.size();
            }
            for (Stored<E> elements : source.elementsRead()) {
                requireMembers(members, elements, engine.chunkSize(1), elements::refuted);
                count += elements.size();
            }
        }
        members.settle();
        admitted.addAll(fresh);
        return count;
    }

    /** Queues a column a chunk at a time. The complaint about its first non-member is thrown, with that one's position. */
    static <E> void requireMembers(
            ClaimQueue<E> members, Column<E> column, int chunkSize, IntFunction<RuntimeException> complaint) {
        for (Chunk chunk : Chunk.cover(column.size(), chunkSize)) {
            members.add(chunk.of(column), membership -> {
                if (!membership.holds()) {
                    throw complaint.apply(chunk.from() + membership.failures().getFirst());
                }
            });
        }
    }

    Tree generator() {
        return codec.encode(engine.group().generator());
    }

    /** The first independent generators. They are derived from the protocol, never read. */
    Stored<E> generators(int count) {
        if (generators == null || generators.size() < count) {
            Bytes derived = scratch.keep((long) count * codec.size(), out -> derive(count, out));
            Place place = Place.of(session.protocolFile());
            generators = new Stored<>(codec, derived, origin(place, VerificatumCheck.SHUFFLE_ELEMENTS), true);
        }
        return generators.first(count);
    }

    private void derive(int count, Consumer<byte[]> out) {
        BigInteger p = codec.prime();
        Column<BigInteger> stream = session.oracle().generatorCandidates(p.bitLength());
        Optional<FieldPowers> kernel = engine.fieldPowers(2L * count);
        int next = 0;
        int left = count;
        while (left > 0) {
            List<BigInteger> candidates = stream.read(next, next + Math.min(left, CANDIDATES_AT_ONCE));
            next += candidates.size();
            List<Chunk> slices = Chunk.cover(candidates.size(), CANDIDATES_PER_TASK);
            List<List<byte[]>> found = engine.workers()
                    .map(slices.size(), s -> encodedGenerators(slices.get(s).of(candidates), kernel));
            for (List<byte[]> some : found) {
                some.forEach(out);
                left -= some.size();
            }
        }
    }

    private List<byte[]> encodedGenerators(List<BigInteger> candidates, Optional<FieldPowers> kernel) {
        List<BigInteger> reduced =
                candidates.stream().map(number -> number.mod(codec.prime())).toList();
        return codec.generatorsFrom(reduced, kernel).stream()
                .flatMap(Optional::stream)
                .map(h -> codec.encode(h).toBytes())
                .toList();
    }

    private Stored.Origin origin(Place place, Check check) {
        return new Stored.Origin(place, check, engine.workers());
    }
}
