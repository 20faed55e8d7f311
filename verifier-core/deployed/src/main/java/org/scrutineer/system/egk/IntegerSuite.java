package org.scrutineer.system.egk;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Numbers;
import org.scrutineer.system.guard.Groups;

/** The standard group of ElectionGuard 2.0: a modulus of 4096 bits, and an order of 256. */
final class IntegerSuite extends Suite<BigInteger> {
    private static final BigInteger P = Groups.SECOND_MODULUS;
    private static final BigInteger COFACTOR = Groups.cofactor(P);
    private static final int ELEMENT_BYTES = 512;
    private static final int OLD_GENERATOR_BYTES = 528;

    private final ModularGroup group = Groups.of(P);

    @Override
    public ModularGroup group() {
        return group;
    }

    @Override
    Constants constants() {
        return new Constants(
                "IntegerGroup",
                "v2.0.0",
                Map.of(
                        "largePrime",
                        P,
                        "smallPrime",
                        group.order(),
                        "cofactor",
                        COFACTOR,
                        "generator",
                        group.generator()));
    }

    @Override
    List<byte[]> hashedParameters() {
        return List.of(bytes(P), Numbers.toBytes(group.order(), SCALAR_BYTES), bytes(group.generator()));
    }

    @Override
    List<Variant> variants() {
        return List.of(Variant.RAW);
    }

    @Override
    List<Generation> generations(Variant variant) {
        return List.of(Generation.THIRD, Generation.SECOND, Generation.FIRST);
    }

    @Override
    int elementBytes() {
        return ELEMENT_BYTES;
    }

    @Override
    byte[] bytes(BigInteger element) {
        return Numbers.toBytes(element, ELEMENT_BYTES);
    }

    @Override
    Optional<BigInteger> element(byte[] bytes) {
        return Optional.of(new BigInteger(1, bytes)).filter(x -> bytes.length == ELEMENT_BYTES && group.inRange(x));
    }

    @Override
    int blocksPerGenerator(Generation generation) {
        return generation == Generation.THIRD ? 20 : 17;
    }

    @Override
    Optional<BigInteger> candidate(Generation generation, byte[] blocks) {
        int length = generation == Generation.THIRD ? blocks.length : OLD_GENERATOR_BYTES;
        return Optional.of(new BigInteger(1, blocks, 0, length).mod(P));
    }

    @Override
    BigInteger cofactor() {
        return COFACTOR;
    }
}
