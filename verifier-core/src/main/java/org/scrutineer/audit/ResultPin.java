package org.scrutineer.audit;

import java.util.List;
import java.util.Optional;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Input;
import org.scrutineer.model.Message;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;

/** Compares the files whose result was recounted with the hashes that the user has from elsewhere. */
final class ResultPin {
    private ResultPin() {}

    static void compare(Audit audit, List<Input> subject, List<Input> inputs) {
        List<String> expected =
                audit.request().results().stream().map(Digest::hex).toList();
        if (expected.isEmpty()) {
            return;
        }
        List<String> found = subject.stream()
                .flatMap(file -> file.sha256().stream())
                .distinct()
                .toList();
        if (found.isEmpty()) {
            refuse(audit, Message.of("audit.result.unapplied"));
            return;
        }
        audit.declare(List.of(PinCheck.RESULT));
        for (String hash : expected) {
            if (!found.contains(hash)) {
                inputs.stream()
                        .filter(input -> input.sha256().equals(Optional.of(hash)))
                        .findFirst()
                        .ifPresentOrElse(
                                other -> refuse(audit, Message.of("audit.result.other-file", other.path())),
                                () -> audit.fail(
                                        PinCheck.RESULT,
                                        Place.of(subject.getFirst().path()),
                                        Message.of("audit.result.differs", found, hash)));
            }
        }
        audit.complete(PinCheck.RESULT, expected.size());
        subject.stream()
                .filter(file -> file.sha256().filter(expected::contains).isEmpty())
                .forEach(file -> audit.assume(Stage.SETUP, Message.of("audit.result.assumed", file.path())));
    }

    private static void refuse(Audit audit, Message reason) {
        audit.ledger().hold(Stage.SETUP);
        audit.general(Severity.UNREADABLE, Place.NOWHERE, reason);
    }
}
