package org.scrutineer.system.ivxv.decryption;

import static org.scrutineer.system.ivxv.files.IvxvCheck.DECRYPTION_MESSAGE;
import static org.scrutineer.system.ivxv.files.IvxvCheck.DECRYPTION_PROOF;
import static org.scrutineer.system.ivxv.files.IvxvCheck.DECRYPTION_RECORD;

import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.system.ivxv.setup.VerifiedKey;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;
import org.scrutineer.system.shared.Outcome;

/**
 * Shows the proof of one decryption record. Its values give away its plaintext, so they are personal unless that is a vote.
 *
 * @param ofInvalidBallots the paths of the files whose records are declared invalid
 */
record RecordExhibit<E>(
        Focus focus, VerifiedKey<E> key, Set<String> ofInvalidBallots, Predicate<Decrypted.Entry<?>> isVote) {
    /** A choice's id, alone or with a party and a name. */
    private static final Pattern LIKE_A_VOTE = Pattern.compile("\\d{1,10}\\.\\d{1,10}(\\x1f[^\\x1f]*\\x1f[^\\x1f]*)?");

    /** Empty unless the run explains a check of records. With no list to judge by, a vote is what is declared one and looks like one. */
    static <E> Optional<RecordExhibit<E>> of(Focus focus, VerifiedSetup setup, VerifiedKey<E> key) {
        if (Stream.of(DECRYPTION_RECORD, DECRYPTION_MESSAGE, DECRYPTION_PROOF).noneMatch(focus::isOn)) {
            return Optional.empty();
        }
        Predicate<Decrypted.Entry<?>> isVote = setup.proofs()
                .checker()
                .map(checker -> new VoteRule(checker.setup()))
                .or(() -> setup.choices().map(choices -> new VoteRule(choices, key.votes())))
                .<Predicate<Decrypted.Entry<?>>>map(rule -> rule::isVoteSomewhere)
                .orElse(entry ->
                        entry.text().filter(LIKE_A_VOTE.asMatchPredicate()).isPresent());
        Set<String> invalid = setup.files().inventory().records(true).stream()
                .map(EvidenceFile::path)
                .collect(Collectors.toSet());
        return Optional.of(new RecordExhibit<>(focus, key, invalid, isVote));
    }

    /** What offers the record, once its equations have been decided. */
    Consumer<Outcome> of(RecordFile.Raw raw, Decrypted.Entry<E> entry, Place place) {
        return outcome -> focus.offer(DECRYPTION_PROOF, place, !outcome.fails(), sheet -> {
            if (place.file().filter(ofInvalidBallots::contains).isPresent() || !isVote.test(entry)) {
                sheet.revealsPlaintext();
            }
            write(sheet, sheet.hashing(() -> parse(raw, entry)));
        });
    }

    /** Offers a record that does not come as far as its equations. Nothing says that its message is a vote. */
    void refute(Check check, RecordFile.Raw raw, Place place) {
        focus.refute(
                check,
                place,
                sheet -> sheet.read("explain.what.order", Focus.from(key.group().order(), "explain.from.key"))
                        .refused(own -> own.read(
                                        Message.of("explain.what.field", "ciphertext"),
                                        Focus.in(place, raw.ciphertext()))
                                .read(Message.of("explain.what.field", "message"), Focus.in(place, raw.message()))
                                .read(Message.of("explain.what.field", "proof"), Focus.in(place, raw.proof()))));
    }

    private DecryptionRecord<E> parse(RecordFile.Raw raw, Decrypted.Entry<E> entry) {
        try {
            return DecryptionRecord.parse(raw, entry.plaintext().orElseThrow(), key.encoded());
        } catch (MalformedException e) {
            throw new IllegalStateException("a record that was read once cannot be read again", e);
        }
    }

    private void write(Worksheet sheet, DecryptionRecord<E> record) {
        sheet.value("k", record.k()).value("s", record.s());
        record.equations(key.group().generator(), key.y()).forEach(equation -> sheet.equation(key.group(), equation));
    }
}
