package org.scrutineer.audit;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;

/** A published value with whatever was copied along with it: a label, quotes, a file's name, the rest of a link. */
record Paste(String text) {
    private static final Pattern HEX = Pattern.compile("(?<!\\p{Alnum})(?:0[xX])?(\\p{XDigit}{64})(?!\\p{Alnum})");
    private static final Pattern PAIRS =
            Pattern.compile("(?<!\\p{Alnum})\\p{XDigit}{2}(?:[: ]\\p{XDigit}{2}){31,}+(?!\\p{Alnum})");
    private static final Pattern BASE64 = Pattern.compile("(?<![\\w+/-])[\\w+/-]{43}(?![\\w+/-])");
    private static final Pattern HEX_RUN = Pattern.compile("\\p{XDigit}{16}");
    private static final Pattern BASE64_RUN = Pattern.compile("[\\w+/-]{20,}");
    private static final Pattern MOST_OF_A_HASH = Pattern.compile("\\p{XDigit}{40}");
    private static final Pattern WRAPPING = Pattern.compile("^[\"'`<(\\[\\p{Pi}„]+|[\"'`>)\\].,\\p{Pi}\\p{Pf}]+$");
    private static final Pattern LABEL = Pattern.compile("^[\\p{L} ']+[:=] *");

    /** Leaves out the characters that nobody sees, and takes any kind of space for the usual one. */
    static Paste of(String pasted) {
        return new Paste(
                pasted.replaceAll("\\p{Cf}", "").replaceAll("[\\p{Z}\\s]+", " ").strip());
    }

    /** The hash that the text is, or the only one that it holds. */
    Optional<Digest> hash() {
        return Digest.parsePasted(text).or(this::embeddedHash);
    }

    private Optional<Digest> embeddedHash() {
        if (MOST_OF_A_HASH.matcher(HEX.matcher(text).replaceAll(" ")).find()) {
            return Optional.empty();
        }
        Stream<String> hex = Stream.concat(
                HEX.matcher(text).results().map(found -> found.group(1)),
                PAIRS.matcher(text).results().map(MatchResult::group));
        // A link's path is written in Base64's alphabet, and may have a hash's length by chance.
        Stream<String> base64 = isLink()
                ? Stream.empty()
                : BASE64.matcher(text).results().map(MatchResult::group).filter(Paste::hasBothCases);
        List<Digest> hashes = Stream.concat(hex, base64)
                .flatMap(found -> Digest.parsePasted(found).stream())
                .distinct()
                .toList();
        return hashes.size() == 1 ? Optional.of(hashes.getFirst()) : Optional.empty();
    }

    /** What may be meant as an id. A word of a longer name is not, or "Lake" would pass for "Lake Parish". */
    Stream<String> ids() {
        String bare = unwrapped(text);
        Stream<String> parts = isLink()
                ? Stream.of(bare.split("[/#?&=]"))
                : Stream.of(bare, unwrapped(LABEL.matcher(text).replaceFirst("")));
        return Stream.concat(Stream.of(text), parts)
                .filter(id -> !id.isEmpty() && Digest.parsePasted(id).isEmpty())
                .distinct();
    }

    boolean isLink() {
        return text.contains("://");
    }

    /** Whether it has a run of hex or Base64 so long that it is more likely a piece of a hash than an id. */
    boolean looksLikeAHash() {
        return HEX_RUN.matcher(text.replaceAll("[: .…]", "")).find()
                || BASE64_RUN.matcher(text).results().map(MatchResult::group).anyMatch(Paste::hasBothCases);
    }

    private static String unwrapped(String text) {
        return WRAPPING.matcher(text).replaceAll("");
    }

    private static boolean hasBothCases(String run) {
        return run.chars().anyMatch(Character::isLowerCase) && run.chars().anyMatch(Character::isUpperCase);
    }
}
