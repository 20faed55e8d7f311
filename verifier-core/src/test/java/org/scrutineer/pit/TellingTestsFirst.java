package org.scrutineer.pit;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pitest.classpath.CodeSource;
import org.pitest.coverage.CoverageDatabase;
import org.pitest.coverage.TestInfo;
import org.pitest.mutationtest.build.TestPrioritiser;
import org.pitest.mutationtest.build.TestPrioritiserFactory;

/**
 * Nearly every test verifies a whole election and passes through every check, but only one that fails a check can tell
 * that it was weakened. A changed condition meets the tests that go the way it closes. Any other mutant meets one honest
 * election, the tamperings of the nearest check, and one test for each way through its method, the rarest first. Each
 * gets {@code seconds} of tests, so a survivor may yet fall to a later one.
 */
public final class TellingTestsFirst implements TestPrioritiserFactory {
    private static final int MILLISECONDS = 1000 * Integer.getInteger("seconds", 2);

    @Override
    public TestPrioritiser makeTestPrioritiser(Properties properties, CodeSource code, CoverageDatabase coverage) {
        Map<String, String> names = new LinkedHashMap<>();
        return mutant -> {
            Site site =
                    new Site(mutant, code.fetchClassBytes(mutant.getClassName()).orElseThrow(), coverage);
            List<TestInfo> tests = site.isCondition() ? site.testsOfTheClosedWay() : site.tests();
            if (names.isEmpty() && !tests.isEmpty()) {
                names.putAll(TestNames.read());
            }
            List<List<TestInfo>> named = site.checks().stream()
                    .map(check -> tests.stream()
                            .filter(test -> name(test, names).contains(check + ":"))
                            .toList())
                    .toList();
            return affordable(Stream.of(
                            tests.stream()
                                    .filter(test -> test.getName().matches(".*(:verifies|Honest|IsVerified\\(\\)).*"))
                                    .limit(1),
                            named.stream().limit(1).flatMap(Collection::stream),
                            oneOfEachWay(tests, site),
                            named.stream().flatMap(Collection::stream),
                            tests.stream())
                    .flatMap(some -> some)
                    .distinct()
                    .toList());
        };
    }

    private static String name(TestInfo test, Map<String, String> names) {
        return names.getOrDefault(test.getName().replaceFirst("^[^\\[]*", ""), "");
    }

    private static Stream<TestInfo> oneOfEachWay(List<TestInfo> tests, Site site) {
        return tests.stream()
                .collect(Collectors.groupingBy(site::way, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(List::size))
                .map(List::getFirst);
    }

    private static List<TestInfo> affordable(List<TestInfo> tests) {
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
