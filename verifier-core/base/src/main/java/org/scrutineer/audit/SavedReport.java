package org.scrutineer.audit;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.scrutineer.model.Message;
import org.scrutineer.model.Result;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;

/**
 * A JSON report of any release, read back. Its sentences are texts, in the language that it was written in.
 *
 * @param checks how each check ended, by its id
 * @param key the fingerprint of the election key
 * @param findings the first few of each severity and stage
 */
public record SavedReport(
        Verdict verdict,
        Optional<String> system,
        Optional<String> election,
        Optional<String> key,
        Map<Stage, Status> stages,
        Map<String, Status> checks,
        List<File> inputs,
        List<Remark> findings,
        Caveats caveats,
        Signing signing,
        OptionalLong ballots,
        List<Result> results) {

    /** An input. Its hash is empty if it could not be read. */
    public record File(String path, String role, Optional<String> sha256) {
        /** Whether it has this role, in any language that a report can be in. */
        boolean is(Message wanted) {
            return says(role, wanted);
        }
    }

    /** A finding. */
    public record Remark(Severity severity, Optional<Stage> stage, String text) {}

    /** What stands beside the verdict. */
    public record Caveats(
            boolean partial,
            boolean testElection,
            boolean confidential,
            List<String> assumptions,
            List<String> notices,
            List<String> ignorePatterns) {}

    /**
     * Whose word the run took for the organiser's files and the ballots.
     *
     * @param containers the signers of each of the organiser's containers, by its path
     * @param anchors the certificates of its trust root
     */
    public record Signing(Map<Container, List<Signer>> containers, List<Anchor> anchors) {}

    /**
     * One who signed a container.
     *
     * @param name it has no ID code
     * @param pinned whether that run expected this signer
     * @param certified whether the report shows that the authority behind the name was checked
     */
    public record Signer(String name, String certificate, boolean pinned, boolean certified) {}

    /** A certificate's SHA-256, and the list of the trust root that has it. */
    public record Anchor(String list, String certificate) {}

    /** Whether a saved text is this message. */
    static boolean says(String text, Message message) {
        return Stream.of(Locale.ENGLISH, Locale.of("et")).map(message::render).anyMatch(text::equals);
    }

    /** A signed container, by the path that the report shows. {@code number} tells apart those that are shown alike. */
    public record Container(String path, int number) {}
}
