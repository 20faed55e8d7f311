package org.scrutineer.system.zeus;

import static java.util.Objects.requireNonNull;
import static org.scrutineer.system.zeus.ZeusCheck.PROCESSING_EXCLUSIONS;
import static org.scrutineer.system.zeus.ZeusCheck.PROCESSING_MIX_INPUT;
import static org.scrutineer.system.zeus.ZeusCheck.PROCESSING_REVOTES;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Column;
import org.scrutineer.model.Flow;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** Finds the votes that count: each voter's last, unless the voter is excluded, as often as the voter's weight. */
record ProcessingStage(Setup setup, Register register, ProofStage.Cast cast) {
    /** Each cast vote has one record, and stands once under a voter of the roll. */
    Column<Cipher<BigInteger>> verify() {
        Audit audit = setup.audit();
        audit.count(PROCESSING_REVOTES, 0);
        register.byVoter().values().forEach(this::checkRevotes);
        audit.showing(sheet -> sheet.personal(own -> own.read(
                        "explain.what.voters",
                        Focus.in(
                                setup.place(),
                                register.excluded().keySet().stream()
                                        .filter(voter -> !setup.weights().containsKey(voter))
                                        .toList()))))
                .expect(
                        setup.weights().keySet().containsAll(register.excluded().keySet()),
                        PROCESSING_EXCLUSIONS,
                        setup.place());
        Column<Cipher<BigInteger>> counted = counted();
        if (!setup.document().mixes().isEmpty() && setup.audit().covers(Stage.PROCESSING)) {
            audit.showing(Mix.showStart(setup.place(), setup.document().mixes().getFirst(), counted))
                    .expect(
                            Mix.startsFrom(setup.document().mixes().getFirst(), counted),
                            PROCESSING_MIX_INPUT,
                            setup.place());
        }
        audit.close(Stage.PROCESSING, PROCESSING_MIX_INPUT);
        return counted;
    }

    /** Receipts name no voter, so only this chain shows that a later vote is no other voter's. */
    private void checkRevotes(List<String> votes) {
        String previous = "";
        int position = -1;
        for (String fingerprint : votes) {
            int own = register.position(fingerprint).orElseThrow();
            String due = previous;
            setup.audit()
                    .showing(sheet -> sheet.personal(both ->
                            both.differ(setup.place(), entry(fingerprint).previous(), due)))
                    .expect(
                            own > position && entry(fingerprint).previous().equals(previous),
                            PROCESSING_REVOTES,
                            entry(fingerprint).place());
            previous = fingerprint;
            position = own;
        }
    }

    private Column<Cipher<BigInteger>> counted() {
        Map<Register.Fate, Long> fates =
                register.order().stream().collect(Collectors.groupingBy(register::fate, Collectors.counting()));
        NavigableMap<Long, Integer> starts = new TreeMap<>();
        long size = 0;
        for (String fingerprint : register.order()) {
            if (register.fate(fingerprint) == Register.Fate.COUNTED) {
                starts.put(size, entry(fingerprint).stored());
                size += requireNonNull(
                        setup.weights().get(register.voter(fingerprint).orElseThrow()));
            }
        }
        if (size > Integer.MAX_VALUE) {
            throw setup.document().file().unreadable(Message.of("zeus.weights-too-large"));
        }
        Function<Register.Fate, Flow.Part> part = fate -> new Flow.Part(fate.words(), fates.getOrDefault(fate, 0L));
        setup.audit().facts().addBallots(size);
        setup.audit()
                .facts()
                .flow(new Flow(
                        Message.of("shared.flow"),
                        new Flow.Part(
                                Message.of("zeus.flow.cast"), register.order().size()),
                        List.of(part.apply(Register.Fate.REPLACED), part.apply(Register.Fate.EXCLUDED)),
                        part.apply(Register.Fate.COUNTED)));
        return Column.of(
                (int) size,
                i -> cast.ciphertexts()
                        .get(requireNonNull(starts.floorEntry((long) i)).getValue()));
    }

    private ProofStage.Entry entry(String fingerprint) {
        return requireNonNull(cast.byFingerprint().get(fingerprint));
    }
}
