package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.SwissCheck.SETUP_EVENT;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Roles;

/** One election event, from its files to its ballot boxes. */
final class Event implements Election {
    private static final Pattern VERSION = Pattern.compile("(?s)(\\d{1,9})\\.(\\d{1,9})(\\D.*)?");

    private final Roles<Role> files;
    private final Scratch scratch;
    private Optional<KeyFile> keys = Optional.empty();

    Event(Roles<Role> files, Scratch scratch) {
        this.files = files;
        this.scratch = scratch;
    }

    @Override
    public void survey(Audit audit) {
        files.register(audit);
        audit.facts()
                .subject(files.all(Role.STEP).stream().filter(Role::isResult).toList(), Role.RESULT_NAME);
        audit.declare(SwissCheck.values(), Stage.SETUP, Stage.SHUFFLE, Stage.DECRYPTION);
        for (Stage stage : List.of(Stage.SETUP, Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.TALLY)) {
            audit.declare(stage);
            audit.doubt(stage, Place.NOWHERE, Message.of("swiss-post-mix.unchecked." + stage.id()));
        }
        audit.assume(Stage.SETUP, Message.of("swiss-post-mix.assumed.origin"));
        audit.assume(Stage.SETUP, Message.of("swiss-post-mix.assumed.boxes"));
        Stream.of(Stage.SETUP, Stage.SHUFFLE, Stage.DECRYPTION).forEach(stage -> files.expect(audit, stage, Role.KEYS));
        Stream.of(Stage.SHUFFLE, Stage.DECRYPTION).forEach(stage -> files.expect(audit, stage, Role.STEP));
        files.expect(audit, Stage.SHUFFLE, Role.BOX);
        keys = audit.read(Stage.SETUP, () -> {
            files.all(Role.MANIFEST).forEach(Event::requireSupported);
            return files.one(Role.KEYS).map(KeyFile::read).map(read -> pin(audit, read));
        });
    }

    /** Before 1.5 the number 0 was hashed otherwise, so every honest shuffle would fail. */
    private static void requireSupported(EvidenceFile manifest) {
        String version = JsonTree.read(manifest).string("electionVersion");
        Matcher parts = VERSION.matcher(version);
        int major = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
        if (major < 1 || (major == 1 && Integer.parseInt(parts.group(2)) < 5)) {
            throw manifest.unreadable(Message.of("swiss-post-mix.version", version));
        }
    }

    private static KeyFile pin(Audit audit, KeyFile keys) {
        audit.pins().election(Place.of(keys.file()), keys.event());
        audit.pins().key(Place.of(keys.file()), keys.fingerprint());
        return keys;
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        keys.flatMap(file -> audit.read(Stage.SETUP, () -> file.verify(audit, arithmetic, scratch)))
                .ifPresent(setup -> audit.attempt(Stage.SETUP, () -> verify(setup)));
    }

    private void verify(Setup setup) {
        Audit audit = setup.audit();
        List<EvidenceFile> all =
                Stream.of(Role.BOX, Role.STEP).flatMap(this::withoutCopies).toList();
        Map<String, List<Payload>> boxes = new TreeMap<>();
        for (EvidenceFile file : all) {
            audit.attempt(Stage.SETUP, () -> {
                Payload payload = Payload.read(file, setup);
                setup.audit()
                        .showing(sheet -> payload.showEvent(sheet, setup))
                        .insist(payload.ofEvent(), SETUP_EVENT, payload.place());
                boxes.computeIfAbsent(payload.box(), first -> new ArrayList<>()).add(payload);
            });
        }
        setup.audit().close(Stage.SETUP);
        if (audit.covers(Stage.SHUFFLE) || audit.covers(Stage.DECRYPTION)) {
            new Chains(setup, boxes.values().stream().mapToInt(List::size).sum() == all.size()).verify(boxes);
        }
    }

    /** One node's file under the usual name of another's is no copy: it stands in that node's place. */
    private Stream<EvidenceFile> withoutCopies(Role role) {
        Set<Digest> contents = new HashSet<>();
        Set<List<Object>> named = new HashSet<>();
        List<EvidenceFile> kept = new ArrayList<>();
        files.all(role).stream().filter(role::names).forEach(file -> {
            contents.add(file.sha256());
            if (named.add(List.of(file.name(), file.sha256()))) {
                kept.add(file);
            }
        });
        files.all(role).stream().filter(file -> contents.add(file.sha256())).forEach(kept::add);
        return kept.stream();
    }

    /** Never shown, since no package of this system is verified as a whole. */
    @Override
    public Message claim() {
        return Message.of("swiss-post-mix.claim");
    }
}
