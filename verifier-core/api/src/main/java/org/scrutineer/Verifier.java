package org.scrutineer;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.access.JavaMath;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Auditors;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Meter;
import org.scrutineer.audit.PinCheck;
import org.scrutineer.audit.Recognised;
import org.scrutineer.audit.RelianceRequest;
import org.scrutineer.audit.RelyCheck;
import org.scrutineer.audit.Request;
import org.scrutineer.audit.SignerPin;
import org.scrutineer.audit.VerificationRun;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.Globs;
import org.scrutineer.evidence.Keyring;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.fast.VectorChoice;
import org.scrutineer.model.BallotLedger;
import org.scrutineer.model.CheckDescription;
import org.scrutineer.model.Explanation;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Message;
import org.scrutineer.model.Progress;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.ballots.BallotProofs;
import org.scrutineer.system.ivxv.Ivxv;
import org.scrutineer.system.ivxv.container.ContainedProofs;
import org.scrutineer.system.ivxv.container.StreamSetup;

/**
 * Verifies elections from the files that their voting system exported.
 *
 * <pre>{@code
 * Report report = Verifier.builder().expectElection("RK_2027").build().verify(List.of(folder));
 * if (report.verdict() != Verdict.VERIFIED) { … }
 * }</pre>
 *
 * A verifier is immutable and thread-safe. Whatever the files hold, and also when memory runs out, it answers with a
 * report and not with an exception. It never writes to its inputs and never uses the network.
 */
public final class Verifier {
    static {
        JavaMath.openToArithmetic();
    }

    private final Request request;
    private final RelianceRequest reliance;
    private final int threads;
    private final boolean plain;
    private final VectorUse vector;
    private final Keyring keyring;

    private Verifier(Builder builder) {
        this.request = new Request(
                Collections.unmodifiableSet(EnumSet.copyOf(builder.only)),
                builder.showPersonalData,
                Optional.ofNullable(builder.system),
                List.copyOf(builder.elections),
                Optional.ofNullable(builder.key),
                List.copyOf(builder.signers),
                List.copyOf(builder.trust),
                Optional.ofNullable(builder.counting),
                builder.testCertificates,
                List.copyOf(builder.results),
                List.copyOf(builder.ignore),
                builder.strict);
        this.reliance = new RelianceRequest(
                List.copyOf(builder.reports),
                new Auditors(List.copyOf(builder.auditors), List.copyOf(builder.auditorTrust)),
                Set.copyOf(builder.rechecked),
                ReportSource::open);
        this.threads = builder.threads;
        this.plain = builder.plain;
        this.vector = builder.vector;
        this.keyring = builder.keyring;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Verifies one election from folders, archives and loose files. */
    public Report verify(List<Path> paths) {
        return verify(paths, progress -> {}, () -> false);
    }

    /**
     * Verifies one election from folders, archives and loose files.
     *
     * @param listener hears of progress from any of the verifier's threads, one at a time, and must return quickly
     * @param cancelled asked often, from any thread; once it says yes, or the calling thread is interrupted, the run
     *     ends with {@link Verdict#ERROR}, unless a check has already failed
     */
    public Report verify(List<Path> paths, Consumer<Progress> listener, BooleanSupplier cancelled) {
        return run(listener, cancelled, verification -> verification.verify(paths, version()));
    }

    /** Verifies one election, and tells the ledger of each ballot that was received. The report is the same as without. */
    public Report verify(List<Path> paths, BallotLedger ledger) {
        return verify(paths, ledger, progress -> {}, () -> false);
    }

    /** The same, with a listener and a way to cancel. */
    public Report verify(
            List<Path> paths, BallotLedger ledger, Consumer<Progress> listener, BooleanSupplier cancelled) {
        return run(listener, cancelled, verification -> verification.verify(paths, ledger, version()));
    }

    /** Whether the text is a hash that {@link org.scrutineer.model.BallotSearch} takes, so that a typo costs no run. */
    public static boolean isBallotHash(String text) {
        return Digest.parsePasted(text).isPresent();
    }

    /** Verifies one ballot by itself. To check many, use {@link org.scrutineer.ballot.BallotVerifier}. */
    public Report verifyBallot(BallotFile ballot) {
        return run(progress -> {}, () -> false, verification -> verification.verify(ballot::open, version()));
    }

    /**
     * Opens a stream for ballots with proofs, and for signed votes too if the builder was given certificates to trust. The
     * pins of the key and the election apply.
     */
    public BallotStream openStream(Path key, Path parameters) throws BallotStream.NotOpened {
        return openStream(() ->
                Optional.of(new ContainedProofs(Evidence.file(key), Evidence.file(parameters), Optional.empty())));
    }

    /** Opens a stream for the signed votes of an election without ballot proofs. The builder must have been given certificates to trust. */
    public BallotStream openStream() throws BallotStream.NotOpened {
        if (request.trust().isEmpty()) {
            throw new IllegalStateException("there are no certificates to trust");
        }
        return openStream(Optional::empty);
    }

    private BallotStream openStream(Supplier<Optional<ContainedProofs>> proofs) throws BallotStream.NotOpened {
        List<StreamSetup> opened = new ArrayList<>();
        Supplier<Recognised> opener = () -> {
            opened.add(new StreamSetup(proofs.get()));
            return new Recognised(
                    (request.trust().isEmpty() ? new BallotProofs() : new Ivxv()).id(), opened.getFirst());
        };
        Report report = run(
                meter -> new Audit(request.narrowedTo(Stage.SETUP), reliance, meter),
                progress -> {},
                () -> false,
                verification -> verification.verify(opener, version()));
        if (report.verdict() != Verdict.VERIFIED) {
            throw new BallotStream.NotOpened(report);
        }
        return new BallotStream(opened.getFirst(), arithmetic(new Workers(threads, () -> false, work -> {})));
    }

    /** Says what the files are and what is missing, in seconds, without verifying. */
    public Inspection inspect(List<Path> paths) {
        return run(progress -> {}, () -> false, verification -> verification.inspect(paths));
    }

    /** Shows the values of one case of one check, passing or failing, so that anyone can redo it. */
    public Explanation explain(List<Path> paths, CheckCase asked) {
        return explain(paths, asked, progress -> {}, () -> false);
    }

    /** The same with progress and cancellation, as in {@link #verify}. It checks the setup, and what the case needs of its stage. */
    public Explanation explain(
            List<Path> paths, CheckCase asked, Consumer<Progress> listener, BooleanSupplier cancelled) {
        // The result files are known only to the last stage, so their pin needs the whole run.
        Request narrowed = asked.check().id().equals(PinCheck.RESULT.id())
                ? request
                : request.narrowedTo(asked.check().stage());
        Focus focus = Focus.on(asked.check().id(), asked.place(), request.showPersonalData());
        return run(
                meter -> new Audit(narrowed, meter, focus),
                listener,
                cancelled,
                run -> run.explain(paths, asked.check()));
    }

    private <T> T run(Consumer<Progress> listener, BooleanSupplier cancelled, Function<VerificationRun, T> work) {
        return run(meter -> new Audit(request, reliance, meter), listener, cancelled, work);
    }

    private <T> T run(
            Function<Meter, Audit> audit,
            Consumer<Progress> listener,
            BooleanSupplier cancelled,
            Function<VerificationRun, T> work) {
        Thread caller = Thread.currentThread();
        Meter meter = new Meter(listener);
        try (Workers workers =
                new Workers(threads, () -> caller.isInterrupted() || cancelled.getAsBoolean(), meter::advance)) {
            return work.apply(new VerificationRun(VotingSystems.ALL, audit.apply(meter), arithmetic(workers), keyring));
        }
    }

    private Arithmetic arithmetic(Workers workers) {
        VectorChoice choice = switch (vector) {
            case AUTO -> VectorChoice.byTrial();
            case NEVER -> VectorChoice.never();
            case ALWAYS -> VectorChoice.always();
        };
        return new Arithmetic(plain, workers, Arithmetic.defaultMemory(), choice);
    }

    /** The catalogue: every check of every voting system, by stage. */
    public static List<CheckDescription> checks() {
        Map<Check, List<String>> systems = new LinkedHashMap<>();
        for (VotingSystem system : VotingSystems.ALL) {
            Stream.<List<? extends Check>>of(List.of(PinCheck.values()), List.of(RelyCheck.values()), system.checks())
                    .<Check>flatMap(List::stream)
                    .forEach(check -> systems.computeIfAbsent(check, first -> new ArrayList<>())
                            .add(system.id()));
        }
        List<CheckDescription> catalogue = new ArrayList<>();
        systems.forEach((check, ids) -> catalogue.add(new CheckDescription(
                check.id(), check.stage(), ids, Message.of(check.id() + ".claim"), Message.of(check.id() + ".rule"))));
        catalogue.sort(Comparator.comparing(CheckDescription::stage));
        return List.copyOf(catalogue);
    }

    /** The version of this library. */
    public static String version() {
        return ResourceBundle.getBundle("org.scrutineer.build", Locale.ROOT).getString("version");
    }

    /** The options of a verifier. By default it checks every stage, on all cores, with the fast engine and no pins. */
    public static final class Builder {
        private static final int MOST_THREADS = 1024;

        private final EnumSet<Stage> only = EnumSet.noneOf(Stage.class);
        private final EnumSet<Stage> rechecked = EnumSet.noneOf(Stage.class);
        private final List<SignerPin> signers = new ArrayList<>();
        private final List<Path> trust = new ArrayList<>();
        private final List<String> elections = new ArrayList<>();
        private final List<Digest> results = new ArrayList<>();
        private final List<String> ignore = new ArrayList<>();
        private final List<Path> reports = new ArrayList<>();
        private final List<SignerPin> auditors = new ArrayList<>();
        private final List<Path> auditorTrust = new ArrayList<>();
        private boolean testCertificates;
        private boolean strict;
        private int threads = Runtime.getRuntime().availableProcessors();
        private boolean plain;
        private VectorUse vector = VectorUse.AUTO;
        private boolean showPersonalData;
        private Keyring keyring = Keyring.NONE;
        private @Nullable String system;
        private @Nullable Digest key;
        private @Nullable String counting;

        private Builder() {}

        /** Narrows the claim to these stages. Setup and the pins always run. */
        public Builder only(Collection<Stage> stages) {
            if (stages.isEmpty()) {
                throw new IllegalArgumentException("name at least one stage");
            }
            only.clear();
            only.addAll(stages);
            return this;
        }

        public Builder threads(int count) {
            if (count < 1 || count > MOST_THREADS) {
                throw new IllegalArgumentException("the number of threads must be from 1 to " + MOST_THREADS);
            }
            threads = count;
            return this;
        }

        /** Checks every equation on its own with {@code BigInteger} and BouncyCastle. Much slower; the same answer. */
        public Builder plain(boolean value) {
            plain = value;
            return this;
        }

        /** Says when to use the Vector API kernel. {@link VectorUse#ALWAYS} is refused if the kernel is not there. */
        public Builder vector(VectorUse use) {
            if (use == VectorUse.ALWAYS && !VectorChoice.isAvailable()) {
                throw new IllegalArgumentException(
                        "the vector kernel needs verifier-vector, and --add-modules jdk.incubator.vector");
            }
            vector = requireNonNull(use);
            return this;
        }

        /** Lets voters' identities, voting times and the content of invalid ballots into the report. */
        public Builder showPersonalData(boolean value) {
            showPersonalData = value;
            return this;
        }

        /**
         * Says how to total a Zeus poll, whose document does not state its kind: {@code questions}, {@code score} or {@code
         * ranked}. By default the candidates' names tell. For any other election the verdict is then {@code unreadable}.
         */
        public Builder countAs(String kind) {
            counting = requireNonNull(kind);
            return this;
        }

        /** Opens encrypted archives. For Swiss Post's datasets, Java needs a heap of 2.4 GB. */
        public Builder password(Password password) {
            keyring = password.keyring();
            return this;
        }

        /** Pins the voting system by its id, such as {@code ivxv}. */
        public Builder expectSystem(String id) {
            system = requireNonNull(id);
            return this;
        }

        /** Adds an id or a fingerprint that the election must have. */
        public Builder expectElection(String id) {
            elections.add(requireNonNull(id));
            return this;
        }

        /** Pins the election key by its SHA-256, or that of its PEM file: 64 hex digits, with or without colons and spaces. */
        public Builder expectKey(String sha256) {
            key = Digest.parse(sha256.replaceAll("[:\\s]", ""))
                    .orElseThrow(() -> new IllegalArgumentException("a key's fingerprint is 64 hex digits"));
            return this;
        }

        /**
         * Adds one who may sign the organiser's files, by their ID code, their common name, or the SHA-256 of their
         * certificate. For the certificate that signs the results, the SHA-256 of its file will do too. The prefix {@code
         * person:} or {@code result:} says which of the two a SHA-256 means.
         */
        public Builder expectSigner(String signer) {
            signers.add(SignerPin.parse(signer));
            return this;
        }

        /** Adds certificates to trust in place of the package's own trust root. Those inside the package confirm nothing. */
        public Builder trust(Path certificates) {
            trust.add(requireNonNull(certificates));
            return this;
        }

        /** Accepts an IVXV package's own certificates in place of the state's. The report then says "test election". */
        public Builder testCertificates(boolean value) {
            testCertificates = value;
            return this;
        }

        /** Adds the SHA-256 of a published result file, in hex or Base64. A file whose result is recounted must have it. */
        public Builder expectResult(String sha256) {
            results.add(Digest.parsePasted(sha256)
                    .orElseThrow(() -> new IllegalArgumentException("a result's fingerprint is 64 hex digits")));
            return this;
        }

        /**
         * Sets files aside unread, and says so in the report. A pattern such as {@code *.xz} or {@code drafts/**} matches a
         * path within the package, a folder or archive on that path, or, if it has no slash, any name on it.
         */
        public Builder ignore(String glob) {
            ignore.add(Globs.require(glob));
            return this;
        }

        /**
         * Adds an earlier report, as JSON or in a signed ASiC-E container. The stages that passed in it are skipped here, once
         * it is shown to be about the same files. Setup and the last stage are always checked here.
         */
        public Builder relyOn(Path report) {
            reports.add(requireNonNull(report));
            return this;
        }

        /** Adds stages that are checked here, even if a report that is relied on has passed them. */
        public Builder recheck(Collection<Stage> stages) {
            rechecked.addAll(stages);
            return this;
        }

        /** Adds one who may sign a report that is relied on, named as a person is for {@link #expectSigner}. */
        public Builder expectAuditor(String auditor) {
            SignerPin pin = SignerPin.parse(auditor);
            if (pin.role() == SignerPin.Role.RESULT) {
                throw new IllegalArgumentException("an auditor is a person, and not the result signer");
            }
            auditors.add(pin);
            return this;
        }

        /** Adds certificates under which a signed report is checked, read as for {@link #trust}. They vouch for nothing else. */
        public Builder auditorTrust(Path certificates) {
            auditorTrust.add(requireNonNull(certificates));
            return this;
        }

        /** Gives {@code incomplete} in place of {@code verified} if there is a warning, or if no key, election or result is pinned. */
        public Builder strict(boolean value) {
            strict = value;
            return this;
        }

        public Verifier build() {
            return new Verifier(this);
        }
    }
}
