package org.scrutineer.system.belenios;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;

/** The hashes that an election's web page shows. Nothing signs an archive, so only these tie it to the real election. */
record Fingerprints(Audit audit, Events events) {
    void show(Events.Event setup, Parameters parameters) {
        Archive archive = events.archive();
        Place place = Place.of(archive.file());
        List<Digest> hashes = new ArrayList<>(List.of(add("election", archive.hash(setup.part("election")))));
        audit.pins().key(place, quoted(parameters.key().string()));
        add("credentials", archive.hash(setup.part("credentials")));
        JsonTree trustees = archive.tree(setup.part("trustees"));
        numbered(
                "trustee",
                Trustees.keys(trustees).stream()
                        .map(key -> quoted(key.string("public_key")))
                        .toList());
        numbered(
                "certificate",
                Trustees.certificates(trustees).stream()
                        .map(text -> Digest.of(text.getBytes(UTF_8)))
                        .toList());
        parts(Events.Type.ENCRYPTED_TALLY, "encrypted_tally").limit(1).forEach(hash -> add("encrypted-tally", hash));
        numbered("shuffle", parts(Events.Type.SHUFFLE, "payload").toList());
        if (events.all().getLast().type() == Events.Type.RESULT) {
            Digest last = add("final", archive.hash(events.all().getLast().member()));
            hashes.add(last);
            audit.pins().bindsKeyAndBallots(last);
        }
        audit.pins().resultBindsKeyAndBallots();
        audit.pins().electionOrHash(place, parameters.uuid(), hashes);
    }

    private Stream<Digest> parts(Events.Type type, String key) {
        return events.of(type).stream()
                .filter(Events.Event::resolved)
                .map(event -> events.archive().hash(event.part(key)));
    }

    private static Digest quoted(String key) {
        return Digest.of(('"' + key + '"').getBytes(UTF_8));
    }

    private void numbered(String kind, List<Digest> hashes) {
        for (int i = 0; i < hashes.size(); i++) {
            Message name = Message.of("belenios.fingerprint." + kind, Suite.base64(hashes.get(i)), i + 1);
            audit.facts().fingerprint(new Fingerprint(kind, name, hashes.get(i).hex(), false));
        }
    }

    private Digest add(String kind, Digest hash) {
        Message name = Message.of("belenios.fingerprint." + kind, Suite.base64(hash));
        audit.facts()
                .fingerprint(
                        new Fingerprint(kind, name, hash.hex(), audit.pins().expectsElection(hash)));
        return hash;
    }
}
