package org.scrutineer.system.grnet;

import static org.scrutineer.system.grnet.GrnetCheck.SHUFFLE_ELEMENTS;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Refuted;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.Decoder;

/**
 * The values of the proof that some check uses. All others have been counted and tested too. Ciphertexts lie flat, α
 * before β.
 *
 * @param c C of the first reduction
 * @param cPrime C′ of the last
 * @param identities the four commitments that must be 1
 * @param aC ā_c
 * @param reply the scalars of the last step
 */
record Proof<E>(List<E> c, List<E> cPrime, List<E> e, List<E> identities, BigInteger aC, List<BigInteger> reply) {
    /** Ciphertexts and commitments in each half of a reduction. */
    private static final int DIAGONALS = 7;

    /** How many numbers each round's body has, for m = 4^(k + 2) rows of n: there are k reductions of two rounds. */
    static List<Integer> sizes(int m, int n) {
        List<Integer> sizes = new ArrayList<>(List.of(m, m));
        for (int rows = m; rows > 16; rows /= 4) {
            sizes.addAll(List.of(3 * DIAGONALS, 1 + m + 3 * DIAGONALS + 2));
        }
        sizes.addAll(List.of(2 * m + 1 + 5 + 2 + 2 * 8 + 1 + 8, 6 * n + 10));
        return sizes;
    }

    /** The rounds have the {@link #sizes} for m and n. */
    static <E> Proof<E> read(List<Round> rounds, int m, int n, Build<E> build, Decoder<E> decoder) {
        List<Body<E>> bodies = IntStream.range(0, rounds.size())
                .mapToObj(i -> new Body<>(i + 1, new ArrayDeque<>(rounds.get(i).body()), build, decoder))
                .toList();
        bodies.subList(0, 2).forEach(body -> body.elements(m));
        List<List<E>> halves = new ArrayList<>();
        for (int i = 2; i < bodies.size() - 2; i += 2) {
            halves.add(bodies.get(i).elements(3 * DIAGONALS));
            bodies.get(i + 1).elements(1 + m);
            halves.add(bodies.get(i + 1).elements(3 * DIAGONALS));
            bodies.get(i + 1).scalars(2);
        }
        Body<E> fourth = bodies.get(bodies.size() - 2);
        List<E> cDl = fourth.elements(2 * m + 1 + 5);
        BigInteger aC = fourth.scalars(2).getFirst();
        List<E> e = fourth.elements(2 * 8);
        List<E> cA = fourth.elements(1 + 8).subList(1, 9);
        List<BigInteger> reply = bodies.getLast().scalars(6 * n + 10);
        int middle = 2 * DIAGONALS + 3;
        List<E> identities =
                List.of(halves.getFirst().get(middle), halves.getLast().get(middle), cDl.get(m + 1), cA.get(4));
        return new Proof<>(halves.getFirst(), halves.getLast(), e, identities, aC, reply);
    }

    private record Body<E>(int round, Deque<BigInteger> rest, Build<E> build, Decoder<E> decoder) {
        List<E> elements(int count) {
            return take(count).stream().map(this::element).toList();
        }

        List<BigInteger> scalars(int count) {
            List<BigInteger> scalars = take(count);
            for (BigInteger scalar : scalars) {
                if (!build.group().isScalar(scalar)) {
                    throw refuse(Message.of("shared.no-scalar", where()), scalar);
                }
            }
            return scalars;
        }

        private E element(BigInteger number) {
            if (number.signum() == 0 && build.group() instanceof ModularGroup) {
                throw refuse(Message.of("bayer-groth.zero"), number);
            }
            return decoder.element(build.decoding().apply(number), this::where, () -> number);
        }

        private Refuted refuse(Message reason, BigInteger number) {
            return new Refuted(SHUFFLE_ELEMENTS, decoder.place(), reason)
                    .showing(sheet -> sheet.read(
                                    Message.of("explain.what.field", where()), Focus.in(decoder.place(), number))
                            .read("explain.what.order", Focus.due(build.group().order())));
        }

        private List<BigInteger> take(int count) {
            return IntStream.range(0, count).mapToObj(i -> rest.removeFirst()).toList();
        }

        private String where() {
            return "/proof/" + round;
        }
    }
}
