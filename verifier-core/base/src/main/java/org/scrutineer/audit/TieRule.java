package org.scrutineer.audit;

import java.util.List;
import java.util.stream.Stream;
import org.scrutineer.model.ReliedReport;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Tie;

/** Decides how far the pins tie the files to the real election. A tie needs both the key and the result bound. */
record TieRule(Outcome outcome, List<ReliedReport> relied, Pinnable pinnable) {
    /** @param borneOut whether all that was checked has passed */
    Tie tie(boolean borneOut) {
        if (Stream.of(PinCheck.values()).anyMatch(pin -> outcome.has(pin, Status.FAILED))) {
            return Tie.OTHER;
        }
        if (Stream.of(PinCheck.KEY, PinCheck.ELECTION, PinCheck.RESULT).noneMatch(this::matches)) {
            return Tie.UNTIED;
        }
        // Anyone can encrypt and mix under a published key. Only its holders can prove a decryption.
        if (!borneOut || !isEstablished(Stage.DECRYPTION)) {
            return Tie.UNPROVEN;
        }
        if (isBoundByOneHash()) {
            return Tie.TIED;
        }
        if (isKeyBound()) {
            // A whole chain binds no result: one can count a selection of what was decrypted, or add ballots whose
            // randomness cancels out, and the published decryption still holds.
            return areAllResultsPinned() || isResultSignerPinned() ? Tie.TIED : Tie.KEY_ONLY;
        }
        return matches(PinCheck.RESULT) ? Tie.RESULT_ONLY : Tie.NAMED;
    }

    private boolean isBoundByOneHash() {
        return (matches(PinCheck.RESULT) && pinnable.isResultWhole())
                || (matches(PinCheck.ELECTION)
                        && outcome.request().electionHashes().stream().anyMatch(pinnable::isWhole));
    }

    private boolean isKeyBound() {
        return matches(PinCheck.KEY)
                || (matches(PinCheck.ELECTION)
                        && outcome.request().elections().stream().anyMatch(pinnable::isHash));
    }

    /** One question's result says nothing of the ballots of another. */
    private boolean areAllResultsPinned() {
        return matches(PinCheck.RESULT) && outcome.notices().stream().noneMatch(ResultPin::tellsOfUnpinned);
    }

    /** It is the tally that checks the signatures, and with the signer pinned it passes only if every result has one. */
    private boolean isResultSignerPinned() {
        return isEstablished(Stage.TALLY)
                && outcome.fingerprints().stream().anyMatch(print -> print.id().equals("signer") && print.pinned());
    }

    private boolean isEstablished(Stage stage) {
        return outcome.stages().stream().anyMatch(result -> result.stage() == stage && result.status() == Status.PASSED)
                || relied.stream().anyMatch(report -> report.stages().contains(stage));
    }

    private boolean matches(PinCheck pin) {
        return outcome.has(pin, Status.PASSED);
    }
}
