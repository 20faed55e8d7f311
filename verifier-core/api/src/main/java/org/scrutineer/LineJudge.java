package org.scrutineer;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.scrutineer.ballot.Reason;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.ballots.BallotCheck;
import org.scrutineer.system.ballots.BallotChecker;
import org.scrutineer.system.ballots.BallotLines;
import org.scrutineer.system.ballots.Fault;
import org.scrutineer.system.ballots.Submission;
import org.scrutineer.system.ivxv.container.ReceivedVote;
import org.scrutineer.system.ivxv.container.VoteChecker;

/** Judges the lines of a stream, each as if it had come alone. */
record LineJudge(Optional<BallotChecker<?>> proofs, Optional<VoteChecker> votes, Workers workers) {
    private static final String LINE = "line";

    /** The ids that stand in place of a check's where no ballot could be checked. */
    private static final String NOT_A_BALLOT = "line-form";

    private static final String TOO_LONG = "line-length";

    /**
     * What a line comes to.
     *
     * @param reasons why it is not accepted
     * @param isError whether the one reason is a mistake of the caller's, or a fault of ours, so that the ballot may be good
     */
    record Ruling(List<Reason> reasons, boolean isError, List<Message> warnings) {}

    /** A line whose ruling stands unless a proof of these ballots is false. */
    private record Pending(Ruling ruling, List<Submission> ballots) {
        static Pending refused(String check, Message why, boolean isError) {
            return new Pending(new Ruling(List.of(new Reason(check, why)), isError, List.of()), List.of());
        }

        static Pending error(String check, Message why) {
            return refused(check, why, true);
        }
    }

    List<Ruling> judge(List<LineQueue.Line> lines) {
        List<Pending> pending = workers.map(lines.size(), i -> open(lines.get(i)));
        List<Submission> ballots =
                pending.stream().flatMap(line -> line.ballots().stream()).toList();
        Iterator<List<Fault>> faults = (ballots.isEmpty()
                        ? List.<List<Fault>>of()
                        : proofs.orElseThrow().checkArriving(ballots))
                .iterator();
        List<Ruling> rulings = new ArrayList<>();
        for (Pending line : pending) {
            Set<Reason> reasons = new LinkedHashSet<>(line.ruling().reasons());
            for (int i = 0; i < line.ballots().size(); i++) {
                faults.next()
                        .forEach(fault -> reasons.add(new Reason(fault.check().id(), fault.reason())));
            }
            rulings.add(new Ruling(
                    List.copyOf(reasons), line.ruling().isError(), line.ruling().warnings()));
        }
        return rulings;
    }

    private Pending open(LineQueue.Line line) {
        if (line.isTooLong()) {
            return Pending.refused(TOO_LONG, Message.of("stream.long-line", LineQueue.LONGEST_LINE), false);
        }
        Bytes json = Bytes.of(line.bytes());
        try {
            return ReceivedVote.read(LINE, json).map(this::open).orElseGet(() -> open(BallotLines.parse(LINE, json)));
        } catch (UnreadableException e) {
            return Pending.error(NOT_A_BALLOT, Message.of("stream.unreadable", e.reason()));
        } catch (RuntimeException e) {
            // One line must not end the stream on election day.
            return Pending.error(
                    NOT_A_BALLOT, Message.of("stream.fault", e.getClass().getSimpleName()));
        }
    }

    private Pending open(Submission ballot) {
        if (proofs.isEmpty()) {
            return Pending.error(NOT_A_BALLOT, Message.of("stream.no-key"));
        }
        return proofs.get()
                .setup()
                .parameters()
                .mistakeIn(ballot)
                .map(mistake -> Pending.error(BallotCheck.BALLOT_CONTEXT.id(), mistake))
                .orElseGet(() -> new Pending(new Ruling(List.of(), false, List.of()), List.of(ballot)));
    }

    private Pending open(ReceivedVote vote) {
        if (votes.isEmpty()) {
            return Pending.error(NOT_A_BALLOT, Message.of("stream.no-trust"));
        }
        Optional<Message> mistake = votes.get().mistakeIn(vote);
        if (mistake.isPresent()) {
            return Pending.error(BallotCheck.BALLOT_CONTEXT.id(), mistake.get());
        }
        VoteChecker.Opened opened = votes.get().open(vote);
        return opened.flaw()
                .map(flaw -> Pending.refused(flaw.check().id(), flaw.reason(), false))
                .orElseGet(() -> new Pending(new Ruling(List.of(), false, opened.doubts()), opened.ballots()));
    }
}
