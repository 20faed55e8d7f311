package org.scrutineer.system.ivxv.mix;

import static org.scrutineer.system.ivxv.files.IvxvCheck.SHUFFLE_CHECKSUM;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SHUFFLE_COPIES;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SHUFFLE_ELECTION;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SHUFFLE_GROUP;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SHUFFLE_INPUT;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SHUFFLE_KEY;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SHUFFLE_OUTPUT;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SHUFFLE_PARAMETERS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.GroupText;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Group;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ivxv.files.Box;
import org.scrutineer.system.ivxv.files.Boxes;
import org.scrutineer.system.ivxv.files.IvxvFiles;
import org.scrutineer.system.ivxv.setup.FileBinding;
import org.scrutineer.system.ivxv.setup.VerifiedKey;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;
import org.scrutineer.system.verificatum.Mix;
import org.scrutineer.system.verificatum.Protocol;
import org.scrutineer.system.verificatum.Session;
import org.scrutineer.system.verificatum.ShuffleStage;
import org.scrutineer.system.verificatum.VerificatumCheck;

/** Checks the mix: that it ran as IVXV prescribes, on this box and under this key, and that its proof holds. */
public final class MixStage<E> {
    /** The session id that IVXV gives Verificatum in every election. */
    public static final String SID = "ivxv";

    private final Audit audit;
    private final VerifiedSetup setup;
    private final VerifiedKey<E> key;

    public MixStage(Audit audit, VerifiedSetup setup, VerifiedKey<E> key) {
        this.audit = audit;
        this.setup = setup;
        this.key = key;
    }

    /** Empty unless the shuffled box is there, and is the proved output of the mix. */
    public Optional<MixedBox> verify() {
        Boxes boxes = setup.boxes();
        Optional<IvxvFiles.MixProof> proof = setup.files().mix();
        FileBinding binding = setup.binding(audit, SHUFFLE_ELECTION, SHUFFLE_CHECKSUM);
        boxes.all().forEach(binding::check);
        binding.finish();
        audit.completeOrSkip(SHUFFLE_COPIES, compare(boxes.anonymised()) + compare(boxes.shuffled()));
        if (proof.isEmpty()) {
            return Optional.empty();
        }
        Session session = proof.get().session();
        Place protocol = Place.of(session.protocolFile());
        verifyParameters(session, protocol);
        Mix<E> mix = Mix.in(key.engine(), session, setup.files().scratch())
                .orElseThrow(() -> new Refuted(SHUFFLE_GROUP, protocol, Message.of("ivxv.mix.other-group"))
                        .showing(sheet -> sheet.read(
                                "explain.what.key", Focus.from(key.encoded().der(), "explain.from.key"))));
        audit.complete(SHUFFLE_GROUP, 1);

        ShuffleStage<E> shuffle = new ShuffleStage<>(audit, mix, proof.get().chain());
        var input = shuffle.input();
        var output = shuffle.output();
        mix.keyFile().ifPresent(file -> verifyKey(file, mix.key(SHUFFLE_KEY)));
        MixLinks<E> links = new MixLinks<>(audit, key);
        boxes.anonymised()
                .used()
                .box()
                .ifPresentOrElse(
                        box -> input.ifPresent(list -> links.verifyInput(box, list)),
                        () -> unlinked(SHUFFLE_INPUT, "ivxv.assumed.mix-input"));
        boxes.shuffled()
                .used()
                .box()
                .ifPresentOrElse(
                        box -> output.ifPresent(list -> links.verifyOutput(box, list)),
                        () -> unlinked(SHUFFLE_OUTPUT, "ivxv.assumed.mix-output"));
        if (!audit.focus().passesOver(VerificatumCheck.values())) {
            shuffle.verify();
        }
        boxes.decrypted().box().ifPresent(box -> SmallCells.report(audit, box));
        boolean proved = proof.get().chain().isWhole() && output.isPresent() && !audit.hasFailed(Stage.SHUFFLE);
        return proved ? boxes.shuffled().used().box().map(MixedBox::new) : Optional.empty();
    }

    private void unlinked(Check check, String assumption) {
        audit.skip(check);
        audit.assume(Stage.SHUFFLE, Message.of(assumption));
    }

    private int compare(Boxes.Pair pair) {
        if (pair.own().box().isEmpty() || pair.inProof().box().isEmpty()) {
            return 0;
        }
        Box own = pair.own().box().get();
        Box copy = pair.inProof().box().get();
        Message differs = Message.of("ivxv.mix.other-box", own.file().path());
        audit.showing(sheet -> copy.showDifferences(sheet, own))
                .require(own.saysSameAs(copy), SHUFFLE_COPIES, Place.of(copy.file()), differs);
        return 1;
    }

    /** The mixer writes these values itself, so none of them may weaken its proof. */
    private void verifyParameters(Session session, Place place) {
        Protocol protocol = session.protocol();
        requireValue(place, "keywidth", protocol.keyWidth(), MixLinks.COMPONENTS);
        requireValue(place, "width", session.width(), 1);
        requireValue(place, "type", session.type(), "shuffling");
        requireValue(place, "corr", protocol.interactive() ? "interactive" : "noninteractive", "noninteractive");
        requireValue(place, "version", session.version(), protocol.version());
        if (protocol.hasShortChallenges()) {
            int bits = Math.min(protocol.challengeBits(), protocol.batchingBits());
            throw new Refuted(SHUFFLE_PARAMETERS, place, Message.of("ivxv.mix.weak", bits, Protocol.LEAST_BITS))
                    .showing(sheet -> sheet.read(
                            "explain.what.bits", Focus.in(place, bits), Focus.due("≥ " + Protocol.LEAST_BITS)));
        }
        audit.complete(SHUFFLE_PARAMETERS, 1);

        noteUnusual(place, "sid", protocol.sid(), SID);
        noteUnusual(place, "auxsid", session.auxsid(), "default");
        noteUnusual(place, "nopart", protocol.parties(), 1);
        noteUnusual(place, "thres", protocol.threshold(), 1);
        noteUnusual(place, "statdist", protocol.statisticalBits(), 100);
        noteUnusual(place, "vbitlenro", protocol.challengeBits(), 256);
        noteUnusual(place, "ebitlenro", protocol.batchingBits(), 256);
        noteUnusual(place, "prg", protocol.prg(), "SHA-256");
        noteUnusual(place, "rohash", protocol.rohash(), "SHA-256");
    }

    private static void requireValue(Place place, String name, Object value, Object required) {
        if (!value.equals(required)) {
            throw new Refuted(SHUFFLE_PARAMETERS, place, Message.of("ivxv.mix.parameter", name, value, required))
                    .showing(sheet -> sheet.compare(
                            Message.of("explain.what.field", name), Focus.in(place, value), Focus.due(required)));
        }
    }

    private void noteUnusual(Place place, String name, Object value, Object usual) {
        if (!value.equals(usual)) {
            audit.note(Stage.SHUFFLE, place, Message.of("ivxv.mix.unusual", name, value, usual));
        }
    }

    /** The four labels travel under the key 1, so that re-encryption keeps them. */
    private void verifyKey(EvidenceFile file, List<E> stated) {
        Group<E> group = key.group();
        List<E> expected = new ArrayList<>(Collections.nCopies(MixLinks.COMPONENTS, group.generator()));
        expected.addAll(Collections.nCopies(MixLinks.LABELS, group.identity()));
        expected.add(key.y());
        for (int i = 0; audit.focus().isOn(SHUFFLE_KEY) && i < Math.min(stated.size(), expected.size()); i++) {
            audit.focus()
                    .compare(
                            SHUFFLE_KEY,
                            Place.of(file),
                            Message.of("explain.what.key-part", i),
                            Focus.in(file.path(), GroupText.element(group, stated.get(i))),
                            Focus.from(GroupText.element(group, expected.get(i)), "explain.from.key"));
        }
        audit.require(stated.equals(expected), SHUFFLE_KEY, Place.of(file), Message.of("ivxv.mix.other-key"));
        audit.complete(SHUFFLE_KEY, stated.size());
    }
}
