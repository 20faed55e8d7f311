package org.scrutineer.generator.ivxv.plan;

/** A candidate of an administrative unit. With ballot proofs, the number is what a ballot encrypts. */
public record Choice(String unit, int number) {
    /** Stands on no list, so a vote for it is invalid. */
    public static final Choice NOBODY = new Choice("0000", 9999);

    private static final int PARTIES = 4;

    public String id() {
        return unit + "." + number;
    }

    public String party() {
        return "Synthetic Party " + (char) ('A' + number % PARTIES);
    }

    public String name() {
        return "SYNTHETIC CANDIDATE " + number;
    }
}
