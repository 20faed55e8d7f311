package org.scrutineer.system.ivxv.decryption;

import static org.scrutineer.system.ivxv.files.IvxvCheck.DECRYPTION_VALIDITY;

import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.ivxv.files.Cell;
import org.scrutineer.system.ivxv.files.Choices;

/** Checks that the plaintexts which were declared votes are votes in their district, and that the others are not. */
final class VoteValidity {
    private final Audit audit;
    private final Workers workers;
    private final VoteRule rule;
    private long judged;

    VoteValidity(Audit audit, Workers workers, VoteRule rule) {
        this.audit = audit;
        this.workers = workers;
        this.rule = rule;
    }

    /** Counts each ballot as its plaintext says, whatever it was declared to be. Empty if a message is no plaintext. */
    Optional<Recount> count(List<DecryptionMatching.Match> matches, List<Cell> declaredInvalid) {
        Recount recount = new Recount();
        declaredInvalid.forEach(cell -> recount.add(cell, Choices.INVALID));
        for (DecryptionMatching.Match match : workers.each(matches)) {
            if (match.entry().plaintext().isPresent()) {
                recount.add(match.cell(), judge(match).orElse(Choices.INVALID));
            }
        }
        audit.completeOrSkip(DECRYPTION_VALIDITY, judged);
        return judged == matches.size() ? Optional.of(recount) : Optional.empty();
    }

    /** Without a box, a valid ballot has no known district, and must be a vote in some. A listed one has its cell. */
    void verifyWithoutBox(Decrypted<?> valid, List<DecryptionMatching.Match> listed) {
        int index = 0;
        for (Decrypted.Entry<?> entry : workers.each(valid.entries())) {
            if (entry.plaintext().isPresent()) {
                judged++;
                Message reason = Message.of("ivxv.account.vote-nowhere", content(entry));
                audit.showing(sheet -> show(sheet, valid.file(), entry))
                        .require(
                                rule.isVoteSomewhere(entry),
                                DECRYPTION_VALIDITY,
                                Place.of(valid.file(), index),
                                reason);
            }
            index++;
        }
        count(listed, List.of());
    }

    private Optional<String> judge(DecryptionMatching.Match match) {
        judged++;
        Optional<String> choice = rule.choice(match.cell(), match.entry());
        if (choice.isPresent() != match.declaredValid()) {
            String district = match.cell().district();
            Message reason = match.declaredValid()
                    ? Message.of("ivxv.account.no-vote", district, content(match.entry()))
                    : Message.of("ivxv.account.valid-vote", district);
            audit.showing(sheet -> show(sheet, match.file(), match.entry())
                            .read(
                                    "explain.what.cell",
                                    Focus.derived(match.cell().written()))
                            .read("explain.what.choices", Focus.derived(rule.choices(match.cell()))))
                    .fail(DECRYPTION_VALIDITY, Place.of(match.file(), match.index()), reason);
        }
        return choice;
    }

    private static Worksheet show(Worksheet sheet, EvidenceFile file, Decrypted.Entry<?> entry) {
        return sheet.read("explain.what.ciphertext", Focus.in(file, entry.ciphertext()))
                .personal(own -> own.read(
                        "explain.what.plaintext", Focus.in(file, entry.text().orElse("–"))));
    }

    /** A voter can put anything into an invalid ballot, their name included. */
    private static Object content(Decrypted.Entry<?> entry) {
        return entry.text().<Object>map(Message.Personal::new).orElse(Message.of("ivxv.account.no-text"));
    }
}
