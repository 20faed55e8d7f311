package org.scrutineer.generator.ivxv.plan;

import java.util.List;
import java.util.stream.IntStream;

/** How many districts and candidates there are. They grow with the ballots, up to those of a local election in Estonia. */
public record Country(int districtCount, int candidatesPerDistrict) {
    private static final int BALLOTS_PER_DISTRICT = 3900;
    private static final int BALLOTS_PER_CANDIDATE = 31;

    public static Country forBallots(int ballots) {
        int districts = Math.clamp(ballots / BALLOTS_PER_DISTRICT, 3, 80);
        return new Country(districts, Math.clamp(ballots / BALLOTS_PER_CANDIDATE / districts, 12, 125));
    }

    public List<District> districts() {
        return IntStream.range(0, districtCount).mapToObj(this::district).toList();
    }

    /** Counts from 0, and goes round. */
    District district(int index) {
        return new District(this, index % districtCount + 1);
    }
}
