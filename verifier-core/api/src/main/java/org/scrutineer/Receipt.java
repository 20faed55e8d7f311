package org.scrutineer;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;

/**
 * What a voter kept of a ballot, as far as the search for it needs. Reading one checks nothing in it.
 *
 * @param tracker the hash that {@link org.scrutineer.model.BallotSearch} takes, in hex
 * @param isEvidence whether a verification checks the file, if it is given with the election's
 */
public record Receipt(String tracker, boolean isEvidence) {
    private static final Pattern HASH =
            Pattern.compile("(?<![\\w+/-])(\\p{XDigit}{64}|[A-Za-z0-9+/]{43}=?)(?![\\w+/=-])");

    /** Empty if the file is no receipt or saved vote of any voting system. */
    public static Optional<Receipt> read(Path path) {
        return small(
                path,
                file -> VotingSystems.ALL.stream()
                        .flatMap(system -> system.tracker(file).stream()
                                .map(hash -> new Receipt(hash.hex(), system.checksReceipts())))
                        .findFirst());
    }

    /** For a file that the user calls a receipt. It may also be any text with just one hash, such as a saved e-mail. */
    public static Optional<Receipt> readAnyText(Path path) {
        return read(path)
                .or(() -> small(path, file -> {
                    List<Digest> hashes = HASH.matcher(file.smallText())
                            .results()
                            .flatMap(found -> Digest.parsePasted(found.group()).stream())
                            .distinct()
                            .toList();
                    return hashes.size() == 1
                            ? Optional.of(new Receipt(hashes.getFirst().hex(), false))
                            : Optional.empty();
                }));
    }

    private static Optional<Receipt> small(Path path, Function<EvidenceFile, Optional<Receipt>> reader) {
        try {
            EvidenceFile file = Evidence.file(path);
            return file.size() <= Limits.SMALL_FILE_BYTES ? reader.apply(file) : Optional.empty();
        } catch (UnreadableException e) {
            return Optional.empty();
        }
    }
}
