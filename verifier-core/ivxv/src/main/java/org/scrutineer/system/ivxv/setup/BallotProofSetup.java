package org.scrutineer.system.ivxv.setup;

import static org.scrutineer.system.ivxv.files.ExportCheck.SETUP_PROOF_LISTS;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ballots.BallotChecker;
import org.scrutineer.system.ballots.ParameterFile;
import org.scrutineer.system.ballots.ProofStages;
import org.scrutineer.system.ballots.Setup;
import org.scrutineer.system.ivxv.files.Choices;
import org.scrutineer.system.ivxv.files.IvxvFiles;
import org.scrutineer.system.ivxv.files.Need;
import org.scrutineer.system.ivxv.files.ProofParameters;

/**
 * Whether the election has ballot proofs, and what checks them.
 *
 * @param expected whether the parameter file, the processor's parameters or a lifted key announces them
 * @param checker present if the parameter file is there and sound
 */
public record BallotProofSetup(boolean expected, Optional<BallotChecker<?>> checker) {
    /** Checks the parameters against the key and the choices list. */
    static BallotProofSetup verify(
            Audit audit,
            IvxvFiles files,
            Optional<VerifiedKey<?>> key,
            Optional<Choices> choices,
            Need.Listener needs,
            Arithmetic arithmetic) {
        ProofParameters found = files.proofParameters();
        boolean lifted = key.filter(sound -> sound.encoded().isLifted()).isPresent();
        if (lifted) {
            found.require(needs);
        }
        Optional<Setup<?>> setup = found.checks()
                .flatMap(checks -> audit.read(Stage.SETUP, () -> {
                    EvidenceFile file = found.copies().getFirst();
                    ParameterFile parameters = Copies.merge(
                                    found.copies(),
                                    Message.of("ballot-proofs.role.parameters"),
                                    ProofStages::parameters,
                                    ParameterFile::equals)
                            .orElseThrow();
                    compareLists(audit, file, parameters, choices);
                    return files.keys()
                            .first()
                            .filter(copy -> key.isPresent())
                            .flatMap(copy -> checks.verifySetup(
                                    file, parameters, copy.file(), copy.key().der()));
                }));
        return new BallotProofSetup(
                lifted || !found.copies().isEmpty() || files.exportFiles().namesProofParameters(),
                setup.map(sound -> BallotChecker.of(sound, arithmetic)));
    }

    private static void compareLists(
            Audit audit, EvidenceFile file, ParameterFile parameters, Optional<Choices> choices) {
        Map<String, Set<String>> lists = new HashMap<>();
        parameters
                .lists()
                .forEach((id, list) -> lists.put(id, Set.copyOf(list.choices().values())));
        choices.ifPresent(published -> audit.showing(sheet -> sheet.compare(
                        "explain.what.choices",
                        flat(lists),
                        Message.of("explain.from.file", file.path()),
                        flat(published.ids()),
                        Message.of("explain.from.file", published.file().path())))
                .require(
                        lists.equals(published.ids()),
                        SETUP_PROOF_LISTS,
                        Place.of(file),
                        Message.of("export.proof.other-lists")));
        audit.completeOrSkip(SETUP_PROOF_LISTS, choices.isPresent() ? lists.size() : 0);
    }

    private static List<String> flat(Map<String, Set<String>> lists) {
        return lists.entrySet().stream()
                .flatMap(list -> list.getValue().stream().map(choice -> list.getKey() + " " + choice))
                .sorted()
                .toList();
    }
}
