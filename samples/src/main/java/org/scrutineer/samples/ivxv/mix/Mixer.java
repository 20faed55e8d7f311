package org.scrutineer.samples.ivxv.mix;

import java.util.ArrayList;
import java.util.List;
import org.scrutineer.samples.ivxv.io.Output;
import org.scrutineer.samples.ivxv.io.Zip;
import org.scrutineer.samples.ivxv.plan.Ballot;
import org.scrutineer.samples.ivxv.plan.Fault;
import org.scrutineer.samples.ivxv.vote.AnonymousBox;
import org.scrutineer.samples.ivxv.vote.Election;
import org.scrutineer.samples.ivxv.vote.Names;
import org.scrutineer.system.verificatum.Protocol;
import org.scrutineer.system.verificatum.Tree;

/** The mix: the shuffled box, and the archive with its proof. */
public record Mixer<E>(Election<E> election) {
    private static final String SHUFFLED = "mix/shuffled.json";

    /** Mixes the anonymised box, given in the order of its file, and returns the shuffled box likewise. */
    public List<Ballot> run(List<Ballot> anonymised) {
        Output output = election.output();
        Trees<E> trees = Trees.of(election.cipher().elements(), output);
        Protocol protocol = MixProtocol.of(election.cipher().group());
        Shuffle<E> shuffle = new Shuffle<>(election, trees, input(anonymised));
        Tree before = output.keep(shuffle.inputTree());
        Tree after = output.keep(shuffle.outputTree());
        ShuffleProver.Proof proof = new ShuffleProver<>(election, trees, shuffle, protocol).prove(before, after);
        List<Ballot> shuffled =
                AnonymousBox.write(election, SHUFFLED, forgedIf(Fault.SHUFFLED_BOX_DIFFERS, shuffle.output()));

        output.write("mix/proof.zip", out -> {
            try (Zip zip = new Zip(out)) {
                zip.store("prot.xml", MixProtocol.xml(protocol, election.pki().collectorKey()));
                zip.store("Publickey.pem", output.read(Names.KEY));
                zip.store("BallotBox.json", output.read(Names.box(4)));
                zip.store("ShuffledBallotBox.json", output.read(SHUFFLED));
                zip.store("mixnet/auxsid", MixProtocol.AUXSID);
                zip.store("mixnet/Ciphertexts.bt", before);
                zip.store("mixnet/FullPublicKey.bt", shuffle.keyTree());
                zip.store("mixnet/ShuffledCiphertexts.bt", after);
                zip.store("mixnet/type", "shuffling");
                zip.store("mixnet/version", protocol.version());
                zip.store("mixnet/width", "1");
                zip.store("mixnet/proofs/activethreshold", "1");
                zip.store("mixnet/proofs/Ciphertexts01.bt", after);
                zip.store("mixnet/proofs/PermutationCommitment01.bt", proof.permutation());
                zip.store("mixnet/proofs/PoSCommitment01.bt", proof.commitment());
                zip.store("mixnet/proofs/PoSReply01.bt", proof.reply());
                zip.store("conf.yaml", "mixer:\n  protinfo: prot.xml\n  proofdir: mixnet/\n");
            }
        });
        return shuffled;
    }

    private List<Ballot> input(List<Ballot> anonymised) {
        return election.has(Fault.MIX_INPUT_DROPPED)
                ? anonymised.subList(1, anonymised.size())
                : forgedIf(Fault.MIX_INPUT_REPLACED, anonymised);
    }

    private List<Ballot> forgedIf(Fault fault, List<Ballot> honest) {
        List<Ballot> ballots = new ArrayList<>(honest);
        if (election.has(fault)) {
            int index = Ballot.firstValid(ballots);
            ballots.set(index, election.serials().forged(ballots.get(index)));
        }
        return ballots;
    }
}
