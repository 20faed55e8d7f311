package org.scrutineer.system.egk;

import static org.scrutineer.system.egk.EgkCheck.SHUFFLE_COPIES;
import static org.scrutineer.system.egk.EgkCheck.SHUFFLE_INPUT;
import static org.scrutineer.system.egk.EgkCheck.SHUFFLE_PROOF;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.shuffle.TereliusWikstrom;
import org.scrutineer.system.egk.MixReader.Mix;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.shared.Rows;
import org.scrutineer.system.shared.ShuffleProof;

/** Finds the order of the mixes, which no file states, and verifies each from the cast ballots on. */
final class ShuffleStage<E> {
    static final int WIDEST = 2_000;

    private final Setup<E> setup;
    private final Audit audit;
    private final Box<E> box;
    private final Scratch scratch;
    private final Map<List<Object>, MixTranscript<E>> transcripts = new HashMap<>();

    private record Link<E>(MixTranscript<E> transcript, HashTape.Recording<TereliusWikstrom<E>> challenged) {
        /** C and D are cheap, and depend on the input through v. One is enough, since the proof may be false. */
        boolean fits() {
            ShuffleProof<E> proof = transcript.mix().proof();
            TereliusWikstrom<E> equations = challenged.result();
            return equations.d(proof.b(), proof.dPrime(), proof.kD()).holds()
                    || equations.c(proof.cPrime(), proof.kC()).holds();
        }
    }

    ShuffleStage(Setup<E> setup, Box<E> box, Scratch scratch) {
        this.setup = setup;
        this.audit = setup.audit();
        this.box = box;
        this.scratch = scratch;
    }

    /** Gives the output of the last mix, if every mix has its files. */
    Optional<Rows<E>> verify(List<MixFiles> all) {
        List<Box.Entry> cast = box.cast();
        Place somewhere = Place.of(all.getFirst().folder());
        audit.showing(sheet -> sheet.read("explain.what.ballots", Focus.derived(0), Focus.due("≥ 1")))
                .insist(!cast.isEmpty(), SHUFFLE_INPUT, somewhere, Message.of("egk.mix.no-ballots"));
        cast.forEach(ballot -> audit.showing(sheet -> sheet.read(
                        Message.of("explain.what.field", "encrypted_sn"), Focus.in(ballot.file(), Optional.empty())))
                .insist(ballot.hasSerial(), SHUFFLE_INPUT, Place.of(ballot.file()), Message.of("egk.mix.no-serial")));
        int width = 2
                + box.castStyles().stream()
                        .mapToInt(setup.manifest()::selectionsOf)
                        .max()
                        .orElseThrow();
        if (width > WIDEST) {
            throw new UnreadableException(all.getFirst().folder(), Message.of("shared.too-wide", WIDEST));
        }
        double work = (double) cast.size() * (TereliusWikstrom.termsPerCiphertext(2 * width) + 3 + 2.0 * width);
        setup.audit().begin(Stage.SHUFFLE, cast.size(), work * all.size());
        Set<String> styles = box.castStyles().stream().map(Manifest.Style::id).collect(Collectors.toSet());
        MixReader<E> reader = new MixReader<>(setup, scratch, cast.size(), width, styles);
        List<Mix<E>> remaining = all.stream()
                .filter(files -> files.lack().isEmpty())
                .map(reader::read)
                .collect(Collectors.toCollection(ArrayList::new));
        boolean whole = remaining.size() == all.size();
        List<Mix<E>> first =
                remaining.stream().filter(mix -> mix.seed().isPresent()).toList();
        if (first.isEmpty()) {
            setup.audit().missing(Stage.SHUFFLE, Message.of("egk.mix.first"), Message.of("egk.holder"));
            return Optional.empty();
        }
        Mix<E> start = first.getFirst();
        audit.showing(sheet -> sheet.read(
                        Message.of("explain.what.field", "nonces_seed"),
                        Focus.in(start.place(), start.seed()),
                        Focus.in(first.getLast().place(), first.getLast().seed())))
                .insist(
                        first.size() == 1,
                        SHUFFLE_INPUT,
                        first.getLast().place(),
                        Message.of("egk.mix.two-first", start.place().file().orElseThrow()));
        Rows<E> rows = new FirstInput<>(setup, box, width)
                .rows(setup.hashes().nonces(start.seed().orElseThrow(), start.name()), scratch);
        for (List<Mix<E>> candidates = first; !remaining.isEmpty(); candidates = remaining) {
            Rows<E> input = rows;
            Optional<Link<E>> fitting = firstFit(candidates, input);
            if (fitting.isEmpty() && !whole && !candidates.equals(first)) {
                return Optional.empty();
            }
            Mix<E> fallback = candidates.getFirst();
            Link<E> link = fitting.orElseGet(() -> link(fallback, generations().getFirst(), input));
            rows = verify(link, input);
            remaining.remove(link.transcript().mix());
        }
        audit.close(Stage.SHUFFLE, SHUFFLE_COPIES);
        return whole ? Optional.of(rows) : Optional.empty();
    }

    private Optional<Link<E>> firstFit(List<Mix<E>> candidates, Rows<E> input) {
        for (Mix<E> mix : candidates) {
            for (Generation generation : generations()) {
                Link<E> link = link(mix, generation, input);
                if (link.fits()) {
                    return Optional.of(link);
                }
            }
        }
        return Optional.empty();
    }

    private List<Generation> generations() {
        return setup.hashes().suite().generations(setup.hashes().variant());
    }

    private Link<E> link(Mix<E> mix, Generation generation, Rows<E> input) {
        MixTranscript<E> transcript = transcripts.computeIfAbsent(
                List.of(mix.place(), generation), first -> new MixTranscript<>(setup, mix, generation, scratch));
        return new Link<>(transcript, transcript.equations(input));
    }

    private Rows<E> verify(Link<E> link, Rows<E> input) {
        Mix<E> mix = link.transcript().mix();
        if (setup.audit().covers(Stage.SHUFFLE)) {
            var statement = new ShuffleProof.Statement<>(setup.key(), input, mix.output());
            mix.proof().verify(audit, SHUFFLE_PROOF, mix.place(), link.challenged(), statement);
        }
        if (link.transcript().generation() == Generation.FIRST) {
            setup.audit().doubt(SHUFFLE_PROOF, mix.place(), Message.of("egk.mix.first-generation"));
        }
        return mix.output();
    }
}
