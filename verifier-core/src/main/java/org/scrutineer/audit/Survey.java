package org.scrutineer.audit;

import java.util.List;
import java.util.Optional;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Missing;
import org.scrutineer.model.Stage;

/** The library's {@link Inspection}. */
record Survey(
        Optional<String> system,
        Optional<String> election,
        List<Stage> chain,
        List<Input> inputs,
        List<String> ignored,
        List<Fingerprint> fingerprints,
        List<Missing> missing,
        List<Finding> findings)
        implements Inspection {}
