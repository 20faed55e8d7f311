package org.scrutineer.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.scrutineer.model.Report;

/** One JUnit file for several elections. Each has the suites of its own report, named after its path. It keeps no report. */
public final class JunitBatch {
    private final List<JunitReport.Suite> suites = new ArrayList<>();
    private final Locale locale;

    public JunitBatch(Locale locale) {
        this.locale = locale;
    }

    public void add(Report report) {
        suites.addAll(JunitReport.suites(report, String.join(", ", report.run().paths()) + ": ", locale));
    }

    /** The XML of the reports so far. */
    public String render() {
        return JunitReport.render("scrutineer", suites);
    }
}
