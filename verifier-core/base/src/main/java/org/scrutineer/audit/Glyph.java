package org.scrutineer.audit;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One character of a file's name, and what a hasty reader could take it for. There is no table of look-alikes: whatever is not
 * ASCII may look like anything of its kind.
 *
 * @param base the character in lower case and without its accents
 */
record Glyph(int base, Kind kind) {
    private static final Pattern MARKS = Pattern.compile("\\p{Mn}+");

    enum Kind {
        /** Only itself. */
        ASCII,
        /** ASCII with an accent or in another style. Under another code page it is any one character, or none. */
        VARIANT,
        /** Any other letter that has case. It may look like one letter or two. */
        LETTER,
        /** A mark that takes no room, which is a sign at most. */
        MARK,
        /** All else may look like one character or two, or be blank. */
        OTHER
    }

    static List<Glyph> of(String name) {
        List<Glyph> glyphs = new ArrayList<>(name.length());
        name.codePoints().forEach(point -> {
            if (point < 0x80) {
                glyphs.add(new Glyph(Character.toLowerCase(point), Kind.ASCII));
            } else {
                addForeign(point, glyphs);
            }
        });
        return glyphs;
    }

    /** A program that guesses the code page may write a letter as a sign, or drop it. So each becomes a middle dot, which may be anything. */
    static String underAnyCodePage(String name) {
        return name.codePoints()
                .mapToObj(Character::toString)
                .map(character -> of(character).getFirst().kind == Kind.LETTER ? "\u00b7" : character)
                .collect(Collectors.joining());
    }

    private static void addForeign(int point, List<Glyph> glyphs) {
        String bare = MARKS.matcher(Normalizer.normalize(Character.toString(point), Normalizer.Form.NFKD))
                .replaceAll("");
        if (bare.isEmpty()) {
            glyphs.add(new Glyph(point, Kind.MARK));
        } else if (bare.chars().allMatch(part -> part < 0x80)) {
            bare.chars().forEach(part -> glyphs.add(new Glyph(Character.toLowerCase(part), Kind.VARIANT)));
        } else {
            int type = Character.getType(point);
            boolean hasCase = type == Character.LOWERCASE_LETTER || type == Character.UPPERCASE_LETTER;
            glyphs.add(new Glyph(Character.toLowerCase(bare.codePointAt(0)), hasCase ? Kind.LETTER : Kind.OTHER));
        }
    }

    /** The same for all of ASCII that looks alike. */
    int shape() {
        return switch (base) {
            case 'i', '1', '|' -> 'l';
            case '0' -> 'o';
            default -> base;
        };
    }

    boolean isAscii() {
        return kind == Kind.ASCII;
    }

    /** Whether it has no form in ASCII, and takes room. */
    boolean isForeign() {
        return kind == Kind.LETTER || kind == Kind.OTHER;
    }

    /** Whether it is, or has the shape of, a letter or a digit of ASCII. */
    boolean isLetter() {
        return base < 0x80 && Character.isLetterOrDigit(shape());
    }

    boolean mayBeBlank() {
        return kind == Kind.ASCII ? base <= ' ' : kind != Kind.LETTER;
    }

    /** Whether it could stand in the place of that one. */
    boolean mayBe(Glyph wanted) {
        return !wanted.isAscii()
                || switch (kind) {
                    case ASCII -> shape() == wanted.shape();
                    case LETTER -> wanted.isLetter();
                    case MARK -> !wanted.isLetter();
                    case VARIANT, OTHER -> true;
                };
    }

    /** Whether it shows that one's letter, or that one's digit. So many honest names are numbered that a 1 shows no l. */
    boolean shows(Glyph wanted) {
        return isLetter() && shape() == wanted.shape() && Character.isDigit(base) == Character.isDigit(wanted.base);
    }
}
