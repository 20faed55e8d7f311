package org.scrutineer.system.ivxv.setup;

import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.system.ivxv.files.Companions;
import org.scrutineer.system.ivxv.files.IvxvFiles;
import org.scrutineer.system.ivxv.files.SignedInput;

/**
 * Compares files with their checksums, for one check. Each file must have been read to its end, so that a checksum which
 * differs is no sign of mere damage.
 */
public final class Checksums {
    private final Audit audit;
    private final IvxvFiles files;
    private final VerifiedContainers containers;
    private final Check check;
    private int compared;

    Checksums(Audit audit, IvxvFiles files, VerifiedContainers containers, Check check) {
        this.audit = audit;
        this.files = files;
        this.containers = containers;
        this.check = check;
    }

    /** Compares the file with the checksums that are in no container. */
    void verifyBare(EvidenceFile file) {
        for (EvidenceFile sum : files.inventory().companions().of(file, Companions.CHECKSUM)) {
            audit.facts().role(sum, Message.of("ivxv.role.checksum"));
            audit.attempt(check.stage(), () -> compare(file, sum, sum.content()));
        }
    }

    /** Compares the file with its signed checksums too. */
    public void verifyAll(EvidenceFile file) {
        Stream.concat(
                        files.exportFiles().requiredChecksum(file).stream(),
                        files.inventory().companions().signedChecksums(file).stream())
                .distinct()
                .forEach(sum -> audit.attempt(check.stage(), () -> verifySigned(file, sum)));
        verifyBare(file);
    }

    private void verifySigned(EvidenceFile file, EvidenceFile sum) {
        SignedInput input = files.inputs().as(SignedInput.Kind.CHECKSUM, sum);
        audit.showing(sheet -> containers.show(sheet, input))
                .require(!containers.isRefuted(input), check, Place.of(sum), Message.of("export.checksum.not-signed"));
        if (files.inputs().isMisplaced(input)) {
            audit.doubt(check, Place.of(sum), Message.of("export.misplaced"));
        }
        compare(file, sum, input.content());
    }

    private void compare(EvidenceFile file, EvidenceFile sum, Bytes text) {
        Digest stated =
                Digest.parseChecksum(text).orElseThrow(() -> sum.unreadable(Message.of("ivxv.checksum.garbled")));
        audit.focus()
                .compare(
                        check,
                        Place.of(file),
                        Message.of("explain.what.sha256"),
                        Focus.from(file.sha256().hex(), "explain.from.bytes", file.path()),
                        Focus.in(sum.path(), stated.hex()));
        if (!stated.equals(file.sha256())) {
            Message differs = Message.of("ivxv.checksum.differs", sum.path());
            audit.fail(check, Place.of(file), Message.of("evidence.resaved", differs));
        }
        compared++;
    }

    public void finish() {
        audit.completeOrSkip(check, compared);
    }
}
