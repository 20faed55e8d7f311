package org.scrutineer.system.guard;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Group;

/** For each selection, the product of its ciphertexts on the cast ballots; for each contest, how many of those have it. */
public final class Sums<E> {
    private final Group<E> group;
    private final boolean multiplying;
    private final Map<String, List<Cipher<E>>> products = new HashMap<>();
    private final Map<String, Integer> ballots = new HashMap<>();

    /** Without {@code multiplying} it only counts. */
    public Sums(Group<E> group, boolean multiplying) {
        this.group = group;
        this.multiplying = multiplying;
    }

    /** Adds one ballot's votes in a contest. They are the manifest's selections, in their sequence order. */
    public void add(String contest, List<Cipher<E>> votes) {
        ballots.merge(contest, 1, Integer::sum);
        if (multiplying) {
            products.merge(contest, votes, this::times);
        }
    }

    private List<Cipher<E>> times(List<Cipher<E>> first, List<Cipher<E>> second) {
        return IntStream.range(0, first.size())
                .mapToObj(i -> first.get(i).times(group, second.get(i)))
                .toList();
    }

    /** Empty if no cast ballot has the contest. */
    public Optional<List<Cipher<E>>> of(Manifest.Contest contest) {
        return Optional.ofNullable(products.get(contest.id()));
    }

    public int ballotsWith(String contest) {
        return ballots.getOrDefault(contest, 0);
    }
}
