package org.scrutineer.system.ivxv.decryption;

import static org.scrutineer.system.ivxv.files.IvxvCheck.DECRYPTION_BOX;
import static org.scrutineer.system.ivxv.files.IvxvCheck.DECRYPTION_INVALID_LIST;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.ivxv.files.BallotMultiset;
import org.scrutineer.system.ivxv.files.Box;
import org.scrutineer.system.ivxv.files.Cell;

/**
 * Finds each decryption's ballot. Every ballot of the box must be accounted for exactly once: by a decryption, or by the
 * list of invalid ballots, each of which must in turn have its decryption.
 */
final class DecryptionMatching {
    private final Audit audit;
    private final Workers workers;
    private final BiPredicate<Cell, Decrypted.Entry<?>> isVote;
    private final List<Match> matches = new ArrayList<>();
    private final List<Cell> unproved = new ArrayList<>();
    private boolean whole = true;

    /** A decryption, the cell of its ballot, and whether the organiser declared it a vote. */
    record Match(EvidenceFile file, int index, Decrypted.Entry<?> entry, Cell cell, boolean declaredValid) {}

    /** A copied ciphertext can lie in several cells. {@code isVote} then tells one in which it is as declared. */
    DecryptionMatching(Audit audit, Workers workers, BiPredicate<Cell, Decrypted.Entry<?>> isVote) {
        this.audit = audit;
        this.workers = workers;
        this.isVote = isVote;
    }

    /** The decryptions of invalid ballots must be those of the list. With no such file, the list is only a claim. */
    void matchList(Box list, Optional<? extends Decrypted<?>> invalid) {
        BallotMultiset unclaimed = new BallotMultiset(list);
        invalid.ifPresent(records ->
                claim(unclaimed, list, records, false, DECRYPTION_INVALID_LIST, Message.of("ivxv.account.not-listed")));
        List<Integer> left = unclaimed.drain(list);
        left.forEach(i -> unproved.add(list.ballots().get(i).cell()));
        if (invalid.isPresent()) {
            for (int i : left) {
                Place place = Place.of(list.file(), i);
                audit.focus()
                        .lacks(
                                DECRYPTION_INVALID_LIST,
                                place,
                                list.ballots().get(i).ciphertext(),
                                invalid.get().file().path());
                fail(DECRYPTION_INVALID_LIST, place, Message.of("ivxv.account.not-proved"));
            }
        } else if (!left.isEmpty()) {
            audit.doubt(
                    DECRYPTION_INVALID_LIST, Place.of(list.file()), Message.of("ivxv.account.unproved", left.size()));
            audit.assume(Stage.TALLY, Message.of("ivxv.assumed.invalid", left.size()));
        }
        audit.completeOrSkip(DECRYPTION_INVALID_LIST, list.size());
    }

    /** The box must be the valid ballots and the invalid ones. For the latter the list speaks, if there is one. */
    void matchBox(Box box, Decrypted<?> valid, Optional<? extends Decrypted<?>> invalid, Optional<Box> list) {
        BallotMultiset unclaimed = new BallotMultiset(box);
        Message notInBox = Message.of("ivxv.account.not-in-box", box.file().path());
        list.ifPresent(listed -> claimListed(unclaimed, box, listed, notInBox));
        claim(unclaimed, box, valid, true, DECRYPTION_BOX, notInBox);
        if (list.isEmpty()) {
            invalid.ifPresent(records -> claim(unclaimed, box, records, false, DECRYPTION_BOX, notInBox));
        }
        List<Integer> left = unclaimed.drain(box);
        if (list.isPresent()) {
            for (int i : left) {
                Place place = Place.of(box.file(), i);
                audit.focus()
                        .lacks(
                                DECRYPTION_BOX,
                                place,
                                box.ballots().get(i).ciphertext(),
                                valid.file().path());
                fail(DECRYPTION_BOX, place, Message.of("ivxv.account.no-record"));
            }
        } else if (!left.isEmpty()) {
            whole = false;
            audit.doubt(
                    DECRYPTION_BOX,
                    Place.of(box.file(), left.getFirst()),
                    Message.of("ivxv.account.no-list", left.size()));
        }
        audit.completeOrSkip(DECRYPTION_BOX, box.size());
    }

    private void claim(
            BallotMultiset unclaimed,
            Box of,
            Decrypted<?> records,
            boolean declaredValid,
            Check check,
            Message foreign) {
        int index = 0;
        for (Decrypted.Entry<?> entry : workers.each(records.entries())) {
            Optional<Cell> cell = unclaimed.take(entry.ciphertext(), own -> isVote.test(own, entry) == declaredValid);
            if (cell.isPresent()) {
                matches.add(new Match(records.file(), index, entry, cell.get(), declaredValid));
            } else {
                audit.focus()
                        .lacks(
                                check,
                                Place.of(records.file(), index),
                                entry.ciphertext(),
                                of.file().path());
                fail(check, Place.of(records.file(), index), foreign);
            }
            index++;
        }
    }

    private void claimListed(BallotMultiset unclaimed, Box box, Box list, Message notInBox) {
        for (int i = 0; i < list.size(); i++) {
            Box.Ballot listed = list.ballots().get(i);
            Optional<Cell> cell = unclaimed.take(listed.ciphertext(), listed.cell()::equals);
            Place place = Place.of(list.file(), i);
            if (cell.isEmpty()) {
                audit.focus()
                        .lacks(
                                DECRYPTION_BOX,
                                place,
                                listed.ciphertext(),
                                box.file().path());
                fail(DECRYPTION_BOX, place, notInBox);
            } else if (!cell.get().equals(listed.cell())) {
                Message reason = Message.of(
                        "ivxv.account.other-cell",
                        listed.cell().describe(),
                        cell.get().describe());
                audit.focus()
                        .refute(
                                DECRYPTION_INVALID_LIST,
                                place,
                                sheet -> sheet.compare(
                                        "explain.what.cell",
                                        Focus.in(place, listed.cell().written()),
                                        Focus.in(box.file(), cell.get().written())));
                fail(DECRYPTION_INVALID_LIST, place, reason);
            }
        }
    }

    private void fail(Check check, Place place, Message reason) {
        whole = false;
        audit.fail(check, place, reason);
    }

    List<Match> matches() {
        return matches;
    }

    /** The cell of each ballot that is listed as invalid and has no decryption. */
    List<Cell> unproved() {
        return unproved;
    }

    /** Whether nothing that was matched so far is left over, on either side. */
    boolean isWhole() {
        return whole;
    }
}
