package org.scrutineer.system.ivxv;

import java.util.List;
import java.util.regex.Pattern;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.ZipArchive;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** The collector's and the registration service's exports. Their entry names hold voters' ID codes and voting times. */
final class Exports {
    private static final Pattern RECORD =
            Pattern.compile("(.*/)?[^/]+/\\d{17}[+-]\\d{4}\\.(bdoc|ocsp|tspreg|version)(/.*)?|[^/]+\\.request");

    /** How many names are looked at, to tell an export from another archive. */
    private static final int SAMPLE = 16;

    private Exports() {}

    static boolean isOne(ZipArchive archive) {
        List<String> names = archive.names().limit(SAMPLE).toList();
        return 2 * names.stream().filter(RECORD.asMatchPredicate()).count() > names.size();
    }

    static boolean arePresent(Evidence evidence) {
        return evidence.files().stream().anyMatch(evidence::isKeptWhole);
    }

    static void survey(Evidence evidence, Audit audit) {
        evidence.files().stream()
                .filter(file -> RECORD.matcher(file.path()).matches())
                .forEach(audit.dossier()::withhold);
        for (Stage stage : List.of(Stage.BALLOT_BOX, Stage.PROCESSING)) {
            if (arePresent(evidence)) {
                audit.doubt(stage, Place.NOWHERE, Message.of("ivxv.export.unsupported"));
            } else {
                audit.missing(stage, Message.of("ivxv.missing." + stage.id()), Message.of("ivxv.holder.auditor"));
            }
        }
    }
}
