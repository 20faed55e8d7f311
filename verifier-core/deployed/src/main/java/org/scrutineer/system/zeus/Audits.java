package org.scrutineer.system.zeus;

import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_AUDIT;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** Checks the ballots that voters had opened in public, to see that their browsers encrypt what they choose. */
final class Audits {
    private final Setup setup;
    private @Nullable Proofs proofs;

    Audits(Setup setup) {
        this.setup = setup;
    }

    void check(Vote vote, Vote.Ballot ballot, Place place) {
        if (proofs == null) {
            proofs = setup.equations(BALLOT_BOX_AUDIT);
        }
        proofs.add(ballot.proof(), place, Message.of("zeus.audit.proof"));
        vote.json()
                .find("voter_secret")
                .ifPresentOrElse(
                        secret -> setup.audit()
                                .showing(sheet -> sheet.read(
                                                Message.of("explain.what.field", "alpha, beta"),
                                                Focus.in(place, ballot.cipher()))
                                        .refused(own -> own.read(
                                                Message.of("explain.what.field", "voter_secret, plaintext"),
                                                Focus.in(
                                                        place,
                                                        List.of(
                                                                secret.written(),
                                                                vote.json()
                                                                        .find("plaintext")
                                                                        .map(JsonTree::written))))))
                                .expect(
                                        opens(vote, ballot.cipher(), secret.integer()),
                                        BALLOT_BOX_AUDIT,
                                        place,
                                        Message.of("zeus.audit.opening")),
                        () -> setup.audit().warn(Stage.BALLOT_BOX, place, Message.of("zeus.audit.no-secret")));
    }

    private boolean opens(Vote vote, Cipher<BigInteger> cipher, BigInteger secret) {
        ModularGroup group = setup.group();
        if (secret.signum() < 0 || !group.power(group.generator(), secret).equals(cipher.alpha())) {
            return false;
        }
        BigInteger code = setup.system().vote(cipher.beta(), group.power(setup.key(), secret));
        return Gamma.decode(code, setup.candidates().size()).isPresent()
                && vote.json()
                        .find("plaintext")
                        .map(JsonTree::integer)
                        .orElse(code)
                        .equals(code);
    }

    void settle() {
        if (proofs != null) {
            proofs.settle();
        }
    }
}
