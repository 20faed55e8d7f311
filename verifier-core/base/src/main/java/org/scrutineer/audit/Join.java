package org.scrutineer.audit;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Input;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/**
 * Establishes that an earlier report and this run speak of one election and the same files. A difference fails; what
 * cannot be shown to be the same leaves the join open.
 */
final class Join {
    private final Audit audit;
    private final Joints joints;
    private final SavedReport report;
    private final Place place;
    private final Set<Stage> taken;
    private final List<Input> here;
    private final Map<Optional<String>, SavedReport.File> byHash;
    private final Set<String> faulted = new HashSet<>();
    private boolean holds = true;

    /** {@code here} are this run's inputs, less the reports that it relies on. */
    Join(Audit audit, Joints joints, EarlierAudit earlier, Set<Stage> taken, List<Input> here) {
        this.audit = audit;
        this.joints = joints;
        this.report = earlier.report();
        this.place = Place.of(earlier.file());
        this.taken = taken;
        this.byHash = report.inputs().stream()
                .collect(Collectors.toMap(SavedReport.File::sha256, file -> file, (first, other) -> first));
        Map<List<Object>, List<SavedReport.File>> namesakes = report.inputs().stream()
                .collect(Collectors.groupingBy(file -> List.of(name(file.path()), file.sha256())));
        this.here = here.stream()
                .flatMap(file ->
                        inEachRole(file, namesakes.getOrDefault(List.of(name(file.path()), file.sha256()), List.of())))
                .toList();
    }

    /**
     * A report lists a file in one role, though two readers may claim it. So a further role counts as one that the report has not seen,
     * unless that has the same file in the same first role. Even that does not do for a document that an election has only once.
     */
    private Stream<Input> inEachRole(Input file, List<SavedReport.File> sameThere) {
        Stream<Input> further = audit.facts().furtherRoles(file.path()).stream()
                .filter(role -> joints.isSingle(role) || sameThere.stream().noneMatch(there -> there.is(file.role())))
                .map(role -> new Input(file.path(), role, file.bytes(), file.sha256()));
        return Stream.concat(Stream.of(file), further);
    }

    /** Whether the join is established. If not, a finding says why. */
    boolean verify() {
        audit.declare(List.of(RelyCheck.ELECTION, RelyCheck.FILES, RelyCheck.HANDOVER));
        verifyElection();
        if (!holds) {
            List.of(RelyCheck.FILES, RelyCheck.HANDOVER).forEach(audit::skip);
            return false;
        }
        if (joints.handovers().isEmpty()) {
            verifyFiles();
            verifySamePlaces();
        } else {
            verifyHandovers();
            verifyFiles();
        }
        return holds;
    }

    private void verifyElection() {
        Optional<String> key = audit.facts().fingerprints().stream()
                .filter(print -> print.id().equals("key"))
                .map(Fingerprint::sha256)
                .findFirst();
        compare("rely.what.election", report.election(), audit.facts().election());
        compare("rely.what.key", report.key(), key);
        audit.complete(RelyCheck.ELECTION, 1);
    }

    /** Some systems have no id or no key. Those have no handovers either, so all their files are compared. */
    private void compare(String what, Optional<String> there, Optional<String> ours) {
        if (there.isPresent() && ours.isPresent()) {
            if (!there.equals(ours)) {
                fail(RelyCheck.ELECTION, place, Message.of("rely.differs", Message.of(what), there.get(), ours.get()));
            }
        } else if (!there.equals(ours) || !joints.handovers().isEmpty()) {
            doubt(RelyCheck.ELECTION, place, Message.of("rely.unknown", Message.of(what)));
        }
    }

    /**
     * Where the chain passes from one run to the other, both must have exactly the same files in the role that is handed
     * over. One shared file is not enough: a report does not tell which of two boxes its stage has checked.
     */
    private void verifyHandovers() {
        List<Message> roles = joints.handovers().stream()
                .filter(link -> audit.ledger().stages().containsAll(List.of(link.from(), link.to())))
                .filter(link -> taken.contains(link.from()) != taken.contains(link.to()))
                .map(Joints.Handover::role)
                .distinct()
                .toList();
        for (Message role : roles) {
            List<Input> ours =
                    here.stream().filter(file -> file.role().equals(role)).toList();
            Set<Optional<String>> theirs = hashes(filesThere(role));
            if (ours.isEmpty() || theirs.isEmpty()) {
                doubt(
                        RelyCheck.HANDOVER,
                        place,
                        Message.of(ours.isEmpty() ? "rely.handover.not-here" : "rely.handover.not-there", role));
            } else if (theirs.contains(Optional.<String>empty()) || !theirs.equals(hashes(ours))) {
                if (!contradicts(RelyCheck.HANDOVER, ours, theirs)) {
                    doubt(RelyCheck.HANDOVER, place, Message.of("rely.handover.several", role));
                }
                ours.forEach(file -> faulted.add(file.path()));
            }
        }
        if (roles.isEmpty()) {
            doubt(RelyCheck.HANDOVER, place, Message.of("rely.handover.none"));
        }
        audit.complete(RelyCheck.HANDOVER, roles.size());
    }

    /**
     * Names and folders can tell a file's part, so both runs must have the same bytes at each place below the package's root.
     * Files that were seen, put together in another way, can make a further session or mix.
     */
    private void verifySamePlaces() {
        List<SavedReport.File> there = report.inputs().stream()
                .filter(file -> Reliance.OWN_ROLES.stream().noneMatch(file::is))
                .toList();
        Set<Optional<String>> trusted = trusted(there);
        Map<Placed, String> theirs = placed(there, SavedReport.File::path, SavedReport.File::sha256, trusted);
        Map<Placed, String> ours = placed(here, Input::path, Input::sha256, trusted);
        theirs.forEach((file, path) -> {
            if (file.sha256().isEmpty() || !ours.containsKey(file)) {
                doubt(RelyCheck.HANDOVER, place, Message.of("rely.handover.lacks", path));
            }
        });
        if (holds) {
            ours.forEach((file, path) -> {
                if (!theirs.containsKey(file)) {
                    doubt(RelyCheck.HANDOVER, Place.of(path), Message.of("rely.unseen", List.copyOf(taken)));
                }
            });
        }
        audit.complete(RelyCheck.HANDOVER, report.inputs().size());
    }

    /** The hashes of the files that either run has from {@code --trust}, and in one role: evidence can be made to read as a certificate too. */
    private Set<Optional<String>> trusted(List<SavedReport.File> there) {
        Map<Optional<String>, Set<Message>> roles = here.stream()
                .collect(Collectors.groupingBy(Input::sha256, Collectors.mapping(Input::role, Collectors.toSet())));
        Set<Optional<String>> trusted = Stream.concat(
                        there.stream().filter(file -> isOutside(file.path())).map(SavedReport.File::sha256),
                        here.stream().filter(file -> isOutside(file.path())).map(Input::sha256))
                .collect(Collectors.toCollection(HashSet::new));
        there.stream()
                .filter(file -> trusted.contains(file.sha256())
                        && !roles.getOrDefault(file.sha256(), Set.of()).stream().allMatch(file::is))
                .forEach(file -> trusted.remove(file.sha256()));
        return trusted;
    }

    private static boolean isTrustRoot(Input file) {
        return file.role().equals(Pins.TRUST_ROOT);
    }

    /** Whether the user has named the file with {@code --trust}. No path within a package begins so. */
    static boolean isOutside(String path) {
        return path.startsWith("./") || path.startsWith("/");
    }

    /** A file that either run has taken from {@code --trust} has no place. */
    private record Placed(Optional<String> place, Optional<String> sha256) {}

    /** The path of each file, by its place and its hash. */
    private static <F> Map<Placed, String> placed(
            List<F> files,
            Function<F, String> path,
            Function<F, Optional<String>> sha256,
            Set<Optional<String>> trusted) {
        Predicate<F> hasPlace = file -> !trusted.contains(sha256.apply(file));
        int root = commonFolder(files.stream().filter(hasPlace).map(path).toList());
        Map<Placed, String> placed = new LinkedHashMap<>();
        for (F file : files) {
            Optional<String> place =
                    Optional.of(file).filter(hasPlace).map(path).map(name -> name.substring(root));
            placed.put(new Placed(place, sha256.apply(file)), path.apply(file));
        }
        return placed;
    }

    static String folder(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The length of the folder that all the paths begin with. */
    private static int commonFolder(List<String> paths) {
        String folder = paths.isEmpty() ? "" : folder(paths.getFirst());
        for (String path : paths) {
            while (!path.startsWith(folder)) {
                folder = folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
            }
        }
        return folder.length();
    }

    private void verifyFiles() {
        Neighbours neighbours = new Neighbours(here, report.inputs());
        Map<Message, List<Input>> byRole = here.stream()
                .filter(file -> !faulted.contains(file.path()) && !isTrustRoot(file))
                .collect(Collectors.groupingBy(Input::role, LinkedHashMap::new, Collectors.toList()));
        byRole.forEach((role, files) -> {
            Set<Optional<String>> seen = hashes(filesThere(role));
            List<Stage> outdated =
                    taken.stream().filter(stage -> joints.bearsOn(role, stage)).toList();
            UnaryOperator<String> document = path -> joints.isSingle(role) ? "" : name(path);
            Map<String, List<SavedReport.File>> there =
                    filesThere(role).collect(Collectors.groupingBy(file -> document.apply(file.path())));
            files.stream()
                    .collect(Collectors.groupingBy(
                            file -> document.apply(file.path()), LinkedHashMap::new, Collectors.toList()))
                    .forEach((name, ours) -> {
                        // Where a name tells a file's part, the same bytes under another's name are another file.
                        List<SavedReport.File> theirs = there.getOrDefault(name, List.of());
                        Set<Optional<String>> named = hashes(theirs.stream());
                        Set<Optional<String>> known = named.isEmpty() && joints.mayBeRenamed(role) ? seen : named;
                        List<Input> unseen = ours.stream()
                                .filter(file -> file.sha256().isEmpty() || !known.contains(file.sha256()))
                                .toList();
                        if (!unseen.isEmpty()
                                && (joints.hasNamesakes(role) || !contradicts(RelyCheck.FILES, ours, named))
                                && !outdated.isEmpty()) {
                            unseen.forEach(file ->
                                    doubt(RelyCheck.FILES, Place.of(file.path()), Message.of("rely.unseen", outdated)));
                        }
                        if (!outdated.isEmpty()) {
                            neighbours
                                    .moved(ours, theirs, joints.placedBy(role, name))
                                    .forEach(file -> doubt(
                                            RelyCheck.FILES,
                                            Place.of(file.path()),
                                            Message.of("rely.moved", outdated)));
                        }
                    });
        });
        audit.complete(RelyCheck.FILES, here.size());
    }

    /**
     * Fails the check if each run has a version of the document that the other lacks. One that only has more copies
     * contradicts nothing, and neither does a file that is damaged.
     */
    private boolean contradicts(Check check, List<Input> ours, Set<Optional<String>> theirs) {
        Set<Optional<String>> own = hashes(ours);
        Optional<String> expected = theirs.stream()
                .filter(hash -> !own.contains(hash))
                .flatMap(Optional::stream)
                .findFirst();
        Optional<Input> other = ours.stream()
                .filter(file -> file.sha256().isPresent() && !theirs.contains(file.sha256()))
                .filter(file -> !audit.findings().callsUnreadable(file.path()))
                .findFirst();
        if (expected.isEmpty() || other.isEmpty()) {
            return false;
        }
        Input file = other.get();
        if (hasOtherRoleThere(file)) {
            // The two runs may only have taken it for different things.
            doubt(check, Place.of(file.path()), Message.of("rely.other-role", List.copyOf(taken)));
            return true;
        }
        fail(
                check,
                Place.of(file.path()),
                Message.of(
                        "rely.differs",
                        file.role(),
                        expected.get(),
                        file.sha256().orElseThrow()));
        return true;
    }

    private boolean hasOtherRoleThere(Input file) {
        SavedReport.File there = byHash.get(file.sha256());
        return there != null && !there.is(file.role());
    }

    private Stream<SavedReport.File> filesThere(Message role) {
        Map<String, Boolean> isRole = new HashMap<>();
        return report.inputs().stream().filter(file -> isRole.computeIfAbsent(file.role(), text -> file.is(role)));
    }

    private static Set<Optional<String>> hashes(Stream<SavedReport.File> files) {
        return files.map(SavedReport.File::sha256).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Set<Optional<String>> hashes(List<Input> files) {
        return files.stream().map(Input::sha256).collect(Collectors.toSet());
    }

    private void fail(Check check, Place where, Message why) {
        holds = false;
        audit.fail(check, where, why);
    }

    private void doubt(Check check, Place where, Message why) {
        holds = false;
        audit.doubt(check, where, why);
    }
}
