package org.scrutineer.audit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.model.Counting;
import org.scrutineer.model.Input;
import org.scrutineer.model.Missing;
import org.scrutineer.model.Stage;

/** What an inspection says of a package whatever is pinned. Its texts are screened. */
record Survey(
        Optional<String> system,
        Optional<String> election,
        List<Stage> chain,
        List<Input> inputs,
        List<String> ignored,
        List<String> ignorePatterns,
        List<String> paths,
        boolean showsPersonalData,
        List<Missing> missing,
        List<Stage> confidential,
        List<Stage> withheld,
        boolean usesCertificates,
        boolean takesTrust,
        List<Counting> countings,
        Map<Stage, String> reworded,
        Pinnable pinnable) {}
