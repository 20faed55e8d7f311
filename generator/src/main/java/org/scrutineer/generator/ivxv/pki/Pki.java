package org.scrutineer.generator.ivxv.pki;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.scrutineer.generator.ivxv.plan.Plan;
import org.scrutineer.generator.ivxv.plan.Schedule;

/** The throwaway authorities and keys of one election, with the algorithms that Estonia's services use today. */
public final class Pki {
    private static final int SERVICE_BITS = 2048;
    private static final int RESULT_BITS = 3072;
    private static final Duration RESPONDER_LIFE = Duration.ofDays(35);

    private final Plan plan;
    private final Issuer root;
    private final Map<Means, Issuer> authorities = new EnumMap<>(Means.class);
    private final Map<Issuer, Identity<RsaKey>> responders = new HashMap<>();
    private final Identity<EcKey> timestampUnit;
    private final RsaKey collectorKey;
    private final RsaKey resultKey;

    public Pki(Plan plan) {
        this.plan = plan;
        this.resultKey =
                RsaKey.generate(RESULT_BITS, plan.random("result key", 0)).withPss();
        this.collectorKey = RsaKey.generate(SERVICE_BITS, plan.random("collector key", 0));
        this.root = new Issuer(
                Subject.service("SYNTHETIC ROOT CA", Subject.Use.AUTHORITY), EcKey.p521(plan.random("root", 0)));
        this.timestampUnit = timestampUnit(plan, root, "SYNTHETIC TIMESTAMP UNIT");
        for (Means means : Means.values()) {
            String name = "SYNTHETIC " + means.label();
            Issuer authority = new Issuer(
                    Subject.service(name + " CA", Subject.Use.AUTHORITY), means.authorityKey(plan.random(name, 0)));
            authorities.put(means, authority);
            responders.put(authority, responder(plan, authority, name + " OCSP RESPONDER"));
        }
    }

    private static Identity<RsaKey> responder(Plan plan, Issuer issuer, String name) {
        Instant renewed = Schedule.PREPARATION.minus(Duration.ofDays(1));
        return issuer.issue(
                Subject.service(name, Subject.Use.OCSP).valid(renewed, renewed.plus(RESPONDER_LIFE)),
                RsaKey.generate(SERVICE_BITS, plan.random(name, 0)));
    }

    private static Identity<EcKey> timestampUnit(Plan plan, Issuer issuer, String name) {
        return issuer.issue(Subject.service(name, Subject.Use.TIMESTAMPS), EcKey.p256(plan.random(name, 0)));
    }

    public Identity<SigningKey> root() {
        return root.self();
    }

    public Issuer authority(Means means) {
        return requireNonNull(authorities.get(means));
    }

    /** Issues the certificates of officials, and of most voters. */
    public Issuer cardAuthority() {
        return authority(Means.CARD);
    }

    /** The certificates of the authorities that certify people, by their file names. */
    public SortedMap<String, Identity<?>> authorityCertificates() {
        SortedMap<String, Identity<?>> certificates = new TreeMap<>();
        authorities.forEach(
                (means, authority) -> certificates.put(means.file(), root.issue(authority.subject(), authority.key())));
        return certificates;
    }

    public Identity<EcKey> timestampUnit() {
        return timestampUnit;
    }

    /** Signs the nonces of timestamp requests. */
    public RsaKey collectorKey() {
        return collectorKey;
    }

    /** Signs the results and the election key's certificate. */
    public RsaKey resultKey() {
        return resultKey;
    }

    /** Has the card authority's name, but not its key. */
    public Issuer rogueAuthority() {
        return new Issuer(cardAuthority().subject(), EcKey.p521(plan.random("rogue authority", 0)));
    }

    /** The issuer's delegate, which the trust root does not list. It is in order if its issuer is. */
    public Identity<RsaKey> responderOf(Issuer issuer) {
        Identity<RsaKey> known = responders.get(issuer);
        return known != null ? known : responder(plan, issuer, "ROGUE OCSP RESPONDER");
    }

    /** Has a trusted issuer, but is not listed in the trust root. */
    public Identity<EcKey> rogueTimestampUnit() {
        return timestampUnit(plan, root, "UNLISTED TIMESTAMP UNIT");
    }

    /** A key for whatever is signed with the wrong RSA key. */
    public RsaKey wrongKey() {
        return RsaKey.generate(SERVICE_BITS, plan.random("wrong key", 0));
    }
}
