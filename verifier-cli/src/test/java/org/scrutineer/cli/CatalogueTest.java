package org.scrutineer.cli;

import java.io.IOException;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.scrutineer.Verifier;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

class CatalogueTest {
    private static final String HEAD = """
            # The catalogue of checks

            Generated from the code by `scripts/regenerate`. `scrutineer checks` prints the same, also in Estonian and as JSON.
            Ids never change. A check whose id begins with `verificatum` or `ballot-proofs` also runs inside an IVXV election.
            """;

    @Test
    void theManualListsEveryCheck() throws IOException {
        StringBuilder page = new StringBuilder(HEAD);
        for (Stage stage : Stage.values()) {
            page.append("\n## ")
                    .append(stage.id())
                    .append("\n\n| id | claim | equation or rule |\n| --- | --- | --- |\n");
            Verifier.checks().stream()
                    .filter(check -> check.stage() == stage)
                    .forEach(check -> page.append(String.format(
                            "| `%s` | %s | %s |\n", check.id(), cell(check.claim()), cell(check.rule()))));
        }
        Generated.assertCurrent("docs/checks.md", page.toString());
    }

    private static String cell(Message message) {
        return message.render(Locale.ENGLISH).replaceAll("([|*_]|<(?=\\S))", "\\\\$1");
    }
}
