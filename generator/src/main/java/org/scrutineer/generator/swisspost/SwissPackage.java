package org.scrutineer.generator.swisspost;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static org.scrutineer.generator.swisspost.SwissArgument.list;
import static org.scrutineer.generator.swisspost.SwissMix.object;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Rfc3526;

/**
 * Writes one ballot box of Swiss Post with its five steps, and nothing else of an election: {@code SwissPackage BITS WIDTH
 * BALLOTS FOLDER}. The keys have one element more than the ballots use.
 */
public final class SwissPackage {
    private final SwissMix mix;
    private final int width;

    SwissPackage(int bits, int width) {
        ModularGroup group = bits == 3072 ? ModularGroup.squares(Rfc3526.prime(bits), TWO) : smallGroup(bits);
        this.mix = new SwissMix(group, "E".repeat(32), width + 1);
        this.width = width;
    }

    public static void main(String[] arguments) throws IOException {
        new SwissPackage(Integer.parseInt(arguments[0]), Integer.parseInt(arguments[1]))
                .write(Integer.parseInt(arguments[2]), Path.of(arguments[3]));
    }

    /** The first safe prime of that length of which 2 is a square. */
    private static ModularGroup smallGroup(int bits) {
        return Stream.iterate(ONE.shiftLeft(bits - 1).add(BigInteger.valueOf(7)), p -> p.add(BigInteger.valueOf(8)))
                .map(p -> ModularGroup.squares(p, TWO))
                .filter(group -> group.flaw().isEmpty())
                .findFirst()
                .orElseThrow();
    }

    void write(int ballots, Path folder) throws IOException {
        SwissMix.Sink sink = (name, members) -> SwissMix.write(folder.resolve(name), mix.payload(members));
        String box = "%032X".formatted(ballots);
        List<Object> nodes = list(
                SwissMix.STEPS - 1, j -> object("nodeId", j + 1, "ccmjElectionPublicKey", mix.raise(mix.share(j + 1))));
        Object keys = object(
                "combinedControlComponentPublicKeys", nodes,
                "electoralBoardPublicKey", mix.raise(mix.share(SwissMix.STEPS)),
                "electionPublicKey", mix.raise(mix.remainingKey(1)));
        sink.write("setupComponentPublicKeysPayload.json", object("setupComponentPublicKeys", keys));
        List<SwissMix.Row> rows = mix.encrypt(list(
                ballots,
                i -> list(width, c -> BigInteger.valueOf(2 + (i + c) % 5).pow(2))));
        List<Object> encrypted = SwissMix.ciphertexts(SwissMix.elements(rows));
        List<Object> votes = list(
                ballots,
                i -> object(
                        "contextIds",
                        object("verificationCardId", "%032X".formatted(i)),
                        "encryptedVote",
                        encrypted.get(i)));
        for (int node = 1; node < SwissMix.STEPS; node++) {
            sink.write(
                    "controlComponentBallotBoxPayload_" + node + ".json",
                    object("ballotBoxId", box, "nodeId", node, "confirmedEncryptedVotes", votes));
        }
        mix.mix(box, rows, width, sink);
    }
}
