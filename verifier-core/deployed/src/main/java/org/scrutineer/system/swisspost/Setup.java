package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Engine;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.system.shared.RecordAdmission;

/**
 * The keys of the mix, once checked, with their setting.
 *
 * @param shares K_1 to K_5, all as long as the election key, which is their product
 */
record Setup(Setting setting, List<List<BigInteger>> shares) {
    Audit audit() {
        return setting.audit();
    }

    ModularGroup group() {
        return setting.group();
    }

    Engine<BigInteger> engine() {
        return setting.engine();
    }

    Scratch scratch() {
        return setting.scratch();
    }

    String event() {
        return setting.event();
    }

    RecordAdmission<BigInteger> admission() {
        return setting.admission();
    }

    int keyLength() {
        return shares.getFirst().size();
    }

    /** K_step · … · K_5: the key under which that step's input is encrypted. */
    List<BigInteger> remainingKey(int step) {
        return IntStream.range(0, keyLength())
                .mapToObj(c -> shares.stream()
                        .skip(step - 1L)
                        .map(share -> share.get(c))
                        .reduce(ONE, group()::multiply))
                .toList();
    }
}
