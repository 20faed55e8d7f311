package org.scrutineer.system.ivxv.container;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.system.ballots.Setup;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.ivxv.files.UserTrust;

/** What a stream of ballots is checked against: a key with parameters, a trust root, or both. It has the stage setup alone. */
public final class StreamSetup implements Election {
    private final Optional<ContainedProofs> proofs;
    private Optional<TrustRoot> root = Optional.empty();

    public StreamSetup(Optional<ContainedProofs> proofs) {
        this.proofs = proofs;
    }

    @Override
    public void survey(Audit audit) {
        proofs.ifPresentOrElse(contained -> contained.survey(audit), audit.pins()::withoutElection);
        var unused = audit.pins().takeTestCertificates();
        if (audit.pins().hasTrust()) {
            audit.declare(List.of(ExportCheck.SETUP_TRUST_ROOT));
            List<Path> trusted = audit.pins().takeTrust();
            root = Optional.of(VoteChecker.fitForVotes(
                    UserTrust.load(trusted, List.of(), audit).root(), trusted));
            audit.complete(ExportCheck.SETUP_TRUST_ROOT, 1);
        }
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {}

    @Override
    public Message claim() {
        return Message.of("stream.claim");
    }

    /** Ask only once the setup has passed. */
    public Optional<Setup<?>> proofs() {
        return proofs.map(contained -> contained.setup().orElseThrow());
    }

    /** Ask only once the setup has passed. */
    public Optional<VoteChecker> votes() {
        return root.map(trusted -> new VoteChecker(trusted, proofs().map(Setup::parameters)));
    }
}
