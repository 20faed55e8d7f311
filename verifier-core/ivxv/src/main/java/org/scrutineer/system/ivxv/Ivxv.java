package org.scrutineer.system.ivxv;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Joints;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.ZipArchive;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ballots.BallotCheck;
import org.scrutineer.system.ballots.BallotProofs;
import org.scrutineer.system.ivxv.ballotbox.RecordJudge;
import org.scrutineer.system.ivxv.container.ReceivedVote;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.ivxv.files.ExportFiles;
import org.scrutineer.system.ivxv.files.ExportNames;
import org.scrutineer.system.ivxv.files.Inventory;
import org.scrutineer.system.ivxv.files.IvxvCheck;
import org.scrutineer.system.ivxv.files.Role;
import org.scrutineer.system.ivxv.files.RoleSniffer;
import org.scrutineer.system.ivxv.mix.MixStage;
import org.scrutineer.system.verificatum.Sessions;
import org.scrutineer.system.verificatum.Verificatum;
import org.scrutineer.system.verificatum.VerificatumCheck;

/** Estonia's IVXV, in its formats of 2023, 2024 and 2025. */
public final class Ivxv implements VotingSystem {
    static final List<Check> CHECKS = Stream.<Check>concat(
                    Stream.of(IvxvCheck.values()), VerificatumCheck.of(Stage.SHUFFLE).stream())
            .toList();

    @Override
    public String id() {
        return "ivxv";
    }

    @Override
    public List<Check> checks() {
        return Stream.<List<? extends Check>>of(
                        CHECKS, List.of(ExportCheck.values()), BallotCheck.ofSetup(), BallotCheck.ofBallots())
                .<Check>flatMap(List::stream)
                .toList();
    }

    @Override
    public Optional<Election> recognise(Evidence evidence) {
        Inventory inventory = new Inventory(evidence, RoleSniffer::atStart);
        Sessions sessions = new Sessions(evidence.files());
        // Stand-alone ballot proofs have a key of the same format.
        boolean onlyKey = inventory.traces().equals(Set.of(Role.KEY));
        boolean traced = onlyKey
                ? !BallotProofs.haveTrace(evidence)
                : !inventory.traces().isEmpty();
        return traced || sessions.haveSid(MixStage.SID) || ExportFiles.haveTrace(evidence)
                ? Optional.of(new IvxvPipeline(evidence, sessions))
                : Optional.empty();
    }

    @Override
    public boolean contains(VotingSystem other) {
        return other instanceof Verificatum || other instanceof BallotProofs;
    }

    @Override
    public Joints joints() {
        return new IvxvJoints();
    }

    /** A saved vote is a signed container with a ballot in it, bare or in the response of the verification service. */
    @Override
    public Optional<Digest> tracker(EvidenceFile file) {
        if (JsonKeys.ALL.has(file, "Vote") || JsonKeys.ALL.has(file, "result", "error")) {
            return ReceivedVote.read(file.path(), Bytes.of(file.smallContent()))
                    .map(vote -> Digest.of(vote.container()));
        }
        boolean isVote = file.headText(2).equals("PK")
                && Evidence.namesIn(file).anyMatch(name -> name.endsWith(RecordJudge.BALLOT));
        return isVote ? Optional.of(file.sha256()) : Optional.empty();
    }

    @Override
    public boolean keepsWhole(ZipArchive archive) {
        return ExportNames.isExport(archive);
    }

    @Override
    public boolean isRecord(String path) {
        return ExportNames.isRecord(path);
    }

    @Override
    public boolean isSearchedRecord(String path) {
        return ExportNames.isRequest(path);
    }

    @Override
    public boolean isRecordName(String name) {
        return ExportNames.isRecordName(name);
    }

    @Override
    public boolean isPersonal(String text) {
        return ExportNames.isPersonal(text);
    }

    @Override
    public Optional<String> folderOfLooseRecord(String path) {
        return ExportNames.folderOfRecord(path);
    }
}
