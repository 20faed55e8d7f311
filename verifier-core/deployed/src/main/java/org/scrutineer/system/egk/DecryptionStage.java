package org.scrutineer.system.egk;

import static java.math.BigInteger.ZERO;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_CHALLENGED;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_CONTEST_DATA;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_ELECTION;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_ELEMENTS;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_OPENED;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_PROOF;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_SERIAL_PROOF;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_SERIAL_ROWS;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_SERIAL_STYLES;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_TALLY;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_VOTES;
import static org.scrutineer.system.shared.Outcome.reportedAs;

import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.RecordAdmission;
import org.scrutineer.system.shared.Roles;
import org.scrutineer.system.shared.Rows;

/** Checks every decryption, and ties it to what was to be decrypted: the tally, a challenged ballot or a mixed row. */
final class DecryptionStage<E> {
    private final Setup<E> setup;
    private final Audit audit;
    private final Roles<Role> files;
    private final Optional<Box<E>> box;
    private final Optional<Rows<E>> mixed;
    private final ClaimQueue<ChallengeProof<E>> proofs;
    private final Serials<E> serials;
    private final boolean severalStyles;
    private final Set<String> answered = new HashSet<>();
    private final Set<Check> unneeded =
            new HashSet<>(List.of(DECRYPTION_VOTES, DECRYPTION_CHALLENGED, DECRYPTION_CONTEST_DATA, DECRYPTION_OPENED));

    DecryptionStage(Setup<E> setup, Roles<Role> files, Optional<Box<E>> box, Optional<Rows<E>> mixed) {
        this.setup = setup;
        this.audit = setup.audit();
        this.files = files;
        this.box = box;
        this.mixed = mixed;
        this.severalStyles =
                box.filter(ballots -> ballots.castStyles().size() > 1).isPresent();
        this.proofs = ClaimQueue.ofProofs(setup.engine());
        this.serials = new Serials<>(setup, mixed);
    }

    void verify(Optional<Counts<E>> encrypted, Optional<Counts<E>> tally) {
        setup.audit()
                .begin(
                        Stage.DECRYPTION,
                        box.map(ballots -> ballots.cast().size()).orElse(0),
                        0);
        tally.ifPresent(counts -> {
            checkProofs(counts);
            if (!setup.audit().covers(Stage.TALLY)) {
                counts.lines()
                        .forEach(line -> audit.showing(sheet -> sheet.read(
                                                "explain.what.value",
                                                Focus.in(
                                                        counts.place(),
                                                        line.opened().count()))
                                        .read(
                                                "explain.what.element",
                                                Focus.in(
                                                        counts.place(),
                                                        line.opened().element())))
                                .expect(
                                        setup.isCount(line.opened()),
                                        DECRYPTION_VOTES,
                                        counts.place(),
                                        line.contest()));
            }
            encrypted.ifPresent(
                    sums -> audit.expectSame(sealed(counts), sealed(sums), DECRYPTION_TALLY, counts.place()));
        });
        setup.audit().attempt(Stage.DECRYPTION, () -> {
            checkSerials();
            checkBallots();
        });
        proofs.settle();
        audit.close(Stage.DECRYPTION, unneeded.toArray(Check[]::new));
    }

    private Map<List<Object>, Long> sealed(Counts<E> counts) {
        return counts.lines().stream()
                .collect(Collectors.groupingBy(
                        line -> List.of(line.contest(), line.selection(), line.cipher()), Collectors.counting()));
    }

    private void checkProofs(Counts<E> counts) {
        audit.expectSame(counts.election(), setup.id(), DECRYPTION_ELECTION, counts.place());
        for (Counts.Line<E> line : counts.lines()) {
            var proof = setup.decryptionProof(
                    line.cipher(), line.opened().element(), line.opened().proof());
            proofs.add(proof, reportedAs(audit, DECRYPTION_PROOF, counts.place(), line.selection()));
        }
    }

    private void checkSerials() {
        Optional<EvidenceFile> table = files.oneJson(Role.SERIALS);
        if (table.isEmpty()) {
            unneeded.addAll(List.of(DECRYPTION_SERIAL_ROWS, DECRYPTION_SERIAL_PROOF, DECRYPTION_SERIAL_STYLES));
        }
        table.ifPresent(file -> {
            serials.verify(file, proofs, box);
            if (severalStyles) {
                setup.audit().warn(Stage.DECRYPTION, Place.of(file), Message.of("egk.serial.styles"));
            }
        });
        files.oneJson(Role.PAPER_BALLOTS).ifPresent(file -> {
            List<BigInteger> paper = Serials.readPaper(file);
            if (table.isPresent() && mixed.isPresent()) {
                serials.compareWithPaper(paper, Place.of(file));
            }
        });
    }

    /** Only a challenged ballot has contest data that a decryption can be tied to. */
    private void warnOfContestData(Counts<E> counts) {
        if (counts.hasContestData()) {
            setup.audit().warn(Stage.DECRYPTION, counts.place(), Message.of("egk.contest-data.unchecked"));
        }
    }

    private void checkBallots() {
        RecordAdmission<E>.Queue queue = setup.admission().lenient(DECRYPTION_ELEMENTS);
        for (EvidenceFile file :
                files.distinct(Role.DECRYPTED_BALLOT, setup.engine().workers())) {
            queue.add(
                    Place.of(file),
                    file.size(),
                    decoder -> Counts.decrypted(file, decoder),
                    counts -> checkBallot(file, counts));
        }
        queue.finish();
        if (box.isEmpty()) {
            // Which ballots were challenged is not known.
            unneeded.remove(DECRYPTION_CHALLENGED);
        }
        box.stream()
                .flatMap(ballots -> ballots.all().stream())
                .filter(ballot -> ballot.state().equals(Ballot.CHALLENGED) && !answered.contains(ballot.id()))
                .forEach(ballot -> setup.audit()
                        .doubt(DECRYPTION_CHALLENGED, Place.of(ballot.file()), Message.of("egk.challenged.unopened")));
    }

    private void checkBallot(EvidenceFile file, Counts<E> ballot) {
        checkProofs(ballot);
        checkVotes(ballot);
        if (box.isEmpty()) {
            return;
        }
        Optional<Box.Entry> published = box.get().find(ballot.id());
        if (Role.isBelow(file, Role.CHALLENGED_FOLDER)
                || (published.isPresent() && !Role.isBelow(file, Role.OPENED_FOLDER))) {
            checkChallenged(ballot, published);
        } else if (files.expect(setup.audit(), Stage.DECRYPTION, Role.SERIALS) && mixed.isPresent()) {
            warnOfContestData(ballot);
            audit.showing(sheet -> serials.showOpening(sheet, ballot))
                    .expect(serials.opens(ballot), DECRYPTION_OPENED, ballot.place());
            if (severalStyles) {
                setup.audit().doubt(DECRYPTION_OPENED, Place.of(file.folder()), Message.of("egk.opened.styles"));
            }
        }
    }

    private void checkVotes(Counts<E> ballot) {
        for (Counts.Contest<E> contest : ballot.contests()) {
            List<BigInteger> votes =
                    contest.lines().stream().map(line -> line.opened().count()).toList();
            boolean allowed = setup.manifest().contests().stream()
                    .filter(rule -> rule.id().equals(contest.id()))
                    .anyMatch(rule -> votes.stream().allMatch(vote -> isWithin(vote, rule.optionLimit()))
                            && isWithin(votes.stream().reduce(ZERO, BigInteger::add), rule.limit()));
            audit.showing(sheet -> sheet.refused(own -> own.read(
                                    "explain.what.entries", Focus.in(ballot.place(), votes))
                            .read(
                                    "explain.what.element",
                                    Focus.in(
                                            ballot.place(),
                                            contest.lines().stream()
                                                    .map(line -> line.opened().element())
                                                    .toList()))))
                    .expect(
                            allowed
                                    && contest.lines().stream()
                                            .map(Counts.Line::opened)
                                            .allMatch(setup::isCount),
                            DECRYPTION_VOTES,
                            ballot.place(),
                            contest.id());
        }
    }

    private static boolean isWithin(BigInteger count, int limit) {
        return count.signum() >= 0 && count.compareTo(BigInteger.valueOf(limit)) <= 0;
    }

    private void checkChallenged(Counts<E> opened, Optional<Box.Entry> published) {
        Optional<Box.Entry> entry = published.filter(found -> !found.isCast());
        Optional<Ballot<E>> encrypted = entry.map(found -> setup.admission()
                .one(DECRYPTION_ELEMENTS, Place.of(found.file()), decoder -> Ballot.read(found.file(), decoder)));
        Optional<Ballot<E>> ballot = encrypted.filter(read ->
                opened.holds(setup.manifest().contestsOf(entry.orElseThrow().style()), read.votes()));
        answered.add(opened.id());
        if (!audit.showing(sheet -> encrypted.ifPresentOrElse(
                        read -> opened.showDifference(
                                sheet,
                                setup.manifest().contestsOf(entry.orElseThrow().style()),
                                read.votes()),
                        () -> sheet.compare(
                                Message.of("explain.what.field", "state"),
                                Focus.from(published.map(Box.Entry::state), "explain.from.ballot"),
                                Focus.due(Ballot.CHALLENGED))))
                .expect(ballot.isPresent(), DECRYPTION_CHALLENGED, opened.place())) {
            return;
        }
        for (Counts.Contest<E> contest : opened.contests()) {
            contest.data().ifPresent(data -> {
                boolean same = ballot.orElseThrow().contests().stream()
                        .anyMatch(own ->
                                own.id().equals(contest.id()) && own.data().equals(data.sealed()));
                audit.showing(sheet -> sheet.compare(
                                        "explain.what.bytes",
                                        Focus.in(opened.place(), data.sealed().parts()),
                                        Focus.from(
                                                ballot.orElseThrow().contests().stream()
                                                        .filter(own -> own.id().equals(contest.id()))
                                                        .findFirst()
                                                        .map(own -> own.data().parts()),
                                                "explain.from.ballot"))
                                .personal(own -> own.read(
                                                "explain.what.plaintext",
                                                Focus.in(
                                                        opened.place(),
                                                        data.content().encode()))
                                        .read("explain.what.key", Focus.in(opened.place(), data.beta()))))
                        .expect(
                                same && data.isTrue(setup, contest.id()),
                                DECRYPTION_CONTEST_DATA,
                                opened.place(),
                                contest.id());
                proofs.add(
                        data.proof(setup),
                        reportedAs(audit, DECRYPTION_CONTEST_DATA, opened.place(), contest.id())
                                .revealingPlaintext(true));
            });
        }
    }
}
