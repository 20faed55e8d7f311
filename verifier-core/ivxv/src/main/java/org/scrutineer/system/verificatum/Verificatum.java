package org.scrutineer.system.verificatum;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** Proof directories of the Verificatum mix-net, on their own. Each session in a package is a claim of its own. */
public final class Verificatum implements VotingSystem {
    @Override
    public String id() {
        return "verificatum";
    }

    @Override
    public List<Check> checks() {
        return List.of(VerificatumCheck.values());
    }

    @Override
    public Optional<Election> recognise(Evidence evidence) {
        Sessions sessions = new Sessions(evidence.files());
        return sessions.isEmpty() ? Optional.empty() : Optional.of(new MixNet(evidence, sessions));
    }

    @Override
    public boolean isSecret(EvidenceFile file) {
        return ProtocolFiles.isSecret(file);
    }

    /** Warns of each private file of a mix server. */
    public static void warnOfSecrets(Evidence evidence, Audit audit) {
        evidence.secrets().forEach(path -> audit.warn(Stage.SETUP, Place.of(path), Message.of("verificatum.secret")));
    }

    private static final class MixNet implements Election {
        private final Evidence evidence;
        private final Sessions sessions;
        private final List<SessionAudit> audits = new ArrayList<>();
        private final Set<String> types = new TreeSet<>();
        private final Set<Sessions.Identity> counted = new HashSet<>();

        MixNet(Evidence evidence, Sessions sessions) {
            this.evidence = evidence;
            this.sessions = sessions;
        }

        @Override
        public void survey(Audit audit) {
            warnOfSecrets(evidence, audit);
            audit.assume(Stage.SETUP, Message.of("verificatum.assumed.input"));
            audit.assume(Stage.SETUP, Message.of("verificatum.assumed.parties"));
            List<Sessions.Found> found = sessions.distinct();
            if (found.isEmpty()) {
                audit.missing(
                        Stage.SETUP, Message.of("verificatum.missing.directory"), Message.of("verificatum.holder"));
            }
            for (Sessions.Found one : found) {
                audit.declare(VerificatumCheck.of(Stage.SETUP));
                audit.attempt(
                        Stage.SETUP,
                        () -> one.open(audit, Stage.SETUP).ifPresent(session -> {
                            types.add(session.type());
                            audits.add(new SessionAudit(
                                    audit,
                                    session,
                                    one.identity().map(counted::add).orElse(true)));
                        }));
            }
            if (audits.size() < found.size()) {
                audits.forEach(session -> session.doubtProofs(Message.of("verificatum.unopened")));
            }
            ResultFiles.survey(audit, evidence.files(), audits, sessions.placed());
        }

        @Override
        public void verify(Audit audit, Arithmetic arithmetic) {
            audits.forEach(session -> session.verify(arithmetic, evidence.scratch()));
        }

        @Override
        public Message claim() {
            return counted.size() == 1
                    ? Message.of("verificatum.claim." + types.iterator().next())
                    : Message.of("verificatum.claim.several", counted.size());
        }
    }
}
