package org.scrutineer.generator.ivxv;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.generator.io.Output;
import org.scrutineer.generator.ivxv.box.Configuration;
import org.scrutineer.generator.ivxv.box.Exports;
import org.scrutineer.generator.ivxv.box.KeyFiles;
import org.scrutineer.generator.ivxv.box.Lists;
import org.scrutineer.generator.ivxv.box.Processor;
import org.scrutineer.generator.ivxv.box.VoterLists;
import org.scrutineer.generator.ivxv.count.Decryptor;
import org.scrutineer.generator.ivxv.count.Results;
import org.scrutineer.generator.ivxv.mix.Mixer;
import org.scrutineer.generator.ivxv.pki.Official;
import org.scrutineer.generator.ivxv.pki.Pki;
import org.scrutineer.generator.ivxv.plan.Ballot;
import org.scrutineer.generator.ivxv.plan.Fault;
import org.scrutineer.generator.ivxv.plan.Plan;
import org.scrutineer.generator.ivxv.plan.Serials;
import org.scrutineer.generator.ivxv.plan.Turnout;
import org.scrutineer.generator.ivxv.vote.Cipher;
import org.scrutineer.generator.ivxv.vote.Election;
import org.scrutineer.generator.ivxv.vote.Proofs;
import org.scrutineer.spi.Generator;
import org.scrutineer.system.ballots.Suite;

/** Writes a whole IVXV election, from the signed configuration and export to the signed tally. */
public final class IvxvGenerator implements Generator {
    /** One ballot for a fault to remove, and one that is left to mix. */
    private static final int LEAST_WITH_FAULT = 2;

    /** Keeps every index of a voter or a ciphertext within an int. */
    private static final int MOST_BALLOTS = 100_000_000;

    /** Creates the generator; {@code ServiceLoader} calls this. */
    public IvxvGenerator() {}

    @Override
    public String system() {
        return "ivxv";
    }

    @Override
    public List<String> faults() {
        return Stream.of(Fault.values()).map(Fault::id).toList();
    }

    @Override
    public void generate(Order order) throws IOException {
        order.allowOnly("group", "ballot-proofs", "fault");
        Suite suite =
                order.option("group", List.of("modp3072", "p384")).equals("p384") ? Suite.SAME_P384 : Suite.CROSS_P384;
        Plan plan = plan(order);
        try (Output output = new Output(order.folder())) {
            Pki pki = new Pki(plan);
            Official official = new Official(plan, pki, pki.cardAuthority());
            Cipher<?> cipher = new Cipher<>(plan, suite.ciphertextElements(), output);
            write(new Election<>(plan, output, pki, official, cipher, new Serials()), suite);
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private Plan plan(Order order) {
        String name = order.options().containsKey("fault") ? order.option("fault", faults()) : "";
        Optional<Fault> fault = Stream.of(Fault.values())
                .filter(known -> known.id().equals(name))
                .findFirst();
        Fault.Needs needs = fault.map(Fault::needs).orElse(Fault.Needs.NOTHING);
        boolean asked = order.option("ballot-proofs", List.of("false", "true")).equals("true");
        if (asked && needs == Fault.Needs.TEXTS) {
            throw new IllegalArgumentException("this --fault needs an invalid vote, which --ballot-proofs rules out");
        }
        if (order.ballots() < 1 || order.ballots() > MOST_BALLOTS) {
            throw new IllegalArgumentException("--ballots must be from 1 to " + MOST_BALLOTS);
        }
        if (fault.isPresent() && order.ballots() < LEAST_WITH_FAULT) {
            throw new IllegalArgumentException("--fault needs at least " + LEAST_WITH_FAULT + " ballots");
        }
        return new Plan(order.ballots(), order.seed(), asked || needs == Fault.Needs.PROOFS, fault);
    }

    private static <E> void write(Election<E> election, Suite suite) {
        Plan plan = election.plan();
        Optional<Proofs> proofs =
                plan.ballotProofs() ? Optional.of(new Proofs(plan, suite, election.cipher())) : Optional.empty();
        new KeyFiles(election).write();
        new Configuration(election).write(proofs);
        new Lists(election).write();
        new VoterLists(election).write();

        Turnout turnout = new Turnout(plan, election.serials());
        new Exports(election, turnout, proofs).write();
        List<Ballot> anonymised = new Processor(election, turnout).run();
        List<Ballot> shuffled = new Mixer<>(election).run(anonymised);
        new Results(election).write(new Decryptor<>(election).run(shuffled));
    }
}
