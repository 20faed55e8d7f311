package org.scrutineer.system.verificatum;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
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

    private ResultFiles() {}

    /**
     * Each session's result and its copies are the subject. Any other such file is a copy of a last list, or is covered by no
     * proof.
     *
     * @param placed whether a file is in a proof directory, whose session answers for it
     */
    static void survey(
            Audit audit, List<EvidenceFile> files, List<SessionAudit> sessions, Predicate<EvidenceFile> placed) {
        Set<Digest> results = digests(sessions, SessionAudit::result);
        Set<Digest> lists = digests(sessions, SessionAudit::finalList);
        List<EvidenceFile> subject = new ArrayList<>();
        sessions.forEach(session -> session.result().ifPresent(subject::add));
        for (EvidenceFile file : files) {
            boolean isOutput = file.name().equalsIgnoreCase(ProofDirectory.OUTPUT);
            boolean isNamed = isOutput || file.name().equalsIgnoreCase(ProofDirectory.PLAINTEXTS);
            if (!isNamed && !VARIANT.matcher(file.name()).matches()) {
                continue;
            }
            Optional<Digest> digest = file.sha256IfIntact();
            boolean isResult = digest.filter(results::contains).isPresent();
            if (isResult) {
                subject.add(file);
            }
            if (isResult
                    || ((isOutput || !isNamed) && digest.filter(lists::contains).isPresent())) {
                audit.facts().role(file, Message.of("verificatum.role.copy"));
            } else if (!isNamed || !placed.test(file)) {
                audit.doubt(Stage.SETUP, Place.of(file), Message.of("verificatum.stray"));
            }
        }
        Set<Digest> checked = digests(sessions, SessionAudit::checkedResult);
        subject.removeIf(file ->
                file.sha256IfIntact().filter(hash -> !checked.contains(hash)).isPresent());
        if (!checked.isEmpty()) {
            audit.facts().subjectIsChecked();
        }
        // Only its usual name makes a file a session's result.
        subject.stream()
                .collect(Collectors.groupingBy(EvidenceFile::sha256IfIntact, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(copies ->
                        audit.facts().subject(copies, copies.getFirst().name()));
    }

    private static Set<Digest> digests(
            List<SessionAudit> sessions, Function<SessionAudit, Optional<EvidenceFile>> file) {
        return sessions.stream()
                .flatMap(session -> file.apply(session).flatMap(EvidenceFile::sha256IfIntact).stream())
                .collect(Collectors.toSet());
    }
}
