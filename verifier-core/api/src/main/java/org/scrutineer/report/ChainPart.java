package org.scrutineer.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;

/**
 * Neighbouring stages that a picture of the chain draws together: those that were for this run to check, those whose
 * evidence is withheld, or those that one earlier report vouches for.
 *
 * @param note why these are set apart; empty if they are not
 */
public record ChainPart(Kind kind, Optional<Message> note, List<StageResult> stages) {
    public enum Kind {
        HERE,
        WITHHELD,
        VOUCHED
    }

    public static List<ChainPart> of(Report report) {
        List<ChainPart> parts = new ArrayList<>();
        for (StageResult stage : report.stages()) {
            ChainPart part = of(report, stage);
            if (!parts.isEmpty() && parts.getLast().note.equals(part.note)) {
                List<StageResult> both = Stream.concat(parts.removeLast().stages.stream(), Stream.of(stage))
                        .toList();
                part = new ChainPart(part.kind, part.note, both);
            }
            parts.add(part);
        }
        return List.copyOf(parts);
    }

    private static ChainPart of(Report report, StageResult result) {
        Stage stage = result.stage();
        if (report.isReliedOn(stage)) {
            return new ChainPart(Kind.VOUCHED, Optional.of(report.meaning(stage, false)), List.of(result));
        }
        return result.status() == Status.INCOMPLETE && report.withheldStages().contains(stage)
                ? new ChainPart(Kind.WITHHELD, Optional.of(Message.of("report.withheld")), List.of(result))
                : new ChainPart(Kind.HERE, Optional.empty(), List.of(result));
    }

    /** A word for how one of its stages stands. */
    public Message word(StageResult stage) {
        return Message.of("report.status."
                + switch (kind) {
                    case HERE -> stage.status().id();
                    case WITHHELD -> "withheld";
                    case VOUCHED -> "vouched";
                });
    }
}
