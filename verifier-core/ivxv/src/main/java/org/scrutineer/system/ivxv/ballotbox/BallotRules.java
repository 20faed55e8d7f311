package org.scrutineer.system.ivxv.ballotbox;

import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_CERTIFICATE;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_CONTENT;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_ELIGIBLE;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_PERIOD;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_REGISTERED;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_REPLAY;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_STATUS;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_TIMESTAMP;

import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.system.ivxv.files.CollectorNonce;
import org.scrutineer.system.ivxv.files.Configuration;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.ivxv.files.ProcessorPlan;
import org.scrutineer.system.ivxv.setup.Authorities;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;

/**
 * What a record is judged by. A rule whose input is empty is not applied, and the others are applied all the same.
 *
 * @param collector the key that signs each registration
 * @param questions the full name of each question: the election's id, a dot, and its own
 */
public record BallotRules(
        String election,
        Optional<TrustRoot> trustRoot,
        Optional<CollectorNonce> collector,
        Optional<Rolls> rolls,
        Optional<Instant> start,
        Optional<Instant> stop,
        Optional<List<String>> questions,
        int largestContainer) {

    /** {@code voters} are those who have a record. */
    static BallotRules of(VerifiedSetup setup, Optional<CollectorNonce> collector, Set<String> voters) {
        Optional<Configuration> configuration = setup.configuration();
        Optional<ProcessorPlan.Check> parameters = setup.files().exportFiles().check();
        return new BallotRules(
                setup.election(),
                setup.containers().authorities().map(Authorities::root),
                collector,
                setup.voterLists().map(lists -> new Rolls(lists, setup.districts(), voters, setup.workers())),
                setup.start(),
                configuration.map(Configuration::stop),
                configuration.map(known -> known.fullNames(setup.election())),
                parameters.map(ProcessorPlan.Check::largestContainer).orElse(ProcessorPlan.USUAL_LARGEST_CONTAINER));
    }

    /** The rules that cannot be applied in full. */
    Set<ExportCheck> unapplied() {
        Set<ExportCheck> rules = EnumSet.noneOf(ExportCheck.class);
        if (trustRoot.isEmpty()) {
            rules.addAll(List.of(BALLOT_BOX_CERTIFICATE, BALLOT_BOX_TIMESTAMP, BALLOT_BOX_STATUS, BALLOT_BOX_REPLAY));
        }
        if (collector.isEmpty()) {
            rules.add(BALLOT_BOX_REGISTERED);
        }
        if (rolls.filter(Rolls::hasDistricts).isEmpty()) {
            rules.add(BALLOT_BOX_ELIGIBLE);
        }
        if (questions.isEmpty()) {
            rules.addAll(List.of(BALLOT_BOX_CONTENT, BALLOT_BOX_PERIOD));
        }
        return rules;
    }
}
