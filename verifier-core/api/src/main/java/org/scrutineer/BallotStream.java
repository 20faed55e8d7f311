package org.scrutineer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Report;
import org.scrutineer.system.ballots.BallotChecker;
import org.scrutineer.system.ballots.WarmUp;
import org.scrutineer.system.ivxv.container.StreamSetup;

/**
 * Checks ballots as they arrive: one line of JSON in, and one out. It is what {@code scrutineer ballot --stream} runs, and
 * docs/stream.md has its lines. A Java program that holds the ballots needs only {@link org.scrutineer.ballot.BallotVerifier}.
 *
 * <p>Get one from {@link Verifier#openStream}. One thread at a time may use it.
 */
public final class BallotStream implements AutoCloseable {
    private final LineJudge judge;

    /** The files that ballots were to be checked against are unreadable, fail a check, or differ from a pin. */
    public static final class NotOpened extends Exception {
        private static final long serialVersionUID = 1L;

        private final transient Report report;

        NotOpened(Report report) {
            super(report.headline().render(Locale.ENGLISH));
            this.report = report;
        }

        /** The report on those files. Its verdict is not {@code verified}. */
        public Report report() {
            return report;
        }
    }

    BallotStream(StreamSetup setup, Arithmetic arithmetic) {
        this.judge = new LineJudge(
                setup.proofs().map(sound -> BallotChecker.of(sound, arithmetic)), setup.votes(), arithmetic.workers());
    }

    /** Spends some seconds so that the first proofs are checked about as fast as later ones. */
    public void warmUp() {
        judge.proofs().ifPresent(checker -> new WarmUp<>(checker).run());
    }

    /**
     * Answers each line, in order, until the input ends. A lone line is answered at once, and lines that wait are checked
     * together. Neither stream is closed.
     *
     * @throws IOException if the input cannot be read, or the output cannot be written
     */
    public void answer(InputStream in, OutputStream out, Locale locale) throws IOException {
        int most = judge.proofs().map(BallotChecker::batchSize).orElse(Integer.MAX_VALUE);
        LineAnswers answers = new LineAnswers(locale);
        try (LineQueue queue = new LineQueue(in)) {
            for (List<LineQueue.Line> lines = queue.take(most); !lines.isEmpty(); lines = queue.take(most)) {
                List<LineJudge.Ruling> rulings = judge.judge(lines);
                for (int i = 0; i < lines.size(); i++) {
                    out.write(answers.next(lines.get(i), rulings.get(i)).getBytes(US_ASCII));
                }
                out.flush();
            }
        }
    }

    /** Ends its threads. */
    @Override
    public void close() {
        judge.workers().close();
    }
}
