package org.scrutineer.system.swisspost;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.scrutineer.audit.HashTape;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.proof.bayergroth.Challenges;
import org.scrutineer.proof.bayergroth.CommitmentKey;
import org.scrutineer.proof.bayergroth.HadamardProduct;
import org.scrutineer.proof.bayergroth.MultiExponentiation;
import org.scrutineer.proof.bayergroth.SingleValueProduct;
import org.scrutineer.proof.bayergroth.ZeroArgument;
import org.scrutineer.system.shared.Rows;

/**
 * The Fiat–Shamir challenges of one shuffle: the first lines of Algorithms 9.12, 9.16, 9.21, 9.23 and 9.26 of Swiss
 * Post's Crypto-Primitives Specification 1.5.2. Each hashes p, q, the public key and the commitment key, with further
 * values around them.
 */
final class Transcript implements Challenges<BigInteger> {
    private static final List<Object> NOTHING = List.of();

    private final List<Object> context;
    private final Rows<BigInteger> input;
    private final Rows<BigInteger> output;
    private final int n;

    Transcript(
            ModularGroup group,
            List<BigInteger> publicKey,
            CommitmentKey<BigInteger> key,
            Rows<BigInteger> input,
            Rows<BigInteger> output) {
        this.context = List.of(group.modulus(), group.order(), publicKey, hashed(items -> {
            items.accept(key.h());
            key.g().forEach(items::accept);
        }));
        this.input = input;
        this.output = output;
        this.n = key.g().size();
    }

    @Override
    public Challenges.OfShuffle shuffle(List<BigInteger> cA, List<BigInteger> cB) {
        Object inputs = hashed(items -> input.forEach(items::accept));
        Object outputs = hashed(items -> output.forEach(items::accept));
        return new Challenges.OfShuffle(
                hash(NOTHING, inputs, outputs, cA),
                hash(List.of(cB), inputs, outputs, cA),
                hash(List.of("1", cB), inputs, outputs, cA));
    }

    @Override
    public BigInteger singleValue(SingleValueProduct<BigInteger> argument, BigInteger ca, BigInteger b) {
        return hash(NOTHING, argument.cBigDelta(), argument.cSmallDelta(), argument.cD(), b, ca);
    }

    @Override
    public Challenges.OfHadamard hadamard(HadamardProduct<BigInteger> argument, List<BigInteger> cA) {
        return new Challenges.OfHadamard(
                hash(NOTHING, cA, argument.cb(), argument.cB()), hash(List.of("1"), cA, argument.cb(), argument.cB()));
    }

    @Override
    public BigInteger zero(ZeroArgument<BigInteger> argument, List<BigInteger> cA, List<BigInteger> cB) {
        return hash(NOTHING, argument.cA0(), argument.cBm(), argument.cD(), cB, cA);
    }

    /** Hashes E_m in place of the product C of the inputs. M2 requires E_m = C, so C need not be worked out. */
    @Override
    public BigInteger multiExponentiation(MultiExponentiation<BigInteger> argument, List<BigInteger> cA) {
        return hash(
                NOTHING,
                hashed(this::outputMatrix),
                argument.target(),
                cA,
                argument.cA0(),
                argument.cB(),
                argument.e());
    }

    private void outputMatrix(Consumer<Object> rows) {
        List<Object> row = new ArrayList<>();
        output.forEach(ciphertext -> {
            row.add(RecursiveHash.Hashed.of(ciphertext));
            if (row.size() == n) {
                rows.accept(row);
                row.clear();
            }
        });
    }

    private static Object hashed(RecursiveHash.Items items) {
        return HashTape.paused(() -> RecursiveHash.Hashed.of(items));
    }

    private BigInteger hash(List<Object> before, Object... after) {
        return RecursiveHash.SHA3.number(
                Stream.of(before, context, List.of(after)).flatMap(List::stream).toList());
    }
}
