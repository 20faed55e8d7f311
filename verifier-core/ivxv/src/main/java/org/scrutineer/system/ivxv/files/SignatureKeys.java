package org.scrutineer.system.ivxv.files;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.encoding.elgamal.ElGamalKey;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.ZipArchive;
import org.scrutineer.model.Message;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.SignatureKey;
import org.scrutineer.signed.Timestamp;

/**
 * The collector's key and the population register's. Both are bare public keys, so only what verifies under a key tells
 * whose it is.
 */
public final class SignatureKeys {
    /** How many keys are tried. An election has two. */
    private static final int MOST_KEYS = 8;
    /** How many timestamps, or voter lists, each key is tried on. */
    private static final int MOST_TIMESTAMPS = 64;

    private static final int MOST_LISTS = 4;
    private static final int LARGEST_TIMESTAMP = 1 << 16;

    private final List<EvidenceFile> files;

    SignatureKeys(Evidence evidence) {
        // The configuration holds a copy of the register's key, and others that are neither.
        this.files = evidence.files().stream()
                .filter(file -> !file.folder().matches("(?is).*\\.(bdoc|asice)/"))
                .toList();
    }

    /** The key that signed the registration of one of the export's first records. */
    Optional<EvidenceFile> ofCollector(EvidenceFile export) {
        ZipArchive archive = new ZipArchive(export.path(), export.peek().buffered());
        List<Timestamp.Stamped> registrations = archive.entries()
                .filter(entry -> entry.exactName().endsWith(".tspreg") && entry.size() <= LARGEST_TIMESTAMP)
                .limit(MOST_TIMESTAMPS)
                .flatMap(entry -> stamped(archive.content(entry)))
                .toList();
        return find(
                key -> registrations.stream()
                        .anyMatch(
                                stamped -> new CollectorNonce(key).flaw(stamped).isEmpty()),
                "(.*[._-])?ts\\.key");
    }

    /** The key that signed one of the first voter lists. */
    Optional<EvidenceFile> ofRegister(VoterListFiles lists) {
        return find(
                key -> lists.lists().stream()
                        .limit(MOST_LISTS)
                        .anyMatch(list -> lists.validSignature(list.file(), key).isPresent()),
                "(.*[._-])?voterfile\\.pub\\.key");
    }

    /** The usual name speaks only where nothing verifies: the key may be garbled, or what it signed may be forged. */
    private Optional<EvidenceFile> find(Predicate<SignatureKey> hasSigned, String usualName) {
        return files.stream()
                .filter(SignatureKeys::isOne)
                .limit(MOST_KEYS)
                .filter(file -> hasSigned.test(read(file)))
                .findFirst()
                .or(() -> files.stream()
                        .filter(file -> file.name().matches(usualName))
                        .findFirst());
    }

    private static Stream<Timestamp.Stamped> stamped(byte[] token) {
        try {
            return Stream.of(Timestamp.parse(token).stamped());
        } catch (Defect e) {
            return Stream.empty();
        }
    }

    static boolean isOne(EvidenceFile file) {
        try {
            byte[] der = Pem.der(file.head(Limits.HEAD_BYTES));
            return !ElGamalKey.beginsAsOne(der) && SignatureKey.isOne(der);
        } catch (MalformedException e) {
            return false;
        }
    }

    public static SignatureKey read(EvidenceFile file) {
        return parse(file, der(file, file.smallContent()));
    }

    /** {@code file} is what a garbled key is reported for. */
    static SignatureKey parse(EvidenceFile file, byte[] der) {
        try {
            return SignatureKey.of(der);
        } catch (Defect e) {
            throw file.unreadable(Message.of("export.garbled-key"));
        }
    }

    public static byte[] der(EvidenceFile file, byte[] pem) {
        try {
            return Pem.der(pem);
        } catch (MalformedException e) {
            throw file.unreadable(Message.of("export.garbled-pem", e.what()));
        }
    }
}
