package org.scrutineer.system.ivxv.setup;

import static org.scrutineer.system.ivxv.files.ExportCheck.SETUP_CONFIGURATION;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SETUP_CERTIFICATES;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SETUP_CHECKSUM;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SETUP_ELECTION;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SETUP_KEY_COPIES;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.ResultNote;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ivxv.files.Boxes;
import org.scrutineer.system.ivxv.files.Certificate;
import org.scrutineer.system.ivxv.files.Configuration;
import org.scrutineer.system.ivxv.files.Inventory;
import org.scrutineer.system.ivxv.files.IvxvFiles;
import org.scrutineer.system.ivxv.files.KeyFiles;
import org.scrutineer.system.ivxv.files.Need;
import org.scrutineer.system.ivxv.files.Role;
import org.scrutineer.system.ivxv.files.SignatureKeys;
import org.scrutineer.system.ivxv.files.SignedInput;

/** Checks what was fixed before the count: the signed inputs, the voter lists, the key and the two public lists. */
public final class SetupStage {
    private static final Message ASSUMED_PARAMETERS = Message.of("ivxv.assumed.parameters");

    private final Audit audit;
    private final IvxvFiles files;
    private final Need.Listener needs;
    private final Arithmetic arithmetic;

    public SetupStage(Audit audit, IvxvFiles files, Need.Listener needs, Arithmetic arithmetic) {
        this.audit = audit;
        this.files = files;
        this.needs = needs;
        this.arithmetic = arithmetic;
    }

    /** Empty if the files do not tell of which one election they are. */
    public Optional<VerifiedSetup> verify() {
        VerifiedContainers containers = new VerifiedContainers(files.inputs(), files.signers(), audit);
        Optional<Configuration> configuration = audit.read(
                Stage.SETUP,
                () -> files.inputs().one(SignedInput.Kind.CONFIGURATION).map(Configuration::read));
        return election(configuration).map(election -> {
            configuration.ifPresent(read -> audit.attempt(Stage.SETUP, () -> verifyConfiguration(read, election)));
            audit.completeOrSkip(SETUP_CONFIGURATION, configuration.stream().count());
            Optional<VoterLists> voterLists =
                    audit.read(Stage.SETUP, () -> VoterListCheck.verify(audit, files, election, configuration, needs));

            Optional<VerifiedKey<?>> key = verifyKey();
            FileBinding binding = new FileBinding(
                    audit, election, SETUP_ELECTION, new Checksums(audit, files, containers, SETUP_CHECKSUM));
            PublicLists lists = PublicLists.verify(audit, files.inventory(), binding);
            BallotProofSetup proofs = BallotProofSetup.verify(audit, files, key, lists.choices(), needs, arithmetic);
            requireSignedIfPinned(containers);
            if (lists.choices().isPresent()) {
                qualifyNames(containers);
            }
            qualifyNumbers(containers);

            Boxes boxes = Boxes.read(files.inventory(), arithmetic.workers());
            boxes.correctRoles(audit.facts());
            lists.verifyStations(audit, boxes);
            noteAbsent();
            return new VerifiedSetup(
                    files,
                    election,
                    new VerifiedSetup.Signed(containers, configuration, voterLists),
                    new VerifiedSetup.Published(key, lists.choices(), lists.districts(), proofs),
                    boxes,
                    arithmetic);
        });
    }

    /** The key names the election. With no key file it is the configuration's, or else the one that all files name. */
    private Optional<String> election(Optional<Configuration> configuration) {
        if (configuration.isPresent() && !files.inventory().hasKey()) {
            return configuration.map(Configuration::election);
        }
        Set<String> named = new HashSet<>(files.inventory().elections());
        configuration.ifPresent(read -> named.add(read.election()));
        files.exportFiles().listFiles().lists().forEach(list -> named.add(list.election()));
        return files.keys()
                .first()
                .map(copy -> copy.key().election())
                .or(() -> named.stream().findFirst().filter(only -> named.size() == 1));
    }

    private void verifyConfiguration(Configuration read, String election) {
        FileBinding.requireElection(audit, SETUP_CONFIGURATION, Place.of(read.file()), read.election(), election);
        files.exportFiles().check().ifPresent(check -> {
            Message differs = Message.of(
                    "export.other-start", check.start().toString(), read.start().toString());
            audit.showing(sheet -> sheet.compare(
                            "explain.what.time",
                            Focus.in(check.file(), check.start()),
                            Focus.in(read.file(), read.start())))
                    .require(check.start().equals(read.start()), SETUP_CONFIGURATION, Place.of(check.file()), differs);
        });
        files.exportFiles()
                .registerKey()
                .ifPresent(key -> audit.showing(sheet -> sheet.compare(
                                "explain.what.key",
                                Focus.in(key, SignatureKeys.der(key, key.smallContent())),
                                Focus.in(read.file(), read.registerKey().head(Limits.SMALL_FILE_BYTES))))
                        .require(
                                read.hasRegisterKey(key),
                                SETUP_CONFIGURATION,
                                Place.of(key),
                                Message.of("export.other-register-key")));
    }

    private Optional<VerifiedKey<?>> verifyKey() {
        return files.keys().first().flatMap(first -> {
            verifyCopies(first);
            verifyCertificates();
            return audit.<VerifiedKey<?>>read(
                    Stage.SETUP,
                    () -> Optional.of(new VerifiedKey<>(first.key(), Place.of(first.file()), audit, arithmetic)));
        });
    }

    private void verifyCopies(KeyFiles.Copy first) {
        for (KeyFiles.Copy copy : files.keys().copies()) {
            audit.showing(sheet -> sheet.compare(
                            "explain.what.key",
                            Focus.in(copy.file(), copy.key().der()),
                            Focus.in(first.file(), first.key().der())))
                    .require(
                            Arrays.equals(copy.key().der(), first.key().der()),
                            SETUP_KEY_COPIES,
                            Place.of(copy.file()),
                            Message.of("ivxv.setup.other-key", first.file().path()));
        }
        audit.completeOrSkip(SETUP_KEY_COPIES, files.keys().copies().size() - 1L);
    }

    private void verifyCertificates() {
        Map<EvidenceFile, Certificate> certificates = new LinkedHashMap<>();
        files.keys().signer().ifPresent(signer -> {
            certificates.put(signer.file(), signer.certificate());
            files.keys()
                    .copies()
                    .forEach(copy -> copy.certificate().ifPresent(one -> certificates.put(copy.file(), one)));
            certificates.forEach((file, certificate) -> audit.showing(
                            sheet -> certificate.showSignature(sheet, file, signer))
                    .require(
                            certificate.isSignedBy(signer),
                            SETUP_CERTIFICATES,
                            Place.of(file),
                            Message.of("ivxv.not-signed-by", signer.file().path())));
        });
        audit.completeOrSkip(SETUP_CERTIFICATES, certificates.size());
    }

    /** The key and the result commit to the choices' ids. Only a pinned signer of the list binds a name to an id. */
    private void qualifyNames(VerifiedContainers containers) {
        if (!containers.signOneOf(files.inventory().files(Role.CHOICES))) {
            audit.facts().resultNote(ResultNote.onNames(Message.of("ivxv.names.unsigned")));
        } else if (!audit.pins().signers().expectsPersons()) {
            audit.facts().resultNote(ResultNote.onNames(Message.of("ivxv.names.unpinned")));
        }
    }

    /** A lifted vote is a number, and only the parameters say whose. */
    private void qualifyNumbers(VerifiedContainers containers) {
        List<EvidenceFile> copies = files.proofParameters().copies();
        if (!copies.isEmpty() && !containers.signOneOf(copies)) {
            audit.facts().resultNote(new ResultNote(Optional.empty(), ASSUMED_PARAMETERS, false));
        }
    }

    private void requireSignedIfPinned(VerifiedContainers containers) {
        Inventory inventory = files.inventory();
        requireSigned(
                containers, inventory.files(Role.CHOICES), Role.CHOICES.describe(), Message.of("ivxv.assumed.choices"));
        requireSigned(
                containers,
                inventory.files(Role.DISTRICTS),
                Role.DISTRICTS.describe(),
                Message.of("ivxv.assumed.districts"));
        requireSigned(
                containers,
                files.proofParameters().copies(),
                Message.of("ballot-proofs.role.parameters"),
                ASSUMED_PARAMETERS);
    }

    /**
     * Taking a list out of its container must not take it out from under the pins, whichever stages are checked. A bare list is
     * an assumption, by which a run that relies on this one's report knows of it.
     */
    private void requireSigned(
            VerifiedContainers containers, List<EvidenceFile> copies, Message role, Message assumed) {
        boolean isBare = !copies.isEmpty() && !containers.signOneOf(copies);
        if (isBare) {
            audit.assume(Stage.SETUP, assumed);
        }
        if (audit.pins().signers().expectsPersons()
                && (isBare || (copies.isEmpty() && audit.wasUnsignedEarlier(role, assumed)))) {
            Place place = isBare ? Place.of(copies.getFirst()) : Place.NOWHERE;
            audit.doubt(Stage.SETUP, place, Message.of("ivxv.setup.unsigned-but-pinned", role));
        }
    }

    private void noteAbsent() {
        List<Message> absent = Stream.of(Role.SIGNING_CERTIFICATE, Role.KEY_CERTIFICATE, Role.CHOICES, Role.DISTRICTS)
                .filter(role -> !files.inventory().has(role))
                .map(Role::describe)
                .toList();
        if (!absent.isEmpty()) {
            audit.note(Stage.SETUP, Place.NOWHERE, Message.of("ivxv.setup.absent", absent));
        }
    }
}
