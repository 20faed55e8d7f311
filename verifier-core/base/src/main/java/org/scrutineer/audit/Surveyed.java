package org.scrutineer.audit;

import java.util.List;
import java.util.Optional;
import org.scrutineer.model.Counting;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Match;
import org.scrutineer.model.Missing;
import org.scrutineer.model.Stage;

/** The answers that an inspection and a report both take from their {@link Survey}. */
interface Surveyed extends Inspection {
    Survey survey();

    @Override
    default Optional<String> system() {
        return survey().system();
    }

    @Override
    default Optional<String> election() {
        return survey().election();
    }

    @Override
    default List<Stage> chain() {
        return survey().chain();
    }

    @Override
    default List<Input> inputs() {
        return survey().inputs();
    }

    @Override
    default List<String> ignored() {
        return survey().ignored();
    }

    @Override
    default List<String> ignorePatterns() {
        return survey().ignorePatterns();
    }

    @Override
    default List<String> paths() {
        return survey().paths();
    }

    @Override
    default boolean isConfidential() {
        return survey().showsPersonalData();
    }

    @Override
    default List<Missing> missing() {
        return survey().missing();
    }

    @Override
    default List<Stage> confidentialStages() {
        return survey().confidential();
    }

    @Override
    default List<Stage> withheldStages() {
        return survey().withheld();
    }

    @Override
    default boolean usesCertificates() {
        return survey().usesCertificates();
    }

    @Override
    default boolean takesTrust() {
        return survey().takesTrust();
    }

    @Override
    default List<Counting> countings() {
        return survey().countings();
    }

    @Override
    default Match match(String published) {
        return survey().pinnable().read(published, this).match();
    }
}
