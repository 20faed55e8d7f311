package org.scrutineer.system.verificatum;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.scrutineer.audit.Audit;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** The files of one session. Verificatum fixes their names, and only the names tell them apart. */
public final class ProofDirectory {
    static final String KEY = "FullPublicKey.bt";
    static final String INPUT = "Ciphertexts.bt";
    static final String OUTPUT = "ShuffledCiphertexts.bt";
    static final String PLAINTEXTS = "Plaintexts.bt";
    static final String POLYNOMIAL = "PolynomialInExponent.bt";
    static final String INDICES = "CorrectIndices.bt";

    private static final String PROOFS = "proofs/";
    private static final Pattern SETTING = Pattern.compile("version|type|auxsid|width");
    private static final Pattern OUTER = Pattern.compile("(FullPublicKey|(Shuffled)?Ciphertexts|Plaintexts)\\.bt");
    private static final Pattern INNER = Pattern.compile("activethreshold|maxciph|(PolynomialInExponent|CorrectIndices"
            + "|(Ciphertexts|PermutationCommitment|KeepList|DecryptionFactors"
            + "|(PoS|PoSC|CCPoS|DecrFact)(Commitment|Reply))\\d\\d)\\.bt");

    private final String folder;
    private final Map<String, EvidenceFile> files = new TreeMap<>();
    private final List<UnreadableException> conflicts = new ArrayList<>();

    private ProofDirectory(String folder) {
        this.folder = folder;
    }

    /** Every folder that is, or once was, a proof directory. */
    static List<ProofDirectory> find(List<EvidenceFile> all) {
        Map<String, ProofDirectory> found = new TreeMap<>();
        for (EvidenceFile file : all) {
            boolean inner = INNER.matcher(file.name()).matches();
            if (inner || OUTER.matcher(file.name()).matches() || isSetting(file.name())) {
                String folder = file.folder();
                if (inner && ("/" + folder).endsWith("/" + PROOFS)) {
                    folder = folder.substring(0, folder.length() - PROOFS.length());
                }
                found.computeIfAbsent(folder, ProofDirectory::new).add(file);
            }
        }
        return found.values().stream().filter(ProofDirectory::isOne).toList();
    }

    private static boolean isSetting(String name) {
        return SETTING.matcher(name).matches();
    }

    private void add(EvidenceFile file) {
        EvidenceFile first = files.putIfAbsent(file.name(), file);
        try {
            if (first != null && !first.hasSameBytesAs(file)) {
                conflicts.add(Copies.conflict(first, file, Message.of("verificatum.role.proof")));
            }
        } catch (UnreadableException e) {
            conflicts.add(e);
        }
    }

    /** A lone key or list, such as the ones that a mix server keeps in its working folder, claims nothing. */
    private boolean isOne() {
        long settings =
                files.keySet().stream().filter(ProofDirectory::isSetting).count();
        boolean hasProofs = files.entrySet().stream()
                .anyMatch(entry -> entry.getValue().path().equals(folder + PROOFS + entry.getKey()));
        return hasProofs || (files.size() > 1 && (has("type") || has("auxsid") || settings > 1));
    }

    String folder() {
        return folder;
    }

    Collection<EvidenceFile> files() {
        return files.values();
    }

    /** Throws if two different files claim one name. */
    void requireUnambiguous() {
        if (!conflicts.isEmpty()) {
            throw conflicts.getFirst();
        }
    }

    /** Whether the two have the same bytes under every name that both have. */
    boolean agreesWith(ProofDirectory other) {
        try {
            return conflicts.isEmpty()
                    && other.conflicts.isEmpty()
                    && other.files().stream()
                            .allMatch(file -> find(file.name()).orElse(file).hasSameBytesAs(file));
        } catch (UnreadableException e) {
            return false;
        }
    }

    /** This directory, with the files that only the other has. */
    ProofDirectory joined(ProofDirectory other) {
        ProofDirectory both = new ProofDirectory(folder);
        both.files.putAll(other.files);
        both.files.putAll(files);
        return both;
    }

    boolean has(String name) {
        return files.containsKey(name);
    }

    Optional<EvidenceFile> find(String name) {
        return Optional.ofNullable(files.get(name));
    }

    /** A file that is known to be there. */
    EvidenceFile get(String name) {
        return find(name).orElseThrow();
    }

    static String ofParty(String stem, int party) {
        return stem + (party < 10 ? "0" : "") + party + ".bt";
    }

    int number(String name, int least, int most) {
        return Protocol.number(get(name), name, get(name).smallText(), least, most);
    }

    String text(String name, Predicate<String> allowed) {
        return Protocol.text(get(name), name, get(name).smallText().strip(), allowed);
    }

    /** Gives the named files their role, reports those that are missing for the stage, and says whether all are there. */
    boolean claim(Audit audit, Stage stage, String role, List<String> names) {
        List<String> absent = new ArrayList<>();
        for (String name : names) {
            find(name)
                    .ifPresentOrElse(
                            file -> audit.facts().role(file, Message.of("verificatum.role." + role)),
                            () -> absent.add(folder + (INNER.matcher(name).matches() ? PROOFS : "") + name));
        }
        if (!absent.isEmpty()) {
            audit.missing(stage, Message.of("verificatum.missing.files", absent), Message.of("verificatum.holder"));
        }
        return absent.isEmpty();
    }
}
