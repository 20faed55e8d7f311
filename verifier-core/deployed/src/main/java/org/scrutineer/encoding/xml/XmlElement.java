package org.scrutineer.encoding.xml;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/** An element that has been read. Asking for what is not there makes the file unreadable, with the place named. */
public final class XmlElement {
    private static final Pattern NUMBER = Pattern.compile("\\+?0*([0-9]{1,9})");

    private final String file;
    private final int line;
    private final @Nullable XmlElement parent;
    private final String namespace;
    private final String name;
    private final Map<String, String> attributes;
    private final List<XmlElement> children = new ArrayList<>(0);
    private String text = "";

    XmlElement(
            String file,
            int line,
            @Nullable XmlElement parent,
            String namespace,
            String name,
            Map<String, String> attributes) {
        this.file = file;
        this.line = line;
        this.parent = parent;
        this.namespace = namespace;
        this.name = name;
        this.attributes = attributes;
    }

    void add(XmlElement child) {
        children.add(child);
    }

    void end(String collapsed) {
        text = collapsed;
    }

    public String namespace() {
        return namespace;
    }

    /** Without its prefix. */
    public String name() {
        return name;
    }

    /** By their names as written. Declarations of namespaces are not among them. */
    public Map<String, String> attributes() {
        return attributes;
    }

    public List<XmlElement> children() {
        return Collections.unmodifiableList(children);
    }

    public Optional<XmlElement> parent() {
        return Optional.ofNullable(parent);
    }

    /** Whether these names lead here from the root, which is not among them, and all are in the root's namespace. */
    public boolean isAt(String... path) {
        XmlElement element = this;
        for (int i = path.length - 1; i >= 0; i--) {
            XmlElement above = element.parent;
            if (above == null || !element.name.equals(path[i]) || !element.namespace.equals(above.namespace)) {
                return false;
            }
            element = above;
        }
        return element.parent == null;
    }

    /** All elements at the end of these names, in this element's namespace. */
    public List<XmlElement> all(String... path) {
        Stream<XmlElement> found = Stream.of(this);
        for (String step : path) {
            found = found.flatMap(element -> element.children.stream())
                    .filter(child -> child.name.equals(step) && child.namespace.equals(namespace));
        }
        return found.toList();
    }

    /** The child of this name, which may not be there twice. */
    public Optional<XmlElement> find(String child) {
        List<XmlElement> found = all(child);
        if (found.size() > 1) {
            throw problem(Message.of("xml.twice", child));
        }
        return found.stream().findFirst();
    }

    /** The element at the end of these names, each of which must be there once. */
    public XmlElement only(String... path) {
        XmlElement element = this;
        for (String step : path) {
            XmlElement above = element;
            element = above.find(step).orElseThrow(() -> above.problem(Message.of("xml.missing", step)));
        }
        return element;
    }

    /** This element and all within it. */
    public Stream<XmlElement> withDescendants() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(XmlElement::withDescendants));
    }

    /** Whether anything but white space stands directly in this element. */
    public boolean hasText() {
        return !text.isEmpty();
    }

    /** All the text of an element that has no children, with no white space at its ends and one space for each run within. */
    public String text(String... path) {
        XmlElement element = only(path);
        if (!element.children.isEmpty()) {
            throw element.children.getFirst().unexpected();
        }
        return element.text;
    }

    /** A whole number from 0 to 999,999,999. */
    public int number(String... path) {
        Matcher digits = NUMBER.matcher(text(path));
        if (!digits.matches()) {
            throw only(path).problem(Message.of("xml.number"));
        }
        return Integer.parseInt(digits.group(1));
    }

    public boolean truth(String... path) {
        return switch (text(path)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw only(path).problem(Message.of("xml.truth"));
        };
    }

    /** The error about an element that does not belong where it stands. */
    public UnreadableException unexpected() {
        return problem(Message.of("xml.unexpected"));
    }

    public UnreadableException problem(Message what) {
        return new UnreadableException(file, Message.of("xml.at", path(), line, what));
    }

    private String path() {
        return (parent == null ? "" : parent.path()) + "/" + name;
    }
}
