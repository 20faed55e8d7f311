package org.scrutineer.ballot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.scrutineer.access.JavaMath;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.ballots.BallotChecker;
import org.scrutineer.system.ballots.Fault;
import org.scrutineer.system.ballots.ParameterFile;
import org.scrutineer.system.ballots.Setup;
import org.scrutineer.system.ballots.Submission;

/**
 * Checks ballot proofs of format 1 against one election's key and parameters.
 *
 * <pre>{@code
 * BallotVerifier verifier = BallotVerifier.of(Files.readAllBytes(key), Files.readAllBytes(parameters));
 * BallotResult result = verifier.check(
 *         Ballot.castBy(voter).onList(list).forQuestion(question).ciphertext(ciphertext).proof(proof));
 * }</pre>
 *
 * Build one and keep it: it grows faster with use. It is thread-safe, works on the calling thread, and logs nothing.
 * Whatever bytes a voter sent, the answer is a result and never an exception. A list or a question that the election does
 * not have is the program's own mistake, and gives a {@link ContextException}.
 *
 * <p>It checks the proof alone. {@link SignedVoteVerifier} checks a voter's signature too.
 */
public final class BallotVerifier {
    private static final int LONGEST_BATCH = 2048;

    static {
        JavaMath.openToArithmetic();
    }

    private final BallotChecker<?> checker;

    private BallotVerifier(Setup<?> setup, boolean plain) {
        this.checker = BallotChecker.of(setup, new Arithmetic(plain, Workers.callerOnly(), Arithmetic.defaultMemory()));
    }

    /**
     * Checks the setup, and makes a verifier for it.
     *
     * @param key the election key, as PEM or DER
     * @param parameters the content of the parameter file, {@code ballot-proofs.json}
     * @throws SetupException if either is unreadable, or fails a check
     */
    public static BallotVerifier of(byte[] key, byte[] parameters) throws SetupException {
        List<Fault> faults = new ArrayList<>();
        try {
            Setup<?> setup = Setup.of(ParameterFile.read("", Bytes.of(parameters)), Pem.der(key.clone()), faults::add)
                    .orElseThrow(() -> new SetupException(faults.getFirst().reason(), reasons(faults)));
            return new BallotVerifier(setup, false);
        } catch (UnreadableException e) {
            throw new SetupException(e.reason(), List.of());
        } catch (MalformedException e) {
            throw new SetupException(Message.of("ballot-proofs.key-garbled", e.what()), List.of());
        }
    }

    /** A verifier that checks every equation on its own, with library arithmetic. Much slower; the same answers. */
    public BallotVerifier plain() {
        return new BallotVerifier(checker.setup(), true);
    }

    /** The election's id, on which the key and the parameters agree. */
    public String election() {
        return parameters().election();
    }

    /** The ids of the election's choice lists. */
    public SortedSet<String> lists() {
        return Collections.unmodifiableSortedSet(
                new TreeSet<>(parameters().lists().keySet()));
    }

    /** The ids of the election's questions. */
    public List<String> questions() {
        return List.copyOf(parameters().questions());
    }

    /**
     * The id of the candidate or answer that a number stands for, as the official choices list has it. A ballot encrypts such
     * a number, and a voter's verification app finds it by opening the ciphertext.
     *
     * @return empty if the list has no such number
     * @throws ContextException if the election has no such list
     */
    public Optional<String> choice(String list, int number) {
        ContextException.throwIfAny(parameters().mistakeInList(list));
        Setup<?> setup = checker.setup();
        return number < setup.min(list) || number > setup.max(list)
                ? Optional.empty()
                : Optional.of(setup.choice(list, number));
    }

    ParameterFile parameters() {
        return checker.setup().parameters();
    }

    /**
     * Checks one ballot.
     *
     * @throws ContextException if its list or its question is none of the election's, or its voter's id is empty
     */
    public BallotResult check(Ballot ballot) {
        return checkBatch(List.of(ballot)).getFirst();
    }

    /**
     * The results in the order of the ballots. Many at once cost several times less each than one by one.
     *
     * @throws ContextException as for one ballot; then none has a result
     */
    public List<BallotResult> check(List<Ballot> ballots) {
        return check(ballots.stream()).toList();
    }

    /**
     * The results in the order of the ballots, which are drawn a batch at a time, as results are asked for. A {@link
     * ContextException} comes in place of its ballot's whole batch.
     */
    public Stream<BallotResult> check(Stream<Ballot> ballots) {
        Iterator<Ballot> source = ballots.iterator();
        Iterator<BallotResult> results = new Iterator<>() {
            private Iterator<BallotResult> ready = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                return ready.hasNext() || source.hasNext();
            }

            @Override
            public BallotResult next() {
                if (!ready.hasNext()) {
                    ready = checkBatch(draw(source)).iterator();
                }
                return ready.next();
            }
        };
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(results, Spliterator.ORDERED), false)
                .onClose(ballots::close);
    }

    private List<Ballot> draw(Iterator<Ballot> source) {
        int most = Math.min(LONGEST_BATCH, checker.batchSize());
        List<Ballot> batch = new ArrayList<>();
        while (batch.size() < most && source.hasNext()) {
            batch.add(source.next());
        }
        return batch;
    }

    private List<BallotResult> checkBatch(List<Ballot> ballots) {
        ballots.forEach(ballot -> ContextException.throwIfAny(parameters().mistakeIn(ballot.submission())));

        List<List<Fault>> faults =
                checker.checkArriving(ballots.stream().map(Ballot::submission).toList());
        return IntStream.range(0, ballots.size())
                .mapToObj(i -> new BallotResult(ballots.get(i), reasons(faults.get(i))))
                .toList();
    }

    /** Every check that one of these ballots fails. */
    List<Reason> reasonsAgainst(List<Submission> ballots) {
        return reasons(checker.checkArriving(ballots).stream()
                .flatMap(List::stream)
                .distinct()
                .toList());
    }

    private static List<Reason> reasons(List<Fault> faults) {
        return faults.stream()
                .map(fault -> new Reason(fault.check().id(), fault.reason()))
                .toList();
    }
}
