package org.scrutineer.system.ivxv.setup;

import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.system.ivxv.files.Box;
import org.scrutineer.system.ivxv.files.Boxes;

/** Checks, for one stage, that each of its files names this election and fits its bare checksum. */
public final class FileBinding {
    private final Audit audit;
    private final String election;
    private final Check check;
    private final Checksums checksums;
    private int files;

    /** {@code check} answers for the election that a file names. */
    FileBinding(Audit audit, String election, Check check, Checksums checksums) {
        this.audit = audit;
        this.election = election;
        this.check = check;
        this.checksums = checksums;
    }

    /** The file has been read to its end, so a checksum that differs is no sign of mere damage. */
    public void check(EvidenceFile file, String named) {
        files++;
        if (named.equals(election)) {
            audit.focus().offer(check, Place.of(file), true, sheet -> show(sheet, Place.of(file), named, election));
        }
        requireElection(audit, check, Place.of(file), named, election);
        checksums.verifyBare(file);
    }

    /** For a check that asks more of a file than that it names this election. */
    public static void requireElection(Audit audit, Check check, Place place, String named, String election) {
        audit.showing(sheet -> show(sheet, place, named, election))
                .require(named.equals(election), check, place, Message.of("ivxv.other-election", named, election));
    }

    private static void show(Worksheet sheet, Place place, String named, String election) {
        sheet.label("")
                .compare("explain.what.election", Focus.in(place, named), Focus.from(election, "explain.from.key"));
    }

    public void check(Box box) {
        check(box.file(), box.election());
    }

    /** Checks each copy of a box, and holds the stage up if one is damaged. */
    public void check(Boxes.Slot slot) {
        slot.copies().forEach(this::check);
        slot.damage().forEach(problem -> audit.unreadable(check.stage(), problem));
    }

    public void finish() {
        audit.completeOrSkip(check, files);
        checksums.finish();
    }
}
