package org.scrutineer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Limits;
import org.scrutineer.model.Report;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Delivery;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

/** Swiss Post's encrypted datasets. Their key is put into the password beforehand, since deriving it takes 2 GiB. */
class PasswordTest {
    private static final String NAME = "Dataset-tally-ZZ-1.zip";
    private static final String TEXT = "a long password";
    private static final byte[] SALT = "sixteen bytes ..".getBytes(UTF_8);
    private static final byte[] NONCE = "twelve bytes".getBytes(UTF_8);
    private static final byte[] KEY = Digest.of(SALT).bytes();

    @TempDir
    Path folder;

    private static byte[] encrypted(byte[] zip) {
        return Sample.parsing(() -> {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(KEY, "AES"), new GCMParameterSpec(128, NONCE));
            byte[] sealed = cipher.doFinal(zip);
            return ByteBuffer.allocate(SALT.length + NONCE.length + sealed.length)
                    .put(SALT)
                    .put(NONCE)
                    .put(sealed)
                    .array();
        });
    }

    /** With a file that makes it longer than the blocks in which it is read. */
    private static byte[] dataset() {
        Map<String, byte[]> files = new TreeMap<>(Delivery.of("swiss-toy"));
        byte[] noise = new byte[Bytes.BLOCK + 7];
        new Random(1).nextBytes(noise);
        files.put("photo.jpg", noise);
        return Zips.pack(files);
    }

    private static Password giving(byte[] key) {
        Password password = Password.of(TEXT);
        assertThat(password.keyring().key(SALT, text -> key)).isPresent();
        return password;
    }

    private Report verify(byte[] content, Password password) {
        Path file = Sample.parsing(() -> Files.write(folder.resolve(NAME), content));
        return Verifier.builder().password(password).build().verify(List.of(requireNonNull(file.getParent())));
    }

    @Test
    void opensTheDatasetAndLeavesNoTraceInTheReport() {
        byte[] file = encrypted(dataset());
        Report report = verify(file, giving(KEY));
        assertThat(Reports.checks(report, Status.PASSED)).contains("swiss-post.tally.records");
        assertThat(report.needsPassword()).isFalse();
        assertThat(Reports.words(report)).contains(Digest.of(file).hex()).doesNotContain(TEXT);
    }

    @Test
    void isAskedForOnceAndOnlyIfAnArchiveIsEncrypted() {
        AtomicInteger asked = new AtomicInteger();
        Password none = Password.askedFrom(() -> {
            asked.incrementAndGet();
            return Optional.empty();
        });
        assertThat(verify(dataset(), none).system()).hasValue("swiss-post");
        assertThat(asked).hasValue(0);
        for (int run = 0; run < 2; run++) {
            Report report = verify(encrypted(dataset()), none);
            Reports.assertVerdict(report, Verdict.UNREADABLE, "its password is needed", "2 GiB");
            assertThat(report.needsPassword()).isTrue();
        }
        assertThat(asked).hasValue(1);
    }

    @Test
    void nothingIsReadUnlessTheTagHolds() {
        byte[] file = encrypted(dataset());
        for (Report report :
                List.of(verify(file, giving(new byte[32])), verify(Sample.flipped(file, 1), giving(KEY)))) {
            Reports.assertVerdict(report, Verdict.UNREADABLE, "does not open this archive");
            assertThat(report.inputs()).isEmpty();
        }
        Reports.assertVerdict(verify(Arrays.copyOf(file, 44), giving(KEY)), Verdict.UNREADABLE, "damaged");
    }

    @Test
    void aDatasetThatIsAnArchiveAsItStandsIsRefused() {
        byte[] zip = Zips.pack(Map.of("result.xml", new byte[9]));
        for (byte[] decoy : List.of(zip, Arrays.copyOf(zip, zip.length - 22), "ustar\00000".getBytes(UTF_8))) {
            byte[] file = encrypted(dataset());
            System.arraycopy(decoy, 0, file, file.length - 99 - decoy.length, decoy.length);
            Reports.assertVerdict(verify(file, giving(KEY)), Verdict.UNREADABLE, "without the password");
        }
    }

    @Test
    void aPackageMayHaveOnlyAFew() throws IOException {
        byte[] file = encrypted(Zips.pack(Map.of("a", new byte[1])));
        for (int i = 0; i < Limits.ENCRYPTED_ARCHIVES; i++) {
            Files.write(folder.resolve("Dataset-context-" + i + ".zip"), file);
        }
        Reports.assertVerdict(verify(file, giving(KEY)), Verdict.UNREADABLE, "more than 8 encrypted");
    }
}
