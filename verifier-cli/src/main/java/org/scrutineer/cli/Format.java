package org.scrutineer.cli;

import java.util.Locale;
import org.scrutineer.model.Report;
import org.scrutineer.report.JsonReport;
import org.scrutineer.report.TextReport;

/** How a result is written. */
enum Format {
    TEXT,
    JSON;

    String render(Report report, TextReport text, Locale locale) {
        return switch (this) {
            case TEXT -> text.render(report);
            case JSON -> JsonReport.indented(locale).render(report);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
