package org.scrutineer.system.ivxv.processing;

import static org.scrutineer.system.ivxv.files.ExportCheck.PROCESSING_ANONYMISE;
import static org.scrutineer.system.ivxv.files.ExportCheck.PROCESSING_LISTS;
import static org.scrutineer.system.ivxv.files.ExportCheck.PROCESSING_LOGS;
import static org.scrutineer.system.ivxv.files.ExportCheck.PROCESSING_REVOKE;
import static org.scrutineer.system.ivxv.files.ExportCheck.PROCESSING_SIGNED_CHECKSUMS;
import static org.scrutineer.system.ivxv.files.ExportCheck.PROCESSING_SQUASH;
import static org.scrutineer.system.ivxv.files.ExportCheck.PROCESSING_VOTERS;
import static org.scrutineer.system.ivxv.files.IvxvCheck.PROCESSING_CHECKSUM;
import static org.scrutineer.system.ivxv.files.IvxvCheck.PROCESSING_ELECTION;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ivxv.ballotbox.AcceptedBallots;
import org.scrutineer.system.ivxv.ballotbox.CastRecord;
import org.scrutineer.system.ivxv.ballotbox.Expected;
import org.scrutineer.system.ivxv.ballotbox.ListedBallot;
import org.scrutineer.system.ivxv.ballotbox.Logs;
import org.scrutineer.system.ivxv.ballotbox.ProcessedBox;
import org.scrutineer.system.ivxv.ballotbox.ProcessorDecisions;
import org.scrutineer.system.ivxv.ballotbox.Squash;
import org.scrutineer.system.ivxv.files.Box;
import org.scrutineer.system.ivxv.files.Boxes;
import org.scrutineer.system.ivxv.files.Cell;
import org.scrutineer.system.ivxv.files.Documents;
import org.scrutineer.system.ivxv.files.Outputs;
import org.scrutineer.system.ivxv.setup.Checksums;
import org.scrutineer.system.ivxv.setup.FileBinding;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;

/** Works out the re-votes, the revocations and the anonymised box, and then compares every output of the processor. */
public final class ProcessingStage {
    private final Audit audit;
    private final VerifiedSetup setup;
    private final Outputs outputs;
    private final Boxes.Slot anonymised;
    private final Checksums checksums;

    /** The kept ballots, parted by the revocations. */
    private record Parted(Expected revoked, Expected counted) {}

    public ProcessingStage(Audit audit, VerifiedSetup setup) {
        this.audit = audit;
        this.setup = setup;
        this.outputs = setup.files().exportFiles().outputs();
        this.anonymised = setup.boxes().anonymised().used();
        this.checksums = setup.checksums(audit, PROCESSING_SIGNED_CHECKSUMS);
    }

    /** Checks that the anonymised box names this election and fits its checksums, which needs no export. */
    public void verifyBinding() {
        FileBinding binding = setup.binding(audit, PROCESSING_ELECTION, PROCESSING_CHECKSUM);
        binding.check(anonymised);
        binding.finish();
        anonymised.copies().forEach(box -> checksums.verifyAll(box.file()));
    }

    public CountedBallots verify(AcceptedBallots ballots) {
        audit.begin(Stage.PROCESSING, ballots.accepted().size(), 0);
        audit.assume(Stage.PROCESSING, Message.of("export.assumed.paper"));
        ProcessorDecisions decisions = ballots.decisions();
        Squash squash = Squash.of(ballots.accepted(), decisions.kept(), setup.workers());
        CountedBallots result = new CountedBallots(squash, Revocations.verify(audit, setup));

        boolean certain = result.certainty() == Revocations.Certainty.AS_NAMED;
        if (!certain || setup.key().isEmpty()) {
            audit.hold(Stage.PROCESSING);
            doubtRevocations(result);
        }
        Parted parted = certain
                ? new Parted(Expected.exactly(result.revoked()), Expected.exactly(result.counted()))
                : followProcessor(squash.kept(), decisions);
        List<CastRecord> undecided = undecided(ballots, squash);
        Expected kept = Expected.exactly(squash.kept()).allowing(undecided);
        Expected counted = parted.counted().allowing(undecided);
        Expected removed = Expected.exactly(Stream.concat(squash.superseded().stream(), squash.invalid().stream())
                        .toList())
                .allowing(ballots.unsettled())
                .allowing(undecided);

        if (compareBoxes(2, kept, PROCESSING_SQUASH, decisions)) {
            audit.complete(PROCESSING_SQUASH, kept.required().size());
        }
        if (!compareBoxes(3, counted, PROCESSING_REVOKE, decisions)) {
            audit.skip(PROCESSING_REVOKE);
        } else if (certain) {
            audit.complete(PROCESSING_REVOKE, counted.required().size());
        }
        anonymised.copies().forEach(box -> compareAnonymised(box, counted));
        if (certain && undecided.isEmpty() && !anonymised.copies().isEmpty()) {
            audit.complete(PROCESSING_ANONYMISE, anonymised.copies().getFirst().size());
        }
        checksums.finish();
        audit.completeOrSkip(
                PROCESSING_LOGS,
                Logs.verify(audit, setup, 2, removed, PROCESSING_LOGS)
                        + (long) Logs.verify(audit, setup, 3, parted.revoked().allowing(undecided), PROCESSING_LOGS)
                        + Logs.verify(audit, setup, 4, counted, PROCESSING_LOGS));
        outputs.voterLists().forEach(file -> audit.attempt(Stage.PROCESSING, () -> compareVoters(file, kept, counted)));
        audit.completeOrSkip(PROCESSING_VOTERS, outputs.voterLists().size());
        return result;
    }

    /** Only the second box tells what the processor chose where it was free to. Without it, such a voter's records are open. */
    private static List<CastRecord> undecided(AcceptedBallots ballots, Squash squash) {
        if (ballots.decisions().hasSecondBox()) {
            return List.of();
        }
        Set<String> voters = new HashSet<>(squash.votersWithChoice());
        ballots.unsettled().forEach(record -> voters.add(record.voter()));
        return Stream.concat(ballots.accepted().stream(), ballots.unsettled().stream())
                .filter(record -> voters.contains(record.voter()))
                .toList();
    }

    /**
     * A list that is not at hand could revoke or restore any voter, but cannot add a ballot. So the third box is taken at its
     * word on who remains; without that box, the later files may lack any ballot.
     */
    private Parted followProcessor(List<CastRecord> kept, ProcessorDecisions decisions) {
        Optional<ProcessedBox> third = audit.read(
                Stage.PROCESSING, () -> outputs.boxes(3).stream().findFirst().map(decisions::box));
        if (third.isEmpty()) {
            return new Parted(new Expected(List.of(), kept), new Expected(List.of(), kept));
        }
        Set<String> listed =
                third.get().ballots().stream().map(ListedBallot::key).collect(Collectors.toSet());
        Predicate<CastRecord> remains = record -> listed.contains(record.key());
        return new Parted(
                Expected.exactly(kept.stream().filter(remains.negate()).toList()),
                Expected.exactly(kept.stream().filter(remains).toList()));
    }

    /** Says so if the lists in the package do not lead to the organiser's anonymised box. */
    private void doubtRevocations(CountedBallots result) {
        List<CastRecord> counted = result.counted();
        for (Box box : anonymised.copies()) {
            List<Digest> listed =
                    box.ballots().stream().map(Box.Ballot::ciphertext).toList();
            if (result.certainty() == Revocations.Certainty.AS_FOUND
                    && !Expected.exactly(counted)
                            .isMetBy(listed, record -> record.votes().values().stream(), setup.workers())) {
                audit.doubt(PROCESSING_LISTS, Place.of(box.file()), Message.of("export.list.other-outcome"));
            }
        }
    }

    /** Says whether the package has such a box. */
    private boolean compareBoxes(int step, Expected expected, Check check, ProcessorDecisions decisions) {
        BiConsumer<ListedBallot, Place> extra =
                (ballot, place) -> audit.showing(sheet -> ballot.showUnexpected(sheet, place))
                        .fail(check, place, Message.of("export.box.extra." + step, new Message.Personal(ballot.key())));
        for (EvidenceFile file : outputs.boxes(step)) {
            audit.attempt(Stage.PROCESSING, () -> {
                decisions.box(file).compare(audit, setup, step, expected, check, extra);
                checksums.verifyAll(file);
            });
        }
        return !outputs.boxes(step).isEmpty();
    }

    /** The box must hold each counted ciphertext under its voter's district and parish, in any order. */
    private void compareAnonymised(Box box, Expected counted) {
        Set<Digest> unplaced = counted.unplaced(record -> record.votes().values().stream());
        BiFunction<String, Digest, Box.Ballot> anywhere =
                (question, vote) -> new Box.Ballot(new Cell("", "", question), vote);
        counted.compare(
                box.ballots().stream()
                        .map(ballot -> unplaced.contains(ballot.ciphertext())
                                ? anywhere.apply(ballot.cell().question(), ballot.ciphertext())
                                : ballot)
                        .toList(),
                record -> record.votes().entrySet().stream()
                        .map(vote -> record.entry()
                                .filter(voter -> !unplaced.contains(vote.getValue()))
                                .map(voter -> new Box.Ballot(
                                        new Cell(voter.district(), voter.parish(), vote.getKey()), vote.getValue()))
                                .orElseGet(() -> anywhere.apply(vote.getKey(), vote.getValue()))),
                setup.workers(),
                i -> audit.showing(sheet -> sheet.personal(
                                own -> box.showUnmatched(own, i, Focus.from("–", "explain.from.processed"))))
                        .fail(PROCESSING_ANONYMISE, Place.of(box.file(), i), Message.of("export.box.extra.4")),
                record -> audit.showing(sheet -> record.showLacking(sheet, Place.of(box.file())))
                        .fail(
                                PROCESSING_ANONYMISE,
                                Place.of(box.file()),
                                Message.of("export.box.lacks.4", record.describe())));
    }

    /** Only its folder tells whether a list of internet voters was made before the revocations or after. If that does not, either will do. */
    private void compareVoters(EvidenceFile file, Expected kept, Expected counted) {
        Set<String> unplaced = kept.unplaced(record -> Stream.of(record.voter()));
        List<String> listed = new ArrayList<>();
        String election = JsonReader.read(
                file,
                json -> Documents.read(json, JsonReader.member("onlinevoters", () -> {
                    json.object(district -> json.object(
                            parish -> json.array(() -> listed.add(row(unplaced, district, parish, json.string())))));
                    return true;
                })));
        boolean early = liesWith(file, outputs.boxes(2).stream());
        boolean late = liesWith(
                file,
                Stream.concat(
                        outputs.boxes(3).stream(), anonymised.copies().stream().map(Box::file)));
        boolean fits = ((early || !late) && fits(listed, kept, unplaced))
                || ((late || !early) && fits(listed, counted, unplaced));
        List<CastRecord> due = (late && !early ? counted : kept).required();
        Message differs = Message.of("export.voters.differ", listed.size(), due.size());
        audit.showing(sheet -> sheet.compare(
                                "explain.what.count",
                                Focus.in(file, listed.size()),
                                Focus.from(due.size(), "explain.from.processed"))
                        .personal(own -> own.compare(
                                "explain.what.voters",
                                listed,
                                Message.of("explain.from.file", file.path()),
                                due.stream()
                                        .map(record -> row(unplaced, record))
                                        .toList(),
                                Message.of("explain.from.processed"))))
                .require(fits, PROCESSING_VOTERS, Place.of(file), differs);
        FileBinding.requireElection(audit, PROCESSING_VOTERS, Place.of(file), election, setup.election());
    }

    private static boolean liesWith(EvidenceFile file, Stream<EvidenceFile> boxes) {
        return boxes.anyMatch(box -> box.folder().equals(file.folder()));
    }

    private boolean fits(List<String> listed, Expected expected, Set<String> unplaced) {
        return expected.isMetBy(listed, record -> Stream.of(row(unplaced, record)), setup.workers());
    }

    private static String row(Set<String> unplaced, CastRecord record) {
        return record.entry()
                .map(voter -> row(unplaced, voter.district(), voter.parish(), record.voter()))
                .orElse(record.voter());
    }

    private static String row(Set<String> unplaced, String district, String parish, String voter) {
        return unplaced.contains(voter) ? voter : String.join("\t", district, parish, voter);
    }
}
