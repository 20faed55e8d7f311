package org.scrutineer.system.ivxv;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ivxv.files.Box;
import org.scrutineer.system.ivxv.files.Boxes;
import org.scrutineer.system.ivxv.files.IvxvFiles;
import org.scrutineer.system.ivxv.files.Outputs;
import org.scrutineer.system.ivxv.files.Role;
import org.scrutineer.system.ivxv.files.VoterListFiles;

/** The kinds of file that a checksum or a signature is made for, by their usual names. */
enum Sealed {
    OF_EXPORT(
            ".*(votes|registration(list)?)\\.zip|.*-bb-1\\.json|.*\\.voters(\\.utf)?|.*-voters-\\d+(\\.utf)?",
            Stage.BALLOT_BOX,
            Stage.PROCESSING),
    PROCESSED_BOX(".*-bb-[23]\\.json", Stage.PROCESSING, Stage.PROCESSING),
    LOG(".*\\.log\\d", Stage.PROCESSING, Stage.PROCESSING),
    ANONYMISED_BOX(".*-bb-4\\.json", Stage.PROCESSING, Stage.SHUFFLE),
    PROOF_OF_MIX("(.*[_-])?proof\\.zip", Stage.SHUFFLE, Stage.SHUFFLE),
    SHUFFLED_BOX("(.*[_-])?shuffled\\.json", Stage.SHUFFLE, Stage.TALLY),
    DECRYPTIONS(".*-(proof|invalid)", Stage.DECRYPTION, Stage.TALLY),
    RESULT(".*\\.(tally|plain)", Stage.TALLY, Stage.TALLY),
    /** The lists, the keys and the configuration have no fixed names, so this is any other with one of their extensions. */
    OF_SETUP(".*\\.(json|pem|der|key|yaml|bdoc|asice)", Stage.SETUP, Stage.TALLY),
    /** A file of any other name. */
    UNKNOWN("(?!)", Stage.BALLOT_BOX, Stage.TALLY);

    private final Pattern name;
    private final Stage own;
    private final Stage lastReader;

    Sealed(String name, Stage own, Stage lastReader) {
        this.name = Pattern.compile("(?is)" + name);
        this.own = own;
        this.lastReader = lastReader;
    }

    static Optional<Sealed> named(String name) {
        return Stream.of(values())
                .filter(kind -> kind.name.matcher(name).matches())
                .findFirst();
    }

    /** Whether only evidence has such a name. */
    boolean isOfEvidence() {
        return this != OF_SETUP && this != UNKNOWN;
    }

    /** The stage that such a file belongs to. */
    Stage own() {
        return own;
    }

    /** The stages that read it. With no shuffled box, the anonymised one is decrypted. */
    Set<Stage> readers(Optional<Boxes> boxes) {
        boolean isDecrypted = this == ANONYMISED_BOX
                && boxes.filter(both -> both.shuffled().used().isEmpty()).isPresent();
        return EnumSet.range(own, isDecrypted ? Stage.TALLY : lastReader);
    }

    /**
     * The files that the stages take for this kind. Only these answer for a checksum: the true file under another kind's name
     * says nothing of the one that has taken its place.
     *
     * @param boxes empty if the setup did not get that far
     * @param used every file with a role, and the archives that hold them
     * @param archives every archive that was opened
     */
    Stream<EvidenceFile> files(
            IvxvFiles found, Optional<Boxes> boxes, Set<EvidenceFile> used, Set<EvidenceFile> archives) {
        return switch (this) {
            case ANONYMISED_BOX -> filesOf(boxes.map(both -> both.anonymised().used()), found);
            case SHUFFLED_BOX -> filesOf(boxes.map(Boxes::decrypted), found);
            case DECRYPTIONS -> filesOf(found, Role.RECORDS, Role.INVALID_LIST);
            case RESULT -> filesOf(found, Role.TALLY, Role.PLAIN);
            case OF_EXPORT ->
                Stream.of(
                                found.exportFiles().export().stream(),
                                found.exportFiles().registration().stream(),
                                found.exportFiles().outputs().boxes(1).stream(),
                                found.exportFiles().listFiles().lists().stream().map(VoterListFiles.Found::file))
                        .flatMap(files -> files);
            case PROCESSED_BOX -> Stream.of(2, 3).flatMap(step -> found.exportFiles().outputs().boxes(step).stream());
            case PROOF_OF_MIX ->
                Evidence.withTheirArchives(used.stream()
                                .filter(file -> file.name().endsWith(".bt"))
                                .collect(Collectors.toSet()))
                        .stream()
                        .filter(archives::contains);
            case LOG ->
                Stream.of(1, 2, 3, 4)
                        .flatMap(step -> found.exportFiles().outputs().logs(step).stream())
                        .map(Outputs.Log::file);
            case OF_SETUP, UNKNOWN -> used.stream();
        };
    }

    private static Stream<EvidenceFile> filesOf(Optional<Boxes.Slot> slot, IvxvFiles found) {
        return slot.filter(box -> box.damage().isEmpty())
                .map(box -> box.copies().stream().map(Box::file))
                .orElseGet(() -> filesOf(found, Role.BOX));
    }

    private static Stream<EvidenceFile> filesOf(IvxvFiles found, Role... roles) {
        return Stream.of(roles).flatMap(role -> found.inventory().files(role).stream());
    }
}
