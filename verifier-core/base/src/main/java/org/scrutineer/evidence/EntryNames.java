package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names of an archive's entries. A raw name has one character for each of its bytes. */
public final class EntryNames {
    /** What unzip leaves out of a raw name: controls, a VMS version, and two bytes where no other letter stands beside them. */
    private static final Pattern DROPPED_BY_UNZIP =
            Pattern.compile("\\p{Cntrl}|;[0-9]*+\\z|(?<![\\x80-\\xff])[\\x98\\xff]++(?![\\x80-\\xff])");

    /** The one name with a control that a system writes: that of a folder's icon on macOS. */
    private static final Pattern ICON = Pattern.compile("(?<![^/])(\\._)?Icon\r\\z");

    /** A conversion to another encoding drops these. */
    private static final Pattern TAG = Pattern.compile("\\p{InTags}");

    private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}+");
    private static final Pattern SEQUENCE =
            Pattern.compile("[\\xc2-\\xdf][\\x80-\\xbf]|[\\xe0-\\xef][\\x80-\\xbf]{2}|[\\xf0-\\xf4][\\x80-\\xbf]{3}");
    private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:|\\?/");

    /** Controls, formats, and the whole block of tags. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cntrl}\\p{Cf}\\p{InTags}]");

    private static final Pattern RESERVED = Pattern.compile("[<>:\"|?*]");

    /** Spares the work for the million names of an export. */
    private static final Pattern ALREADY_FOLDED = Pattern.compile("[a-z0-9+.-]*+(?<!\\.)");

    /** Final dots and spaces, a VMS version such as {@code ;1}, and the name of a file's main stream on NTFS. */
    private static final Pattern DROPPED_END = Pattern.compile("(?<![. ])[. ]*+(;[0-9]*+|::\\$data)?\\z");

    /** The form of a short name on Windows, as in {@code TALLY~1.JSO}, which opens another file of its folder. */
    private static final Pattern SHORT_ALIAS = Pattern.compile("[^.]{1,6}~[1-9]\\d{0,5}(\\.[^.]{1,3})?");

    private EntryNames() {}

    /** The raw name as a path: decoded as far as it is UTF-8, with forward slashes, and with no leading slash. */
    static String tidy(String raw) {
        return joined(raw, "[/\\\\]");
    }

    /**
     * The path for a program that takes a backslash for a letter, as those on Unix do. Only a last slash makes it a folder's, and
     * stays. Empty if the name has no backslash.
     */
    static Optional<String> literal(String raw) {
        return raw.contains("\\") ? Optional.of(joined(raw, "/") + (raw.endsWith("/") ? "/" : "")) : Optional.empty();
    }

    private static String joined(String raw, String separator) {
        return Stream.of(decoded(raw).split(separator, -1))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .collect(Collectors.joining("/"));
    }

    /** A byte that is no part of a letter in UTF-8 stands for itself, and hides none of the letters around it. */
    private static String decoded(String raw) {
        return isUtf8(raw)
                ? utf8(raw)
                : SEQUENCE.matcher(raw)
                        .replaceAll(bytes -> isUtf8(bytes.group()) ? utf8(bytes.group()) : bytes.group());
    }

    static boolean isUtf8(String raw) {
        return Arrays.equals(utf8(raw).getBytes(UTF_8), raw.getBytes(ISO_8859_1));
    }

    /** Whether the name is so short that no program truncates it, as unzip does at the longest path of its system. */
    static boolean isShort(String raw) {
        return raw.length() < Limits.PATH_LENGTH;
    }

    /**
     * Whether every program splits a ZIP entry's name into the same parts, and leaves nothing out. A name that is marked as UTF-8 must be valid UTF-8.
     * For any other name, programs guess the code page and may drop bytes outside ASCII; that must not turn a part into
     * {@code .} or {@code ..}.
     */
    static boolean keepsItsParts(String raw, boolean isSaidToBeUtf8) {
        // The patterns are slow, and an export has a million names.
        if (raw.chars().anyMatch(letter -> letter < ' ' || ";\177\230\377".indexOf(letter) >= 0)
                && DROPPED_BY_UNZIP.matcher(ICON.matcher(raw).replaceFirst("")).find()) {
            return false;
        }
        if (raw.chars().allMatch(letter -> letter < 0x80)) {
            return isShort(raw);
        }
        return isShort(raw)
                && (isSaidToBeUtf8
                        ? isUtf8(raw)
                        : Stream.of(raw.split("[/\\\\]", -1))
                                .filter(part ->
                                        part.startsWith(".") && utf8(part).contains("\ufffd"))
                                .noneMatch(
                                        part -> folded(NOT_ASCII.matcher(part).replaceAll(""))
                                                .isEmpty()));
    }

    static boolean isFolder(String raw) {
        return raw.endsWith("/") || raw.endsWith("\\") || raw.endsWith("/.") || raw.endsWith("\\.");
    }

    /** Whether a backslash puts the entry into a hidden folder. Programs that take it for a letter would show the entry. */
    static boolean hidesByBackslash(String raw) {
        if (!raw.contains("\\") || isFolder(raw)) {
            return false;
        }
        String path = tidy(raw);
        return Litter.isHidden(path.substring(0, Math.max(0, path.lastIndexOf('/'))));
    }

    /** Whether every program unpacks this tidy path below its target folder, with the same number of parts. */
    static boolean staysInside(String path) {
        return !path.contains("\0")
                && !DRIVE.matcher(path).lookingAt()
                && !TAG.matcher(path).find()
                && Stream.of(path.split("/", -1)).noneMatch(part -> folded(part).isEmpty() || isShortAlias(part));
    }

    public static boolean isShortAlias(String name) {
        return SHORT_ALIAS.matcher(folded(name)).matches();
    }

    /**
     * What is left of a file's or a folder's name on the file system that tells the fewest apart: one that ignores case,
     * the encoding of accents, invisible characters and the ends that Windows drops. Nothing is left of {@code ..}.
     */
    public static String folded(String name) {
        if (ALREADY_FOLDED.matcher(name).matches()) {
            return name;
        }
        String plain = Normalizer.normalize(INVISIBLE.matcher(name).replaceAll(""), Normalizer.Form.NFKC)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
        return RESERVED.matcher(DROPPED_END.matcher(plain).replaceFirst("")).replaceAll("_");
    }

    /**
     * Two names that some program would unpack to one file have a spelling in common. Programs guess the code page, so a
     * letter outside ASCII is dropped in one spelling, and loses only its accent in the other.
     */
    public static List<String> spellings(String name) {
        return List.of(folded(inAscii(name, Normalizer.Form.NFC)), inAscii(folded(name), Normalizer.Form.NFD));
    }

    /** The keys under which to keep a name that must not be written to. */
    public static List<String> keysOfGuarded(String name) {
        return Stream.concat(spellings(name).stream(), Stream.of("/" + Decoding.skeleton(name)))
                .toList();
    }

    /** Those of the {@linkplain #keysOfGuarded keys} under which to look up what unpacking this name could write to. */
    public static List<String> keysOfWritten(String name) {
        return Decoding.isDoubtful(name) ? keysOfGuarded(name) : spellings(name);
    }

    private static String inAscii(String name, Normalizer.Form form) {
        return NOT_ASCII.matcher(Normalizer.normalize(name, form)).replaceAll("");
    }

    /** Whether a packer could have written the name {@code rawInUtf8} as {@code raw} in an older encoding. */
    static boolean mayStandFor(String raw, String rawInUtf8) {
        String[] own = raw.split("/", -1);
        String[] other = rawInUtf8.split("/", -1);
        return own.length == other.length
                && Litter.isHidden(tidy(raw.replace('\\', '_'))) == Litter.isHidden(tidy(rawInUtf8))
                && IntStream.range(0, own.length)
                        .allMatch(i -> own[i].equals(other[i]) || partMayStandFor(own[i], other[i]));
    }

    private static boolean partMayStandFor(String raw, String rawInUtf8) {
        if (!NOT_ASCII.matcher(raw).find()) {
            return isInAscii(raw, utf8(rawInUtf8));
        }
        // The code page is not known. But it is not UTF-8, and it leaves ASCII as it is.
        return utf8(raw).contains("\ufffd") && hasInOrder(raw, NOT_ASCII.split(rawInUtf8, -1));
    }

    /** A packer writes a letter that it cannot encode as its number, without its accent, or as a blank. */
    private static boolean isInAscii(String ascii, String name) {
        int at = 0;
        for (int letter : name.codePoints().toArray()) {
            String own = Character.toString(letter);
            String number = "#U" + HexFormat.of().toHexDigits((char) letter);
            String bare = Normalizer.normalize(own, Normalizer.Form.NFD).substring(0, 1);
            int from = at;
            Optional<String> written = (letter < 0x80 ? Stream.of(own) : Stream.of(number, bare, "_", "?"))
                    .filter(form -> ascii.startsWith(form, from))
                    .findFirst();
            if (written.isEmpty()) {
                return false;
            }
            at += written.get().length();
        }
        return at == ascii.length();
    }

    static String utf8(String raw) {
        return new String(raw.getBytes(ISO_8859_1), UTF_8);
    }

    private static boolean hasInOrder(String name, String[] pieces) {
        if (pieces.length == 1) {
            return name.equals(pieces[0]);
        }
        int end = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            int at = name.indexOf(pieces[i], end + 1);
            if (at < 0) {
                return false;
            }
            end = at + pieces[i].length();
        }
        String last = pieces[pieces.length - 1];
        return name.startsWith(pieces[0]) && name.endsWith(last) && end < name.length() - last.length();
    }
}
