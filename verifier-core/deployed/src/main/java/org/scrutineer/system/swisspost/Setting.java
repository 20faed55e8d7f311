package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.SwissCheck.SETUP_GROUP;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Flaws;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;

/** The group, once it is checked, and what the stages work with. */
record Setting(Audit audit, ModularGroup group, Engine<BigInteger> engine, Scratch scratch, String event) {
    private static final int STANDARD_BITS = 3072;
    private static final int HASH_BITS = 256;

    /**
     * Checks the group that this payload states. Empty if it is too small for a challenge to be a scalar.
     *
     * @param stages those that a group for tests cannot establish
     */
    static Optional<Setting> verify(
            Audit audit, Payload payload, List<Stage> stages, Arithmetic arithmetic, Scratch scratch) {
        ModularGroup group = payload.group();
        Place place = payload.place();
        Optional<Message> flaw =
                group.isSafe() ? group.flaw().map(Flaws::describe) : Optional.of(Message.of("swiss-post-mix.not-safe"));
        audit.showing(Exhibits.group(place, group))
                .insist(flaw.isEmpty(), SETUP_GROUP, place, flaw.stream().toList());
        if (!isStandard(group)) {
            Message why =
                    Message.of("swiss-post-mix.test-level", group.modulus().bitLength());
            stages.forEach(stage -> audit.doubt(stage, place, why));
        }
        return group.order().bitLength() <= HASH_BITS
                ? Optional.empty()
                : Optional.of(new Setting(
                        audit, group, arithmetic.engine(group, List.of(group.generator())), scratch, payload.event()));
    }

    static boolean isStandard(ModularGroup group) {
        return group.modulus().bitLength() == STANDARD_BITS;
    }

    RecordAdmission<BigInteger> admission() {
        return new RecordAdmission<>(audit, new Numerals(group), engine);
    }
}
