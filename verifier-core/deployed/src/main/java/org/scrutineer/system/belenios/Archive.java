package org.scrutineer.system.belenios;

import static java.math.BigInteger.ONE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Form;
import org.scrutineer.evidence.TarHeader;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/** A {@code .bel} file: a tar archive of the oldest kind, with no closing blocks, whose members are named by their hashes. */
final class Archive {
    static final int MOST_MEMBERS = 2_000_000;

    private static final int SMALL_BYTES = 4_096;
    private static final int BLOCK = TarHeader.BYTES;
    static final String SUFFIX = ".bel";
    static final String FIRST_NAME = "BELENIOS";
    private static final List<String> FIRST_KEYS = List.of("version", "timestamp");
    private static final Pattern TIME = Pattern.compile("\"?[0-9.]{1,32}\"?");
    private static final Pattern NAME = Pattern.compile("([0-9a-f]{64})\\.(data|event)\\.json");

    private final EvidenceFile file;
    private final Bytes bytes;
    private final List<Member> members = new ArrayList<>();

    /** {@code name} is what the hash of the body is said to be. */
    record Member(Digest name, boolean isEvent, long start, long size) {}

    static boolean isOne(EvidenceFile file) {
        return file.name().toLowerCase(Locale.ROOT).endsWith(SUFFIX)
                || new String(file.head(FIRST_NAME.length() + 1), ISO_8859_1).equals(FIRST_NAME + "\0");
    }

    /** Lists the members. */
    Archive(EvidenceFile file) {
        this.file = file;
        this.bytes = file.content(Form.TAR).buffered();
        long position = 0;
        do {
            position = readMember(position);
        } while (position < bytes.size());
        requireElectionVersion();
    }

    private long readMember(long position) {
        require(bytes.size() - position >= BLOCK, position);
        TarHeader header = new TarHeader(bytes.read(position, BLOCK));
        long start = position + BLOCK;
        long size = header.size().orElse(-1);
        long padding = -size & (BLOCK - 1);
        require(
                header.isIntact()
                        && header.isOldest()
                        && header.isPlain()
                        && header.type() == '0'
                        && size >= 0
                        && size <= bytes.size() - start - padding,
                position);
        require(Arrays.equals(bytes.read(start + size, (int) padding), new byte[(int) padding]), position);
        if (position == 0) {
            require(header.shortName().equals(FIRST_NAME), position);
            JsonTree first = JsonTree.record(file.path(), bytes.slice(start, size));
            requireVersion(first);
            // No hash covers this member, so it may say nothing of its own.
            require(
                    first.keys().stream().allMatch(FIRST_KEYS::contains)
                            && first.find("timestamp").map(JsonTree::written).stream()
                                    .allMatch(TIME.asMatchPredicate()),
                    position);
        } else {
            Matcher name = NAME.matcher(header.shortName());
            require(name.matches(), position);
            if (members.size() == MOST_MEMBERS) {
                throw file.unreadable(Message.of("belenios.archive.too-many", MOST_MEMBERS));
            }
            members.add(new Member(
                    Digest.parse(name.group(1)).orElseThrow(), name.group(2).equals("event"), start, size));
        }
        return start + size + padding;
    }

    /** The election stands first. Under another version the events may have any form, so this comes before they are read. */
    private void requireElectionVersion() {
        members.stream()
                .limit(1)
                .map(this::tree)
                .filter(json -> json.isObject() && json.find("version").isPresent())
                .forEach(this::requireVersion);
    }

    /** The archive and the election each state a version. */
    void requireVersion(JsonTree json) {
        if (!json.integer("version").equals(ONE)) {
            throw file.unreadable(
                    Message.of("belenios.version", json.integer("version").toString()));
        }
    }

    private void require(boolean holds, long position) {
        if (!holds) {
            throw file.unreadable(Message.of("belenios.archive.damaged", position));
        }
    }

    EvidenceFile file() {
        return file;
    }

    List<Member> members() {
        return members;
    }

    Bytes body(Member member) {
        return bytes.slice(member.start(), member.size());
    }

    Digest hash(Member member) {
        return Digest.of(body(member));
    }

    /** The member's path, as if the archive were a folder. */
    String path(Member member) {
        return file.path() + "/" + member.name().hex() + (member.isEvent() ? ".event.json" : ".data.json");
    }

    /** For a member that only names others, and that any number of events may share. */
    JsonTree small(Member member) {
        requireSize(member, SMALL_BYTES);
        return tree(member);
    }

    void requireSize(Member member, int mostBytes) {
        if (member.size() > mostBytes) {
            throw new UnreadableException(path(member), Message.of("evidence.too-large", member.size(), mostBytes));
        }
    }

    JsonTree tree(Member member) {
        return JsonTree.record(path(member), body(member));
    }

    /** For a member that grows with the election. */
    void stream(Member member, Consumer<JsonReader> reader) {
        JsonReader.read(path(member), body(member), json -> {
            reader.accept(json);
            return member;
        });
    }
}
