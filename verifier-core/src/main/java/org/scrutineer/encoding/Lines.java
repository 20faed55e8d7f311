package org.scrutineer.encoding;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;

/** The lines of a text file of any size, in UTF-8, with their fields apart at each tab. */
public final class Lines {
    private static final int LONGEST = 1 << 16;

    private Lines() {}

    /** Hands over each line's fields and its number, counted from 0. A line may end in CR LF; the last need not end. */
    public static void forEach(EvidenceFile file, ObjIntConsumer<List<String>> action) {
        AtomicInteger number = new AtomicInteger();
        split(
                file,
                LONGEST,
                lines -> lines.forEach(line -> {
                    String text = Utf8.decode(line).orElseThrow(() -> file.unreadable(Message.of("evidence.not-text")));
                    int start = number.get() == 0 && text.startsWith("\ufeff") ? 1 : 0;
                    int end = text.length() - (text.endsWith("\r") ? 1 : 0);
                    action.accept(List.of(text.substring(start, end).split("\t", -1)), number.getAndIncrement());
                }));
    }

    /** Hands over the bytes between line feeds, some lines at a time. A line may be about {@code longest} bytes long. */
    public static void split(EvidenceFile file, int longest, Consumer<List<byte[]>> action) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        file.content().forEachBlock(block -> {
            List<byte[]> lines = new ArrayList<>();
            int start = 0;
            for (int i = 0; i < block.length; i++) {
                if (block[i] == '\n') {
                    line.write(block, start, i - start);
                    lines.add(line.toByteArray());
                    line.reset();
                    start = i + 1;
                }
            }
            line.write(block, start, block.length - start);
            if (line.size() > longest) {
                throw file.unreadable(Message.of("encoding.long-line", longest));
            }
            action.accept(lines);
        });
        if (line.size() > 0) {
            action.accept(List.of(line.toByteArray()));
        }
    }
}
