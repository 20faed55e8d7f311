package org.scrutineer.system.ivxv.export;

import java.util.List;
import java.util.regex.Pattern;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.ZipArchive;

/** Tells the two exports, and the files in them, by their names. Those hold voters' ID codes and voting times. */
public final class ExportNames {
    /** A folder named with an ID code, which holds a date of birth; or a file named with the time of a vote. */
    private static final Pattern PERSONAL = Pattern.compile(
            "(^|/)([1-8]\\d\\d(0[1-9]|1[012])[0-3]\\d{5}/|\\d{17}[+-]\\d{4}(/|$|\\.(bdoc|asice|ocsp|tspreg|version|request)))|(^|/)votes/\\d{11}/");

    private static final Pattern ENTRY =
            Pattern.compile("(?s)([^/]*/){1,2}[^/]+\\.(bdoc|ocsp|tspreg|version)|[^/]+\\.request");

    /** How many names are looked at, to tell an export from another archive. */
    private static final int SAMPLE = 256;

    private ExportNames() {}

    /** Whether the archive is an export: no other has so many timestamps and status responses, or requests. */
    public static boolean isExport(ZipArchive archive) {
        List<String> names = archive.names().limit(SAMPLE).toList();
        long typical = names.stream().filter(ENTRY.asMatchPredicate()).count();
        return 2 * typical > names.size() && names.stream().anyMatch(name -> name.matches("(?s).*\\.(tspreg|request)"));
    }

    /** Whether the path is that of a file of an export that was unpacked. */
    public static boolean isPersonal(String path) {
        return PERSONAL.matcher(path).find();
    }

    static boolean arePresent(Evidence evidence) {
        return evidence.files().stream().anyMatch(evidence::isKeptWhole)
                || !evidence.personal().isEmpty();
    }
}
