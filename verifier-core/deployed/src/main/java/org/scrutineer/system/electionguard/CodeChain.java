package org.scrutineer.system.electionguard;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/**
 * In 1.x, a confirmation code is seeded with its device's previous one, or with the device's hash. A ballot that is encrypted and
 * never submitted leaves a gap, and no chain is closed, so a break is only warned of.
 */
final class CodeChain {
    private final Setup setup;
    private final Set<BigInteger> codes = new TreeSet<>();
    private final List<BigInteger> seeds = new ArrayList<>();

    CodeChain(Setup setup) {
        this.setup = setup;
    }

    /** Says whether the ballot's code is a new one. */
    boolean add(Ballot ballot) {
        ballot.link().ifPresent(link -> seeds.add(link.seed()));
        return codes.add(ballot.code());
    }

    /** {@code isWhole} says whether every ballot was added. */
    void verify(List<EvidenceFile> devices, boolean isWhole) {
        Audit audit = setup.audit();
        Set<BigInteger> starts = new TreeSet<>();
        devices.forEach(file -> audit.read(Stage.BALLOT_PROOFS, () -> start(JsonTree.read(file)))
                .ifPresent(starts::add));
        long gaps = seeds.stream()
                .filter(seed -> !codes.contains(seed) && !starts.contains(seed))
                .count();
        int forks = seeds.size() - new TreeSet<>(seeds).size();
        if (isWhole && gaps + forks > 0) {
            audit.warn(Stage.BALLOT_PROOFS, Place.NOWHERE, Message.of("electionguard.chain.broken", gaps, forks));
        }
    }

    private Optional<BigInteger> start(JsonTree device) {
        return Optional.of(setup.dialect())
                .filter(Dialect::isFirst)
                .map(dialect -> dialect.hash(
                        new Dialect.Decimal(device.integer("device_id")),
                        new Dialect.Decimal(device.integer("session_id")),
                        new Dialect.Decimal(device.integer("launch_code")),
                        device.string("location")));
    }
}
