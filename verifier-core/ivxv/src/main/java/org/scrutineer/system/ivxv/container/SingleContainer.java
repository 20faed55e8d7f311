package org.scrutineer.system.ivxv.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_CERTIFICATE;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_SIGNATURE;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_STATUS;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_TIMESTAMP;
import static org.scrutineer.system.ivxv.files.ExportCheck.SETUP_TRUST_ROOT;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.Anchor;
import org.scrutineer.signed.Container;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.Qualification;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.signed.Vote;
import org.scrutineer.signed.XmlSignature;
import org.scrutineer.signed.XmlTools;
import org.scrutineer.system.ivxv.ballotbox.RecordJudge;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.ivxv.files.Signers;
import org.scrutineer.system.ivxv.files.UserTrust;
import org.scrutineer.system.ivxv.setup.Authorities;

/** One signed container by itself: a vote, or any of the organiser's inputs. */
public final class SingleContainer implements Election {
    private static final String STAGE_WORDS = "export.single.stage.";
    private static final List<Check> CHECKS =
            List.of(BALLOT_BOX_SIGNATURE, BALLOT_BOX_CERTIFICATE, BALLOT_BOX_TIMESTAMP, BALLOT_BOX_STATUS);

    private final List<Path> paths;
    private final EvidenceFile file;
    private final List<EvidenceFile> timeEvidence;
    private final boolean isVote;
    private final Optional<String> voter;
    private final Optional<ContainedProofs> proofs;
    private Optional<Authorities> authorities = Optional.empty();
    private Optional<Container> container = Optional.empty();

    /**
     * Takes the files.
     *
     * @param paths where they lie on disk, if they do
     * @param timeEvidence a vote's timestamp and status response, or nothing if the signatures carry their own
     * @param isVote whether it is given as a vote, and so must be one
     * @param voter who must have signed, if anyone is named
     */
    public SingleContainer(
            List<Path> paths,
            EvidenceFile file,
            List<EvidenceFile> timeEvidence,
            boolean isVote,
            Optional<String> voter,
            Optional<ContainedProofs> proofs) {
        this.paths = paths;
        this.isVote = isVote;
        this.voter = voter;
        this.proofs = proofs;
        this.file = file;
        this.timeEvidence = timeEvidence;
    }

    public static boolean looksLikeOne(EvidenceFile file) {
        return new String(file.head(2), ISO_8859_1).equals("PK") || file.name().matches("(?i).*\\.(bdoc|asice)");
    }

    @Override
    public void survey(Audit audit) {
        audit.declare(List.of(SETUP_TRUST_ROOT));
        audit.declare(CHECKS);
        audit.declare(List.of(ExportCheck.BALLOT_BOX_AUTHORITIES));
        voter.ifPresent(named -> audit.declare(List.of(ExportCheck.BALLOT_BOX_SIGNER)));
        audit.facts().reword(STAGE_WORDS, Stage.BALLOT_BOX);
        if (proofs.isEmpty()) {
            audit.facts().reword(STAGE_WORDS, Stage.SETUP);
            audit.pins().withoutElection();
            audit.assume(Stage.SETUP, Message.of("export.single.assumed"));
        }
        boolean testCertificates = audit.pins().takeTestCertificates();
        audit.facts().role(file, Message.of("export.role.container"));
        timeEvidence.forEach(evidence -> audit.facts().role(evidence, Message.of("export.role.time-evidence")));
        proofs.ifPresent(contained -> contained.survey(audit));
        List<Path> trusted = audit.pins().takeTrust();
        if (trusted.isEmpty()) {
            throw file.unreadable(Message.of("ballot-proofs.no-context", "trust"));
        }
        authorities = audit.read(Stage.SETUP, () -> Optional.of(UserTrust.load(trusted, paths, audit)))
                .map(trust -> new Authorities(trust.root(), trust.confirmed(), testCertificates));
        if (!timeEvidence.isEmpty()) {
            authorities.ifPresent(known -> VoteChecker.fitForVotes(known.root(), trusted));
            if (!Qualification.haveTheirForms(
                    timeEvidence.getFirst().smallContent(),
                    timeEvidence.getLast().smallContent())) {
                throw file.unreadable(Message.of("export.vote.garbled-evidence"));
            }
        }
        audit.completeOrSkip(SETUP_TRUST_ROOT, authorities.stream().count());
        try {
            container = Optional.of(isVote ? readVote(audit) : Container.read(file.content(), new XmlTools()));
        } catch (Defect e) {
            audit.unreadable(Stage.BALLOT_BOX, file.unreadable(Message.of("export.garbled-container", e.reason())));
        }
        container.ifPresent(read -> audit.pins().signers().voters(Place.of(file), Signers.of(read)));
    }

    private Container readVote(Audit audit) throws Defect {
        Vote vote = Vote.read(Container.whole(file.content()), new XmlTools());
        if (vote.container().files().keySet().stream().noneMatch(name -> name.endsWith(RecordJudge.BALLOT))) {
            audit.unreadable(Stage.BALLOT_BOX, file.unreadable(Message.of("export.vote.no-ballot")));
        }
        vote.doubts()
                .forEach(doubt ->
                        audit.warn(Stage.BALLOT_BOX, Place.of(file), Message.of("export.doubtful-container", doubt)));
        return vote.container();
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        if (authorities.isEmpty() || container.isEmpty()) {
            return;
        }
        Place place = Place.of(file);
        List<Anchor> anchors = new ArrayList<>();
        for (XmlSignature signature : container.get().signatures()) {
            audit.note(
                    Stage.BALLOT_BOX,
                    place,
                    Message.of(
                            "export.single.signer",
                            new Message.Personal(signature.signer().commonName())));
            try {
                signature.verify(container.get().files());
                Qualification qualified =
                        qualify(audit, signature, authorities.get().root());
                anchors.addAll(qualified.anchors());
                qualified
                        .doubts()
                        .forEach(doubt ->
                                audit.warn(Stage.BALLOT_BOX, place, Message.of("export.doubtful-container", doubt)));
            } catch (Defect e) {
                if (e.isOfUnknownAlgorithm()) {
                    audit.unreadable(
                            Stage.BALLOT_BOX, file.unreadable(Message.of("export.garbled-container", e.reason())));
                    return;
                }
                audit.fail(ExportCheck.answeringFor(e), place, Message.of("export.bad-container", e.reason()));
                return;
            }
        }
        CHECKS.forEach(
                check -> audit.complete(check, container.get().signatures().size()));
        if (voter.isPresent()) {
            if (!VoteContent.isSignedBy(container.get(), voter)) {
                audit.fail(ExportCheck.BALLOT_BOX_SIGNER, place, Message.of("export.vote.other-signer"));
            }
            audit.complete(ExportCheck.BALLOT_BOX_SIGNER, 1);
        }
        authorities.get().verify(audit, ExportCheck.BALLOT_BOX_AUTHORITIES, anchors.stream());
        proofs.ifPresent(contained -> contained.verify(audit, arithmetic, file, container.get()));
    }

    private Qualification qualify(Audit audit, XmlSignature signature, TrustRoot root) throws Defect {
        if (!timeEvidence.isEmpty()) {
            return Qualification.verify(
                    signature,
                    timeEvidence.getFirst().smallContent(),
                    timeEvidence.getLast().smallContent(),
                    root);
        }
        if (signature.hasEmbeddedTimestamp()) {
            return Qualification.verifyEmbedded(signature, root);
        }
        Qualification untimed = Qualification.verifyCertificate(signature, root);
        List.of(BALLOT_BOX_TIMESTAMP, BALLOT_BOX_STATUS)
                .forEach(check -> audit.doubt(
                        check,
                        Place.of(file),
                        Message.of("export.single." + (check == BALLOT_BOX_STATUS ? "no-status" : "no-timestamp"))));
        return untimed;
    }

    @Override
    public Message claim() {
        return Message.of("export.single.claim");
    }
}
