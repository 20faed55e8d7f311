package org.scrutineer.system.ivxv.setup;

import static org.scrutineer.system.ivxv.files.IvxvCheck.SETUP_GROUP;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SETUP_KEY;

import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Flaws;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.elgamal.ElGamalKey;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Group;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.system.ivxv.vote.VoteEncoding;
import org.scrutineer.system.shared.Exhibits;

/** The election key, known to be a member of a sound group and not the identity. */
public final class VerifiedKey<E> {
    private static final int LEAST_MODULUS_BITS = 2048;

    private final ElGamalKey<E> encoded;
    private final E y;
    private final Engine<E> engine;

    /** Throws {@link Refuted} if the group or the key is unsound. */
    VerifiedKey(ElGamalKey<E> key, Place place, Audit audit, Arithmetic arithmetic) {
        if (key.group() instanceof ModularGroup group) {
            int bits = group.modulus().bitLength();
            if (bits < LEAST_MODULUS_BITS) {
                throw new Refuted(SETUP_GROUP, place, Message.of("ivxv.setup.short-modulus", bits, LEAST_MODULUS_BITS))
                        .showing(sheet -> sheet.read(
                                "explain.what.bits", Focus.in(place, bits), Focus.due("≥ " + LEAST_MODULUS_BITS)));
            }
            group.flaw().ifPresent(flaw -> {
                throw new Refuted(SETUP_GROUP, place, Flaws.describe(flaw)).showing(Exhibits.group(place, group));
            });
        }
        audit.complete(SETUP_GROUP, 1);
        this.y = key.soundElement()
                .orElseThrow(() -> new Refuted(SETUP_KEY, place, Message.of("ivxv.setup.bad-key"))
                        .showingPublic(sheet -> sheet.read("explain.what.key", Focus.in(place, key.der()))));
        audit.complete(SETUP_KEY, 1);
        this.encoded = key;
        this.engine = arithmetic.engine(key.group());
    }

    /** The key as its file has it, with its group and its election. */
    public ElGamalKey<E> encoded() {
        return encoded;
    }

    /** y = g^x. */
    public E y() {
        return y;
    }

    public Group<E> group() {
        return encoded.group();
    }

    public Engine<E> engine() {
        return engine;
    }

    public VoteEncoding<E> votes() {
        return VoteEncoding.of(encoded.elements());
    }
}
