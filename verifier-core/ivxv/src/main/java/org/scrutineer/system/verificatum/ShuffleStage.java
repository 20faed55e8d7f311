package org.scrutineer.system.verificatum;

import static org.scrutineer.system.verificatum.ProofDirectory.ofParty;
import static org.scrutineer.system.verificatum.VerificatumCheck.SHUFFLE_ELEMENTS;
import static org.scrutineer.system.verificatum.VerificatumCheck.SHUFFLE_EQUATION_A;
import static org.scrutineer.system.verificatum.VerificatumCheck.SHUFFLE_EQUATION_B;
import static org.scrutineer.system.verificatum.VerificatumCheck.SHUFFLE_EQUATION_C;
import static org.scrutineer.system.verificatum.VerificatumCheck.SHUFFLE_EQUATION_D;
import static org.scrutineer.system.verificatum.VerificatumCheck.SHUFFLE_EQUATION_F;
import static org.scrutineer.system.verificatum.VerificatumCheck.SHUFFLE_KEEP_LIST;
import static org.scrutineer.system.verificatum.VerificatumCheck.SHUFFLE_LENGTHS;
import static org.scrutineer.system.verificatum.VerificatumCheck.SHUFFLE_OUTPUT;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Column;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.shuffle.TereliusWikstrom;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.ShuffleEquations;

/** Verifies each shuffle of a chain, and that the published output is the list that was proved. */
public final class ShuffleStage<E> {
    private final Audit audit;
    private final Mix<E> mix;
    private final ShuffleChain chain;
    private final ProofDirectory directory;
    private long values;
    private long committed;
    private boolean cutShort;

    /** A list of ciphertexts: a column of one length for each of the 2ωκ components. */
    public record Ciphertexts<E>(EvidenceFile file, List<? extends Column<E>> columns) {
        public int size() {
            return columns.getFirst().size();
        }
    }

    public ShuffleStage(Audit audit, Mix<E> mix, ShuffleChain chain) {
        this.audit = audit;
        this.mix = mix;
        this.chain = chain;
        this.directory = mix.session().directory();
    }

    /** What went into the first shuffle, if that file is there. */
    public Optional<Ciphertexts<E>> input() {
        return directory.find(ProofDirectory.INPUT).map(this::published);
    }

    /** What is published as the outcome, if that file is there. */
    public Optional<Ciphertexts<E>> output() {
        return directory.find(ProofDirectory.OUTPUT).map(this::published);
    }

    private Ciphertexts<E> published(EvidenceFile file) {
        Parsed<E, List<Stored<E>>> list = list(file);
        list.source().requireLength(length(list), SHUFFLE_LENGTHS);
        return new Ciphertexts<>(file, list.content());
    }

    /** Checks every link that has its files. The checks are complete only if those links make the whole chain. */
    public void verify() {
        if (chain.links().isEmpty()) {
            return;
        }
        int n = length(list(chain.links().getFirst().input()));
        int components = 2 * mix.session().components();
        double work = (double) n * (TereliusWikstrom.termsPerCiphertext(components) + 3 + components);
        audit.begin(Stage.SHUFFLE, n, work * chain.links().size() + (double) n * components);
        List<E> key = mix.key(SHUFFLE_ELEMENTS);
        chain.links().forEach(link -> verify(link, key, n));
        if (!chain.isWhole()) {
            return;
        }
        int shuffles = chain.links().size();
        int precomputed = chain.capacity().isPresent() ? shuffles : 0;
        audit.complete(SHUFFLE_LENGTHS, shuffles);
        audit.complete(SHUFFLE_ELEMENTS, values);
        audit.completeOrSkip(SHUFFLE_KEEP_LIST, precomputed);
        if (!cutShort) {
            audit.complete(SHUFFLE_EQUATION_A, shuffles + precomputed);
            audit.complete(SHUFFLE_EQUATION_B, committed);
            audit.complete(SHUFFLE_EQUATION_C, shuffles);
            audit.complete(SHUFFLE_EQUATION_D, shuffles);
            audit.complete(SHUFFLE_EQUATION_F, (long) shuffles * components);
        }
        Optional<EvidenceFile> published = directory.find(ProofDirectory.OUTPUT);
        published.ifPresent(file -> compare(file, chain.finalList().orElseThrow()));
        audit.completeOrSkip(SHUFFLE_OUTPUT, published.isPresent() ? n : 0);
    }

    private void verify(ShuffleChain.Link link, List<E> key, int n) {
        int party = link.party();
        Parsed<E, List<Stored<E>>> w = list(link.input());
        Parsed<E, List<Stored<E>>> wPrime = list(link.output());
        Parsed<E, Stored<E>> u =
                mix.parse(ofParty("PermutationCommitment", party), SHUFFLE_ELEMENTS, TreeFile::elements);
        boolean precomputed = chain.capacity().isPresent();
        var whole = new ShuffleProof<>(mix, precomputed ? ShuffleProof.Kind.POSC : ShuffleProof.Kind.POS, party);
        var shrunk = Optional.of(ShuffleProof.Kind.CCPOS)
                .filter(kind -> precomputed)
                .map(kind -> new ShuffleProof<>(mix, kind, party));

        int capacity = chain.capacity().orElse(n);
        w.source().requireLength(n, SHUFFLE_LENGTHS);
        wPrime.source().requireLength(n, SHUFFLE_LENGTHS);
        u.source().requireLength(capacity, SHUFFLE_LENGTHS);
        List<Parsed<E, ?>> files = new ArrayList<>(List.of(w, wPrime, u));
        files.addAll(whole.filesOfLength(capacity));
        shrunk.ifPresent(proof -> files.addAll(proof.filesOfLength(n)));
        Stored<E> kept = precomputed ? kept(u.content(), party, n) : u.content();
        values += mix.admit(files);
        committed += capacity;

        var shuffle = new ShuffleProof.Shuffle<>(
                widened(key),
                w.content(),
                wPrime.content(),
                List.of(keyTree(), w.tree(), wPrime.tree()),
                sheet -> sheet.source("u", u.file().path())
                        .source("w", w.file().path())
                        .source("w′", wPrime.file().path()));
        List<ShuffleEquations<E>> decided = new ArrayList<>(List.of(whole.verify(audit, u.content(), shuffle)));
        shrunk.ifPresent(proof -> decided.add(proof.verify(audit, kept, shuffle)));
        cutShort |= decided.stream().anyMatch(ShuffleEquations::isCutShort);
        boolean holds =
                decided.stream().allMatch(equations -> equations.failures().isEmpty());
        if (!holds && chain.mayHaveLostListOf(party)) {
            audit.warn(Stage.SHUFFLE, Place.of(link.output()), Message.of("verificatum.shuffle.overwritten", party));
        }
    }

    private Stored<E> kept(Stored<E> u, int party, int n) {
        Parsed<E, BitSet> keep = mix.parse(
                ofParty("KeepList", party),
                SHUFFLE_ELEMENTS,
                tree -> tree.reader().booleans(u.size()));
        if (keep.content().cardinality() != n) {
            Message reason =
                    Message.of("verificatum.shuffle.kept", keep.content().cardinality(), n);
            throw new Refuted(SHUFFLE_KEEP_LIST, Place.of(keep.file()), reason)
                    .showingPublic(Exhibits.length(
                            Place.of(keep.file()), keep.content().cardinality(), n));
        }
        return u.kept(keep.content(), mix.scratch());
    }

    /** The key with each half repeated ω times. */
    private List<E> widened(List<E> key) {
        int kappa = key.size() / 2;
        int half = mix.session().components();
        return IntStream.range(0, 2 * half)
                .mapToObj(c -> key.get(c / half * kappa + c % kappa))
                .toList();
    }

    /** The same as a tree. The two halves of the key's file have one size. */
    private Tree keyTree() {
        Bytes file = directory.get(ProofDirectory.KEY).content();
        long half = (file.size() - Tree.HEADER_BYTES) / 2;
        int width = mix.session().width();
        return Tree.node(
                Tree.of(file.slice(Tree.HEADER_BYTES, half)).repeated(width),
                Tree.of(file.slice(Tree.HEADER_BYTES + half, half)).repeated(width));
    }

    /** A list has one encoding, so the bytes decide. A garbled copy is damage, and is found by reading it. */
    private void compare(EvidenceFile published, EvidenceFile proved) {
        if (audit.focus().isOn(SHUFFLE_OUTPUT)) {
            audit.focus()
                    .compare(
                            SHUFFLE_OUTPUT,
                            Place.of(published),
                            Message.of("explain.what.sha256"),
                            Focus.from(published.sha256().hex(), "explain.from.bytes", published.path()),
                            Focus.from(proved.sha256().hex(), "explain.from.bytes", proved.path()));
        }
        if (!published.hasSameBytesAs(proved)) {
            list(published);
            audit.fail(
                    SHUFFLE_OUTPUT, Place.of(published), Message.of("verificatum.shuffle.other-output", proved.path()));
        }
    }

    private Parsed<E, List<Stored<E>>> list(EvidenceFile file) {
        return mix.ciphertexts(file, SHUFFLE_ELEMENTS);
    }

    private int length(Parsed<E, List<Stored<E>>> list) {
        return Mix.length(list, SHUFFLE_LENGTHS);
    }
}
