package org.scrutineer.audit;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Form;

/**
 * Which of the files with a role this run has read, and as what. A reading counts only if the verdict would tell of a fault
 * in the file: not one that found the file's role, and not one for a stage that was left out.
 */
public final class Readings {
    private final Map<EvidenceFile, Form> forms = new ConcurrentHashMap<>();
    private final Set<String> garbled = ConcurrentHashMap.newKeySet();
    private volatile boolean counting = true;

    Readings() {}

    /** The file has got its role. */
    void watch(EvidenceFile file) {
        file.onRead(form -> add(file, form));
    }

    /** For a check that uses what it has from {@link EvidenceFile#peek}, or from before the file had its role. */
    public void add(EvidenceFile file) {
        add(file, Form.PLAIN);
    }

    private void add(EvidenceFile file, Form form) {
        if (counting) {
            forms.merge(file, form, (first, later) -> later == Form.PLAIN ? first : later);
        }
    }

    /** Does the work of a stage, whose readings count only if the stage was asked for. */
    <T> T during(boolean isAsked, Supplier<T> work) {
        boolean before = counting;
        counting = isAsked;
        try {
            return work.get();
        } finally {
            counting = before;
        }
    }

    /** The file is unreadable, and the verdict does not say so. */
    void takeBack(String path) {
        garbled.add(path);
    }

    /** What a reader has taken the file for. Empty if it has only been hashed, or looked into. */
    public Optional<Form> of(EvidenceFile file) {
        return garbled.contains(file.path()) ? Optional.empty() : Optional.ofNullable(forms.get(file));
    }
}
