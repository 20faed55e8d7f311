package org.scrutineer.system.egk;

import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_ELEMENTS;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_SERIAL_PROOF;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_SERIAL_ROWS;
import static org.scrutineer.system.egk.EgkCheck.DECRYPTION_SERIAL_STYLES;
import static org.scrutineer.system.shared.Outcome.reportedAs;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;
import org.scrutineer.system.shared.Rows;

/** The table that opens the serial number of each mixed row, as K^sn, so that an audit can find a paper ballot's row. */
final class Serials<E> {
    private final Setup<E> setup;
    private final Audit audit;
    private final Optional<Rows<E>> mixed;
    private final Map<Digest, List<Row>> bySerial = new HashMap<>();
    private final List<Integer> styles = new ArrayList<>();
    private final BitSet taken = new BitSet();

    /** Nothing proves the style's index. */
    record Row(int index, int style) {}

    private record Entry<E>(Place place, Row row, Cipher<E> cipher, E serial, ChallengeProof<E> proof) {}

    /** Without the output of the last mix, the proofs are checked and the table is tied to nothing. */
    Serials(Setup<E> setup, Optional<Rows<E>> mixed) {
        this.setup = setup;
        this.audit = setup.audit();
        this.mixed = mixed;
    }

    void verify(EvidenceFile file, ClaimQueue<ChallengeProof<E>> proofs, Optional<Box<E>> box) {
        Place place = Place.of(file);
        RecordAdmission<E>.Queue queue = setup.admission().strict(DECRYPTION_ELEMENTS);
        JsonReader.read(file, json -> {
                    json.members(JsonReader.member(
                            "decryptedSnJsons",
                            () -> queue.each(
                                    json, place, "/decryptedSnJsons", this::read, entry -> add(entry, proofs))));
                    return queue;
                })
                .finish();
        mixed.ifPresent(rows -> audit.showing(Exhibits.length(place, styles.size(), rows.size()))
                .expect(styles.size() == rows.size(), DECRYPTION_SERIAL_ROWS, place));
        box.ifPresent(ballots -> audit.expectSame(
                styles.stream().sorted().toList(),
                ballots.cast().stream()
                        .map(ballot -> ballot.style().index())
                        .sorted()
                        .toList(),
                DECRYPTION_SERIAL_STYLES,
                place));
    }

    private Entry<E> read(Decoder<E> decoder, JsonTree json) {
        Cipher<E> cipher = Suite.cipher(decoder, json.get("encrypted_sn"));
        E serial = decoder.element(json.get("Ksn"));
        Row row = new Row(json.smallInteger("shuffled_row"), json.smallInteger("ballotStyleIdx"));
        return new Entry<>(
                decoder.place(),
                row,
                cipher,
                serial,
                setup.decryptionProof(cipher, serial, decoder.reply(json.get("proof"))));
    }

    private void add(Entry<E> entry, ClaimQueue<ChallengeProof<E>> proofs) {
        proofs.add(
                entry.proof(),
                reportedAs(setup.audit(), DECRYPTION_SERIAL_PROOF, entry.place())
                        .revealingPlaintext(true));
        styles.add(entry.row().style());
        int index = entry.row().index();
        boolean tied = mixed.isPresent()
                && audit.showing(sheet -> sheet.read("explain.what.value", Focus.in(entry.place(), index))
                                .read("explain.what.entries", Focus.in(entry.place(), entry.cipher())))
                        .expect(
                                index >= 0
                                        && index < mixed.get().size()
                                        && !taken.get(index)
                                        && entry.cipher()
                                                .equals(new Cipher<>(
                                                        mixed.get().column(0).get(index),
                                                        mixed.get().column(1).get(index))),
                                DECRYPTION_SERIAL_ROWS,
                                entry.place());
        if (tied) {
            taken.set(index);
            List<Row> same = bySerial.computeIfAbsent(digest(entry.serial()), first -> new ArrayList<>(1));
            same.add(entry.row());
            if (same.size() > 1) {
                setup.audit().warn(Stage.DECRYPTION, entry.place(), Message.of("egk.serial.repeated"));
            }
        }
    }

    /** Whether the decrypted ballot is that of a row with its serial number, under that row's style. */
    boolean opens(Counts<E> ballot) {
        return candidates(ballot).anyMatch(row -> ballot.holds(setup.manifest().contestsOf(style(row)), votes(row)));
    }

    /** Writes down the rows with the ballot's serial number, and how it differs from the first. */
    void showOpening(Worksheet sheet, Counts<E> ballot) {
        sheet.read(
                "explain.what.mixed-rows",
                Focus.derived(candidates(ballot).map(Row::index).toList()));
        candidates(ballot)
                .findFirst()
                .ifPresent(row -> ballot.showDifference(sheet, setup.manifest().contestsOf(style(row)), votes(row)));
    }

    private Stream<Row> candidates(Counts<E> ballot) {
        return ballot.id().matches("[0-9]{1,19}")
                ? rows(new BigInteger(ballot.id())).stream()
                        .filter(row -> row.style() >= 0
                                && row.style() < setup.manifest().styles().size())
                : Stream.empty();
    }

    private Manifest.Style style(Row row) {
        return setup.manifest().styles().get(row.style());
    }

    private List<Cipher<E>> votes(Row entry) {
        List<E> row = mixed.orElseThrow().row(entry.index());
        return IntStream.range(2, Math.min(row.size() / 2, 2 + setup.manifest().selectionsOf(style(entry))))
                .mapToObj(cell -> new Cipher<>(row.get(2 * cell), row.get(2 * cell + 1)))
                .toList();
    }

    /** Paper ballots come with no proof, so what does not match is for the audit to look into. */
    void compareWithPaper(List<BigInteger> paper, Place place) {
        Set<BigInteger> seen = new HashSet<>();
        int matched = 0;
        for (int i = 0; i < paper.size(); i++) {
            int rows = seen.add(paper.get(i)) ? rows(paper.get(i)).size() : 0;
            matched += rows;
            if (rows == 0) {
                setup.audit().warn(Stage.DECRYPTION, place.at(i), Message.of("egk.serial.paper-unmatched"));
            }
        }
        if (matched < styles.size()) {
            setup.audit().warn(Stage.DECRYPTION, place, Message.of("egk.serial.no-paper", styles.size() - matched));
        }
    }

    static List<BigInteger> readPaper(EvidenceFile file) {
        return JsonReader.read(file, json -> {
            var entries = JsonReader.member(
                    "entries", () -> json.list(() -> JsonTree.read(json).integer("sn")));
            json.members(entries);
            return entries.get();
        });
    }

    private List<Row> rows(BigInteger serial) {
        return bySerial.getOrDefault(
                digest(setup.message(serial.mod(setup.group().order()))), List.of());
    }

    private Digest digest(E element) {
        return Digest.of(setup.hashes().suite().bytes(element));
    }
}
