package org.scrutineer.generator.ivxv.pki;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;
import org.scrutineer.generator.ivxv.plan.Voter;

/** What a voter signs with. The algorithms are those of Estonia's means of identity; the shares are assumed. */
public enum Means {
    CARD(10),
    NEW_CARD(2),
    MOBILE_ID(3),
    SMART_ID(5);

    private static final int AUTHORITY_BITS = 4096;
    private static final int SMART_ID_BITS = 6144;

    /** Each means as often as its share. */
    private static final List<Means> SLOTS = Arrays.stream(values())
            .flatMap(means -> Collections.nCopies(means.share, means).stream())
            .toList();

    /** Reaches every slot, and gives the first four voters four means. */
    private static final long STRIDE = 17;

    private final int share;

    Means(int share) {
        this.share = share;
    }

    public static Means of(Voter voter) {
        return SLOTS.get((int) (voter.index() * STRIDE % SLOTS.size()));
    }

    public SigningKey holderKey(RandomGenerator random) {
        return switch (this) {
            case CARD, NEW_CARD -> EcKey.p384(random);
            case MOBILE_ID -> EcKey.p256(random);
            case SMART_ID -> RsaKey.generate(SMART_ID_BITS, random);
        };
    }

    SigningKey authorityKey(RandomGenerator random) {
        return switch (this) {
            case CARD -> EcKey.p521(random);
            case NEW_CARD -> EcKey.p384(random);
            case MOBILE_ID, SMART_ID -> RsaKey.generate(AUTHORITY_BITS, random);
        };
    }

    /** As the names of its services have it. */
    String label() {
        return name().replace('_', '-');
    }

    /** The file of its authority's certificate. */
    String file() {
        return label().toLowerCase(Locale.ROOT) + "-ca.pem";
    }
}
