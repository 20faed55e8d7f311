package org.scrutineer.system.ivxv.files;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scrutineer.audit.ReportFacts;
import org.scrutineer.encoding.Der;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.signed.SignatureKey;

/** The voter lists in a package and their detached signatures, found without the processor's parameters. */
public final class VoterListFiles {
    private static final Pattern HEADER = Pattern.compile("2\r?\n([^\t\r\n]+)\r?\n(0|[1-9][0-9]{0,8})\r?\n[^\t\n]*\t");
    private static final int HEADER_BYTES = 512;
    private static final Pattern USUAL_NAME = Pattern.compile(".*(\\.voters(\\.utf)?|-voters-\\d+\\.utf)");
    private static final Pattern SIGNATURE_ENDING = Pattern.compile("\\.sig(nature)?$");

    /** An ECDSA signature in DER is no longer than this, even on P-521. */
    private static final int LARGEST_SIGNATURE = 140;

    /** How many signatures are tried on one list. An election has a few dozen. */
    private static final int MOST_TRIES = 256;

    private final List<Found> lists = new ArrayList<>();
    private final List<EvidenceFile> misshapen = new ArrayList<>();
    private final List<EvidenceFile> signatures = new ArrayList<>();

    /** A file that begins as a voter list does, and what its header claims. */
    public record Found(EvidenceFile file, String election, int number) {}

    VoterListFiles(List<EvidenceFile> files) {
        for (EvidenceFile file : files) {
            byte[] head = file.head(HEADER_BYTES);
            Matcher header = HEADER.matcher(file.headText(HEADER_BYTES));
            if (header.lookingAt()) {
                lists.add(new Found(file, header.group(1), Integer.parseInt(header.group(2))));
            } else if (isUsualName(file.name())) {
                misshapen.add(file);
            } else if (SIGNATURE_ENDING.matcher(file.name()).find()
                    || (head.length > 0 && head.length <= LARGEST_SIGNATURE && head[0] == Der.SEQUENCE)) {
                signatures.add(file);
            }
        }
        lists.sort(Comparator.comparingInt(Found::number));
    }

    /** A file of such a name is a list, or is unreadable. */
    public static boolean isUsualName(String name) {
        return USUAL_NAME.matcher(name).matches();
    }

    /** In the order of their numbers. */
    public List<Found> lists() {
        return lists;
    }

    /** Files that are named as voter lists are, and do not begin as one. */
    public List<EvidenceFile> misshapen() {
        return misshapen;
    }

    void assignRoles(ReportFacts facts) {
        for (Found list : lists) {
            facts.role(list.file(), Message.of("export.role.voter-list"));
            signatureBeside(list.file()).ifPresent(signature -> assignRole(facts, signature));
        }
    }

    public static void assignRole(ReportFacts facts, EvidenceFile signature) {
        facts.role(signature, Message.of("export.role.voter-list-signature"));
    }

    /** The file whose name says that it is the list's signature, whether it holds or not. */
    public Optional<EvidenceFile> signatureBeside(EvidenceFile list) {
        List<String> stems = List.of(list.path(), list.path().replaceFirst("\\.[^./]*$", ""));
        return stems.stream()
                .flatMap(stem -> signatures.stream()
                        .filter(file ->
                                file.path().equals(stem + ".sig") || file.path().equals(stem + ".signature")))
                .findFirst();
    }

    /** A file, under whatever name, that is this key's signature on the list. */
    public Optional<EvidenceFile> validSignature(EvidenceFile list, SignatureKey key) {
        return Stream.concat(signatureBeside(list).stream(), signatures.stream())
                .filter(file -> file.size() <= LARGEST_SIGNATURE)
                .limit(MOST_TRIES)
                .filter(file -> isSigned(list.sha256(), file.peek().head(LARGEST_SIGNATURE), key))
                .findFirst();
    }

    public static boolean isSigned(Digest list, byte[] signature, SignatureKey key) {
        return key.verifies(new SignatureKey.Method(false, "SHA-256"), list.bytes(), signature);
    }

    /** The list at this place among {@code count}, if the package has the lists of one election, and exactly so many. */
    Optional<EvidenceFile> at(int place, int count) {
        List<Integer> numbers = lists.stream().map(Found::number).distinct().toList();
        if (numbers.size() != count
                || lists.stream().map(Found::election).distinct().count() != 1) {
            return Optional.empty();
        }
        return lists.stream()
                .filter(list -> list.number() == numbers.get(place))
                .map(Found::file)
                .findFirst();
    }
}
