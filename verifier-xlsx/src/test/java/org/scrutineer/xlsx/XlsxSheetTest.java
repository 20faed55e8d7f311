package org.scrutineer.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.junit.jupiter.api.Test;

class XlsxSheetTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    private static String part(byte[] workbook, String name) throws IOException {
        try (ZipFile zip = ZipFile.builder().setByteArray(workbook).get()) {
            return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
        }
    }

    @Test
    void anIdAndAFormulaStayTextAndACountIsANumber() throws IOException {
        XlsxSheet sheet = new XlsxSheet(out, "recount", List.of("choice"), XlsxSheet.MOST_ROWS);
        sheet.row(List.of("0000.101", "=1+1", 17L, "<f>_x003D_", "x".repeat(40_000)));
        sheet.finish();
        assertThat(part(out.toByteArray(), "xl/worksheets/sheet1.xml"))
                .containsPattern("t=\"inlineStr\"><is><t[^>]*>0000.101<")
                .containsPattern("t=\"inlineStr\"><is><t[^>]*>=1\\+1<")
                .contains("<v>17</v>", "_x005F_x003D_")
                .doesNotContain("<f>", "x".repeat(32_767));
    }

    @Test
    void aLongTableIsWrittenAsItComesAndGoesOnInAFurtherSheet() throws IOException {
        XlsxSheet sheet = new XlsxSheet(out, "ledger", List.of("record"), 20_001);
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            sheet.row(List.of(random.nextLong()));
        }
        assertThat(out.size()).isGreaterThan(100_000);
        sheet.row(List.of("last"));
        sheet.finish();
        assertThat(part(out.toByteArray(), "xl/worksheets/sheet2.xml")).contains(">record<", ">last<");
    }

    @Test
    void aRepackedWorkbookHasNoTime() throws IOException {
        new XlsxSheet(out, "recount", List.of("choice"), XlsxSheet.MOST_ROWS).finish();
        assertThat(part(out.toByteArray(), "docProps/core.xml")).contains("dcterms:created");
        assertThat(part(new XlsxWorkbooks().repack(out.toByteArray()), "docProps/core.xml"))
                .doesNotContain("dcterms:created");
    }

    @Test
    void aSpreadsheetCanNeitherRoundACountNorTrimAnId() throws IOException {
        XlsxSheet sheet = new XlsxSheet(out, "recount", List.of("choice"), XlsxSheet.MOST_ROWS);
        sheet.row(List.of(1_000_000_000_000_001L, 999_999_999_999_999L, " 0000.101 "));
        sheet.finish();

        assertThat(part(out.toByteArray(), "xl/worksheets/sheet1.xml"))
                .contains("<t>1000000000000001</t>", "<v>999999999999999</v>", "_x0020_0000.101_x0020_");
    }
}
