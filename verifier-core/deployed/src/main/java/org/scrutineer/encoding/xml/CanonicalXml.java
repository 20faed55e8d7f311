package org.scrutineer.encoding.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.xml.sax.Attributes;

/**
 * Writes a parser's events as Canonical XML 1.0 without comments. The JDK's canonicaliser needs the whole document in
 * memory, and a result file has some kilobytes for each voter.
 */
final class CanonicalXml {
    private final Writer out;
    private final Deque<Map<String, String>> rendered = new ArrayDeque<>();

    CanonicalXml(OutputStream sink) {
        this.out = new BufferedWriter(new OutputStreamWriter(sink, UTF_8));
    }

    /**
     * Opens an element.
     *
     * @param namespaces by their prefixes: for the inclusive form those that the element declares, and for the exclusive
     *     form those that it uses
     */
    void start(String name, Map<String, String> namespaces, Attributes attributes) {
        write("<" + name);
        Map<String, String> fresh = new TreeMap<>(namespaces);
        fresh.entrySet()
                .removeIf(one -> one.getKey().equals("xml") || one.getValue().equals(inScope(one.getKey())));
        rendered.push(fresh);
        fresh.forEach((prefix, uri) -> attribute(prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix, uri));
        IntStream.range(0, attributes.getLength())
                .boxed()
                .sorted(Comparator.<Integer, String>comparing(attributes::getURI)
                        .thenComparing(i -> attributes.getLocalName(i)))
                .forEach(i -> attribute(attributes.getQName(i), attributes.getValue(i)));
        write(">");
    }

    void end(String name) {
        write("</" + name + ">");
        rendered.pop();
    }

    void text(String text) {
        write(escaped(text).replace(">", "&gt;"));
    }

    void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String inScope(String prefix) {
        return rendered.stream()
                .flatMap(namespaces -> Stream.ofNullable(namespaces.get(prefix)))
                .findFirst()
                .orElse("");
    }

    private void attribute(String name, String value) {
        write(" " + name + "=\""
                + escaped(value).replace("\"", "&quot;").replace("\t", "&#x9;").replace("\n", "&#xA;") + "\"");
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\r", "&#xD;");
    }

    private void write(String text) {
        try {
            out.write(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
