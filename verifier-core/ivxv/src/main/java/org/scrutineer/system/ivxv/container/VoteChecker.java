package org.scrutineer.system.ivxv.container;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Check;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.signed.Container;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.Qualification;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.signed.Vote;
import org.scrutineer.signed.XmlSignature;
import org.scrutineer.signed.XmlTools;
import org.scrutineer.system.ballots.ParameterFile;
import org.scrutineer.system.ballots.Submission;
import org.scrutineer.system.ivxv.ballotbox.RecordJudge;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.ivxv.files.UserTrust;

/**
 * Checks signed votes as they arrive, each by itself. It gives the ballots of a good one, whose proofs the caller may then
 * check with those of other votes. Thread-safe.
 */
public final class VoteChecker {
    /** A vote takes about 10 KB. One that unpacks to far more would hold up all that wait behind it. */
    private static final int MOST_UNPACKED_BYTES = 128 << 10;

    private final TrustRoot root;
    private final Optional<ParameterFile> parameters;
    private final XmlTools xml = new XmlTools();

    /** A check that a vote fails. It never names the voter. */
    public record Flaw(Check check, Message reason) {}

    /**
     * What a vote comes to, but for its ballots' proofs.
     *
     * @param doubts what is unusual about a vote that is not plainly bad
     * @param ballots none if there is a flaw, or if the election has no proofs
     */
    public record Opened(Optional<Flaw> flaw, List<Message> doubts, List<Submission> ballots) {}

    VoteChecker(TrustRoot root, Optional<ParameterFile> parameters) {
        this.root = root;
        this.parameters = parameters;
    }

    /** For an election with no ballot proofs. Throws {@link UnreadableException} if the files make no trust root. */
    public static VoteChecker trusting(List<Path> paths) {
        return new VoteChecker(fitForVotes(UserTrust.rootOf(paths), paths), Optional.empty());
    }

    /** A root that can accept no vote is the caller's mistake, and must not look like votes that are all bad. */
    static TrustRoot fitForVotes(TrustRoot root, List<Path> paths) {
        if (!root.hasTimestampAuthority()) {
            throw new UnreadableException(paths.getFirst().toString(), Message.of("export.vote.no-unit"));
        }
        return root;
    }

    /** For an election whose ballots must have proofs. */
    public VoteChecker withProofs(ParameterFile file) {
        return new VoteChecker(root, Optional.of(file));
    }

    /** What the caller has left out or got wrong. No voter can cause any of it. */
    public Optional<Message> mistakeIn(ReceivedVote vote) {
        if (vote.timestamp().isEmpty() || vote.status().isEmpty()) {
            return Optional.of(Message.of("export.vote.unqualified"));
        }
        if (!Qualification.haveTheirForms(
                whole(vote.timestamp().get()), whole(vote.status().get()))) {
            return Optional.of(Message.of("export.vote.garbled-evidence"));
        }
        if (vote.voter().filter(String::isEmpty).isPresent()) {
            return Optional.of(Message.of("ballot-proofs.no-voter"));
        }
        return parameters.isEmpty()
                ? vote.list().map(list -> Message.of("export.vote.list-without-proofs"))
                : parameters
                        .get()
                        .mistakeInList(parameters.get().listOrOnly(vote.list()).orElse(""));
    }

    /** Judges a vote in which {@link #mistakeIn} finds nothing. */
    public Opened open(ReceivedVote vote) {
        try {
            Vote read = Vote.read(whole(vote.container()), xml, MOST_UNPACKED_BYTES);
            Container container = read.container();
            List<Message> doubts = new ArrayList<>(read.doubts());
            for (XmlSignature signature : container.signatures()) {
                signature.verify(container.files());
                byte[] timestamp = whole(vote.timestamp().orElseThrow());
                doubts.addAll(Qualification.verify(
                                signature, timestamp, whole(vote.status().orElseThrow()), root)
                        .doubts());
            }
            return readBallots(
                    vote,
                    container,
                    doubts.stream()
                            .map(doubt -> Message.of("export.doubtful-container", doubt))
                            .toList());
        } catch (Defect e) {
            return flawed(ExportCheck.answeringFor(e), Message.of("export.bad-container", e.reason()));
        }
    }

    private Opened readBallots(ReceivedVote vote, Container container, List<Message> doubts) {
        if (!VoteContent.isSignedBy(container, vote.voter())) {
            return flawed(ExportCheck.BALLOT_BOX_SIGNER, Message.of("export.vote.other-signer"));
        }
        if (parameters.isEmpty()) {
            return container.files().keySet().stream().allMatch(name -> name.endsWith(RecordJudge.BALLOT))
                    ? new Opened(Optional.empty(), doubts, List.of())
                    : flawed(ExportCheck.BALLOT_BOX_CONTENT, Message.of("export.vote.other-file"));
        }
        VoteContent content = VoteContent.of(
                container,
                parameters.get(),
                parameters.get().listOrOnly(vote.list()).orElseThrow());
        return content.isWhole()
                ? new Opened(Optional.empty(), doubts, content.ballots())
                : flawed(ExportCheck.BALLOT_PROOFS_PRESENT, VoteContent.NOT_WHOLE);
    }

    private static byte[] whole(Bytes bytes) {
        return bytes.head(Math.toIntExact(bytes.size()));
    }

    private static Opened flawed(Check check, Message reason) {
        return new Opened(Optional.of(new Flaw(check, reason)), List.of(), List.of());
    }
}
