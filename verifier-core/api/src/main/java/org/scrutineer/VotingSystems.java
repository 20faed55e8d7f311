package org.scrutineer;

import java.util.List;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.system.ballots.BallotProofs;
import org.scrutineer.system.belenios.Belenios;
import org.scrutineer.system.beleniosrf.BeleniosRf;
import org.scrutineer.system.egk.Egk;
import org.scrutineer.system.electionguard.ElectionGuard;
import org.scrutineer.system.grnet.Grnet;
import org.scrutineer.system.hat.HatShuffle;
import org.scrutineer.system.ivxv.Ivxv;
import org.scrutineer.system.swisspost.SwissPost;
import org.scrutineer.system.swisspost.SwissPostMix;
import org.scrutineer.system.verificatum.Verificatum;
import org.scrutineer.system.zeus.Zeus;

/** The voting systems that the verifier knows. */
final class VotingSystems {
    /** A system that contains another stands before it: any trace of the larger one selects it. */
    static final List<VotingSystem> ALL = List.of(
            new Ivxv(),
            new Verificatum(),
            new BallotProofs(),
            new ElectionGuard(),
            new Egk(),
            new Belenios(),
            new Zeus(),
            new SwissPost(),
            new SwissPostMix(),
            new Grnet(),
            new BeleniosRf(),
            new HatShuffle());

    private VotingSystems() {}
}
