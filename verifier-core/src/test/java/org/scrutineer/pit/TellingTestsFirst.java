package org.scrutineer.pit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pitest.bytecode.analysis.ClassTree;
import org.pitest.bytecode.analysis.MethodTree;
import org.pitest.classpath.CodeSource;
import org.pitest.coverage.BlockLocation;
import org.pitest.coverage.CoverageDatabase;
import org.pitest.coverage.TestInfo;
import org.pitest.mutationtest.build.TestPrioritiser;
import org.pitest.mutationtest.build.TestPrioritiserFactory;
import org.pitest.mutationtest.engine.Location;
import org.pitest.mutationtest.engine.MutationDetails;

/**
 * Nearly every test verifies a whole election and passes through every check, but only one that fails a check can tell
 * that it was weakened. So after one honest election, a mutant meets one test for each way through its method, the rarest
 * first, and then one for each way through its class. A changed condition gets {@code seconds} of tests, so a survivor may
 * yet fall to a later one.
 */
public final class TellingTestsFirst implements TestPrioritiserFactory {
    private static final int MILLISECONDS = 1000 * Integer.getInteger("seconds", 2);

    @Override
    public TestPrioritiser makeTestPrioritiser(Properties properties, CodeSource code, CoverageDatabase coverage) {
        return mutant -> {
            Location method = mutant.getId().getLocation();
            List<MethodTree> methods = ClassTree.fromBytes(
                            code.fetchClassBytes(mutant.getClassName()).orElseThrow())
                    .methods();
            List<TestInfo> tests = mutant.getBlocks().stream()
                    .flatMap(block -> coverage.getTestsForBlockLocation(new BlockLocation(method, block)).stream())
                    .distinct()
                    .sorted(Comparator.comparingInt(TestInfo::getTime))
                    .toList();
            Stream<MethodTree> own =
                    methods.stream().filter(one -> one.asLocation().equals(method));
            List<TestInfo> honest = tests.stream()
                    .filter(test -> test.getName().contains(":verifies"))
                    .limit(1)
                    .toList();
            return affordable(
                    mutant,
                    Stream.of(
                                    honest,
                                    oneOfEachWay(tests, own, coverage),
                                    oneOfEachWay(tests, methods.stream(), coverage),
                                    tests)
                            .flatMap(Collection::stream)
                            .distinct()
                            .toList());
        };
    }

    private static List<TestInfo> oneOfEachWay(
            List<TestInfo> tests, Stream<MethodTree> methods, CoverageDatabase coverage) {
        Map<TestInfo, List<BlockLocation>> ways = new HashMap<>();
        methods.forEach(method -> {
            for (int block = 0; block < method.instructions().size(); block++) {
                BlockLocation at = new BlockLocation(method.asLocation(), block);
                coverage.getTestsForBlockLocation(at)
                        .forEach(test -> ways.computeIfAbsent(test, first -> new ArrayList<>())
                                .add(at));
            }
        });
        return tests.stream()
                .collect(Collectors.groupingBy(ways::get, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(List::size))
                .map(List::getFirst)
                .toList();
    }

    /** The way that a test takes seldom shows whether it needs a call, so the removal of one meets them all. */
    private static List<TestInfo> affordable(MutationDetails mutant, List<TestInfo> tests) {
        if (mutant.getDescription().startsWith("removed call")) {
            return tests;
        }
        int count = 0;
        for (int spent = 0; count < tests.size() && spent < MILLISECONDS; count++) {
            spent += tests.get(count).getTime();
        }
        return tests.subList(0, count);
    }

    @Override
    public String description() {
        return "Tests that take a rare way come first";
    }
}
