package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.SwissCheck.SETUP_EVENT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.JsonWording;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Roles;

/** The JSON files of a package, by what they say about themselves. Copies count once. */
final class Payloads {
    private static final Pattern VERSION = Pattern.compile("(?s)(\\d{1,9})\\.(\\d{1,9})(\\D.*)?");

    private final Audit audit;
    private final List<Payload> placed = new ArrayList<>();
    private final Set<Role> withStrays = EnumSet.noneOf(Role.class);

    /** Reads the files of these roles. One that is unreadable holds up the setup, which compares them all. */
    Payloads(Audit audit, Roles<Role> files, Role... roles) {
        this.audit = audit;
        for (Role role : roles) {
            for (EvidenceFile file : withoutCopies(files.all(role), role)) {
                audit.read(Stage.SETUP, () -> Optional.of(Payload.read(file, role)))
                        .ifPresentOrElse(placed::add, () -> withStrays.add(role));
            }
        }
    }

    /** Before 1.5 the number 0 was hashed otherwise, so every honest shuffle would fail. */
    static void requireSupported(EvidenceFile manifest) {
        String version = JsonTree.read(manifest).string("electionVersion");
        Matcher parts = VERSION.matcher(version);
        int major = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
        if (major < 1 || (major == 1 && Integer.parseInt(parts.group(2)) < 5)) {
            throw manifest.unreadable(Message.of("swiss-post-mix.version", version));
        }
    }

    /** One node's file under the usual name of another's is no copy: it stands in that node's place. */
    private static List<EvidenceFile> withoutCopies(List<EvidenceFile> files, Role role) {
        Set<JsonWording> contents = new HashSet<>();
        Set<List<Object>> named = new HashSet<>();
        List<EvidenceFile> kept = new ArrayList<>();
        files.stream().filter(role::names).forEach(file -> {
            JsonWording wording = JsonWording.of(file);
            contents.add(wording);
            if (named.add(List.of(file.name(), wording))) {
                kept.add(file);
            }
        });
        files.stream()
                .filter(file -> !role.names(file) && contents.add(JsonWording.of(file)))
                .forEach(kept::add);
        return kept;
    }

    /** Sets aside each payload that states another group or event than {@code reference} does. */
    void keepEventOf(Payload reference) {
        placed.removeIf(payload -> {
            boolean same = isOfEvent(audit, payload, reference);
            if (!same) {
                withStrays.add(payload.kind().role());
            }
            return !same;
        });
    }

    static boolean isOfEvent(Audit audit, Payload payload, Payload reference) {
        return audit.showing(sheet -> sheet.compare(
                                "explain.what.election",
                                Focus.in(payload.file(), payload.event()),
                                Focus.in(reference.file(), reference.event()))
                        .compare(
                                Message.of("explain.what.field", "p, q, g"),
                                Focus.in(payload.file(), Numerals.numbers(payload.group())),
                                Focus.in(reference.file(), Numerals.numbers(reference.group()))))
                .expect(
                        payload.group().equals(reference.group())
                                && payload.event().equals(reference.event()),
                        SETUP_EVENT,
                        payload.place());
    }

    List<Payload> all() {
        return Collections.unmodifiableList(placed);
    }

    List<Payload> of(Role... roles) {
        return placed.stream()
                .filter(payload -> List.of(roles).contains(payload.kind().role()))
                .toList();
    }

    /** By the id of their ballot box or card set. */
    SortedMap<String, List<Payload>> byOwner(Role... roles) {
        return of(roles).stream().collect(Collectors.groupingBy(Payload::owner, TreeMap::new, Collectors.toList()));
    }

    /** Whether no file of these roles was unreadable or set aside. If one was, what seems to be missing may be there. */
    boolean areAllPlaced(Role... roles) {
        return Collections.disjoint(withStrays, List.of(roles));
    }

    /** The payloads of one kind and owner by their components, each of which must exist and speak once. */
    static SortedMap<Integer, Payload> byNode(Audit audit, Check check, List<Payload> payloads) {
        SortedMap<Integer, Payload> found = new TreeMap<>();
        for (Payload payload : payloads) {
            audit.showing(sheet -> sheet.read("explain.what.value", Focus.in(payload.place(), payload.node())))
                    .insist(
                            payload.hasComponent() && found.put(payload.node(), payload) == null,
                            check,
                            payload.place(),
                            payload.node());
        }
        return found;
    }
}
