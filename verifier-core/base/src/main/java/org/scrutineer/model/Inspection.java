package org.scrutineer.model;

import java.util.List;
import java.util.Optional;

/** What a package holds, as far as can be told without verifying. Only the library implements this; it may grow. */
public interface Inspection {
    /** The id of the voting system, such as {@code ivxv}; empty if none was recognised. */
    Optional<String> system();

    Optional<String> election();

    /**
     * The election's id for titles: whole if it is a name of up to three words, no later one in capitals, and otherwise its start. The package chooses its id, and a whole one could be a sentence that
     * reads as a verdict.
     */
    default Optional<String> shortElection() {
        return election()
                .map(id -> id.matches("(?=.{1,32}$)[\\p{L}\\p{N}_-]+(?: \\p{Lu}?[\\p{Ll}\\p{N}]+){1,2}")
                        ? id
                        : id.replaceFirst("(?s)^([\\p{L}\\p{N}._-]{0,32}+).+$", "$1…"));
    }

    /** The stages that the election has, in order, with or without their evidence. */
    List<Stage> chain();

    /** In plain words, what a stage has shown if it {@code passed}; otherwise the question that it is to answer. */
    default Message meaning(Stage stage, boolean passed) {
        return Message.of("report.stage." + stage.id() + (passed ? ".passed" : ""));
    }

    /** The files that have a role. */
    List<Input> inputs();

    /** The paths of the files that have no role, and so were not checked. Show their number beside the verdict. */
    List<String> ignored();

    /** The patterns by which the user set files aside. */
    List<String> ignorePatterns();

    /** The folders, archives and files that were looked at, as the user gave them. */
    List<String> paths();

    /** Whether personal data was asked for. Mark every page of such a report as confidential. */
    boolean isConfidential();

    /** The hashes to compare with those that the organiser published. */
    List<Fingerprint> fingerprints();

    /**
     * What a published value is here: a fingerprint of the key, the election or a result, in hex or Base64, or an
     * election's id, also with a label, quotes or a link around it. What reads as a hash is never compared with an id. A result is known only to a {@link Report}.
     */
    Match match(String published);

    /** The stages whose evidence only an appointed auditor may see. If there are any, the ledger is confidential too. */
    List<Stage> confidentialStages();

    /** Those of them that cannot be checked, because these are only the public files. */
    List<Stage> withheldStages();

    /** Whether anything rests on certificates, so that signers, a trust root and test certificates apply. */
    boolean usesCertificates();

    /** The kinds of poll that fit, if the files do not state theirs. */
    List<Counting> countings();

    /** The evidence that is not there. */
    List<Missing> missing();

    /** The findings, the most severe first. */
    List<Finding> findings();

    /** Whether certificates can be trusted, and signers expected, for this election. */
    default boolean takesTrust() {
        return usesCertificates();
    }

    /** Whether an encrypted archive stayed closed, because there was no password or it did not fit. */
    default boolean needsPassword() {
        return findings().stream().anyMatch(finding -> finding.message().key().startsWith("evidence.password."));
    }
}
