package org.scrutineer.system.ivxv.ballotbox;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;
import org.scrutineer.signed.Anchor;

/**
 * What the rules make of one record of the export: a voter's container, its timestamp, its status response and the
 * number of a voter list.
 *
 * @param signed what the voter signed, if the signature, the certificate, the timestamp and the status all hold
 * @param flaws the rules that it breaks; empty for a good record
 * @param doubts reasons for which a processor may accept or reject a good record
 */
public record CastRecord(
        Origin origin,
        Stamp stamp,
        @Nullable Signed signed,
        Eligibility eligibility,
        Content content,
        List<Flaw> flaws,
        List<Message> doubts) {

    /**
     * Where the record is in the export.
     *
     * @param ordinal the place of its first file among the archive's files
     * @param container the SHA-256 of its container, if it has one
     */
    public record Origin(
            String voter, String id, int ordinal, @Nullable Digest container) {}

    /**
     * The record's registration.
     *
     * @param time the time of its timestamp, unless that is false
     * @param claimed the imprint that its timestamp states
     * @param own the imprint that its signature has
     * @param claimedIsRegistered whether the collector is known to have registered {@code claimed}
     * @param ownIsRegistered whether {@code own} is another imprint, and the collector registered that too
     */
    public record Stamp(
            @Nullable Instant time,
            @Nullable Digest claimed,
            @Nullable Digest own,
            boolean claimedIsRegistered,
            boolean ownIsRegistered) {}

    /**
     * A signature that holds.
     *
     * @param anchors the certificates of the trust root that it rests on
     * @param otherSigner the ID code in the certificate, if that is not the record's voter's
     */
    public record Signed(
            Digest statement,
            List<Anchor> anchors,
            @Nullable String otherSigner) {}

    /**
     * The voter's place on the roll.
     *
     * @param version the number of the voter list that the record names, which need not exist; -1 if it names no number
     * @param isCertain false if a file that the package lacks could give the voter another entry, or none
     */
    record Eligibility(int version, Rolls.@Nullable Voter entry, boolean isCertain) {}

    /**
     * The ballots in the container.
     *
     * @param votes the SHA-256 of the ciphertext for each question, by the question's full name
     * @param proofsHold whether a proof was checked for each ballot, and holds
     */
    public record Content(Map<String, Digest> votes, Form form, boolean hasProofFiles, boolean proofsHold) {
        static final Content NONE = new Content(Map.of(), Form.UNKNOWN, false, false);
    }

    /** Whether the ballots are ciphertexts. */
    public enum Form {
        VALID,
        /** A point has coordinates of an unusual length, which a processor may take for valid or for invalid. */
        PADDED,
        /** They were not looked into. */
        UNKNOWN,
        INVALID
    }

    public record Flaw(Check check, Message reason, Ground ground) {
        static Flaw of(Check check, String key) {
            return new Flaw(check, Message.of(key), Ground.EVIDENCE);
        }
    }

    /** What a flaw rests on. */
    public enum Ground {
        EVIDENCE,
        /** The trust root has no certificate to judge the record by. */
        ABSENT_ANCHOR,
        /** The package lacks a file under which the record may be good. A processor that had the file may accept it. */
        ABSENT_FILE
    }

    CastRecord with(Stamp other) {
        return new CastRecord(origin, other, signed, eligibility, content, flaws, doubts);
    }

    CastRecord with(Form form, boolean proofsHold) {
        Content other = new Content(content.votes(), form, content.hasProofFiles(), proofsHold);
        return new CastRecord(origin, stamp, signed, eligibility, other, flaws, doubts);
    }

    CastRecord withFlaw(Flaw flaw) {
        List<Flaw> more = Stream.concat(flaws.stream(), Stream.of(flaw)).toList();
        return new CastRecord(origin, stamp, signed, eligibility, content, more, doubts);
    }

    CastRecord withDoubt(String key) {
        List<Message> more =
                Stream.concat(doubts.stream(), Stream.of(Message.of(key))).toList();
        return new CastRecord(origin, stamp, signed, eligibility, content, flaws, more);
    }

    /** Those of the records that have a time, earliest first. */
    static List<CastRecord> byTime(List<CastRecord> records, Workers workers) {
        Comparator<CastRecord> order = Comparator.comparing(CastRecord::time).thenComparing(CastRecord::id);
        return records.stream()
                .filter(record -> record.stamp.time() != null)
                .sorted((first, second) -> {
                    workers.checkpoint();
                    return order.compare(first, second);
                })
                .toList();
    }

    public String voter() {
        return origin.voter();
    }

    String id() {
        return origin.id();
    }

    /** Tells this record from every other of the export. */
    public int ordinal() {
        return origin.ordinal();
    }

    /** The name that the processor's boxes know it by. */
    public String key() {
        return voter() + "/" + id();
    }

    /** Only for a record whose timestamp holds, as that of every accepted one does. */
    public Instant time() {
        return requireNonNull(stamp.time());
    }

    /** Empty if the voter is not on the roll, or the roll is not known. */
    public Optional<Rolls.Voter> entry() {
        return Optional.ofNullable(eligibility.entry());
    }

    /** The entry that the processor must have found too. */
    public Optional<Rolls.Voter> certainEntry() {
        return entry().filter(voter -> eligibility.isCertain());
    }

    public Map<String, Digest> votes() {
        return content.votes();
    }

    public boolean isGood() {
        return flaws.isEmpty();
    }

    /** Whether no processor may accept it, whatever it knew that the package does not tell. Ballot proofs aside. */
    boolean mustBeRejected() {
        return flaws.stream()
                .anyMatch(flaw ->
                        flaw.ground() != Ground.ABSENT_FILE && flaw.check().stage() == Stage.BALLOT_BOX);
    }

    public boolean breaks(Check check) {
        return flaws.stream().anyMatch(flaw -> flaw.check().equals(check));
    }

    public List<Flaw> flawsOfProofs() {
        return flaws.stream()
                .filter(flaw -> flaw.check().stage() == Stage.BALLOT_PROOFS)
                .toList();
    }

    /** For a record that one of the processor's outputs should have, and lacks. Which output that is tells its fate. */
    public void showLacking(Worksheet sheet, Place output) {
        sheet.read("explain.what.record", RecordExplainer.of(this, ordinal())).personal(own -> showBallot(own, output));
    }

    private void showBallot(Worksheet sheet, Place output) {
        sheet.compare(
                "explain.what.ciphertext",
                Focus.from("–", "explain.from.no-counterpart", output.file().orElseThrow()),
                RecordExplainer.of(this, new TreeSet<>(votes().values())));
        entry().ifPresent(voter -> sheet.read(
                "explain.what.stations", RecordExplainer.of(this, List.of(voter.district(), voter.parish()))));
        sheet.read("explain.what.record", RecordExplainer.of(this, key()));
    }

    /** What lets an auditor find the record. Its hash is personal: a finding may tell that it was superseded or revoked. */
    public Message describe() {
        Digest container = origin.container();
        String hash = container == null ? "–" : container.hex();
        return Message.of("export.record", ordinal(), new Message.Personal(hash + ", " + key()));
    }
}
