package org.scrutineer.samples;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.report.TextReport;

/** An example of the library on a whole election. */
public final class VerifyElection {
    private VerifyElection() {}

    /** Prints the report, and gives the code that a script would exit with. */
    public static int run(Path folder, String publishedKey, PrintStream out) {
        Report report = Verifier.builder().expectKey(publishedKey).build().verify(List.of(folder));
        out.print(TextReport.plain(Locale.ENGLISH).render(report));
        return report.verdict().exitCode();
    }
}
