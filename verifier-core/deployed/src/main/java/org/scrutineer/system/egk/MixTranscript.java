package org.scrutineer.system.egk;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.scrutineer.audit.HashTape;
import org.scrutineer.encoding.Spool;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Column;
import org.scrutineer.math.Numbers;
import org.scrutineer.math.Packing;
import org.scrutineer.parallel.Workers;
import org.scrutineer.proof.shuffle.TereliusWikstrom;
import org.scrutineer.system.shared.Rows;
import org.scrutineer.system.shared.ShuffleProof;

/**
 * The generators h, the batching vector e and the challenge v of one mix. Section 2.2 of Caron, "egk-ec-mixnet maths",
 * describes them; the bytes that are hashed are those of the program, in each {@link Generation} of it.
 */
final class MixTranscript<E> {
    private static final int TRIES_AT_ONCE = 1_024;

    private final Setup<E> setup;
    private final Hashes<E> hashes;
    private final MixReader.Mix<E> mix;
    private final Generation generation;
    private final Scratch scratch;
    private final Spool<E> h;

    MixTranscript(Setup<E> setup, MixReader.Mix<E> mix, Generation generation, Scratch scratch) {
        this.setup = setup;
        this.hashes = setup.hashes();
        this.mix = mix;
        this.generation = generation;
        this.scratch = scratch;
        this.h = new Spool<>(setup.group(), scratch);
        Digest kappa = hashes.keyed(setup.parameterHash(), generation == Generation.THIRD ? 0x53 : 0x02)
                .text(mix.name())
                .digest();
        IntFunction<Optional<E>> attempt = generation == Generation.FIRST ? powers(kappa) : i -> hashed(kappa, i);
        int n = mix.output().size();
        int tried = 0;
        while (h.size() < n) {
            int first = tried;
            int count = Math.min(TRIES_AT_ONCE, n - h.size());
            List<E> found = setup.engine().workers().map(count, i -> attempt.apply(first + i)).stream()
                    .flatMap(Optional::stream)
                    .toList();
            (generation == Generation.FIRST
                            ? found
                            : setup.engine().powers(found, hashes.suite().cofactor()))
                    .forEach(h::add);
            tried += count;
        }
    }

    MixReader.Mix<E> mix() {
        return mix;
    }

    Generation generation() {
        return generation;
    }

    private IntFunction<Optional<E>> powers(Digest kappa) {
        IntFunction<BigInteger> x = hashes.nonces(hashes.scalar(kappa), mix.name());
        E first = setup.group().power(setup.group().generator(), x.apply(0));
        return i -> Optional.of(i == 0 ? first : setup.group().power(first, x.apply(i)));
    }

    private Optional<E> hashed(Digest kappa, int attempt) {
        int count = hashes.suite().blocksPerGenerator(generation);
        ByteBuffer blocks = ByteBuffer.allocate(count * Suite.SCALAR_BYTES);
        for (int t = attempt * count + 1; blocks.hasRemaining(); t++) {
            Hashes<E>.Input block = hashes.keyed(kappa).number(t);
            blocks.put(
                    generation == Generation.THIRD
                            ? Numbers.toBytes(block.scalar(), Suite.SCALAR_BYTES)
                            : block.digest().bytes());
        }
        return hashes.suite().candidate(generation, blocks.array());
    }

    /** The equations of the claim that this mix shuffled that input. */
    HashTape.Recording<TereliusWikstrom<E>> equations(Rows<E> input) {
        return setup.audit().focus().recording(() -> seeds(input)).map(seeds -> {
            Spool<BigInteger> e = new Spool<>(Packing.upTo(setup.group().order()), scratch);
            Column.of(h.size(), hashes.nonces(hashes.scalar(seeds.s()), mix.name()))
                    .forEach(e::add);
            return new TereliusWikstrom<>(
                    setup.engine(),
                    h,
                    mix.proof().u(),
                    new TereliusWikstrom.Challenges(e, hashes.scalar(seeds.v())),
                    mix.proof().kE());
        });
    }

    /** The seed of the batching vector, and the challenge. */
    private record Seeds(Digest s, Digest v) {}

    private Seeds seeds(Rows<E> input) {
        ShuffleProof<E> proof = mix.proof();
        HashTape.label("s");
        Digest s = hash(
                setup.parameterHash(),
                generation == Generation.THIRD ? 0x51 : 0x01,
                List.of(
                        h,
                        proof.u(),
                        Column.of(List.of(setup.key())),
                        input.flat(),
                        mix.output().flat()));
        List<Column<E>> commitments = List.of(
                Column.of(List.of(proof.aPrime())),
                proof.b(),
                proof.bPrime(),
                Column.of(List.of(proof.cPrime())),
                Column.of(List.of(proof.dPrime())),
                Column.of(proof.fPrime()));
        HashTape.label("v");
        Digest v = switch (generation) {
            case FIRST -> hashes.keyed(s, 0x02).text(mix.name()).digest();
            case SECOND -> hash(s, 0x02, commitments);
            case THIRD -> hash(s, 0x52, commitments);
        };
        return new Seeds(s, v);
    }

    /** The third generation hashes each list by itself, with its position, and then the hashes. */
    private Digest hash(Digest key, int domain, List<Column<E>> lists) {
        if (generation != Generation.THIRD) {
            Hashes<E>.Input all = hashes.keyed(key, domain);
            lists.forEach(list -> list.forEach(all::element));
            return all.digest();
        }
        Hashes<E>.Input outer = hashes.plain().hash(key).octet(domain);
        // A tape hears only its own thread.
        (HashTape.isRunning() ? Workers.callerOnly() : setup.engine().workers())
                .map(lists.size(), i -> {
                    Hashes<E>.Input inner = hashes.plain().number(i);
                    lists.get(i).forEach(inner::element);
                    return inner.digest();
                })
                .forEach(outer::hash);
        return outer.digest();
    }
}
