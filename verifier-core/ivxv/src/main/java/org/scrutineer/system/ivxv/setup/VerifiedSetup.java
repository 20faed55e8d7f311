package org.scrutineer.system.ivxv.setup;

import java.time.Instant;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.ivxv.files.Boxes;
import org.scrutineer.system.ivxv.files.Choices;
import org.scrutineer.system.ivxv.files.Configuration;
import org.scrutineer.system.ivxv.files.Districts;
import org.scrutineer.system.ivxv.files.IvxvFiles;
import org.scrutineer.system.ivxv.files.ProcessorPlan;

/**
 * What {@link SetupStage} has established. A part is empty if its file is absent, unreadable or unsound, and a finding
 * then says which.
 */
public final class VerifiedSetup {
    private final IvxvFiles files;
    private final String election;
    private final Signed signed;
    private final Published published;
    private final Boxes boxes;
    private final Arithmetic arithmetic;

    /** The inputs that say who may vote, and when. */
    record Signed(
            VerifiedContainers containers, Optional<Configuration> configuration, Optional<VoterLists> voterLists) {}

    /** The inputs that say how a vote is encrypted, and for whom it can be. */
    record Published(
            Optional<VerifiedKey<?>> key,
            Optional<Choices> choices,
            Optional<Districts> districts,
            BallotProofSetup proofs) {}

    VerifiedSetup(
            IvxvFiles files, String election, Signed signed, Published published, Boxes boxes, Arithmetic arithmetic) {
        this.files = files;
        this.election = election;
        this.signed = signed;
        this.published = published;
        this.boxes = boxes;
        this.arithmetic = arithmetic;
    }

    public IvxvFiles files() {
        return files;
    }

    /** The election's id, which every file must name. */
    public String election() {
        return election;
    }

    public VerifiedContainers containers() {
        return signed.containers();
    }

    public Optional<Configuration> configuration() {
        return signed.configuration();
    }

    /** The election's start, by its configuration or else by the processor's parameters. */
    public Optional<Instant> start() {
        return configuration()
                .map(Configuration::start)
                .or(() -> files.exportFiles().check().map(ProcessorPlan.Check::start));
    }

    public Optional<VoterLists> voterLists() {
        return signed.voterLists();
    }

    public Optional<VerifiedKey<?>> key() {
        return published.key();
    }

    public Optional<Choices> choices() {
        return published.choices();
    }

    public Optional<Districts> districts() {
        return published.districts();
    }

    public BallotProofSetup proofs() {
        return published.proofs();
    }

    /** The organiser's boxes before and after the mix. Of these, setup has checked only that their stations exist. */
    public Boxes boxes() {
        return boxes;
    }

    public Workers workers() {
        return arithmetic.workers();
    }

    public Arithmetic arithmetic() {
        return arithmetic;
    }

    public FileBinding binding(Audit audit, Check election, Check checksum) {
        return new FileBinding(audit, this.election, election, checksums(audit, checksum));
    }

    public Checksums checksums(Audit audit, Check check) {
        return new Checksums(audit, files, containers(), check);
    }
}
