package org.scrutineer.system.egk;

import static org.scrutineer.system.egk.EgkCheck.BALLOT_PROOFS_AUXILIARY;
import static org.scrutineer.system.egk.EgkCheck.BALLOT_PROOFS_CHAIN;
import static org.scrutineer.system.egk.EgkCheck.BALLOT_PROOFS_CONFIRMATION_CODE;
import static org.scrutineer.system.egk.EgkCheck.BALLOT_PROOFS_CONTEST;
import static org.scrutineer.system.egk.EgkCheck.BALLOT_PROOFS_CONTEST_HASH;
import static org.scrutineer.system.egk.EgkCheck.BALLOT_PROOFS_DISTINCT;
import static org.scrutineer.system.egk.EgkCheck.BALLOT_PROOFS_ELECTION;
import static org.scrutineer.system.egk.EgkCheck.BALLOT_PROOFS_ELEMENTS;
import static org.scrutineer.system.egk.EgkCheck.BALLOT_PROOFS_LAYOUT;
import static org.scrutineer.system.egk.EgkCheck.BALLOT_PROOFS_SELECTION;
import static org.scrutineer.system.shared.Outcome.reportedAs;

import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.DigestSet;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.model.Flow;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.system.guard.FilesById;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks every published ballot, whatever its state, and gathers what the later stages need of it. */
final class BallotStage<E> {
    /** About how many bytes of a ballot's file make one term for the engine. */
    private static final int BYTES_PER_TERM = 60;

    private final Setup<E> setup;
    private final Audit audit;
    private final ClaimQueue<ChallengeProof<E>> proofs;
    private final Box<E> box;
    private final Set<Digest> codes = new HashSet<>();
    private final DigestSet pads = new DigestSet();
    private final boolean proving;
    private boolean whole = true;

    /** With the product of each contest's votes, if the proofs are to be checked. */
    private record Read<E>(Ballot<E> ballot, List<Cipher<E>> sums) {}

    BallotStage(Setup<E> setup, Box<E> box) {
        this.setup = setup;
        this.audit = setup.audit();
        this.proofs = ClaimQueue.ofProofs(setup.engine());
        this.box = box;
        this.proving = audit.covers(Stage.BALLOT_PROOFS);
    }

    /** Says whether every ballot is in the box. If not, nothing can be compared with it. */
    boolean verify(List<EvidenceFile> ballots, List<EvidenceFile> chains) {
        // The first mix takes the ballots in this order.
        List<EvidenceFile> files = FilesById.sorted(
                ballots, "ballot_id", Comparator.naturalOrder(), setup.engine().workers());
        audit.ballots().watch();
        long bytes = files.stream().mapToLong(EvidenceFile::size).sum();
        audit.begin(
                Stage.BALLOT_PROOFS,
                files.size(),
                (double) bytes / (BYTES_PER_TERM + setup.hashes().suite().elementBytes() / 4.0));
        RecordAdmission<E>.Queue queue = setup.admission().lenient(BALLOT_PROOFS_ELEMENTS);
        for (EvidenceFile file : files) {
            queue.add(Place.of(file), file.size(), decoder -> read(file, decoder), this::check);
        }
        boolean admitted = queue.finish();
        proofs.settle();
        whole &= admitted;
        if (whole) {
            describe();
            if (setup.config().chained()) {
                audit.attempt(Stage.BALLOT_PROOFS, () -> new Chains<>(setup, box).verify(chains));
            } else {
                chains.forEach(file -> audit.attempt(Stage.BALLOT_PROOFS, () -> {
                    JsonTree.record(file.path(), file.content());
                    audit.doubt(Stage.BALLOT_PROOFS, Place.of(file), Message.of("egk.chain.unused"));
                }));
            }
        }
        audit.close(Stage.BALLOT_PROOFS, setup.config().chained() ? BALLOT_PROOFS_AUXILIARY : BALLOT_PROOFS_CHAIN);
        BallotListing.list(audit.ballots(), files, box);
        return whole;
    }

    private Read<E> read(EvidenceFile file, Decoder<E> decoder) {
        Ballot<E> ballot = Ballot.read(file, decoder);
        return new Read<>(
                ballot,
                ballot.contests().stream()
                        .filter(contest -> proving)
                        .map(contest -> Cipher.product(setup.group(), contest.votes()))
                        .toList());
    }

    private void check(Read<E> read) {
        Ballot<E> ballot = read.ballot();
        Place place = Place.of(ballot.file());
        boolean known = List.of(Ballot.CAST, Ballot.CHALLENGED, Ballot.UNKNOWN).contains(ballot.state());
        audit.showing(sheet -> sheet.differ(place, ballot.election(), setup.id()))
                .expect(known && ballot.election().equals(setup.id()), BALLOT_PROOFS_ELECTION, place);
        if (ballot.state().equals(Ballot.UNKNOWN)) {
            audit.warn(Stage.BALLOT_PROOFS, place, Message.of("egk.ballot.unknown-state"));
        }
        Optional<Manifest.Style> style = setup.manifest()
                .style(ballot.style())
                .filter(named -> ballot.follows(setup.manifest().contestsOf(named)));
        boolean fresh = box.find(ballot.id()).isEmpty();
        audit.showing(sheet -> sheet.read(
                        Message.of("explain.what.field", "ballot_id"),
                        Focus.in(place, ballot.id()),
                        Focus.in(box.find(ballot.id()).orElseThrow().file(), ballot.id())))
                .expect(fresh, BALLOT_PROOFS_DISTINCT, place, Message.of("egk.ballot.same-id"));
        if (!audit.showing(sheet -> showLayout(sheet, ballot, place))
                        .expect(style.isPresent(), BALLOT_PROOFS_LAYOUT, place, ballot.style())
                || !known
                || !fresh) {
            whole = false;
            return;
        }
        box.add(ballot, style.orElseThrow());
        if (proving) {
            checkContests(read, setup.manifest().contestsOf(style.orElseThrow()), place);
            checkCode(ballot, place);
            checkPads(ballot, place);
        }
    }

    private void checkContests(Read<E> read, List<Manifest.Contest> rules, Place place) {
        for (int i = 0; i < rules.size(); i++) {
            Ballot.Contest<E> contest = read.ballot().contests().get(i);
            Hashes<E>.Input hash = setup.hash(0x23).number(contest.order()).element(setup.key());
            for (Ballot.Selection<E> selection : contest.selections()) {
                hash.elements(selection.vote().parts());
                checkRange(
                        selection.vote(),
                        selection.proof(),
                        rules.get(i).optionLimit(),
                        BALLOT_PROOFS_SELECTION,
                        place,
                        selection.id());
            }
            checkRange(
                    read.sums().get(i),
                    contest.proof(),
                    rules.get(i).limit(),
                    BALLOT_PROOFS_CONTEST,
                    place,
                    contest.id());
            audit.expectSame(contest.hash(), hash.digest(), BALLOT_PROOFS_CONTEST_HASH, place, contest.id());
        }
    }

    private void showLayout(Worksheet sheet, Ballot<E> ballot, Place place) {
        setup.manifest()
                .style(ballot.style())
                .ifPresentOrElse(
                        style -> sheet.differ(
                                place,
                                ballot.layout(),
                                Manifest.layout(setup.manifest().contestsOf(style))),
                        () -> sheet.read(
                                Message.of("explain.what.field", "ballot_style_id"),
                                Focus.in(place, ballot.style()),
                                Focus.derived(setup.manifest().styles().stream()
                                        .map(Manifest.Style::id)
                                        .toList())));
    }

    private void checkRange(Cipher<E> cipher, List<Reply> replies, int limit, Check check, Place place, String id) {
        if (replies.size() - 1 == limit) {
            proofs.add(setup.rangeProof(cipher, replies), reportedAs(audit, check, place, id, limit));
        } else {
            audit.showing(Exhibits.length(place, replies.size(), limit + 1L)).expect(false, check, place, id, limit);
        }
    }

    private void checkCode(Ballot<E> ballot, Place place) {
        if (ballot.preEncrypted() && ballot.contests().stream().allMatch(Ballot.Contest::hasPreEncryption)) {
            audit.doubt(BALLOT_PROOFS_CONFIRMATION_CODE, place, Message.of("egk.ballot.pre-encrypted"));
        } else {
            Hashes<E>.Input code = setup.hash(0x24);
            ballot.contests().forEach(contest -> code.hash(contest.hash()));
            code.bytes(HexFormat.of().parseHex(ballot.auxiliary()));
            Digest due = code.digest();
            audit.showing(sheet -> sheet.differ(place, ballot.code(), due))
                    .expect(
                            !ballot.preEncrypted() && due.equals(ballot.code()),
                            BALLOT_PROOFS_CONFIRMATION_CODE,
                            place);
        }
        audit.showing(sheet -> sheet.read("explain.what.value", Focus.in(place, ballot.code())))
                .expect(codes.add(ballot.code()), BALLOT_PROOFS_DISTINCT, place, Message.of("egk.ballot.same-code"));
        if (!setup.config().chained()) {
            audit.expectSame(ballot.auxiliary(), setup.config().auxiliary(), BALLOT_PROOFS_AUXILIARY, place);
        }
    }

    /** A proof is not tied to its ballot, so a ciphertext can be copied with it. */
    private void checkPads(Ballot<E> ballot, Place place) {
        List<Cipher<E>> copies = Stream.concat(ballot.serial().stream(), ballot.votes().stream())
                .filter(cipher -> !pads.add(setup.hashes().suite().bytes(cipher.alpha())))
                .toList();
        audit.showing(sheet -> sheet.read(
                        "explain.what.element",
                        Focus.in(place, copies.getFirst().alpha())))
                .expect(copies.isEmpty(), BALLOT_PROOFS_DISTINCT, place, Message.of("egk.ballot.same-pad"));
    }

    private void describe() {
        Function<String, Flow.Part> part = state -> new Flow.Part(
                BallotListing.words(state),
                box.all().stream().filter(entry -> entry.state().equals(state)).count());
        audit.facts().addBallots(box.cast().size());
        audit.facts()
                .flow(new Flow(
                        Message.of("shared.flow"),
                        new Flow.Part(
                                Message.of("egk.ballot.published"), box.all().size()),
                        List.of(part.apply(Ballot.CHALLENGED), part.apply(Ballot.UNKNOWN)),
                        part.apply(Ballot.CAST)));
    }
}
