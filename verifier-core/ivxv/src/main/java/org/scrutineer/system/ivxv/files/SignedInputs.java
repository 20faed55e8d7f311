package org.scrutineer.system.ivxv.files;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.signed.Container;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.XmlTools;

/** Finds the organiser's containers by their content, and other files by the paths that the signed parameters give. */
public final class SignedInputs {
    private static final Pattern USUAL_NAME = Pattern.compile(
            "(?i)(conf|certs|.*\\.yaml|.*\\.election|.*\\.revoke_\\d+|.*\\.sha256sum|.*\\.skip)\\.(bdoc|asice)");

    private static final Pattern LIST_NAME =
            Pattern.compile("(?i)(.*[._-])?(districts|choices|ballot-proofs)\\.(bdoc|asice)");

    private final XmlTools xml = new XmlTools();
    private final List<EvidenceFile> all;
    private final Map<EvidenceFile, SignedInput.Kind> kinds = new LinkedHashMap<>();
    private final Map<EvidenceFile, SignedInput> inputs = new LinkedHashMap<>();
    private final List<UnreadableException> damage = new ArrayList<>();

    public SignedInputs(Evidence evidence) {
        this.all = Stream.concat(evidence.files().stream(), evidence.archives().stream())
                .sorted(Comparator.comparing(EvidenceFile::path))
                .toList();
        Map<EvidenceFile, List<EvidenceFile>> entries = new HashMap<>();
        all.forEach(file -> file.archive()
                .ifPresent(archive -> entries.computeIfAbsent(archive, first -> new ArrayList<>())
                        .add(file)));
        for (EvidenceFile file : all) {
            Map<Boolean, List<EvidenceFile>> parts = entries.getOrDefault(file, List.of()).stream()
                    .filter(entry -> !entry.name().equals("mimetype"))
                    .collect(Collectors.partitioningBy(entry ->
                            Container.isMark(entry.path().substring(file.path().length() + 1))));
            boolean named = USUAL_NAME.matcher(file.name()).matches()
                    || LIST_NAME.matcher(file.name()).matches();
            if (named || !requireNonNull(parts.get(true)).isEmpty()) {
                Optional<SignedInput.Kind> kind = SignedInput.kindOf(requireNonNull(parts.get(false)));
                kind.ifPresent(known -> kinds.put(file, known));
                // Other tools have YAML containers too, so a whole container of no known kind is simply not an input.
                if (kind.isPresent() || named) {
                    read(file, kind);
                }
            }
        }
    }

    private void read(EvidenceFile file, Optional<SignedInput.Kind> kind) {
        try {
            Container container = Container.read(file.content(), xml);
            kind.ifPresent(known -> inputs.put(file, new SignedInput(file, known, container)));
            if (kind.isEmpty() && LIST_NAME.matcher(file.name()).matches()) {
                throw file.unreadable(Message.of("export.not-one-list"));
            }
        } catch (Defect e) {
            damage.add(file.unreadable(Message.of("export.garbled-container", e.reason())));
        } catch (UnreadableException e) {
            damage.add(e);
        }
    }

    public XmlTools xml() {
        return xml;
    }

    /** The containers that have a role, also those that cannot be read. */
    Map<EvidenceFile, SignedInput.Kind> kinds() {
        return kinds;
    }

    public List<UnreadableException> damage() {
        return damage;
    }

    public Collection<SignedInput> all() {
        return inputs.values();
    }

    public List<SignedInput> all(SignedInput.Kind kind) {
        return inputs.values().stream().filter(input -> input.kind() == kind).toList();
    }

    /** The input whose one data file this is. */
    public Optional<SignedInput> holding(EvidenceFile file) {
        return file.archive()
                .map(inputs::get)
                .filter(input -> input.container().files().size() == 1);
    }

    /** The input of a kind that an election has once. */
    public Optional<SignedInput> one(SignedInput.Kind kind) {
        return all(kind).stream().reduce((first, other) -> {
            if (!first.contentDigests().equals(other.contentDigests())) {
                throw Copies.conflict(first.file(), other.file(), kind.describe());
            }
            return first;
        });
    }

    /** The input that this file is, which must be a container of that kind. */
    public SignedInput as(SignedInput.Kind kind, EvidenceFile file) {
        SignedInput input = inputs.get(file);
        if (input == null || input.kind() != kind) {
            throw damage.stream()
                    .filter(problem -> problem.file().equals(file.path()))
                    .findFirst()
                    .orElseGet(() -> file.unreadable(Message.of("export.wrong-kind", kind.describe())));
        }
        return input;
    }

    /**
     * Whether the container stands in another's place. A container's own name is not signed, but the name of the file in
     * it is, and that is the name of another container here.
     */
    public boolean isMisplaced(SignedInput input) {
        UnaryOperator<String> stem = name -> name.replaceFirst("(?i)\\.(bdoc|asice|json)$", "");
        return input.container().files().keySet().stream()
                .map(stem)
                .filter(inner -> !inner.equals(stem.apply(input.file().name())))
                .anyMatch(inner -> all(input.kind()).stream()
                        .anyMatch(other -> stem.apply(other.file().name()).equals(inner)));
    }

    private Stream<EvidenceFile> named(Predicate<String> name) {
        return all.stream().filter(file -> name.test(file.name()));
    }

    /** The file at a path that is relative to a folder. If it was moved, the one file that has its name. */
    Optional<EvidenceFile> resolve(String folder, String path) {
        Deque<String> parts = new ArrayDeque<>();
        for (String part : (folder + path).split("[/\\\\]", -1)) {
            if (part.equals("..")) {
                parts.pollLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.addLast(part);
            }
        }
        String wanted = String.join("/", parts);
        List<EvidenceFile> candidates =
                named(name -> name.equals(parts.peekLast())).toList();
        return candidates.stream()
                .filter(file -> file.path().equals(wanted))
                .findFirst()
                .or(() -> candidates.stream().reduce((first, other) -> {
                    if (!first.hasSameBytesAs(other)) {
                        throw Copies.conflict(first, other, Message.of("export.role.named", path));
                    }
                    return first;
                }));
    }
}
