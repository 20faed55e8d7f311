package org.scrutineer.signed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.StringReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scrutineer.encoding.Der;
import org.scrutineer.encoding.Pem;
import org.scrutineer.encoding.Utf8;
import org.scrutineer.evidence.ByteOrderMark;
import org.scrutineer.evidence.Digest;

/** The certificates that are trusted. Each is an anchor by itself, for the one use under which it is listed. */
public final class TrustRoot {
    /** The file that lists them. */
    public static final String PROPERTIES = "ivxv.properties";

    private static final Map<String, X509.Use> LISTS =
            Map.of("ca", X509.Use.AUTHORITY, "ocsp", X509.Use.STATUS, "tsa", X509.Use.TIMESTAMPS);
    private static final Pattern PEM = Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*+-----END CERTIFICATE-----");

    private final Map<X509.Use, Map<Digest, X509>> anchors = new EnumMap<>(X509.Use.class);

    private final Map<X509.Use, List<X509>> byPreference = new EnumMap<>(X509.Use.class);
    private final Set<String> files = new TreeSet<>();

    /**
     * The delegated OCSP responders that have been verified, by their fingerprints. Thousands of responses carry the
     * same one.
     */
    private final Map<List<Digest>, X509> delegates = new ConcurrentHashMap<>();

    private TrustRoot() {
        LISTS.values().forEach(use -> anchors.put(use, new TreeMap<>()));
    }

    /**
     * The root that these files make, by their names. With {@value #PROPERTIES} among them, that file lists the anchors.
     * Without it, every certificate is an anchor for what its extensions allow.
     */
    public static TrustRoot of(Map<String, byte[]> files) throws Defect {
        return joined(List.of(partOf(files)), Set.of());
    }

    /** The same, but it need have no authority. */
    public static TrustRoot partOf(Map<String, byte[]> files) throws Defect {
        TrustRoot root = new TrustRoot();
        if (files.containsKey(PROPERTIES)) {
            root.addListed(files);
        } else {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                for (X509 certificate : certificates(file.getValue())) {
                    LISTS.values().stream()
                            .filter(certificate::isFor)
                            .forEach(use -> root.add(use, certificate, file.getKey()));
                }
            }
        }
        return root;
    }

    /** The root with the anchors of all the parts. Where several would serve, the state's and the {@code confirmed} go first. */
    public static TrustRoot joined(List<TrustRoot> parts, Set<Anchor> confirmed) throws Defect {
        TrustRoot root = new TrustRoot();
        for (TrustRoot part : parts) {
            root.files.addAll(part.files);
            part.anchors.forEach(
                    (use, listed) -> requireNonNull(root.anchors.get(use)).putAll(listed));
        }
        Predicate<Anchor> isUnknown = anchor -> !confirmed.contains(anchor) && !StateCertificates.include(anchor);
        root.anchors.forEach((use, listed) -> root.byPreference.put(
                use,
                listed.values().stream()
                        .sorted(Comparator.comparing(certificate -> isUnknown.test(Anchor.of(use, certificate))))
                        .toList()));
        Defect.unless(!root.anchors(X509.Use.AUTHORITY).isEmpty(), Defect.Part.FORM, "signed.trust.empty");
        return root;
    }

    private void addListed(Map<String, byte[]> files) throws Defect {
        Properties properties = Defect.parsing(Defect.Part.FORM, "signed.trust.garbled", () -> {
            Properties read = new Properties();
            read.load(new StringReader(ByteOrderMark.strip(
                    Utf8.decode(requireNonNull(files.get(PROPERTIES))).orElseThrow())));
            return read;
        });
        for (Map.Entry<String, X509.Use> list : LISTS.entrySet()) {
            for (String name : properties.getProperty(list.getKey(), "").split(",", -1)) {
                List<X509> found = certificates(files.getOrDefault(name.strip(), new byte[0]));
                Defect.unless(
                        name.isBlank() || !found.isEmpty(), Defect.Part.FORM, "signed.trust.absent", name.strip());
                for (X509 certificate : found) {
                    Defect.unless(
                            certificate.isFor(list.getValue()),
                            Defect.Part.CERTIFICATE,
                            "signed.trust.wrong-use",
                            name.strip());
                    add(list.getValue(), certificate, name.strip());
                }
            }
        }
    }

    private static List<X509> certificates(byte[] file) throws Defect {
        if (file.length > 1 && file[0] == Der.SEQUENCE && file[1] < 0) {
            return List.of(X509.parse(file));
        }
        List<X509> certificates = new ArrayList<>();
        for (Matcher block = PEM.matcher(new String(file, ISO_8859_1)); block.find(); ) {
            byte[] pem = block.group().getBytes(ISO_8859_1);
            certificates.add(
                    X509.parse(Defect.parsing(Defect.Part.FORM, "signed.certificate.garbled", () -> Pem.der(pem))));
        }
        return certificates;
    }

    private void add(X509.Use use, X509 certificate, String file) {
        files.add(file);
        requireNonNull(anchors.get(use)).put(certificate.fingerprint(), certificate);
    }

    public boolean hasTimestampAuthority() {
        return !anchors(X509.Use.TIMESTAMPS).isEmpty();
    }

    List<X509> anchors(X509.Use use) {
        return byPreference.getOrDefault(use, List.of());
    }

    /** The anchors under the name of each list: ca, ocsp and tsa. */
    public SortedMap<String, List<X509>> lists() {
        SortedMap<String, List<X509>> lists = new TreeMap<>();
        LISTS.forEach((name, use) ->
                lists.put(name, List.copyOf(requireNonNull(anchors.get(use)).values())));
        return lists;
    }

    public Set<Anchor> all() {
        Set<Anchor> all = new TreeSet<>();
        anchors.forEach((use, listed) -> listed.values().forEach(certificate -> all.add(Anchor.of(use, certificate))));
        return all;
    }

    /** The names of the files that hold the anchors. */
    public Set<String> files() {
        return Collections.unmodifiableSet(files);
    }

    /** The authority that issued a signer's certificate, judged at the time of the signature. */
    public X509 issuerOf(X509 signer, Instant time) throws Defect {
        return issuersOf(signer, time, Ecdsa.AT_ONCE).getFirst();
    }

    /** At least one. Anyone can make another certificate with an authority's name and key. */
    List<X509> issuersOf(X509 signer, Instant time, Ecdsa.Decider decider) throws Defect {
        Defect.unlessKnown(SignatureKey.isKnownForCertificates(signer.fields().getSignatureAlgorithm()));
        List<X509> issuers = anchors(X509.Use.AUTHORITY).stream()
                .filter(authority -> authority.isValidAt(time) && signer.isIssuedBy(authority, decider))
                .toList();
        Defect.unless(!issuers.isEmpty(), Defect.Part.CERTIFICATE, "signed.certificate.untrusted");
        Defect.unless(signer.isValidAt(time), Defect.Part.CERTIFICATE, "signed.certificate.expired");
        Defect.unless(signer.isFor(X509.Use.SIGNING), Defect.Part.CERTIFICATE, "signed.certificate.not-for-signing");
        return issuers;
    }

    /** The certificate, if it {@linkplain #isDelegate is a delegate}. */
    Optional<X509> delegate(byte[] der, X509 authority, Instant time) {
        return Optional.ofNullable(delegates.computeIfAbsent(List.of(Digest.of(der), authority.fingerprint()), key -> {
                    try {
                        X509 responder = X509.parse(der);
                        return responder.isFor(X509.Use.STATUS) && responder.isIssuedBy(authority) ? responder : null;
                    } catch (Defect e) {
                        return null;
                    }
                }))
                .filter(responder -> responder.isValidAt(time));
    }

    /** Whether the authority issued this certificate for signing OCSP responses at that time. */
    boolean isDelegate(X509 responder, X509 authority, Instant time) {
        return responder.namesAsIssuer(authority)
                && delegate(responder.der(), authority, time).isPresent();
    }
}
