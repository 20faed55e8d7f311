package org.scrutineer.system.ivxv.files;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.ZipArchive;

/** Tells the two exports, and the files in them, by their names. Those hold voters' ID codes and voting times. */
public final class ExportNames {
    /** An ID code holds a date of birth. An escape such as {@code %20} may stand before it, and a time after it. */
    private static final String ID_CODE =
            "(?:(?<!\\d)|(?<=%\\p{XDigit}{2}))[1-8]\\d\\d(0[1-9]|1[012])[0-3]\\d{5}(?=\\D|\\z|20\\d{6})";

    /** The time of a vote as a record's name has it, with its zone or with a record's extension. */
    private static final String TIME =
            "20\\d{12}(\\d{3})?((%2[Bb]|[-+_ ])0\\d[03]0(?!\\d)|\\.(bdoc|asice|ocsp|tspreg|version|request))";

    private static final Pattern PERSONAL = Pattern.compile(ID_CODE + "|" + TIME);

    private static final Pattern RECORD =
            Pattern.compile("(?s)(.*/)?(\\d{11}/)\\d{17}[+-]\\d{4}\\.(bdoc|ocsp|tspreg|version)");

    private static final Pattern ENTRY =
            Pattern.compile("(?s)([^/]*/){1,2}[^/]+\\.(bdoc|ocsp|tspreg|version)|[^/]+\\.request");

    private static final Pattern RECORD_NAME = Pattern.compile("[0-9+-]++\\.(bdoc|ocsp|tspreg|version|request)");

    private static final Pattern FILE_OF_RECORD =
            Pattern.compile("(\\d{11}/[^/]+|[^/]+/\\d{17}[+-]\\d{4})\\.(bdoc|ocsp|tspreg|version)");
    /** How many names are looked at, to tell an export from another archive. */
    private static final int SAMPLE = 256;

    private ExportNames() {}

    /** Whether the archive is an export: no other has so many timestamps and status responses, or requests. */
    public static boolean isExport(ZipArchive archive) {
        List<String> names = archive.names().limit(SAMPLE).toList();
        long typical = names.stream().filter(ENTRY.asMatchPredicate()).count();
        return 2 * typical > names.size() && names.stream().anyMatch(name -> name.matches("(?s).*\\.(tspreg|request)"));
    }

    /** Whether an export is the registration service's, and not the collector's. */
    static boolean holdsRequests(EvidenceFile export) {
        List<String> names = Evidence.namesIn(export).limit(SAMPLE).toList();
        return 2 * names.stream().filter(ExportNames::isRequest).count() > names.size();
    }

    /** Whether the name, without its folder, is a time or a number with the ending of a record's file or of a request. */
    public static boolean isRecordName(String name) {
        return RECORD_NAME.matcher(name).matches();
    }

    /** Whether an export's entry is a request, or a record's file that is named for its time or lies in its voter's folder. */
    public static boolean isRecord(String path) {
        int folder = path.lastIndexOf('/', path.lastIndexOf('/') - 1) + 1;
        return isRequest(path) || FILE_OF_RECORD.matcher(path.substring(folder)).matches();
    }

    public static boolean isRequest(String path) {
        return path.endsWith(".request");
    }

    /** Whether the text holds a voter's ID code or the time of a vote. */
    public static boolean isPersonal(String text) {
        return PERSONAL.matcher(text).find();
    }

    /** If the path is that of a record of an unpacked export: the folder of all voters, or else that of this one. */
    public static Optional<String> folderOfRecord(String path) {
        Matcher record = RECORD.matcher(path);
        return record.matches() ? Optional.of(record.group(record.group(1) == null ? 2 : 1)) : Optional.empty();
    }

    static boolean arePresent(Evidence evidence) {
        return evidence.files().stream().anyMatch(evidence::isKeptWhole) || evidence.looseRecords() > 0;
    }
}
