package org.scrutineer.system.egk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.system.egk.EgkCheck.BALLOT_PROOFS_CHAIN;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.JsonWording;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** Each device's confirmation codes form a chain, so that no ballot can be put in or taken out unseen. */
record Chains<E>(Setup<E> setup, Box<E> box) {
    private static final HexFormat HEX = HexFormat.of();

    /** Folders that hold the same chain count as one, so that a copy of a device's folder adds nothing. */
    void verify(List<EvidenceFile> copies) {
        Map<JsonWording, EvidenceFile> distinct = new LinkedHashMap<>();
        Map<String, EvidenceFile> chained = new HashMap<>();
        for (EvidenceFile file : copies) {
            EvidenceFile first = distinct.computeIfAbsent(JsonWording.of(file), wording -> file);
            EvidenceFile other = chained.computeIfAbsent(file.folder(), folder -> first);
            if (other != first) {
                throw Copies.conflict(other, file, Message.of("egk.role.chain"));
            }
        }
        Collection<EvidenceFile> files = distinct.values();
        Map<String, List<Box.Entry>> folders = box.all().stream()
                .collect(Collectors.groupingBy(
                        entry -> chained.getOrDefault(entry.file().folder(), entry.file())
                                .folder(),
                        TreeMap::new,
                        Collectors.toList()));
        if (!chained.keySet().containsAll(folders.keySet())) {
            folders.keySet().stream()
                    .filter(folder -> !chained.containsKey(folder))
                    .forEach(folder ->
                            setup.audit().doubt(BALLOT_PROOFS_CHAIN, Place.of(folder), Message.of("egk.chain.absent")));
            // A chain's ballots may be among those, moved by whoever copied the record.
            files.stream().filter(file -> isAllThere(file, folders)).forEach(file -> verify(file, folders));
        } else {
            files.forEach(file -> verify(file, folders));
        }
    }

    private boolean isAllThere(EvidenceFile file, Map<String, List<Box.Entry>> folders) {
        Set<String> here = folders.getOrDefault(file.folder(), List.of()).stream()
                .map(Box.Entry::id)
                .collect(Collectors.toSet());
        return !here.isEmpty()
                && JsonTree.record(file.path(), file.content()).each("ballot_ids", JsonTree::string).stream()
                        .allMatch(id -> here.contains(id) || box.find(id).isEmpty());
    }

    private void verify(EvidenceFile file, Map<String, List<Box.Entry>> folders) {
        JsonTree json = JsonTree.record(file.path(), file.content());
        List<Box.Entry> ballots = folders.getOrDefault(file.folder(), List.of());
        List<String> ids = json.each("ballot_ids", JsonTree::string);
        String device = json.string("encrypting_device");
        String b0 = setup.config().auxiliary().isEmpty()
                ? HEX.formatHex(device.getBytes(UTF_8))
                : setup.config().auxiliary();
        checkDevice(file, device, ballots);
        require(Suite.hash(json, "election_base_hash"), setup.id(), file, "election_base_hash");
        require(signedBytes(json), b0, file, "baux0");
        if (!require(
                ids.stream().sorted().toList(),
                ballots.stream().map(Box.Entry::id).toList(),
                file,
                "ballot_ids")) {
            return;
        }
        Digest previous = setup.hash(0x24).bytes(HEX.parseHex(b0)).digest();
        for (String id : ids) {
            Box.Entry ballot = box.find(id).orElseThrow();
            require(ballot.auxiliary(), previous.hex() + b0, ballot.file(), "code_baux");
            previous = ballot.code();
        }
        require(Suite.hash(json, "last_confirmation_code"), previous, file, "last_confirmation_code");
        if (json.find("closing_hash").isEmpty()) {
            setup.audit().doubt(BALLOT_PROOFS_CHAIN, Place.of(file), Message.of("egk.chain.open"));
        } else {
            Digest closing = setup.hash(0x24)
                    .hash(previous)
                    .bytes(HEX.parseHex(b0))
                    .text("CLOSE")
                    .digest();
            require(Suite.hash(json, "closing_hash"), closing, file, "closing_hash");
        }
    }

    /** If the chain and all its ballots name one device, a folder of another name has only been renamed. */
    private void checkDevice(EvidenceFile file, String device, List<Box.Entry> ballots) {
        if (!Role.isIn(file, "/" + device.replace(' ', '_') + "/")
                && require(
                        Collections.nCopies(ballots.size(), device),
                        ballots.stream().map(Box.Entry::device).toList(),
                        file,
                        "encrypting_device")) {
            setup.audit().warn(Stage.BALLOT_PROOFS, Place.of(file), Message.of("egk.chain.renamed", device));
        }
    }

    private static String signedBytes(JsonTree json) {
        return json.each("baux0", JsonTree::smallInteger).stream()
                .map(value -> value == value.byteValue() ? HEX.toHexDigits(value.byteValue()) : "?")
                .collect(Collectors.joining());
    }

    private <T> boolean require(T stated, T due, EvidenceFile file, String member) {
        return setup.audit().expectSame(stated, due, BALLOT_PROOFS_CHAIN, Place.of(file), member);
    }
}
