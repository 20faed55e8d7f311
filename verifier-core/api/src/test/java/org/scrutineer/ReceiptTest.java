package org.scrutineer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scrutineer.model.Report;
import org.scrutineer.report.BallotAnswer;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

class ReceiptTest {
    @TempDir
    Path folder;

    private static Report verify(String name) {
        return Verifier.builder().testCertificates(true).build().verify(List.of(Sample.original(name)));
    }

    @Test
    void aSavedVoteOfIvxvIsFoundAndAnOrganisersContainerIsNoReceipt() throws IOException {
        Path election = Sample.original("ivxv-full");
        byte[] vote = Zips.unpack(Sample.read(election.resolve("RK_LIFTED.votes.zip"))).entrySet().stream()
                .filter(entry -> entry.getKey().endsWith(".bdoc"))
                .findFirst()
                .orElseThrow()
                .getValue();
        Receipt receipt =
                Receipt.read(Files.write(folder.resolve("mine"), vote)).orElseThrow();
        assertThat(BallotAnswer.of(verify("ivxv-full"), receipt.tracker()).outcome())
                .isEqualTo(BallotAnswer.Outcome.FOUND);
        assertThat(Receipt.read(election.resolve("conf.bdoc"))).isEmpty();
        assertThat(Receipt.read(election)).isEmpty();
    }

    @Test
    void aSavedBallotOfBeleniosMayEndInALineBreak() throws IOException {
        Path archive = Sample.original("belenios-small").resolve("iYrUu4ak94bCnY.bel");
        String ballot = Pattern.compile("\\{\"election_uuid\"[^\\x00]+")
                .matcher(new String(Sample.read(archive), UTF_8))
                .results()
                .toList()
                .getLast()
                .group()
                .replaceFirst("[0-9a-f]{64}\\.\\w+\\.json$", "");
        Receipt receipt = Receipt.read(Files.writeString(folder.resolve("ballot.json"), ballot + "\r\n"))
                .orElseThrow();
        assertThat(BallotAnswer.of(verify("belenios-small"), receipt.tracker()).isCounted())
                .isTrue();
        assertThat(Receipt.read(archive)).isEmpty();
    }

    @Test
    void aTextIsAReceiptOnlyOnTheUsersWordAndWithOneHash() throws IOException {
        String tracker = "A".repeat(43);
        Path mail = Files.writeString(
                folder.resolve("mail.txt"), "Your tracker is\n\n  " + tracker + "\n\nSee /elections/x/.");
        assertThat(Receipt.read(mail)).isEmpty();
        assertThat(Receipt.readAnyText(mail)).contains(new Receipt("0".repeat(64), false));
        assertThat(Receipt.readAnyText(Files.writeString(mail, tracker + " or " + "1".repeat(64))))
                .isEmpty();
    }
}
