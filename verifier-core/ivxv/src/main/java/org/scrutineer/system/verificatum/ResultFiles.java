package org.scrutineer.system.verificatum;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** Accounts for every file that has a result's name, in any case and in any folder. */
final class ResultFiles {
    /** As a second download or a copy is named. */
    private static final Pattern VARIANT = Pattern.compile("(?is).*(Plaintexts|ShuffledCiphertexts).*\\.bt");

    /** What a file claims to be by its name, and its bytes. One session's plaintexts can have the bytes of another's output. */
    private record Copy(String usualName, Optional<Digest> sha256) {
        static Copy of(EvidenceFile file) {
            boolean isPlain = file.name().toLowerCase(Locale.ROOT).contains("plaintexts");
            return new Copy(isPlain ? ProofDirectory.PLAINTEXTS : ProofDirectory.OUTPUT, file.sha256IfIntact());
        }
    }

    private ResultFiles() {}

    /**
     * Each session's result and its copies are the subject. Any other such file is a copy of a last list, or is covered by no
     * proof.
     *
     * @param placed whether a file is in a proof directory, whose session answers for it
     */
    static void survey(
            Audit audit, List<EvidenceFile> files, List<SessionAudit> sessions, Predicate<EvidenceFile> placed) {
        Set<Copy> results = of(sessions, session -> session.result().map(Copy::of));
        Set<Copy> lists = of(
                sessions,
                session -> session.finalList().map(list -> new Copy(ProofDirectory.OUTPUT, list.sha256IfIntact())));
        Map<Copy, Set<EvidenceFile>> subject = new LinkedHashMap<>();
        sessions.forEach(session -> session.checkedResult()
                .ifPresent(file -> subject.computeIfAbsent(Copy.of(file), first -> new LinkedHashSet<>())
                        .add(file)));
        // Beside an output that is a result, a mixing session's last list under that name could be taken for it.
        boolean isOutputResult =
                subject.keySet().stream().anyMatch(result -> result.usualName().equals(ProofDirectory.OUTPUT));
        for (EvidenceFile file : files) {
            if (!VARIANT.matcher(file.name()).matches()) {
                continue;
            }
            Copy copy = Copy.of(file);
            if (copy.sha256().isPresent() && (results.contains(copy) || lists.contains(copy))) {
                audit.facts().role(file, Message.of("verificatum.role.copy"));
                if (subject.containsKey(copy) || (isOutputResult && lists.contains(copy))) {
                    subject.computeIfAbsent(copy, first -> new LinkedHashSet<>())
                            .add(file);
                }
            } else if (!file.name().equalsIgnoreCase(copy.usualName()) || !placed.test(file)) {
                audit.doubt(Stage.SETUP, Place.of(file), Message.of("verificatum.stray"));
            }
        }
        if (!subject.isEmpty()) {
            audit.facts().subjectIsChecked();
        }
        subject.forEach((result, copies) -> audit.facts().subject(copies, result.usualName()));
    }

    private static Set<Copy> of(List<SessionAudit> sessions, Function<SessionAudit, Optional<Copy>> file) {
        return sessions.stream()
                .flatMap(session -> file.apply(session).stream())
                .collect(Collectors.toSet());
    }
}
