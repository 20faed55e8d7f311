package org.scrutineer.generator.ivxv.vote;

import org.scrutineer.generator.ivxv.plan.Plan;

/** The paths of the files that more than one step refers to. */
public final class Names {
    public static final String DISTRICTS = Plan.ELECTION + ".districts.bdoc";
    public static final String KEY = Plan.ELECTION + "-pub.pem";
    public static final String COLLECTOR_KEY = Plan.ELECTION + ".ts.key";
    public static final String REGISTER_KEY = Plan.ELECTION + ".voterfile.pub.key";
    public static final String PROOF_PARAMETERS = Plan.ELECTION + ".ballot-proofs.bdoc";
    public static final String VOTER_LISTS = "voterlists";
    public static final String EXPORT = Plan.ELECTION + ".votes.zip";
    public static final String REGISTRATION = Plan.ELECTION + ".registration.zip";
    public static final String REVOCATIONS = Plan.ELECTION + ".revoke_1.bdoc";
    public static final String RESTORATIONS = Plan.ELECTION + ".revoke_2.bdoc";

    private Names() {}

    /** The name of a voter list within its folder. */
    public static String voterList(int number) {
        return "0" + number + "." + Plan.ELECTION + ".voters.utf";
    }

    public static String voterListSignature(int number) {
        return voterList(number).replace(".utf", ".sig");
    }

    /** The folder of the processor's step 1 to 4. */
    public static String step(int step) {
        return "out-" + step;
    }

    public static String box(int step) {
        return step(step) + "/" + Plan.ELECTION + "-bb-" + step + ".json";
    }

    public static String checksum(String file) {
        return file + ".sha256sum.bdoc";
    }
}
