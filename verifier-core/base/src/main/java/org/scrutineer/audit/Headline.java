package org.scrutineer.audit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Message;
import org.scrutineer.model.ReliedReport;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Tie;
import org.scrutineer.model.Verdict;

/**
 * The sentences that say what a verdict claims, and what it does not.
 *
 * @param publicPart whether only confidential evidence is lacking
 * @param claim what the voting system claims if all is well
 */
record Headline(
        Outcome outcome,
        List<ReliedReport> relied,
        boolean publicPart,
        @Nullable Message claim) {
    /** A good verdict must also say what its files lack of a tie to the real election. */
    Message whole(Tie tie) {
        if (!publicPart && outcome.verdict() != Verdict.VERIFIED) {
            return sentences();
        }
        if (tie == Tie.UNTIED) {
            return Message.of(publicPart ? "audit.headline.public.untied" : "audit.headline.untied", sentences());
        }
        Message good = publicPart ? Message.of("audit.headline.public", sentences()) : sentences();
        return tie == Tie.TIED ? good : Message.of("audit.headline.short-of-tie", good, tie.title(), tie.meaning());
    }

    Message sentences() {
        Verdict verdict = outcome.verdict();
        List<StageResult> stages = outcome.stages();
        List<Stage> passed = with(Status.PASSED, stages);
        List<Stage> skipped = with(Status.SKIPPED, stages).stream()
                .filter(stage -> !outcome.request().asksFor(stage))
                .toList();
        Message headline = switch (verdict) {
            case VERIFIED -> skipped.isEmpty() ? requireNonNull(claim) : Message.of("audit.headline.narrowed", passed);
            case FAILED -> failed(stages);
            case INCOMPLETE -> {
                List<Message> objections = StrictRule.objections(outcome);
                if (!objections.isEmpty()) {
                    yield objections.stream().reduce(Message.of("audit.headline.strict", passed), Headline::both);
                }
                if (publicPart) {
                    yield Message.of("audit.headline.withheld", passed, with(Status.INCOMPLETE, stages));
                }
                if (with(Status.INCOMPLETE, stages).isEmpty()
                        && !passed.isEmpty()
                        && stages.stream()
                                .map(StageResult::stage)
                                .toList()
                                .containsAll(outcome.request().only())) {
                    yield Message.of("audit.headline.unseen");
                }
                yield passed.isEmpty()
                        ? Message.of("audit.headline.nothing")
                        : Message.of("audit.headline.incomplete", passed);
            }
            case UNREADABLE -> Message.of("audit.headline.unreadable");
            case ERROR -> Message.of("audit.headline.error");
        };
        for (ReliedReport report : relied) {
            headline = Message.of("rely.headline", headline, report.voucher(), report.stages());
        }
        return skipped.isEmpty() ? headline : Message.of("audit.headline.skipped", headline, skipped);
    }

    /**
     * The headline of {@code failed}. A failed pin or join means "other files", and is worded apart from evidence that
     * contradicts itself.
     */
    private static Message failed(List<StageResult> stages) {
        Set<String> pins = Stream.of(PinCheck.values()).map(Check::id).collect(Collectors.toSet());
        Function<Predicate<String>, List<Stage>> failing = kind -> stages.stream()
                .filter(stage -> stage.checks().stream()
                        .anyMatch(check -> check.status() == Status.FAILED && kind.test(check.id())))
                .map(StageResult::stage)
                .toList();
        List<Message> sentences = new ArrayList<>();
        if (!failing.apply(pins::contains).isEmpty()) {
            sentences.add(Message.of("audit.headline.other-election"));
        }
        if (!failing.apply(RelyCheck::isOne).isEmpty()) {
            sentences.add(Message.of("rely.headline.failed"));
        }
        List<Stage> contradicted = failing.apply(id -> !pins.contains(id) && !RelyCheck.isOne(id));
        if (!contradicted.isEmpty() || sentences.isEmpty()) {
            sentences.add(Message.of("audit.headline.failed", contradicted));
        }
        return sentences.stream().reduce(Headline::both).orElseThrow();
    }

    private static List<Stage> with(Status status, List<StageResult> stages) {
        return stages.stream()
                .filter(stage -> stage.status() == status)
                .map(StageResult::stage)
                .toList();
    }

    private static Message both(Message first, Message next) {
        return Message.of("audit.headline.both", first, next);
    }
}
