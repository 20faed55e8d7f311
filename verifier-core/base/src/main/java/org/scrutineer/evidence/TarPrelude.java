package org.scrutineer.evidence;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The headers that stand before an entry of a tar archive and say more of it: PAX's records, or GNU's long names. */
final class TarPrelude {
    /** The types of these headers: a global PAX one first, then either PAX's or GNU's. */
    private static final Pattern TYPES = Pattern.compile("g?(x|K?L?|LK)");

    /** At a longer record or key, some programs drop the records that follow. */
    private static final Pattern PAX_RECORD = Pattern.compile("([1-9]\\d{0,5}) ([^=\\p{Cntrl}]{1,400})=");

    /** The records of a name, a size, times and owners, at which no program gives up. */
    private static final Pattern PAX_PLAIN = Pattern.compile(
            "path=[^\\p{Cntrl}]+|(size|[ug]id|[amc]time)=\\d{1,18}(\\.\\d{1,9})?|([ug]name|hdrcharset)=[\\w.@ -]{0,64}");

    private static final Pattern PAX_GLOBAL = Pattern.compile("(comment|GNU\\.volume\\.label)=.*", Pattern.DOTALL);
    private static final Pattern PAX_ENTRY = Pattern.compile(
            "path=.+|size=\\d{1,18}|(linkpath|[amc]time|[ug]id|[ug]name|comment|hdrcharset|RHT\\.security\\.selinux"
                    + "|SCHILY\\.(dev|ino|nlink|fflags|(xattr|acl)\\.[^=]*)|LIBARCHIVE\\.[^=]*|MSWINDOWS\\.[^=]*)=.*",
            Pattern.DOTALL);

    private final Set<String> keys = new HashSet<>();
    private String types = "";
    private Optional<String> longName = Optional.empty();
    private boolean isPlain = true;

    /** Takes the next header, whose content has one character for each byte. False if programs could read it differently. */
    boolean admit(char type, String content) {
        types += type;
        if (type == 'L') {
            longName = Optional.of(content.endsWith("\0") ? content.substring(0, content.length() - 1) : content);
        }
        return TYPES.matcher(types).matches() && (type == 'L' || type == 'K' || admitPax(content, type == 'g'));
    }

    /** Each record is its own length, a space, a key, "=", a value and a line feed. */
    private boolean admitPax(String records, boolean isGlobal) {
        // A global header has no key that matters to an entry.
        keys.clear();
        Matcher start = PAX_RECORD.matcher(records);
        for (int at = 0; at < records.length(); ) {
            if (!start.region(at, records.length()).lookingAt()) {
                return false;
            }
            at += Integer.parseInt(start.group(1));
            if (at <= start.end() || at > records.length() || records.charAt(at - 1) != '\n') {
                return false;
            }
            String record = records.substring(start.start(2), at - 1);
            if (!keys.add(start.group(2))
                    || !(isGlobal ? PAX_GLOBAL : PAX_ENTRY).matcher(record).matches()) {
                return false;
            }
            isPlain &= isGlobal || PAX_PLAIN.matcher(record).matches();
            if (start.group(2).equals("path")) {
                longName = Optional.of(records.substring(start.end(), at - 1));
            }
        }
        // Programs convert such a name from UTF-8, and each makes something else of other bytes.
        return longName.stream().allMatch(EntryNames::isUtf8);
    }

    /** The entry's raw name, if these headers give one. */
    Optional<String> longName() {
        return longName;
    }

    /** Whether every program reads all the records. */
    boolean isPlain() {
        return isPlain;
    }

    /** Whether there is no header, or only a global one. */
    boolean isOfNoEntry() {
        return types.matches("g?");
    }

    /** Whether every program gives what these headers say to the entry with this header, and takes it for the same kind. */
    boolean fits(TarHeader entry) {
        // Programs that read macOS's ._ files with the next entry keep a size for that.
        if (keys.contains("size") && ("/" + longName.orElse("") + "/" + entry.name()).contains("/._")) {
            return false;
        }
        return switch (entry.type()) {
            // A program that ignores long names takes this type for a folder if the short name ends in a slash.
            case 0 -> types.isEmpty();
            // Some programs pass over a label, and give what stands before it to the next entry.
            case TarHeader.LABEL -> isOfNoEntry();
            case '1', '2' -> true;
            // Some make a link of any entry that has a link's name.
            default -> !types.contains("K") && !keys.contains("linkpath");
        };
    }
}
