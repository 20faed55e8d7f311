package org.scrutineer.system.verificatum;

import static org.scrutineer.system.verificatum.ProofDirectory.ofParty;
import static org.scrutineer.system.verificatum.VerificatumCheck.SHUFFLE_PARTIES;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** Who shuffled which list into which, as the files of a session tell it, and what is missing for that. */
public final class ShuffleChain {
    private final Session session;
    private final ProofDirectory directory;
    private final List<Link> links = new ArrayList<>();
    private OptionalInt capacity = OptionalInt.empty();
    private Optional<EvidenceFile> finalList = Optional.empty();
    private int lastParty;
    private boolean whole;

    /** One shuffle for which every file is there. */
    record Link(int party, EvidenceFile input, EvidenceFile output) {}

    private ShuffleChain(Session session) {
        this.session = session;
        this.directory = session.directory();
    }

    /** Looks at which files there are. The caller has declared the checks of the shuffle. */
    public static ShuffleChain survey(Session session, Audit audit) {
        ShuffleChain chain = new ShuffleChain(session);
        audit.attempt(Stage.SHUFFLE, () -> chain.survey(audit));
        return chain;
    }

    private void survey(Audit audit) {
        boolean hasKey = claim(audit, "key", List.of(ProofDirectory.KEY));
        boolean hasEnds = claim(audit, "input", List.of(ProofDirectory.INPUT));
        if (!session.decrypts() || directory.has(ProofDirectory.OUTPUT)) {
            hasEnds &= claim(audit, "output", List.of(ProofDirectory.OUTPUT));
        }
        if (!claim(audit, "setting", List.of("activethreshold"))) {
            return;
        }
        if (directory.has("maxciph") && claim(audit, "setting", List.of("maxciph"))) {
            capacity = OptionalInt.of(directory.number("maxciph", 1, Integer.MAX_VALUE));
        }
        int t = session.protocol().threshold();
        int k = session.protocol().parties();
        lastParty = directory.number("activethreshold", 0, Integer.MAX_VALUE);
        if (lastParty < t || lastParty > k) {
            Place place = Place.of(directory.get("activethreshold"));
            throw new Refuted(SHUFFLE_PARTIES, place, Message.of("verificatum.shuffle.last-party", lastParty, t, k))
                    .showingPublic(sheet ->
                            sheet.read("explain.what.value", Focus.in(place, lastParty), Focus.due(t + " … " + k)));
        }

        List<Integer> mixers = IntStream.rangeClosed(1, lastParty)
                .filter(this::tookPart)
                .boxed()
                .toList();
        boolean enough = mixers.size() >= t;
        if (enough) {
            audit.complete(SHUFFLE_PARTIES, mixers.size());
        } else {
            Message what = Message.of("verificatum.missing.shuffles", t, mixers.size());
            audit.missing(Stage.SHUFFLE, what, Message.of("verificatum.holder"));
        }
        int previous = 0;
        for (int party : mixers) {
            // With too few proofs, a party without one may have shuffled all the same, and its list is the input.
            int before = enough ? previous : party - 1;
            Optional<EvidenceFile> input = list(before).filter(file -> tookPart(before) || !mayHaveLostListOf(before));
            Optional<EvidenceFile> output = list(party);
            String outputName = output.map(EvidenceFile::name).orElse(ofParty("Ciphertexts", party));
            boolean hasOutput = claim(audit, "list", List.of(outputName));
            if (claim(audit, "proof", proofFiles(party)) && hasOutput && hasKey && input.isPresent()) {
                links.add(new Link(party, input.get(), output.orElseThrow()));
            }
            previous = party;
        }
        finalList = list(enough ? previous : lastParty);
        whole = enough && hasEnds && links.size() == mixers.size();
    }

    private boolean claim(Audit audit, String role, List<String> names) {
        return directory.claim(audit, Stage.SHUFFLE, role, names);
    }

    private ShuffleProof.Kind kindAboutCiphertexts() {
        return capacity.isPresent() ? ShuffleProof.Kind.CCPOS : ShuffleProof.Kind.POS;
    }

    private boolean tookPart(int party) {
        return kindAboutCiphertexts().files(party).stream().anyMatch(directory::has);
    }

    private List<String> proofFiles(int party) {
        List<String> names = new ArrayList<>(kindAboutCiphertexts().files(party));
        names.add(ofParty("PermutationCommitment", party));
        if (capacity.isPresent()) {
            names.addAll(ShuffleProof.Kind.POSC.files(party));
            names.add(ofParty("KeepList", party));
        }
        return names;
    }

    /** The list after this party's shuffle. Going on to decrypt, Verificatum files the last list under t's number. */
    private Optional<EvidenceFile> list(int party) {
        if (party == 0) {
            return directory.find(ProofDirectory.INPUT);
        }
        Optional<EvidenceFile> own = directory.find(ofParty("Ciphertexts", party));
        if (party < lastParty) {
            return own;
        }
        int t = session.protocol().threshold();
        return own.or(() -> directory.find(ProofDirectory.OUTPUT))
                .or(() -> directory.find(ofParty("Ciphertexts", t)).filter(file -> session.decrypts() && !tookPart(t)));
    }

    /** Whether that misfiling has overwritten this party's own list. */
    boolean mayHaveLostListOf(int party) {
        return session.decrypts() && party == session.protocol().threshold() && party < lastParty;
    }

    List<Link> links() {
        return links;
    }

    /** N₀, with precomputation. */
    OptionalInt capacity() {
        return capacity;
    }

    /** The list that the last shuffle gave. */
    Optional<EvidenceFile> finalList() {
        return finalList;
    }

    /** Whether the links lead from the input to the final list, through enough parties. */
    public boolean isWhole() {
        return whole;
    }
}
