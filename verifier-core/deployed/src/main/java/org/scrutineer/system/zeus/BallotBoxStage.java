package org.scrutineer.system.zeus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_AUDIT;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_ELEMENTS;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_FINGERPRINT;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_INDEX;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_OWN_RECEIPT;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_RECEIPT;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_SIGNATURE;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_VOTER;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Equation;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;

/** Ties each record to the receipt that the server signed for it, and to the register. */
final class BallotBoxStage {
    private final Setup setup;
    private final Audit audit;
    private final Register register;
    private final String pollLines;
    private final Set<String> published;
    private final Proofs signatures;
    private final Audits audits;
    private final Map<String, Signed> records = new HashMap<>();

    /** What a voter's own copy of a receipt is compared with. */
    private record Signed(String status, Digest statement) {}

    private record Read(
            Place place,
            Vote vote,
            Receipt receipt,
            HashTape.Recording<Optional<List<Equation<BigInteger>>>> signature,
            Optional<Vote.Ballot> opened) {}

    BallotBoxStage(Setup setup, Register register) {
        this.setup = setup;
        this.audit = setup.audit();
        this.register = register;
        this.pollLines = Receipt.linesOf(setup);
        this.published = Set.copyOf(register.publications());
        this.signatures = setup.equations(BALLOT_BOX_SIGNATURE);
        this.audits = new Audits(setup);
    }

    void verify(List<EvidenceFile> ownReceipts) {
        setup.audit()
                .begin(
                        Stage.BALLOT_BOX,
                        register.order().size(),
                        7.0 * register.order().size());
        Stream.of(BALLOT_BOX_RECEIPT, BALLOT_BOX_FINGERPRINT, BALLOT_BOX_VOTER).forEach(check -> audit.count(check, 0));
        RecordAdmission<BigInteger>.Queue queue = setup.admission().lenient(BALLOT_BOX_ELEMENTS);
        setup.document().top().stream(
                "votes", reader -> queue.each(reader, setup.place(), "/votes", this::read, this::check));
        boolean whole = queue.finish();
        audit.showing(sheet -> sheet.compare(
                        "explain.what.ballots",
                        register.order(),
                        Message.of("explain.what.field", "cast_vote_index"),
                        register.byVoter().values().stream()
                                .flatMap(List::stream)
                                .toList(),
                        Message.of("explain.what.field", "cast_votes")))
                .expect(register.isOneToOne(), BALLOT_BOX_INDEX, setup.place(), Message.of("zeus.index.voters"));
        if (published.size() < register.publications().size()
                || !register.requests().keySet().containsAll(published)) {
            audit.showing(sheet -> sheet.read(
                            Message.of("explain.what.field", "audit_publications, audit_requests"),
                            Focus.in(setup.place(), register.publications()),
                            Focus.in(
                                    setup.place(),
                                    new TreeSet<>(register.requests().keySet()))))
                    .expect(false, BALLOT_BOX_AUDIT, setup.place(), Message.of("zeus.audit.unrequested"));
        }
        if (whole) {
            boolean recorded = records.keySet().containsAll(register.order())
                    && records.keySet().containsAll(register.requests().keySet());
            audit.showing(sheet -> sheet.differ(
                            setup.place(),
                            records.keySet(),
                            Stream.concat(register.order().stream(), register.requests().keySet().stream())
                                    .collect(Collectors.toSet())))
                    .expect(recorded, BALLOT_BOX_INDEX, setup.place(), Message.of("zeus.index.unrecorded"));
            ownReceipts.forEach(file -> setup.audit().attempt(Stage.BALLOT_BOX, () -> checkOwn(file)));
        }
        signatures.settle();
        audits.settle();
        audit.close(Stage.BALLOT_BOX, BALLOT_BOX_AUDIT, BALLOT_BOX_OWN_RECEIPT);
    }

    private Read read(Decoder<BigInteger> decoder, JsonTree json) {
        Vote vote = new Vote(json);
        Receipt receipt = Receipt.parse(json.string("signature"))
                .orElseThrow(() -> Refuted.of(BALLOT_BOX_RECEIPT, decoder.place())
                        .showing(Exhibits.value(decoder.place(), json.get("signature"))));
        Optional<Vote.Ballot> opened =
                receipt.status().equals(Receipt.OPENED) ? Optional.of(vote.ballot(setup, decoder)) : Optional.empty();
        return new Read(decoder.place(), vote, receipt, receipt.signature(setup, decoder), opened);
    }

    private void check(Read read) {
        Place place = read.place();
        Vote vote = read.vote();
        String fingerprint = vote.fingerprint();
        String status = read.receipt().status();
        audit.showing(sheet -> vote.showFit(sheet, place, read.receipt(), setup, pollLines))
                .expect(vote.fits(read.receipt(), setup, pollLines), BALLOT_BOX_RECEIPT, place);
        if (read.signature().result().isEmpty()) {
            audit.focus()
                    .refute(
                            BALLOT_BOX_SIGNATURE,
                            place,
                            sheet -> sheet.read(
                                            "explain.what.signature",
                                            Focus.in(place, read.receipt().s()))
                                    .read(
                                            "explain.what.modulus",
                                            Focus.derived(setup.group().modulus())));
        }
        signatures.add(read.signature(), place);
        boolean fresh = records.putIfAbsent(fingerprint, new Signed(status, statement(read.receipt()))) == null;
        // The server signs an audit request without looking at it, so anyone can have it sign a broken one.
        boolean unchecked = status.equals(Receipt.REQUESTED) || status.equals(Receipt.FAILED);
        audit.showing(sheet -> {
                    if (fresh) {
                        sheet.compare(
                                "explain.what.sha256",
                                Focus.in(place, fingerprint),
                                Focus.from(sheet.hashing(() -> vote.hash(setup)), "explain.from.hash"));
                    } else {
                        sheet.read("explain.what.repeated", Focus.in(place, fingerprint));
                    }
                })
                .expect(fresh && (unchecked || fingerprint.equals(vote.hash(setup))), BALLOT_BOX_FINGERPRINT, place);

        Optional<Integer> position = register.position(fingerprint);
        Optional<String> requester = Optional.ofNullable(register.requests().get(fingerprint));
        List<String> statuses = position.isPresent()
                ? List.of(Receipt.CAST)
                : published.contains(fingerprint)
                        ? List.of(Receipt.OPENED, Receipt.FAILED)
                        : List.of(Receipt.REQUESTED);
        audit.showing(sheet -> sheet.differ(place, vote.index(), position)
                        .read("explain.what.status", Focus.in(place, status), Focus.due(statuses)))
                .expect(
                        position.isPresent() != requester.isPresent()
                                && statuses.contains(status)
                                && vote.index().equals(position.map(BigInteger::valueOf)),
                        BALLOT_BOX_INDEX,
                        place,
                        Message.of("zeus.index.misplaced"));
        Optional<String> voter = position.isPresent()
                ? vote.voter().filter(named -> register.voter(fingerprint).equals(Optional.of(named)))
                : requester;
        audit.showing(sheet -> sheet.personal(own -> own.read("explain.what.voter", Focus.in(place, voter))))
                .expect(voter.filter(setup.weights()::containsKey).isPresent(), BALLOT_BOX_VOTER, place);

        read.opened().ifPresent(ballot -> audits.check(vote, ballot, place));
        if (status.equals(Receipt.FAILED)) {
            setup.audit().warn(Stage.BALLOT_BOX, place, Message.of("zeus.audit.failed"));
        }
    }

    /** A receipt has often been through a mail program. With its line ends put back, its signature shows as much. */
    private void checkOwn(EvidenceFile file) {
        Place place = Place.of(file);
        String text = file.smallText();
        Receipt receipt = Receipt.parse(text)
                .or(() -> Receipt.parse(text.replace("\r\n", "\n").stripTrailing() + "\n"))
                .orElseThrow(() -> file.unreadable(Message.of("zeus.receipt.garbled")));
        var signature = setup.admission().one(BALLOT_BOX_ELEMENTS, place, decoder -> receipt.signature(setup, decoder));
        if (!text.endsWith("\n")
                && signature
                        .result()
                        .filter(both -> setup.engine().failures(both, 1).isEmpty())
                        .isEmpty()) {
            throw file.unreadable(Message.of("zeus.receipt.garbled"));
        }
        signatures.add(signature, place);
        Signed record = records.get(receipt.fingerprint());
        boolean kept = record != null
                && record.statement().equals(statement(receipt))
                && (record.status().equals(receipt.status())
                        || (receipt.status().equals(Receipt.REQUESTED)
                                && record.status().startsWith(Receipt.OPENED)));
        if (audit.showing(sheet -> sheet.read("explain.what.sha256", Focus.in(file, receipt.fingerprint()))
                        .compare(
                                "explain.what.record",
                                Focus.in(file, List.of(receipt.status(), statement(receipt))),
                                Focus.in(
                                        setup.place(),
                                        Optional.ofNullable(record)
                                                .map(found -> List.of(found.status(), found.statement())))))
                .expect(kept, BALLOT_BOX_OWN_RECEIPT, place)) {
            setup.audit()
                    .note(
                            Stage.BALLOT_BOX,
                            place,
                            Message.of(
                                    "zeus.receipt.found",
                                    register.fate(receipt.fingerprint()).words()));
        }
    }

    private static Digest statement(Receipt receipt) {
        return Digest.of(receipt.statement().getBytes(UTF_8));
    }
}
