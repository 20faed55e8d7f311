package org.scrutineer.audit;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;

/**
 * Compares what a package claims for itself with what the user expects. A mismatch fails setup; a pin that nothing was
 * compared with makes the run unreadable; what is not pinned becomes an assumption.
 */
public final class Pins {
    /** The role of authorities' certificates from {@code --trust}. A report is held to them, and need not have seen their files. */
    public static final Message TRUST_ROOT = Message.of("audit.role.trust");

    private final Request request;
    private final Audit audit;
    private final Set<PinCheck> applied = EnumSet.noneOf(PinCheck.class);

    private final Set<String> comparedElections = new HashSet<>();
    private final SignerPins signers;
    private final Set<List<String>> anchors = new HashSet<>();
    private final Pinnable pinnable = new Pinnable();
    private boolean asksForTrust;
    private boolean usesCertificates;
    private boolean countingTaken;
    private boolean ofElection = true;

    Pins(Request request, Audit audit) {
        this.request = request;
        this.audit = audit;
        this.signers = new SignerPins(request.signers(), audit, this::compareSigner);
    }

    /** Call it after the survey. The system is told from the files that can be read, so beside damage it may be told wrongly. */
    void compareSystem(String id, List<String> otherIds) {
        request.system().ifPresent(expected -> {
            boolean matches = expected.equalsIgnoreCase(id) || otherIds.stream().anyMatch(expected::equalsIgnoreCase);
            if (matches || !audit.findings().haveUnreadable()) {
                compare(PinCheck.SYSTEM, matches, Place.NOWHERE, id, expected);
            } else {
                refuse(Place.NOWHERE, Message.of("pin.system.unapplied", id));
            }
        });
    }

    /** The election's id, and any other name that it goes by. */
    public void election(Place place, String id, String... aliases) {
        pinnable.offer(again -> again.pins().election(place, id, aliases));
        audit.facts().election(id);
        for (String expected : request.elections()) {
            compareElection(expected.equals(id) || List.of(aliases).contains(expected), place, id, expected);
        }
    }

    /**
     * For an election whose package chooses its id, and that can be pinned by a hash too. What reads as a hash is never
     * compared with the id, or a forger would take the real election's hash for an id.
     *
     * @param hashes those that stand for the election, each of which must commit to its key; the user may write one in hex or in Base64
     */
    public void electionOrHash(Place place, String id, List<Digest> hashes) {
        List<Digest> kept = List.copyOf(hashes);
        pinnable.offer(again -> again.pins().electionOrHash(place, id, kept));
        if (!hashes.isEmpty()) {
            pinnable.markElectionHash();
        }
        audit.facts().election(id);
        for (String expected : request.elections()) {
            Optional<Digest> hash = Digest.parsePasted(expected);
            if (hash.isEmpty()) {
                compareElection(expected.equals(id), place, id, expected);
            } else if (!hashes.isEmpty()) {
                compareElection(
                        hashes.contains(hash.get()), place, hashes.getFirst().hex(), expected);
            }
        }
    }

    private void compareElection(boolean matches, Place place, String found, String expected) {
        comparedElections.add(expected);
        compare(PinCheck.ELECTION, matches, place, found, expected);
    }

    /** Declares that this hash of the election commits to every ballot as well as the key, and so ties the files alone. */
    public void bindsKeyAndBallots(Digest electionHash) {
        pinnable.markWhole(electionHash);
    }

    /** Declares that the result file holds the key and every ballot, so that its hash ties the files alone. */
    public void resultBindsKeyAndBallots() {
        pinnable.markResultWhole();
    }

    /** Whether the user has named the election by this hash. */
    public boolean expectsElection(Digest hash) {
        return request.electionHashes().contains(hash);
    }

    public void key(Place place, Digest key) {
        key(place, key, List.of());
    }

    /** For a key that is published as a PEM file. {@code files} hold this key and no other, so their hashes pin it too. */
    public void key(Place place, Digest key, List<EvidenceFile> files) {
        keyOrFile(place, key, files.stream().map(EvidenceFile::sha256).toList());
    }

    private void keyOrFile(Place place, Digest key, List<Digest> files) {
        pinnable.offer(again -> again.pins().keyOrFile(place, key, files));
        boolean pinned = request.key()
                .filter(expected -> expected.equals(key) || files.contains(expected))
                .isPresent();
        audit.facts().fingerprint(new Fingerprint("key", Message.of("pin.key.name"), key.hex(), pinned));
        request.key()
                .ifPresentOrElse(
                        expected -> compare(PinCheck.KEY, pinned, place, key.hex(), expected.hex()),
                        () -> audit.assume(Stage.SETUP, Message.of("pin.key.assumed")));
    }

    /** For evidence that is checked apart from any election, so that no key, election or result can be pinned. */
    public void withoutElection() {
        ofElection = false;
    }

    boolean isOfElection() {
        return ofElection;
    }

    Pinnable pinnable() {
        return pinnable;
    }

    /** Compares the result files, once they are hashed. */
    void results(ResultPin files) {
        pinnable.offer(files::compare);
        files.compare(audit);
    }

    boolean usesCertificates() {
        return usesCertificates;
    }

    boolean takesTrust() {
        return usesCertificates || asksForTrust;
    }

    public SignerPins signers() {
        return signers;
    }

    public boolean hasTrust() {
        return !request.trust().isEmpty();
    }

    /**
     * The paths given as {@code --trust}. Calling this marks the pin as applied, so the caller must use these
     * certificates in place of the package's own.
     */
    public List<Path> takeTrust() {
        asksForTrust = true;
        return request.trust();
    }

    /** Tells of a certificate that {@code --trust} gives, and the list of the trust root that has it. */
    public void trust(String list, Digest certificate) {
        anchors.add(List.of(list, certificate.hex()));
    }

    boolean trusts(String list, String certificate) {
        return anchors.contains(List.of(list, certificate));
    }

    /** The paths that were given as the package. A trust root under one of them cannot vouch for the package. */
    public List<Path> packagePaths() {
        return audit.facts().paths().stream().map(Path::of).toList();
    }

    /** Whether a package's own certificates may stand in for the state's. If so, the report says "test election". */
    public boolean takeTestCertificates() {
        usesCertificates = true;
        if (request.testCertificates()) {
            audit.facts().markTestElection();
        }
        return request.testCertificates();
    }

    /**
     * Passes the kind of poll that the user named, if any, to {@code rules}, and gives the counting rule that it finds.
     */
    public <T> Optional<T> counting(Function<Optional<String>, Optional<T>> rules) {
        Optional<T> rule = rules.apply(request.counting());
        countingTaken = rule.isPresent();
        return rule;
    }

    /**
     * Reports the pins that nothing was compared with. Call it once, after the voting system has offered its keys, ids
     * and signers.
     */
    void settle() {
        pinnable.markSurveyed();
        refuseUnapplied();
        signers.settle().forEach(this::refuse);
        if (request.counting().isPresent() && !countingTaken) {
            refuse("pin.counting.unapplied");
        }
        if (hasTrust() && !asksForTrust) {
            refuse("pin.trust.unapplied");
        }
        // If the package has no election id, the user cannot be advised to pin one.
        if (request.elections().isEmpty() && audit.facts().election().isPresent()) {
            audit.assume(
                    Stage.SETUP,
                    Message.of(request.system().isEmpty() ? "pin.identity.assumed" : "pin.election.assumed"));
        } else if (request.system().isEmpty()) {
            audit.assume(Stage.SETUP, Message.of("pin.system.assumed"));
        }
    }

    void refuseUnapplied() {
        if (!comparedElections.containsAll(request.elections())) {
            refuse("pin.election.unapplied");
        }
        unapplied(request.key().isPresent(), PinCheck.KEY);
    }

    /** What is still taken on trust once the request's key and election are pinned. */
    static List<Message> stillAssumed(List<Message> assumptions, Request request) {
        boolean election = !request.elections().isEmpty();
        return assumptions.stream()
                .flatMap(assumed -> switch (assumed.key()) {
                    case "pin.key.assumed" -> request.key().isPresent() ? Stream.<Message>empty() : Stream.of(assumed);
                    case "pin.election.assumed" -> election ? Stream.<Message>empty() : Stream.of(assumed);
                    case "pin.identity.assumed" -> Stream.of(election ? Message.of("pin.system.assumed") : assumed);
                    default -> Stream.of(assumed);
                })
                .toList();
    }

    private void compare(PinCheck check, boolean matches, Place place, String found, String expected) {
        // A pin may match in another spelling, and there is then no pair of values to show.
        if (!matches || found.equals(expected)) {
            audit.focus()
                    .compare(
                            check,
                            place,
                            Message.of("explain.what.pin"),
                            Focus.from(found, "explain.from.package"),
                            Focus.from(expected, "explain.from.pin"));
        }
        compare(check, matches, place, Message.of(check.id() + ".differs", found, expected));
    }

    private void compareSigner(Place place, Message otherwise, boolean matches, List<?> found) {
        if (!matches) {
            audit.focus()
                    .refute(
                            PinCheck.SIGNER,
                            place,
                            sheet -> sheet.read(
                                    "explain.what.pin",
                                    Focus.in(place, found),
                                    Focus.from(RunRecord.signerPins(audit), "explain.from.pin")));
        }
        compare(PinCheck.SIGNER, matches, place, otherwise);
    }

    private void compare(PinCheck check, boolean matches, Place place, Message otherwise) {
        applied.add(check);
        audit.declare(List.of(check));
        audit.require(matches, check, place, otherwise);
        audit.complete(check, 1);
    }

    private void unapplied(boolean given, PinCheck check) {
        if (given && !applied.contains(check)) {
            refuse(check.id() + ".unapplied");
        }
    }

    void refuse(String key) {
        refuse(Place.NOWHERE, Message.of(key));
    }

    void refuse(Place place, Message why) {
        audit.ledger().hold(Stage.SETUP);
        audit.general(Severity.UNREADABLE, place, why);
    }
}
