package org.scrutineer.system.beleniosrf;

import static org.scrutineer.system.beleniosrf.RfCheck.BALLOT_BOX_ELEMENTS;
import static org.scrutineer.system.beleniosrf.RfCheck.BALLOT_BOX_LISTED;
import static org.scrutineer.system.beleniosrf.RfCheck.BALLOT_BOX_SIGNATURE;
import static org.scrutineer.system.shared.Outcome.reportedAs;

import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.math.pairing.G2;
import org.scrutineer.math.pairing.PairingEquation;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.signature.CiphertextSignature;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.pairing.PairingClaims;

/** Each ballot's ciphertext is signed under a listed credential. */
final class BoxStage implements BallotReader {
    static final int PAIRINGS = 7;

    private final Setup setup;
    private final ClaimQueue<PairingEquation> queue;
    private final G1 z;

    BoxStage(Setup setup) {
        this.setup = setup;
        this.queue = PairingClaims.queue(setup.engine());
        setup.audit().count(BALLOT_BOX_SIGNATURE, 0);
        this.z = setup.generator("z");
        count(0);
    }

    @Override
    public Stage stage() {
        return Stage.BALLOT_BOX;
    }

    @Override
    public Runnable read(JsonTree ballot, Place place) {
        Values values = setup.values(BALLOT_BOX_ELEMENTS, place);
        Cipher<G1> cipher = values.cipher(ballot);
        CiphertextSignature signature = new CiphertextSignature(
                values.g1(ballot.get("sigma1")),
                values.g1(ballot.get("sigma2")),
                values.g1(ballot.get("sigma3")),
                values.g2(ballot.get("sigma4")));
        G2 x2 = setup.credentials()
                .x2(Credentials.name(ballot.get("credential")))
                .orElseThrow(() -> Refuted.of(BALLOT_BOX_LISTED, place)
                        .showing(
                                sheet -> sheet.read("explain.what.key", Focus.in(place, ballot.string("credential")))));
        return () -> {
            count(1);
            queue.add(signature.equations(z, x2, cipher), reportedAs(setup.audit(), BALLOT_BOX_SIGNATURE, place));
        };
    }

    @Override
    public boolean isExhausted() {
        return queue.isExhausted();
    }

    @Override
    public void finish(boolean whole) {
        queue.settle();
        if (whole && !isExhausted()) {
            setup.audit().close(stage());
        }
    }

    private void count(int ballots) {
        setup.audit().count(BALLOT_BOX_LISTED, ballots);
        setup.audit().count(BALLOT_BOX_ELEMENTS, ballots);
    }
}
