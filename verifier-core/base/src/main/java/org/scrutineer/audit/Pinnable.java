package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.CheckResult;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Match;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;

/**
 * What a run offered to the pins of the key, the election and the result. It holds no open file, so it lives on in the report,
 * where the same comparisons can be made again with other pins.
 */
final class Pinnable {
    private final List<Consumer<Audit>> comparisons = new ArrayList<>();
    private final Set<Digest> whole = new HashSet<>();
    private List<EvidenceFile> archives = List.of();
    private Screen screen = new Screen(false, text -> true);
    private boolean resultWhole;
    private boolean hasElectionHash;
    private boolean surveyed;

    /** One pin, for which a published value stands. */
    record Pin(PinCheck check, String value) {}

    /** A value, and the pin that it stands for, if any. */
    record Reading(Match match, Optional<Pin> pin) {}

    void offer(Consumer<Audit> comparison) {
        comparisons.add(comparison);
    }

    void markElectionHash() {
        hasElectionHash = true;
    }

    void markWhole(Digest electionHash) {
        whole.add(electionHash);
    }

    /** Whether this hash of the election commits to the key and to every ballot. */
    boolean isWhole(Digest electionHash) {
        return whole.contains(electionHash);
    }

    void markResultWhole() {
        resultWhole = true;
    }

    /** Whether a result file holds the key and every ballot. */
    boolean isResultWhole() {
        return resultWhole;
    }

    /** Keeps the archives that lie on disk. They can be huge, so they are hashed only for a value that is nothing else. */
    void offerArchives(List<EvidenceFile> opened, Screen screen) {
        this.archives = opened.stream().filter(file -> file.archive().isEmpty()).toList();
        this.screen = screen;
    }

    void markSurveyed() {
        surveyed = true;
    }

    /** Whether this pin of the election is compared with a hash, and not with an id. */
    boolean isHash(String election) {
        return hasElectionHash && Digest.parsePasted(election).isPresent();
    }

    /** An audit in which only the request's pins were compared. */
    Audit compare(Request request) {
        Audit audit = new Audit(request, new Meter(progress -> {}));
        audit.declare(Stage.SETUP);
        comparisons.forEach(comparison -> comparison.accept(audit));
        if (surveyed) {
            audit.pins().refuseUnapplied();
        }
        return audit;
    }

    private Status status(Pin pin) {
        return compare(Request.NONE.pinning(List.of(pin))).ledger().result(Stage.SETUP).checks().stream()
                .map(CheckResult::status)
                .findFirst()
                .orElse(Status.SKIPPED);
    }

    /** Finds the pin by trying each, so that a value matches only where that pin would pass. */
    Reading read(String published, Inspection files) {
        if (!surveyed) {
            return unpinned(match(Match.Kind.OPEN, "nothing"));
        }
        Paste paste = Paste.of(published);
        return paste.hash().map(hash -> readHash(hash.hex(), files)).orElseGet(() -> readId(published, paste, files));
    }

    private Reading readId(String published, Paste paste, Inspection files) {
        // An id may itself have a character that is cleaned out of a paste.
        Optional<Pin> matching = Stream.concat(paste.ids(), Stream.of(published.strip()))
                .map(id -> new Pin(PinCheck.ELECTION, id))
                .filter(pin -> status(pin) == Status.PASSED)
                .findFirst();
        if (matching.isPresent()) {
            return reading(
                    matching.get(), match(Match.Kind.ID, "id", matching.get().value()));
        }
        if (paste.isLink()) {
            return unpinned(match(Match.Kind.GARBLED, "link"));
        }
        if (paste.text().isEmpty() || paste.looksLikeAHash()) {
            return unpinned(match(Match.Kind.GARBLED, "garbled"));
        }
        Pin pin = new Pin(PinCheck.ELECTION, paste.text());
        return reading(
                pin,
                status(pin) == Status.FAILED
                        ? match(Match.Kind.DIFFERS, "other-id", files.election().orElse(""))
                        : match(Match.Kind.OPEN, "no-id"));
    }

    private Reading readHash(String hex, Inspection files) {
        Pin key = new Pin(PinCheck.KEY, hex);
        Pin election = new Pin(PinCheck.ELECTION, hex);
        Pin result = new Pin(PinCheck.RESULT, hex);
        Optional<Fingerprint> shown = files.fingerprints().stream()
                .filter(print -> print.sha256().equals(hex))
                .findFirst();
        if (status(key) == Status.PASSED) {
            return reading(key, match(Match.Kind.FINGERPRINT, "key"));
        }
        if (hasElectionHash && status(election) == Status.PASSED && shown.isPresent()) {
            return reading(
                    election,
                    match(Match.Kind.FINGERPRINT, "election", shown.get().name()));
        }
        List<Input> subject = files instanceof Report report ? report.subject() : List.of();
        Optional<Input> recounted = withHash(subject, hex);
        if (recounted.isPresent()) {
            return reading(
                    result,
                    match(Match.Kind.FINGERPRINT, "result", recounted.get().path()));
        }
        if (shown.filter(print -> !print.id().equals("key")).isPresent()) {
            return unpinned(match(Match.Kind.ASIDE, "aside", shown.get().name()));
        }
        if (!(files instanceof Report report)) {
            return reading(result, match(Match.Kind.OPEN, "not-yet"));
        }
        Optional<Match> stray = stray(hex, report);
        if (stray.isPresent()) {
            return unpinned(stray.get());
        }
        if (status(result) == Status.SKIPPED && files.chain().contains(Stage.TALLY) && shown.isEmpty()) {
            return reading(result, match(Match.Kind.OPEN, "no-result"));
        }
        return (hasElectionHash ? Stream.of(election, key, result) : Stream.of(key, result))
                .filter(pin -> status(pin) == Status.FAILED)
                .findFirst()
                .map(pin -> reading(pin, match(Match.Kind.DIFFERS, "other-hash")))
                .orElseGet(() -> reading(key, match(Match.Kind.OPEN, "nothing")));
    }

    /** What else in the files has this hash. */
    private Optional<Match> stray(String hex, Report report) {
        return withHash(report.inputs(), hex)
                .map(file -> match(Match.Kind.STRAY, "other-file", file.path()))
                .or(() -> report.ballotSearch()
                        .filter(search -> !search.find(hex).isEmpty())
                        .map(search -> match(Match.Kind.STRAY, "ballot")))
                .or(() -> archives.stream()
                        .filter(archive -> hasHash(archive, hex))
                        .findFirst()
                        .map(archive -> match(Match.Kind.STRAY, "archive", screen.text(archive.path()))));
    }

    private static boolean hasHash(EvidenceFile archive, String hex) {
        try {
            return archive.sha256().hex().equals(hex);
        } catch (UnreadableException | CancellationException e) {
            return false;
        }
    }

    private static Reading unpinned(Match match) {
        return new Reading(match, Optional.empty());
    }

    private static Optional<Input> withHash(List<Input> files, String hex) {
        return files.stream()
                .filter(file -> file.sha256().equals(Optional.of(hex)))
                .findFirst();
    }

    private static Reading reading(Pin pin, Match match) {
        return new Reading(match, Optional.of(pin));
    }

    private static Match match(Match.Kind kind, String key, Object... arguments) {
        return new Match(kind, Message.of("pin.match." + key, arguments));
    }

    @Override
    public String toString() {
        return comparisons.size() + " comparisons";
    }
}
