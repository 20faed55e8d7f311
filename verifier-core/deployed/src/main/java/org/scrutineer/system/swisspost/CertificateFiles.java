package org.scrutineer.system.swisspost;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.evidence.ArchiveMarks;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Exhaustion;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/** Finds certificates among files: in PEM or DER, or in a PKCS#12 keystore whose password lies in a text file beside it. */
final class CertificateFiles {
    /** Trying a password on a keystore may be made to take seconds. */
    static final int MOST_TRIES = 32;

    private static final int LONGEST_PASSWORD = 1024;
    private static final Set<String> OTHER_ROLES =
            Set.of("dispute_resolver", "printing_component", "verifier", "voting_server");
    private static final Pattern KEYSTORE_NAME = Pattern.compile("(?is).*\\.(p12|pfx)");
    private static final Pattern USUAL_KEYSTORE = Pattern.compile("local_direct_trust_keystore_(\\w+)\\.p12");
    private static final Pattern KEYSTORE_START = Pattern.compile("30(80|82.{4})02010330.*");
    private static final Pattern DER_START = Pattern.compile("3082.{4}3082.*");
    private static final Pattern CERTIFICATE_NAME = Pattern.compile("(?is)(.*)\\.(pem|cer|crt|der)");
    private static final Pattern PEM = Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*+-----END CERTIFICATE-----");

    private final List<EvidenceFile> passwords;
    private final List<Certificate> certificates = new ArrayList<>();
    private final Set<EvidenceFile> companions = new LinkedHashSet<>();
    private final Map<EvidenceFile, UnreadableException> problems = new LinkedHashMap<>();
    private int tries;

    /** Those of the {@code passwords} that lie beside a keystore are tried on it. */
    CertificateFiles(List<EvidenceFile> files, List<EvidenceFile> passwords) {
        this.passwords = passwords;
        for (EvidenceFile file : files) {
            try {
                read(file);
            } catch (UnreadableException e) {
                problems.put(file, e);
            }
        }
    }

    /** Those of the seven signers. */
    List<Certificate> certificates() {
        return certificates;
    }

    /** Certificates, also of roles that sign nothing here, keystores and their passwords, each under a usual name. */
    Set<EvidenceFile> companions() {
        return companions;
    }

    Map<EvidenceFile, UnreadableException> problems() {
        return problems;
    }

    static boolean isKeystore(EvidenceFile file) {
        return KEYSTORE_NAME.matcher(file.name()).matches()
                || KEYSTORE_START.matcher(start(file)).matches();
    }

    static boolean mayBePassword(String name, long size) {
        return name.toLowerCase(Locale.ROOT).endsWith(".txt") && size <= LONGEST_PASSWORD;
    }

    private static String start(EvidenceFile file) {
        return HexFormat.of().formatHex(file.head(8));
    }

    private void read(EvidenceFile file) {
        if (isKeystore(file)) {
            readKeystore(file);
            return;
        }
        Matcher name = CERTIFICATE_NAME.matcher(file.name());
        List<X509Certificate> found = file.size() > Limits.SMALL_FILE_BYTES ? List.of() : parse(file, name.matches());
        if (!found.isEmpty()
                && name.matches()
                && (OTHER_ROLES.contains(name.group(1))
                        || Signer.named(name.group(1)).isPresent())) {
            companions.add(file);
        } else if (found.isEmpty()
                && name.matches()
                && Signer.named(name.group(1)).isPresent()) {
            throw file.unreadable(Message.of("swiss-post.certificate.garbled"));
        }
        found.forEach(x509 -> add(commonName(x509), file, x509));
    }

    /** Empty unless all is well. Text may stand around the blocks only under a name that says what the file is. */
    private static List<X509Certificate> parse(EvidenceFile file, boolean isNamedSo) {
        try {
            if (DER_START.matcher(start(file)).matches()) {
                return List.of(x509(file.smallContent()));
            }
            if (!isNamedSo && !file.headText(64).strip().startsWith("-----BEGIN CERTIFICATE-----")) {
                return List.of();
            }
            String text = file.headText(Limits.SMALL_FILE_BYTES);
            List<X509Certificate> found = new ArrayList<>();
            for (Matcher block = PEM.matcher(text); block.find(); ) {
                found.add(x509(Pem.der(block.group().getBytes(UTF_8))));
            }
            boolean isHarmless = isNamedSo
                    ? !ArchiveMarks.areIn(file.smallContent())
                    : PEM.matcher(text).replaceAll("").isBlank();
            return isHarmless ? found : List.of();
        } catch (CertificateException | MalformedException e) {
            Exhaustion.rethrow(e);
            return List.of();
        }
    }

    private static X509Certificate x509(byte[] der) throws CertificateException {
        X509Certificate x509 = (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(der));
        if (!Arrays.equals(x509.getEncoded(), der)) {
            throw new CertificateException("something follows the certificate");
        }
        return x509;
    }

    /** Empty unless the subject has exactly one that can be read. */
    static String commonName(X509Certificate x509) {
        try {
            List<String> names = Stream.of(
                            X500Name.getInstance(x509.getSubjectX500Principal().getEncoded())
                                    .getRDNs())
                    .flatMap(part -> Stream.of(part.getTypesAndValues()))
                    .filter(part -> part.getType().equals(BCStyle.CN))
                    .map(part -> part.getValue() instanceof ASN1String text ? text.getString() : "")
                    .toList();
            return names.size() == 1 ? names.getFirst() : "";
        } catch (IllegalArgumentException | IllegalStateException e) {
            return "";
        }
    }

    private void add(String role, EvidenceFile file, X509Certificate x509) {
        Signer.named(role).ifPresent(signer -> certificates.add(Certificate.of(signer, file, x509)));
    }

    private void readKeystore(EvidenceFile file) {
        byte[] content = file.smallContent();
        requireTriesLeft(file);
        for (EvidenceFile password : passwordsBeside(file)) {
            requireTriesLeft(file);
            tries++;
            Optional<Map<String, X509Certificate>> entries =
                    open(content, password.headText(LONGEST_PASSWORD).replaceFirst("\\r?\\n\\z", ""));
            if (entries.isPresent()) {
                // Any text can be a password, a false result too.
                if (password.name().equals(usualPasswordName(file))) {
                    companions.addAll(List.of(file, password));
                }
                entries.get().forEach((alias, x509) -> add(alias, file, x509));
                return;
            }
        }
        throw file.unreadable(Message.of("swiss-post.keystore.closed"));
    }

    private void requireTriesLeft(EvidenceFile keystore) {
        if (tries >= MOST_TRIES) {
            throw keystore.unreadable(Message.of("swiss-post.keystore.too-many", MOST_TRIES));
        }
    }

    /** As Swiss Post's tool writes it. */
    private static String usualPasswordName(EvidenceFile keystore) {
        Matcher name = USUAL_KEYSTORE.matcher(keystore.name());
        return name.matches() ? "local_direct_trust_pw_" + name.group(1) + ".txt" : "";
    }

    /** The one with the usual name comes first. */
    private List<EvidenceFile> passwordsBeside(EvidenceFile keystore) {
        String usual = usualPasswordName(keystore);
        return passwords.stream()
                .filter(file -> file.folder().equals(keystore.folder()) && mayBePassword(file.name(), file.size()))
                .sorted(Comparator.comparing(file -> !file.name().equals(usual)))
                .toList();
    }

    private static Optional<Map<String, X509Certificate>> open(byte[] content, String password) {
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(new ByteArrayInputStream(content), password.toCharArray());
            Map<String, X509Certificate> entries = new TreeMap<>();
            for (String alias : Collections.list(store.aliases())) {
                if (store.getCertificate(alias) instanceof X509Certificate x509) {
                    entries.put(alias, x509);
                }
            }
            return Optional.of(entries);
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            Exhaustion.rethrow(e);
            return Optional.empty();
        }
    }
}
