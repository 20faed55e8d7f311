package org.scrutineer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.scrutineer.Verifier;
import org.scrutineer.model.CheckDescription;

/** What the docs point to is in the checkout. */
class DocsTest {
    private static final List<String> PAGES = Checkout.files("(docs/|samples/|packaging/)?[^/]*\\.md");

    @Test
    void everyRelativeLinkLeadsToAFileAndItsHeading() {
        String link = "(?m)(?:\\]\\(|^\\[[^\\]]+\\]: )(?!https?:)([^)\\s]+)";
        assertThat(PAGES).contains("README.md", "docs/checks.md");
        assertThat(PAGES.stream()
                        .flatMap(page -> found(link, Checkout.read(page).replaceAll("(?s)```.*?```", ""))
                                .filter(target -> !leadsSomewhere(page, target))
                                .map(target -> page + ": " + target)))
                .isEmpty();
    }

    @Test
    void everyPathOfASourceOrAScriptExists() {
        String path = "(?<![\\w/.-])((?:(?:docs|scripts|packaging)|[\\w/-]+/src)/[\\w/.-]*\\w)";
        assertThat(PAGES.stream()
                        .flatMap(page -> found(path, Checkout.read(page))
                                .filter(name -> !name.contains("/target") && !Files.exists(Generated.path(name)))
                                .map(name -> page + ": " + name)))
                .isEmpty();
    }

    @Test
    void everyPageThatACommentCitesExists() {
        assertThat(Checkout.files(".*/src/main/java/.*\\.java").stream()
                        .flatMap(source -> found("\\b(docs/[\\w-]+\\.md)", Checkout.read(source))))
                .isSubsetOf(PAGES);
    }

    @Test
    void everyCheckThatAPageNamesExists() {
        List<String> ids = Verifier.checks().stream().map(CheckDescription::id).toList();
        String id = "`([a-z-]+\\.(?:setup|ballot-box|ballot-proofs|processing|shuffle|decryption|tally)\\.[a-z0-9-]+)`";
        assertThat(PAGES.stream()
                        .filter(page -> page.startsWith("docs/"))
                        .flatMap(page -> found(id, Checkout.read(page))))
                .isSubsetOf(ids);
    }

    /** scripts/test-guides runs their commands. */
    @Test
    void theGuidesShowOnlyCodeAndFilesOfTheTestedSamples() {
        String samples = Checkout.files("samples/(src/main|maven|ci)/.*").stream()
                .map(Checkout::read)
                .collect(Collectors.joining())
                .replaceAll("\\s", "");
        assertThat(Stream.of("docs/library.md", "docs/scripts.md")
                        .flatMap(page -> found("(?s)```(?:java|xml|json|text)\n(.*?)```", Checkout.read(page)))
                        .flatMap(String::lines))
                .hasSizeGreaterThan(20)
                .filteredOn(line -> !samples.contains(line.replaceAll("\\s", "")))
                .isEmpty();
    }

    private static boolean leadsSomewhere(String page, String target) {
        String[] parts = target.split("#", 2);
        Path file = parts[0].isEmpty()
                ? Path.of(page)
                : Path.of(page).resolveSibling(parts[0]).normalize();
        if (file.startsWith("..") || !Files.exists(Generated.path(file.toString()))) {
            return false;
        }
        return parts.length == 1
                || found("(?m)^#+ (.*)", Checkout.read(file.toString()))
                        .map(Checkout::anchor)
                        .anyMatch(parts[1]::equals);
    }

    /** The first group of every match. */
    private static Stream<String> found(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }
}
