package org.scrutineer.audit;

import java.util.List;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** The library's {@link Inspection}. */
record InspectionImpl(Survey survey, List<Fingerprint> fingerprints, List<Finding> findings) implements Surveyed {
    @Override
    public Message meaning(Stage stage, boolean passed) {
        String prefix = survey.reworded().get(stage);
        return prefix == null
                ? Surveyed.super.meaning(stage, passed)
                : Message.of(prefix + stage.id() + (passed ? ".passed" : ""));
    }
}
