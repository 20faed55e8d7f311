package org.scrutineer.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.evidence.Evidence;

class JsonWordingTest {
    @TempDir
    Path folder;

    private JsonWording of(String name, String text) throws IOException {
        return JsonWording.of(Evidence.file(Files.writeString(folder.resolve(name), text)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":[1,{}],"b":"A"} | { "a" : [ 1, { } ], "b" : "\\u0041" } | true
            {"a":[1,{}],"b":"A"} | {"a":[1,{}],"b":"B"}                  | false
            {"a":1,"b":[2,3]}    | {"b":[2,3],"a":1}                     | true
            {"a":1,"b":[2,3]}    | {"a":1,"b":[3,2]}                     | false
            {"a":1,"b":2}        | {"a":2,"b":1}                         | false
            [[]]                 | [{}]                                  | false
            ["a b"]              | ["ab"]                                | false
            ["a","bc"]           | ["ab","c"]                            | false
            [1]                  | ["1"]                                 | false
            [1.5]                | [2.5]                                 | false
            [12]                 | [1 2]                                 | false
            [1]                  | [1] [2]                               | false
            ["?"]                | ["\\ud800"]                            | false
            [1                   | [1                                    | true
            [1                   | [2                                    | false
            """)
    void onlyTheLayoutIsLeftOut(String one, String other, boolean same) throws IOException {
        assertThat(of("one", one).equals(of("other", other))).isEqualTo(same);
    }
}
