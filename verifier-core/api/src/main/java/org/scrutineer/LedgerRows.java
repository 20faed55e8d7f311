package org.scrutineer;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.BallotLedger;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Standing;

/**
 * Keeps a ledger in memory for a front end to browse, at about 50 bytes for a row whose details repeat another's. Details
 * that are only hashes are left out. It is as confidential as the ledger's file. Read it once the run has ended.
 */
public final class LedgerRows implements BallotLedger {
    private static final Pattern HASHES = Pattern.compile("\\p{XDigit}{64}( \\p{XDigit}{64})*+");
    private static final Set<Stage> OF_BALLOTS = Set.of(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.PROCESSING);
    private static final int HASH_BYTES = 32;

    private final List<Kind> kinds = new ArrayList<>();
    private final Map<Kind, Integer> known = new HashMap<>();
    private final Set<String> columns = new LinkedHashSet<>();
    private final Map<String, Integer> rowsOfFile = new HashMap<>();
    private final BitSet unhashed = new BitSet();
    private int[] kindOf = new int[0];
    private long[] records = new long[0];
    private byte[] hashes = new byte[0];
    private int size;
    private boolean whole;

    /** What many rows have in common. */
    private record Kind(String file, Standing standing, Map<String, Object> details) {}

    /** An empty ledger, for one run. */
    public LedgerRows() {}

    @Override
    public void add(Row row) {
        if (size == kindOf.length) {
            int room = size + size / 2 + 64;
            kindOf = Arrays.copyOf(kindOf, room);
            records = Arrays.copyOf(records, room);
            hashes = Arrays.copyOf(hashes, room * HASH_BYTES);
        }
        Map<String, Object> details = new HashMap<>(row.details());
        details.remove("testElection");
        details.values()
                .removeIf(value -> value instanceof String text
                        && (text.isEmpty() || HASHES.matcher(text).matches()));
        row.details().keySet().stream().filter(details::containsKey).forEach(columns::add);
        kindOf[size] = known.computeIfAbsent(new Kind(row.file(), row.standing(), Map.copyOf(details)), kind -> {
            kinds.add(kind);
            return kinds.size() - 1;
        });
        rowsOfFile.merge(row.file(), 1, Integer::sum);
        records[size] = row.record();
        row.sha256()
                .ifPresentOrElse(
                        hex -> System.arraycopy(HexFormat.of().parseHex(hex), 0, hashes, size * HASH_BYTES, HASH_BYTES),
                        () -> unhashed.set(size));
        size++;
    }

    @Override
    public void end() {
        whole = true;
        known.clear();
    }

    /** Whether the list was read to its end. */
    public boolean isWhole() {
        return whole;
    }

    /** The details that any row has. */
    public List<String> columns() {
        return List.copyOf(columns);
    }

    /** The fates that any row has. */
    public List<Fate> fates() {
        return kinds.stream()
                .map(kind -> kind.standing().fate())
                .distinct()
                .sorted()
                .toList();
    }

    /** Whether any row has a reason for its fate. */
    public boolean hasGrounds() {
        return kinds.stream().anyMatch(kind -> kind.standing().reason().isPresent());
    }

    /** Every row. Like the other lists here, it makes a row only when that is asked for. */
    public List<Row> all() {
        return where(row -> true);
    }

    /**
     * The rows of these fates that fit the text.
     *
     * @param text a record's number, a hash or its start, or part of a check's id or of a detail; blank for all
     * @param about the findings whose ballots are wanted; none for any ballot
     */
    public List<Row> matching(Set<Fate> fates, String text, List<Finding> about) {
        String wanted =
                Digest.parsePasted(text).map(Digest::hex).orElse(text.strip().toLowerCase(Locale.ROOT));
        IntPredicate fitting = fitting(wanted);
        IntPredicate touched = about.isEmpty() ? row -> true : touchedBy(about);
        return where(row -> fates.contains(kind(row).standing().fate()) && touched.test(row) && fitting.test(row));
    }

    private IntPredicate fitting(String wanted) {
        if (wanted.isEmpty()) {
            return row -> true;
        }
        BitSet byWords = new BitSet();
        for (int i = 0; i < kinds.size(); i++) {
            Kind kind = kinds.get(i);
            byWords.set(
                    i,
                    Stream.concat(kind.standing().check().stream(), kind.details().values().stream())
                            .anyMatch(value ->
                                    value.toString().toLowerCase(Locale.ROOT).contains(wanted)));
        }
        long record = wanted.matches("[0-9]{1,18}") ? Long.parseLong(wanted) : -1;
        // A short number is meant as a record's, though many hashes start with it.
        boolean mayBeHash = wanted.matches("[0-9a-f]{1,64}") && (record < 0 || wanted.length() > 7);
        return row -> byWords.get(kindOf[row]) || records[row] == record || (mayBeHash && startsWith(row, wanted));
    }

    private boolean startsWith(int row, String hex) {
        for (int i = 0; i < hex.length(); i++) {
            int nibble = (hashes[row * HASH_BYTES + i / 2] >> (i % 2 == 0 ? 4 : 0)) & 0xf;
            if (nibble != Character.digit(hex.charAt(i), 16)) {
                return false;
            }
        }
        return !unhashed.get(row);
    }

    /** Findings are capped, so a row that breaks the rule of a finding about a record counts, whatever its place. */
    private IntPredicate touchedBy(List<Finding> findings) {
        Set<String> checks = new HashSet<>();
        Set<String> files = new HashSet<>();
        Map<String, Set<Long>> places = new HashMap<>();
        for (Finding finding : findings) {
            if (finding.stage().filter(OF_BALLOTS::contains).isPresent()) {
                finding.check().ifPresent(checks::add);
                finding.file()
                        .ifPresent(file -> finding.index()
                                .ifPresentOrElse(
                                        index -> places.computeIfAbsent(file, first -> new HashSet<>())
                                                .add(index),
                                        () -> files.add(file)));
            }
        }
        files.removeIf(file -> rowsOfFile.getOrDefault(file, 0) != 1);
        return row -> {
            Kind kind = kind(row);
            return kind.standing().check().filter(checks::contains).isPresent()
                    || files.contains(kind.file())
                    || places.getOrDefault(kind.file(), Set.of()).contains(records[row]);
        };
    }

    private Kind kind(int row) {
        return kinds.get(kindOf[row]);
    }

    private List<Row> where(IntPredicate wanted) {
        int[] rows = IntStream.range(0, size).filter(wanted).toArray();
        return new AbstractList<>() {
            @Override
            public Row get(int index) {
                int row = rows[index];
                Kind kind = kind(row);
                Optional<String> hash = unhashed.get(row)
                        ? Optional.empty()
                        : Optional.of(HexFormat.of().formatHex(hashes, row * HASH_BYTES, (row + 1) * HASH_BYTES));
                return new Row(kind.file(), records[row], hash, kind.standing(), kind.details());
            }

            @Override
            public int size() {
                return rows.length;
            }
        };
    }
}
