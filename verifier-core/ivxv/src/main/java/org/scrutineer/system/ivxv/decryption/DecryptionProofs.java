package org.scrutineer.system.ivxv.decryption;

import static org.scrutineer.system.ivxv.files.IvxvCheck.DECRYPTION_MESSAGE;
import static org.scrutineer.system.ivxv.files.IvxvCheck.DECRYPTION_PROOF;
import static org.scrutineer.system.ivxv.files.IvxvCheck.DECRYPTION_RECORD;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Equation;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ivxv.mix.MixedBox;
import org.scrutineer.system.ivxv.setup.VerifiedKey;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.FailureBudget;
import org.scrutineer.system.shared.Outcome;

/** Checks the proof of every decryption record: its form, the membership of its elements, and then its two equations. */
final class DecryptionProofs<E> {
    private static final int ELEMENTS = 4;
    static final int WORK_PER_RECORD = DecryptionRecord.TERMS + ELEMENTS;

    /** In the order of {@link DecryptionRecord#equations}. */
    private static final List<Message> FALSE_EQUATION =
            List.of(Message.of("ivxv.record.key-equation"), Message.of("ivxv.record.ciphertext-equation"));

    private final Audit audit;
    private final VerifiedKey<E> key;
    private final Set<Digest> testedCiphertexts;
    private final ClaimQueue<E> members;
    private final ClaimQueue<Equation<E>> equations;

    private final Optional<RecordExhibit<E>> exhibit;
    private int faults;

    /** How many records came as far as their equations. */
    private long proved;

    /** The ciphertexts of a mixed box are not tested for membership again. */
    DecryptionProofs(Audit audit, VerifiedKey<E> key, Optional<MixedBox> mixed, Optional<RecordExhibit<E>> exhibit) {
        this.exhibit = exhibit;
        this.audit = audit;
        this.key = key;
        this.testedCiphertexts = mixed.map(MixedBox::testedCiphertexts).orElse(Set.of());
        this.members = ClaimQueue.ofMembership(key.engine(), FailureBudget.of(ELEMENTS * Audit.MOST_FINDINGS));
        this.equations =
                ClaimQueue.ofEquations(key.engine(), FailureBudget.of(FALSE_EQUATION.size() * Audit.MOST_FINDINGS));
    }

    /** Gives what the reader read. */
    List<Decrypted<E>> verify(PlaintextReader<E> reader) {
        long count = reader.size();
        long spared = 2 * Math.min(count, testedCiphertexts.size());
        audit.begin(Stage.DECRYPTION, count, (double) count * WORK_PER_RECORD - spared);
        List<Decrypted<E>> results = reader.read(this::verify);
        audit.focus().stopIfFoundAtIndex();
        if (hasStopped()) {
            audit.note(Stage.DECRYPTION, Place.NOWHERE, Message.of("ivxv.record.stopped", faults));
        } else if (proved > 0 || count == 0) {
            List.of(DECRYPTION_RECORD, DECRYPTION_MESSAGE).forEach(check -> audit.completeOrSkip(check, count));
            audit.completeOrSkip(DECRYPTION_PROOF, proved);
        }
        return results;
    }

    private void verify(PlaintextReader.Portion<E> portion) {
        if (!hasStopped() && !audit.focus().passesOver(DECRYPTION_RECORD, DECRYPTION_MESSAGE, DECRYPTION_PROOF)) {
            key.engine()
                    .workers()
                    .map(portion.raws().size(), i -> parse(portion, i))
                    .forEach(Runnable::run);
            members.settle();
            equations.settle();
        }
    }

    /** Runs on any thread, and gives what the audit's thread is to do with the record. */
    private Runnable parse(PlaintextReader.Portion<E> portion, int i) {
        Decrypted.Entry<E> entry = portion.entries().get(i);
        Place place = Place.of(portion.file(), (long) portion.first() + i);
        if (audit.focus().passesOver(place)) {
            return () -> {};
        }
        BiConsumer<Check, Message> refuse = (check, reason) -> {
            exhibit.ifPresent(one -> one.refute(check, portion.raws().get(i), place));
            fail(check, place, reason);
        };
        if (entry.plaintext().isEmpty()) {
            return () -> refuse.accept(DECRYPTION_MESSAGE, Message.of("ivxv.record.message"));
        }
        try {
            DecryptionRecord<E> record = DecryptionRecord.parse(
                    portion.raws().get(i), entry.plaintext().get(), key.encoded());
            Consumer<Outcome> shown = exhibit.isEmpty()
                    ? outcome -> {}
                    : exhibit.get().of(portion.raws().get(i), entry, place);
            return () -> admit(record, testedCiphertexts.contains(entry.ciphertext()), place, shown, refuse);
        } catch (MalformedException e) {
            Message reason = Message.of("ivxv.record.malformed", e.what());
            return () -> refuse.accept(DECRYPTION_RECORD, reason);
        }
    }

    private void admit(
            DecryptionRecord<E> record,
            boolean ciphertextWasTested,
            Place place,
            Consumer<Outcome> shown,
            BiConsumer<Check, Message> refuse) {
        members.add(record.untested(ciphertextWasTested), membership -> {
            if (membership.holds()) {
                prove(record, place, shown);
            } else if (membership.fails()) {
                refuse.accept(DECRYPTION_RECORD, Message.of("ivxv.record.not-member"));
            }
        });
    }

    private void prove(DecryptionRecord<E> record, Place place, Consumer<Outcome> shown) {
        proved++;
        equations.add(record.equations(key.group().generator(), key.y()), outcome -> {
            shown.accept(outcome);
            if (outcome.fails()) {
                fail(
                        DECRYPTION_PROOF,
                        place,
                        FALSE_EQUATION.get(outcome.failures().getLast()));
            }
        });
    }

    /** Past the most that a report lists, naming more bad records would only cost time. No check is then completed. */
    private boolean hasStopped() {
        return faults >= Audit.MOST_FINDINGS || members.isExhausted() || equations.isExhausted();
    }

    private void fail(Check check, Place place, Message reason) {
        faults++;
        audit.fail(check, place, reason);
    }
}
