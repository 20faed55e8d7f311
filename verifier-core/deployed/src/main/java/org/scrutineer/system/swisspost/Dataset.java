package org.scrutineer.system.swisspost;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.modes.GCMModeCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.CannotFinishException;
import org.scrutineer.evidence.Encrypted;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Keyring;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.model.Message;

/**
 * A dataset as the canton hands it over. It has no magic number, so only its name tells.
 *
 * <pre>
 * file = salt (16 bytes) ‖ nonce (12) ‖ AES-256-GCM(key, nonce, the ZIP) ‖ tag (16)
 * key  = Argon2id(password, salt; 2 GiB, 1 pass, 4 lanes)
 * </pre>
 */
record Dataset(EvidenceFile file, Keyring keyring) implements Encrypted {
    static final int SALT_BYTES = 16;

    private static final Pattern NAME = Pattern.compile("(?is)Dataset-(context|tally)-.*\\.zip");
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final int KEY_BYTES = 32;
    private static final int MEMORY_KIB = 1 << 21;

    /** The 2 GiB, what Java adds to each block of them, and room for the young generation. */
    private static final long LEAST_HEAP = 2_400L << 20;

    /** Empty for any other file, and for a dataset that has been decrypted under its old name. */
    static Optional<Encrypted> of(EvidenceFile file, Keyring keyring) {
        return NAME.matcher(file.name()).matches() && !file.headText(4).matches("PK(\3\4|\5\6)")
                ? Optional.of(new Dataset(file, keyring))
                : Optional.empty();
    }

    /** The JDK's cipher would hold the whole archive in memory until its tag. Nobody sees this one before then. */
    @Override
    public Bytes decrypt(Scratch scratch) {
        int start = SALT_BYTES + NONCE_BYTES;
        if (file.size() <= start + TAG_BYTES) {
            throw file.unreadable(Message.of("evidence.archive.damaged"));
        }
        Bytes content = file.content();
        byte[] salt = content.head(SALT_BYTES);
        byte[] key = keyring.key(
                        salt,
                        password -> derive(password, salt, Runtime.getRuntime().maxMemory()))
                .orElseThrow(() -> file.unreadable(
                        Message.of("evidence.password.needed", Message.of("swiss-post.dataset.memory"))));
        GCMModeCipher cipher = GCMBlockCipher.newInstance(AESEngine.newInstance());
        cipher.init(
                false,
                new AEADParameters(
                        new KeyParameter(key), Byte.SIZE * TAG_BYTES, content.read(SALT_BYTES, NONCE_BYTES)));
        return scratch.keep(file.size() - start - TAG_BYTES, out -> {
            content.slice(start, file.size() - start).forEachBlock(block -> {
                byte[] plain = new byte[cipher.getUpdateOutputSize(block.length)];
                out.accept(Arrays.copyOf(plain, cipher.processBytes(block, 0, block.length, plain, 0)));
            });
            try {
                byte[] last = new byte[cipher.getOutputSize(0)];
                out.accept(Arrays.copyOf(last, cipher.doFinal(last, 0)));
            } catch (InvalidCipherTextException e) {
                throw file.unreadable(Message.of("evidence.password.wrong"));
            }
        });
    }

    /** {@code heap}: how many bytes Java may use. */
    static byte[] derive(String password, byte[] salt, long heap) {
        if (heap < LEAST_HEAP) {
            throw new CannotFinishException(Message.of("swiss-post.dataset.too-little-memory", heap >> 20));
        }
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB(MEMORY_KIB)
                .withIterations(1)
                .withParallelism(4)
                .withSalt(salt)
                .build());
        byte[] key = new byte[KEY_BYTES];
        argon2.generateBytes(password.getBytes(UTF_8), key);
        return key;
    }
}
