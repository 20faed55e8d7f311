package org.scrutineer.system.egk;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonWording;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.Roles;

/** The files of one mix, which share a folder. */
record MixFiles(
        String folder,
        Optional<EvidenceFile> config,
        Optional<EvidenceFile> proof,
        Optional<EvidenceFile> rows,
        Optional<EvidenceFile> binaryRows) {

    /** Their order is found by trial, at a cost that grows with the square. */
    static final int MOST = 100;

    private static final List<Role> ROLES =
            List.of(Role.MIX_CONFIG, Role.MIX_PROOF, Role.MIX_ROWS, Role.MIX_BINARY_ROWS);
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    static boolean any(Roles<Role> files) {
        return ROLES.stream().anyMatch(files::has);
    }

    /** In the natural order of their folders, in which mix2 comes before mix10. */
    static List<MixFiles> find(Roles<Role> files) {
        List<String> folders = ROLES.stream()
                .flatMap(role -> files.all(role).stream())
                .map(EvidenceFile::folder)
                .distinct()
                .toList();
        if (folders.size() > MOST) {
            throw new UnreadableException(folders.get(MOST), Message.of("shared.too-many-mixes", MOST));
        }
        List<MixFiles> mixes = new ArrayList<>();
        for (String folder :
                folders.stream().sorted(Comparator.comparing(MixFiles::padded)).toList()) {
            Function<Role, Optional<EvidenceFile>> own = role -> files.one(
                    role,
                    files.all(role).stream()
                            .filter(file -> file.folder().equals(folder))
                            .toList());
            MixFiles mix = new MixFiles(
                    folder,
                    own.apply(Role.MIX_CONFIG),
                    own.apply(Role.MIX_PROOF),
                    own.apply(Role.MIX_ROWS),
                    own.apply(Role.MIX_BINARY_ROWS));
            if (mixes.stream().noneMatch(mix::isCopyOf)) {
                mixes.add(mix);
            }
        }
        return mixes;
    }

    private static String padded(String name) {
        return DIGITS.matcher(name)
                .replaceAll(number -> "0".repeat(Math.max(0, 20 - number.group().length())) + number.group());
    }

    /** The folder's own name; that of an archive, less its suffix. */
    private String name() {
        return folder.replaceFirst("(?s).*/(?=.)", "").replaceFirst("(?i)\\.(zip|tar|tar\\.gz|tgz)/$", "/");
    }

    /**
     * A copy keeps its folder's name. The same files under another number claim to be a further mix, and are checked as one.
     * Under any other name they may be either.
     */
    private boolean isCopyOf(MixFiles other) {
        List<EvidenceFile> own = files();
        List<EvidenceFile> its = other.files();
        if (own.size() != its.size()
                || !IntStream.range(0, own.size()).allMatch(i -> JsonWording.areSame(own.get(i), its.get(i)))) {
            return false;
        }
        if (!DIGITS.matcher(name())
                .replaceAll("0")
                .equals(DIGITS.matcher(other.name()).replaceAll("0"))) {
            throw new UnreadableException(folder, Message.of("egk.mix.copied", other.folder));
        }
        return name().equals(other.name());
    }

    private List<EvidenceFile> files() {
        return Stream.of(config, proof, rows, binaryRows)
                .flatMap(Optional::stream)
                .toList();
    }

    /** The first role that has no file. */
    Optional<Role> lack() {
        if (config.isEmpty() || proof.isEmpty()) {
            return Optional.of(config.isEmpty() ? Role.MIX_CONFIG : Role.MIX_PROOF);
        }
        return rows.isEmpty() && binaryRows.isEmpty() ? Optional.of(Role.MIX_ROWS) : Optional.empty();
    }
}
