package org.scrutineer.system.ivxv.ballotbox;

import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_CONTENT;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_PERIOD;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_REPLAY;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Chunk;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.EcdsaBatches;
import org.scrutineer.system.ivxv.files.CollectorNonce;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;

/**
 * What the signed inputs imply for each record of the export. None of the processor's outputs has been looked at.
 *
 * @param all in the order of the export
 * @param unapplied the rules that lack an input
 */
record JudgedRecords(EvidenceFile export, List<CastRecord> all, Set<ExportCheck> unapplied) {
    /** A record's signatures cost about as much as this many terms. */
    private static final int WORK_PER_RECORD = 300;

    private record Slice(RecordJudge judge, EcdsaBatches signatures, List<Export.Files> files)
            implements Ciphertexts.Judging {
        @Override
        public <T> List<T> map(Function<RecordJudge.Judged, T> take) {
            return signatures.map(
                    files.size(), WORK_PER_RECORD, (i, decider) -> take.apply(judge.judge(files.get(i), decider)));
        }
    }

    static JudgedRecords of(Audit audit, VerifiedSetup setup, EvidenceFile export, Optional<CollectorNonce> collector) {
        JudgedRecords each = judgeEach(audit, setup, export, collector);
        return each.unapplied.contains(BALLOT_BOX_REPLAY)
                ? each
                : each.with(Replays.mark(each.all, setup.start().orElse(Instant.MIN), setup.workers()));
    }

    /** The archive's directory and the rolls are large, and are dropped when this returns. */
    private static JudgedRecords judgeEach(
            Audit audit, VerifiedSetup setup, EvidenceFile export, Optional<CollectorNonce> collector) {
        Export archive = new Export(export);
        List<Export.Files> files = archive.records();
        Set<String> voters = files.stream().map(one -> one.voter).collect(Collectors.toSet());
        BallotRules rules = BallotRules.of(setup, collector, voters);
        RecordJudge judge =
                new RecordJudge(rules, archive, setup.files().inputs().xml());
        Ciphertexts ciphertexts = Ciphertexts.of(setup, files.size(), audit.focus(), Place.of(export));
        EcdsaBatches signatures = new EcdsaBatches(setup.arithmetic());
        // To explain the proof of one record, no other need be read.
        files.stream()
                .filter(one -> audit.focus().index().equals(OptionalLong.of(one.ordinal)))
                .forEach(one -> ciphertexts.verify(new Slice(judge, signatures, List.of(one))));
        audit.focus().stopIfFoundAtIndex();
        audit.begin(Stage.BALLOT_BOX, files.size(), (double) files.size() * (WORK_PER_RECORD + ciphertexts.work()));
        List<CastRecord> records = new ArrayList<>(files.size());
        for (Chunk chunk : Chunk.cover(files.size(), ciphertexts.chunkSize())) {
            records.addAll(ciphertexts.verify(new Slice(judge, signatures, chunk.of(files))));
        }
        if (archive.strays() > 0) {
            audit.note(Stage.BALLOT_BOX, Place.of(export), Message.of("export.strays", archive.strays()));
        }
        return new JudgedRecords(export, List.copyOf(records), rules.unapplied());
    }

    JudgedRecords with(List<CastRecord> records) {
        return new JudgedRecords(export, records, unapplied);
    }

    /** Whether a record with no flaw is known to be signed, registered and an eligible voter's. */
    boolean areAuthenticated() {
        return Set.of(BALLOT_BOX_CONTENT, BALLOT_BOX_PERIOD).containsAll(unapplied);
    }

    Place place(CastRecord record) {
        return Place.of(export, record.ordinal());
    }
}
