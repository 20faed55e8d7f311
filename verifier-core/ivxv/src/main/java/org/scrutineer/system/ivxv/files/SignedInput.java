package org.scrutineer.system.ivxv.files;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.Yaml;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.model.Message;
import org.scrutineer.signed.Container;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.system.shared.BallotProofFormat;

/** One of the organiser's containers, and what it is for. Its signatures are checked in setup. */
public record SignedInput(EvidenceFile file, Kind kind, Container container) {
    public enum Kind {
        TRUST_ROOT,
        PARAMETERS,
        CONFIGURATION,
        SKIP_ORDER,
        CHECKSUM,
        DISTRICTS,
        CHOICES,
        PROOF_PARAMETERS,
        REVOCATIONS;

        Message describe() {
            return Message.of("export.role." + name().toLowerCase(Locale.ROOT).replace('_', '-'));
        }
    }

    /** What a container with these data files is for, if it is one of the inputs. */
    static Optional<Kind> kindOf(List<EvidenceFile> data) {
        if (data.stream().anyMatch(file -> file.name().equals(TrustRoot.PROPERTIES))) {
            return Optional.of(Kind.TRUST_ROOT);
        }
        return data.stream()
                .flatMap(file -> kindOf(file, data.size() == 1).stream())
                .findFirst();
    }

    private static Optional<Kind> kindOf(EvidenceFile file, boolean alone) {
        Map<String, String> members = JsonKeys.glance(file);
        String head = file.headText(Limits.HEAD_BYTES);
        Predicate<String> hasKey = key -> Pattern.compile("(?m)^[\"']?(" + key + ")[\"']? *:")
                .matcher(head)
                .find();
        Map<Kind, Boolean> tests = new EnumMap<>(Map.of(
                Kind.PARAMETERS, hasKey.test(String.join("|", ProcessorPlan.TOOLS)),
                Kind.CONFIGURATION, hasKey.test("identifier") && hasKey.test("questions|period"),
                Kind.SKIP_ORDER, hasKey.test("skip_voter_list"),
                Kind.CHECKSUM,
                        alone
                                && (file.name().endsWith(".sha256sum")
                                        || Digest.parse(head.strip()).isPresent()),
                Kind.DISTRICTS,
                        alone
                                && members.containsKey("districts")
                                && (members.containsKey("regions") || head.contains("\"parish\"")),
                Kind.CHOICES, alone && members.containsKey("choices"),
                Kind.PROOF_PARAMETERS, alone && BallotProofFormat.isParameterFile(file, members),
                Kind.REVOCATIONS, alone && members.containsKey("persons")));
        return tests.keySet().stream()
                .filter(kind -> tests.getOrDefault(kind, false))
                .findFirst();
    }

    /** Its one data file. */
    public Bytes content() {
        if (container.files().size() != 1) {
            throw file.unreadable(Message.of("export.not-one-file"));
        }
        return container.files().values().iterator().next();
    }

    /** The trust root that it holds. */
    public TrustRoot trustRoot() throws Defect {
        Map<String, byte[]> files = new HashMap<>();
        container.files().forEach((name, content) -> files.put(name, file.smallPart(content)));
        return TrustRoot.of(files);
    }

    /** Its one YAML file. A configuration also holds the files that it refers to. */
    public Yaml yaml() {
        List<Yaml> found = container.files().entrySet().stream()
                .filter(entry -> container.files().size() == 1 || entry.getKey().matches("(?i).*\\.ya?ml"))
                .flatMap(entry -> Yaml.parse(file.path(), entry.getValue()).stream())
                .toList();
        if (found.size() != 1) {
            throw file.unreadable(Message.of("export.not-yaml"));
        }
        return found.getFirst();
    }

    /** The digest of each data file. Containers with the same content are copies, whoever signed them. */
    public Set<Digest> contentDigests() {
        return container.files().values().stream().map(Digest::of).collect(Collectors.toSet());
    }
}
