package org.scrutineer.cli;

import org.scrutineer.Verifier;
import picocli.CommandLine.Option;

/** The option that makes a report confidential. */
final class PersonalData implements Options {
    @Option(
            names = "--show-personal-data",
            description = "Shows voters' identities, voting times and the content of invalid ballots.")
    private boolean showPersonalData;

    @Override
    public void applyTo(Verifier.Builder builder) {
        builder.showPersonalData(showPersonalData);
    }
}
