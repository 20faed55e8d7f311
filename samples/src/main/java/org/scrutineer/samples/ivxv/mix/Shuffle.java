package org.scrutineer.samples.ivxv.mix;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.scrutineer.math.Group;
import org.scrutineer.samples.ivxv.plan.Ballot;
import org.scrutineer.samples.ivxv.plan.Fault;
import org.scrutineer.samples.ivxv.plan.Plan;
import org.scrutineer.samples.ivxv.vote.Cipher;
import org.scrutineer.samples.ivxv.vote.Election;
import org.scrutineer.samples.ivxv.vote.Exponents;
import org.scrutineer.system.verificatum.Tree;

/**
 * A permutation and re-encryption of ballots, as ciphertexts of five components. The first four are labels under the key
 * 1, and the last is the vote under y.
 */
final class Shuffle<E> {
    private final Cipher<E> cipher;
    private final Trees<E> trees;
    private final List<Ballot> input;
    private final List<Ballot> output = new ArrayList<>();
    private final int[] source;
    private final List<Exponents<E>> labelRandomness;

    Shuffle(Election<E> election, Trees<E> trees, List<Ballot> input) {
        this.cipher = election.cipher();
        this.trees = trees;
        this.input = input;
        this.source = permutation(input.size(), election.plan().random("permutation", 0));
        this.labelRandomness = IntStream.range(0, MixProtocol.LABELS)
                .mapToObj(c -> cipher.exponents("label " + c))
                .toList();
        for (int from : source) {
            output.add(election.serials().reencrypted(input.get(from)));
        }
        if (election.has(Fault.MIX_VOTE_CHANGED) || election.has(Fault.MIX_STATION_CHANGED)) {
            int j = Ballot.firstValid(output);
            output.set(
                    j,
                    election.has(Fault.MIX_VOTE_CHANGED)
                            ? output.get(j).misread()
                            : output.get(j).misfiled());
        }
    }

    /** Fisher and Yates's shuffle, from the inside out. */
    private static int[] permutation(int size, RandomGenerator random) {
        int[] permutation = new int[size];
        for (int i = 0; i < size; i++) {
            int j = random.nextInt(i + 1);
            permutation[i] = permutation[j];
            permutation[j] = i;
        }
        return permutation;
    }

    int size() {
        return source.length;
    }

    /** σ(j): the position in the input of output j. */
    int source(int j) {
        return source[j];
    }

    List<Ballot> output() {
        return output;
    }

    /** The logarithm of the first half of component c of output j. */
    BigInteger randomness(int j, int c) {
        return c < MixProtocol.LABELS ? labelRandomness.get(c).get(j) : cipher.randomness(output.get(j));
    }

    /** s: what re-encryption added to that logarithm. */
    BigInteger reencryption(int j, int c) {
        return c < MixProtocol.LABELS
                ? randomness(j, c)
                : randomness(j, c).subtract(cipher.randomness(input.get(source[j])));
    }

    /** What component c of a ballot encrypts. */
    E plaintext(Ballot ballot, int c) {
        return switch (c) {
            case 0 -> cipher.encode(Plan.ELECTION);
            case 1 -> cipher.encode(ballot.station().district().id());
            case 2 -> cipher.encode(ballot.station().code());
            case 3 -> cipher.encode(Plan.QUESTION);
            default -> cipher.plaintext(ballot.choice());
        };
    }

    Tree keyTree() {
        Group<E> group = cipher.group();
        return halves(
                c -> trees.element(group.generator()),
                c -> trees.element(c < MixProtocol.LABELS ? group.identity() : cipher.y()));
    }

    Tree inputTree() {
        return ciphertexts(input, (j, c) -> cipher.group().identity());
    }

    Tree outputTree() {
        List<Exponents.Powers<E>> powers =
                labelRandomness.stream().map(label -> label.of(cipher::power)).toList();
        return ciphertexts(output, (j, c) -> powers.get(c).get(j));
    }

    private Tree ciphertexts(List<Ballot> ballots, BiFunction<Integer, Integer, E> firstHalfOfLabel) {
        return halves(
                c -> column(j -> c < MixProtocol.LABELS
                        ? firstHalfOfLabel.apply(j, c)
                        : cipher.pair(ballots.get(j)).u()),
                c -> column(j -> c < MixProtocol.LABELS
                        ? plaintext(ballots.get(j), c)
                        : cipher.pair(ballots.get(j)).v()));
    }

    private Tree column(IntFunction<E> entry) {
        return trees.list(size(), j -> trees.element(entry.apply(j)));
    }

    /** A ciphertext, a key or a list of ciphertexts, from each half's components. */
    static Tree halves(IntFunction<Tree> first, IntFunction<Tree> second) {
        return Tree.node(components(first), components(second));
    }

    static Tree components(IntFunction<Tree> component) {
        return Tree.node(
                IntStream.rangeClosed(0, MixProtocol.LABELS).mapToObj(component).toList());
    }
}
