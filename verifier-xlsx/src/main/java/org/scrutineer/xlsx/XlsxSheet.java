package org.scrutineer.xlsx;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.scrutineer.spi.Sheet;

/** One table as a workbook. Text goes into its cell and not into the workbook's table of strings, which would grow in memory. */
final class XlsxSheet implements Sheet {
    /** The most that a worksheet has. A longer table goes on in another. */
    static final int MOST_ROWS = 1 << 20;

    private static final int LONGEST_TEXT = 32_767;
    private static final int ROWS_HELD = 1_000;
    private static final int COLUMN_WIDTH = 18;

    /** A spreadsheet reads {@code _x000D_} as the character with that code. */
    private static final Pattern ESCAPE = Pattern.compile("_(?=x\\p{XDigit}{4}(_| \\z))");

    /** A spreadsheet drops a space at either end of a text, unless it is written as its code. */
    private static final Pattern OUTER_SPACE = Pattern.compile("\\A | \\z");

    /** A spreadsheet keeps 15 digits of a number. */
    private static final long FIRST_ROUNDED = 1_000_000_000_000_000L;

    private final Workbook book;
    private final String name;
    private final List<String> columns;
    private final int mostRows;
    private Worksheet sheet;
    private int sheets;
    private int next;

    XlsxSheet(OutputStream out, String name, List<String> columns, int mostRows) {
        this.book = new Workbook(out, "Scrutineer", null);
        this.name = name;
        this.columns = columns;
        this.mostRows = mostRows;
        this.sheet = begin();
    }

    private Worksheet begin() {
        sheets++;
        Worksheet fresh = book.newWorksheet(sheets == 1 ? name : name + " " + sheets);
        fresh.freezePane(0, 1);
        for (int column = 0; column < columns.size(); column++) {
            fresh.width(column, COLUMN_WIDTH);
            fresh.inlineString(0, column, columns.get(column));
            fresh.style(0, column).bold().set();
        }
        next = 1;
        return fresh;
    }

    @Override
    public void row(List<Object> cells) throws IOException {
        if (next == mostRows) {
            sheet.finish();
            sheet = begin();
        }
        for (int column = 0; column < cells.size(); column++) {
            switch (cells.get(column)) {
                case Long number
                when -FIRST_ROUNDED < number && number < FIRST_ROUNDED -> sheet.value(next, column, number);
                case Object other -> text(column, other.toString());
            }
        }
        next++;
        if (next % ROWS_HELD == 0) {
            sheet.flush();
        }
    }

    private void text(int column, String text) {
        if (!text.isEmpty()) {
            String shown = text.length() <= LONGEST_TEXT
                    ? text
                    : text.substring(0, text.offsetByCodePoints(LONGEST_TEXT, -2)) + "…";
            sheet.inlineString(
                    next,
                    column,
                    OUTER_SPACE
                            .matcher(ESCAPE.matcher(shown).replaceAll("_x005F_"))
                            .replaceAll("_x0020_"));
        }
    }

    @Override
    public void finish() throws IOException {
        sheet.finish();
        book.finish();
    }
}
