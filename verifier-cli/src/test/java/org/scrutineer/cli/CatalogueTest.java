package org.scrutineer.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.scrutineer.Verifier;
import org.scrutineer.model.CheckDescription;
import org.scrutineer.model.Message;

/** Writes the catalogue of checks, or holds it up to date. Which classes run a check is read from the sources. */
class CatalogueTest {
    private static final String HEAD = """
            # The catalogue of checks

            Generated from the code by `scripts/regenerate`. `scrutineer checks` prints the same claims and rules, also in Estonian
            and as JSON. Ids never change, and have the form `system.stage.name`. The last column has the classes that refer to the
            check; [From a verdict to its equations](equations.md) leads on from there to the proofs and their texts.

            """;

    private static final List<Section> SECTIONS = List.of(
            new Section("pin", "Pins", "[Pins](commands.md#pins) belong to the stage `setup`, in every system."),
            new Section(
                    "rely",
                    "An earlier audit",
                    "These tie [a report that is relied on](commands.md#building-on-an-earlier-audit) to the run, in every system."),
            new Section(
                    "ivxv",
                    "IVXV",
                    "An [IVXV election](ivxv.md) also has Verificatum's checks of a shuffle, and may have those of ballot proofs."),
            new Section("verificatum", "Verificatum", "See [Verificatum](verificatum.md)."),
            new Section(
                    "ballot-proofs", "Ballot proofs", "The symbols are those of [the format](ballot-proof-format.md)."),
            new Section("electionguard", "ElectionGuard", "See [ElectionGuard](electionguard.md)."),
            new Section("egk", "egk", "See [ElectionGuard in the dialect of egk-ec](egk.md)."),
            new Section("belenios", "Belenios", "See [Belenios](belenios.md)."),
            new Section("zeus", "Zeus", "See [Zeus](zeus.md)."),
            new Section(
                    "swiss-post",
                    "Swiss Post",
                    "A [Swiss election](swiss-post.md) also has the checks of its mix. The numbers are those of the Verifier Specification 1.6.0."),
            new Section(
                    "swiss-post-mix",
                    "Swiss Post: the mix",
                    "See [Swiss Post](swiss-post-mix.md). Each part of the shuffle argument has its own symbols."),
            new Section("bayer-groth", "GRNET", "See [GRNET's Bayer–Groth files](bayer-groth.md)."),
            new Section("belenios-rf", "BeleniosRF", "See [BeleniosRF](belenios-rf.md)."),
            new Section("hat-shuffle", "The hat shuffle", "See [the hat shuffle](hat-shuffle.md)."));

    /** The checks whose ids begin with {@code system}. */
    private record Section(String system, String title, String introduction) {
        boolean has(CheckDescription check) {
            return check.id().startsWith(system + ".");
        }

        String link() {
            return "[" + title + "](#" + Checkout.anchor(title) + ")";
        }
    }

    private record Source(String path, String text) {
        String name() {
            return path.substring(path.lastIndexOf('/') + 1).replace(".java", "");
        }

        /** The name with its package, such as {@code system.ivxv.Recount}. */
        String label() {
            return path.replaceAll(".*/org/scrutineer/|\\.java$", "").replace('/', '.');
        }

        boolean mentions(String name) {
            return text.contains(name)
                    && Pattern.compile("\\b" + Pattern.quote(name) + "\\b")
                            .matcher(text)
                            .find();
        }
    }

    private final List<Source> sources = Checkout.files("verifier-core/.*src/main/java/.*\\.java").stream()
            .map(path -> new Source(path, Checkout.read(path)))
            .toList();

    @Test
    void theManualListsEveryCheckUnderItsSystemWithItsClasses() throws IOException {
        List<CheckDescription> checks = Verifier.checks();
        assertThat(checks)
                .as("every check has a section")
                .allMatch(check -> SECTIONS.stream().anyMatch(section -> section.has(check)));

        StringBuilder page = new StringBuilder(HEAD);
        page.append(SECTIONS.stream().map(Section::link).collect(joining(" · ", "", "\n")));
        Map<String, String> links = new TreeMap<>();
        for (Section section : SECTIONS) {
            page.append("\n## " + section.title() + "\n\n" + section.introduction() + "\n\n");
            page.append("| id | claim | equation or rule | class |\n| --- | --- | --- | --- |\n");
            for (CheckDescription check : checks.stream().filter(section::has).toList()) {
                List<Source> classes = classesOf(check.id());
                classes.forEach(source -> links.put(source.label(), source.path()));
                page.append(String.format(
                        "| `%s` | %s | %s | %s |\n",
                        check.id(),
                        cell(check.claim()),
                        cell(check.rule()),
                        classes.stream()
                                .map(source -> "[" + source.name() + "][" + source.label() + "]")
                                .collect(joining(", "))));
            }
        }
        page.append('\n');
        links.forEach((label, path) -> page.append("[" + label + "]: ../" + path + "\n"));
        Generated.assertCurrent("docs/checks.md", page.toString());
    }

    /** The classes that name the check's constant; failing that, those that look it up by name, or else its enum. */
    private List<Source> classesOf(String id) {
        String literal = "\"" + id + "\"";
        Pattern declaration = Pattern.compile("\\b([A-Z][A-Z0-9_]*)\\(\\s*" + Pattern.quote(literal));
        for (Source owner : sources) {
            Matcher constant = declaration.matcher(owner.text());
            if (owner.text().contains(literal) && constant.find()) {
                List<Source> naming = mentioning(owner.name() + "." + constant.group(1));
                List<Source> users = naming.isEmpty() ? mentioning(owner.name() + ".valueOf") : naming;
                return users.isEmpty() ? List.of(owner) : users;
            }
        }
        throw new AssertionError("no enum constant spells the id " + id);
    }

    private List<Source> mentioning(String name) {
        return sources.stream().filter(source -> source.mentions(name)).toList();
    }

    private static String cell(Message message) {
        return message.render(Locale.ENGLISH).replaceAll("([|*_]|<(?=\\S))", "\\\\$1");
    }
}
