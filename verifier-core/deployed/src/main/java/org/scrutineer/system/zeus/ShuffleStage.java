package org.scrutineer.system.zeus;

import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_ELEMENTS;
import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_LINK;
import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_ROUNDS;

import java.math.BigInteger;
import java.util.List;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Column;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.shuffle.SakoKilian;
import org.scrutineer.system.shared.RecordAdmission;

/** Verifies the mixes, each from the output of the one before. The first one's input is the processing stage's to compare. */
record ShuffleStage(Setup setup) {
    /** Gives the last output. There is at least one mix. */
    Column<Cipher<BigInteger>> verify() {
        List<Document.Part> mixes = setup.document().mixes();
        RecordAdmission<BigInteger>.Queue queue = setup.admission().strict(SHUFFLE_ELEMENTS);
        if (!setup.audit().covers(Stage.SHUFFLE)) {
            return new Mix(setup, mixes.size() - 1, queue).ciphertexts(Mix.OUTPUT);
        }
        Column<Cipher<BigInteger>> current = new Mix(setup, 0, queue).ciphertexts(Mix.INPUT);
        long rounds = mixes.stream()
                .mapToLong(mix -> mix.rounds(Document.SHADOWS).size())
                .sum();
        setup.audit().begin(Stage.SHUFFLE, current.size(), (double) current.size() * rounds * (SakoKilian.TERMS + 2));
        Proofs equations = setup.equations(SHUFFLE_ROUNDS);
        for (int m = 0; m < mixes.size(); m++) {
            Mix mix = new Mix(setup, m, queue);
            if (m > 0
                    && !setup.audit()
                            .showing(Mix.showStart(setup.place(), mixes.get(m), current))
                            .expect(Mix.startsFrom(mixes.get(m), current), SHUFFLE_LINK, setup.place(), m)) {
                current = mix.ciphertexts(Mix.INPUT);
            }
            Column<Cipher<BigInteger>> output = mix.ciphertexts(Mix.OUTPUT);
            mix.verify(current, output, equations);
            current = output;
        }
        equations.settle();
        setup.audit().close(Stage.SHUFFLE, SHUFFLE_LINK);
        return current;
    }
}
