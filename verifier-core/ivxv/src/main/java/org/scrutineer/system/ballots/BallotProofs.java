package org.scrutineer.system.ballots;

import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.BallotProofFormat;
import org.scrutineer.system.shared.Roles;

/** Ballot proofs on their own: a stand-alone package of format 1, or the files of the authors' prototype. */
public final class BallotProofs implements VotingSystem {
    @Override
    public String id() {
        return Role.SYSTEM;
    }

    @Override
    public List<Check> checks() {
        return List.of(BallotCheck.values());
    }

    @Override
    public Optional<Election> recognise(Evidence evidence) {
        Optional<Roles<Role>> files = Role.among(evidence);
        List<EvidenceFile> prototypes = PrototypePackage.among(evidence.files().stream()
                .filter(file -> !BallotProofFormat.owns(file))
                .toList());
        if (files.isPresent() && !prototypes.isEmpty()) {
            throw prototypes.getFirst().unreadable(Message.of("ballot-proofs.two-formats"));
        }
        if (files.isPresent()) {
            return Optional.of(new BallotPackage(files.get(), Optional.empty()));
        }
        return prototypes.isEmpty() ? Optional.empty() : Optional.of(new PrototypePackage(prototypes));
    }

    /** Whether the files are of ballot proofs, so that a key among them need not mean IVXV. */
    public static boolean haveTrace(Evidence evidence) {
        return Role.among(evidence).isPresent();
    }

    /**
     * One ballot. Without a {@code proof}, its file is a JSON object like a line of a package. With one, its file is the
     * ciphertext, and {@code context} has its voter, and its list and question unless there is only one.
     */
    public static Election single(
            EvidenceFile ballot,
            Optional<EvidenceFile> proof,
            Map<String, String> context,
            EvidenceFile key,
            EvidenceFile parameters) {
        Function<Setup<?>, Submission> reader = setup -> {
            if (proof.isEmpty()) {
                return BallotLines.parse(ballot.path(), ballot.content());
            }
            BiFunction<String, Collection<String>, String> value =
                    (name, known) -> Optional.ofNullable(context.get(name))
                            .or(() -> known.size() == 1 ? known.stream().findFirst() : Optional.empty())
                            .orElseThrow(() -> ballot.unreadable(Message.of("ballot-proofs.no-context", name)));
            Submission submission = new Submission(
                    value.apply("voter", List.of()),
                    value.apply("list", setup.parameters().lists().keySet()),
                    value.apply("question", setup.parameters().questions()),
                    ballot.content().head(Limits.SMALL_FILE_BYTES),
                    proof.get().content().head(Limits.SMALL_FILE_BYTES));
            setup.parameters().mistakeIn(submission).ifPresent(mistake -> {
                throw ballot.unreadable(mistake);
            });
            return submission;
        };
        List<EvidenceFile> sent =
                Stream.concat(Stream.of(ballot), proof.stream()).toList();
        var stated = Map.of(Role.KEY, List.of(key), Role.PARAMETERS, List.of(parameters), Role.BALLOTS, sent);
        return new BallotPackage(new Roles<>(Role.SYSTEM, new EnumMap<>(stated)), Optional.of(reader));
    }
}
