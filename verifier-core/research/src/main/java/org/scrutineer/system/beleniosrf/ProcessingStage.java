package org.scrutineer.system.beleniosrf;

import static org.scrutineer.system.beleniosrf.RfCheck.PROCESSING_ONE_BALLOT;

import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.DigestSet;
import org.scrutineer.model.Stage;

/** No credential has two ballots. Voting again is not allowed: the server could pass off an old ballot as the new one. */
final class ProcessingStage implements BallotReader {
    private final Setup setup;
    private final Audit audit;
    private final DigestSet seen = new DigestSet();

    ProcessingStage(Setup setup) {
        this.setup = setup;
        this.audit = setup.audit();
        audit.count(PROCESSING_ONE_BALLOT, 0);
    }

    @Override
    public Stage stage() {
        return Stage.PROCESSING;
    }

    @Override
    public Runnable read(JsonTree ballot, Place place) {
        try {
            setup.values(PROCESSING_ONE_BALLOT, place).g1(ballot.get("credential"));
        } catch (Refuted e) {
            // The ballot box fails for it. Here it might be a second spelling of another ballot's credential.
            return () -> audit.doubt(PROCESSING_ONE_BALLOT, place, e.reason());
        }
        Digest name = Credentials.name(ballot.get("credential"));
        return () -> audit.showing(
                        sheet -> sheet.read("explain.what.repeated", Focus.in(place, ballot.string("credential"))))
                .expect(seen.add(name.bytes()), PROCESSING_ONE_BALLOT, place);
    }

    @Override
    public void finish(boolean whole) {
        if (whole) {
            audit.close(stage());
        }
    }
}
