package org.scrutineer.generator.ivxv.box;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.scrutineer.generator.ivxv.pki.Container;
import org.scrutineer.generator.ivxv.pki.Identity;
import org.scrutineer.generator.ivxv.pki.Issuer;
import org.scrutineer.generator.ivxv.pki.Means;
import org.scrutineer.generator.ivxv.pki.Ocsp;
import org.scrutineer.generator.ivxv.pki.Pki;
import org.scrutineer.generator.ivxv.pki.SigningKey;
import org.scrutineer.generator.ivxv.pki.Subject;
import org.scrutineer.generator.ivxv.pki.TimestampRequest;
import org.scrutineer.generator.ivxv.pki.Xades;
import org.scrutineer.generator.ivxv.plan.Ballot;
import org.scrutineer.generator.ivxv.plan.Cast;
import org.scrutineer.generator.ivxv.plan.District;
import org.scrutineer.generator.ivxv.plan.Fault;
import org.scrutineer.generator.ivxv.plan.Plan;
import org.scrutineer.generator.ivxv.plan.Schedule;
import org.scrutineer.generator.ivxv.plan.Voter;
import org.scrutineer.generator.ivxv.vote.Election;
import org.scrutineer.generator.ivxv.vote.Proofs;

/** One ballot's way from the voter through the collector: signed, registered and its certificate checked. */
final class VoteRecord {
    private static final String BALLOT_FILE = Plan.QUESTION + ".ballot";

    private final Election<?> election;
    private final Pki pki;
    private final Cast cast;
    private final Means means;
    private final boolean spoiled;

    /** The files of a record, and the request that the registration service keeps. */
    @SuppressWarnings("ArrayRecordComponent")
    record Parts(Cast cast, byte[] container, byte[] token, byte[] ocsp, byte[] request) {}

    /** {@code spoiled} says that the election's fault, if it is one of a record, goes into this one. */
    VoteRecord(Election<?> election, Cast cast, boolean spoiled) {
        this.election = election;
        this.pki = election.pki();
        this.cast = cast;
        this.means = Means.of(cast.voter());
        this.spoiled = spoiled;
    }

    Parts make(Optional<Proofs> proofs) {
        SortedMap<String, byte[]> files = files(proofs);
        SortedMap<String, byte[]> signed = new TreeMap<>(files);
        if (has(Fault.BALLOT_ALTERED)) {
            signed.put(BALLOT_FILE, ciphertextTheVoterMade());
        }
        Identity<SigningKey> signer = signer();
        Xades signature =
                new Xades(signed, signer, cast.signed(), !cast.registered().equals(cast.signed()));
        TimestampRequest request = request(signature.signatureValue());
        byte[] token = request.token(
                has(Fault.TIMESTAMP_UNTRUSTED) ? pki.rogueTimestampUnit() : pki.timestampUnit(), cast.registered());
        return new Parts(cast, Container.pack(files, signature.bare()), token, ocsp(signer), request.encode());
    }

    private boolean has(Fault fault) {
        return spoiled && election.has(fault);
    }

    private SortedMap<String, byte[]> files(Optional<Proofs> proofs) {
        SortedMap<String, byte[]> files = new TreeMap<>();
        files.put(BALLOT_FILE, election.cipher().ciphertext(cast.ballot()));
        if (proofs.isPresent() && !has(Fault.PROOF_MISSING)) {
            files.put(Plan.QUESTION + ".proof", proof(proofs.get()));
        }
        if (has(Fault.CONTAINER_HAS_EXTRA_FILE)) {
            files.put("receipt.txt", "A mark for a buyer of votes.\n".getBytes(UTF_8));
        }
        return files;
    }

    private byte[] proof(Proofs proofs) {
        Ballot ballot = cast.ballot();
        District district = ballot.station().district();
        return proofs.prove(
                has(Fault.PROOF_OF_ANOTHER_VOTER) ? anotherVoter() : cast.voter(),
                has(Fault.VOTE_OF_ANOTHER_DISTRICT) ? district.next() : district,
                has(Fault.PROOF_OF_ANOTHER_VOTE) ? ballot.misread() : ballot,
                election.plan().random("ballot proof", ballot.serial()));
    }

    /** Only one record is spoiled, so only one thread draws a serial. */
    private byte[] ciphertextTheVoterMade() {
        return election.cipher().ciphertext(election.serials().forged(cast.ballot()));
    }

    private Identity<SigningKey> signer() {
        Identity<SigningKey> card = card(has(Fault.SIGNER_IS_ANOTHER_VOTER) ? anotherVoter() : cast.voter());
        return has(Fault.SIGNATURE_FORGED) ? card.withKey(key(anotherVoter())) : card;
    }

    private Identity<SigningKey> card(Voter voter) {
        Subject.Use use = has(Fault.CERTIFICATE_NOT_FOR_SIGNING) ? Subject.Use.AUTHENTICATION : Subject.Use.SIGNING;
        Subject subject = Subject.person(voter.surname(), Voter.GIVEN_NAME, voter.code(), use);
        Issuer issuer = has(Fault.CERTIFICATE_UNTRUSTED) ? pki.rogueAuthority() : pki.authority(means);
        return issuer.issue(
                has(Fault.CERTIFICATE_EXPIRED) ? subject.valid(subject.from(), Schedule.PREPARATION) : subject,
                key(voter));
    }

    private SigningKey key(Voter voter) {
        return means.holderKey(election.plan().random("card", voter.index()));
    }

    private Voter anotherVoter() {
        return new Voter(cast.voter().index() + 1);
    }

    private TimestampRequest request(byte[] signatureValue) {
        if (has(Fault.NONCE_MISSING)) {
            return TimestampRequest.withoutNonce(signatureValue);
        }
        return TimestampRequest.registration(
                has(Fault.TIMESTAMP_OF_ANOTHER_SIGNATURE) ? "another signature".getBytes(UTF_8) : signatureValue,
                has(Fault.NONCE_FORGED) ? pki.wrongKey() : pki.collectorKey());
    }

    private byte[] ocsp(Identity<SigningKey> signer) {
        Identity<?> responder = has(Fault.OCSP_RESPONDER_UNAUTHORISED) ? signer : pki.responderOf(signer.issuer());
        Identity<?> about = has(Fault.OCSP_OF_ANOTHER_CERTIFICATE) ? card(anotherVoter()) : signer;
        Instant time = has(Fault.OCSP_STALE) ? cast.registered().minus(Duration.ofHours(1)) : cast.registered();
        return has(Fault.CERTIFICATE_REVOKED)
                ? Ocsp.revoked(responder, about, time, Schedule.PREPARATION)
                : Ocsp.good(responder, about, time);
    }
}
