package org.scrutineer.encoding.xml;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.scrutineer.encoding.XmlDeclaration;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.ext.Locator2;
import org.xml.sax.helpers.DefaultHandler;

/** Makes the elements from a parser's events, and hashes the very same events for the signature. */
final class TreeBuilder extends DefaultHandler {
    /** What may be held at once, in characters, with {@link #ELEMENT_WEIGHT} more for each element and attribute. */
    static final int MOST_WEIGHT = 64 << 20;

    private static final int ELEMENT_WEIGHT = 128;
    private static final int LONGEST_TEXT = 1 << 20;

    private final String path;
    private final Predicate<XmlElement> taken;
    private final MessageDigest hasher = Digest.hasher("SHA-256");
    private final CanonicalXml unsigned =
            new CanonicalXml(new DigestOutputStream(OutputStream.nullOutputStream(), hasher));
    private final ByteArrayOutputStream signedBytes = new ByteArrayOutputStream();
    private final CanonicalXml signedInfo = new CanonicalXml(signedBytes);
    private final Deque<Open> open = new ArrayDeque<>();
    private final Map<String, String> declared = new HashMap<>();
    private @Nullable Locator locator;
    private @Nullable XmlElement root;
    private @Nullable XmlElement signature;
    private long weight;

    /** Which canonical form an element goes into. */
    private enum Part {
        DOCUMENT,
        SIGNATURE,
        SIGNED_INFO
    }

    private record Open(XmlElement element, Part part, StringBuilder text, long weightBefore) {}

    TreeBuilder(String path, Predicate<XmlElement> taken) {
        this.path = path;
        this.taken = taken;
    }

    XmlDocument document() {
        unsigned.flush();
        signedInfo.flush();
        return new XmlDocument(
                requireNonNull(root),
                Optional.ofNullable(signature)
                        .map(one ->
                                EnvelopedSignature.of(one, Digest.wrap(hasher.digest()), signedBytes.toByteArray())));
    }

    @Override
    public void setDocumentLocator(Locator place) {
        locator = place;
    }

    @Override
    public void declaration(String version, @Nullable String encoding, @Nullable String standalone) {
        XmlDeclaration.requireUtf8(path, encoding);
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) {
        declared.put(prefix, uri);
    }

    @Override
    public void startElement(String uri, String name, String written, Attributes attributes) {
        long before = weight;
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < attributes.getLength(); i++) {
            values.put(attributes.getQName(i), attributes.getValue(i));
            weigh(ELEMENT_WEIGHT + attributes.getValue(i).length());
        }
        weigh(ELEMENT_WEIGHT);
        XmlElement element = new XmlElement(
                path,
                requireNonNull(locator).getLineNumber(),
                open.isEmpty() ? null : open.element().element(),
                uri,
                name,
                Map.copyOf(values));
        if (open.isEmpty()) {
            root = element;
            if (locator instanceof Locator2 stated) {
                XmlDeclaration.requireVersion(path, stated.getXMLVersion());
            }
        }
        Part part = partOf(element);
        open.push(new Open(element, part, new StringBuilder(), before));
        // The signature's shape allows no attribute with a prefix, so an element there uses its own namespace alone.
        String prefix = written.substring(0, Math.max(0, written.indexOf(':')));
        write(out -> out.start(written, part == Part.DOCUMENT ? declared : Map.of(prefix, uri), attributes));
        declared.clear();
    }

    private Part partOf(XmlElement element) {
        if (element.namespace().equals(EnvelopedSignature.NAMESPACE)
                && element.name().equals("Signature")) {
            if (signature != null) {
                throw element.problem(Message.of("xml.signature.second"));
            }
            signature = element;
            return Part.SIGNATURE;
        }
        return part() == Part.SIGNATURE && element.name().equals("SignedInfo") ? Part.SIGNED_INFO : part();
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        write(out -> out.text(new String(characters, start, length)));
        StringBuilder text = open.element().text();
        int before = text.length();
        for (int i = start; i < start + length; i++) {
            if (characters[i] > ' ') {
                text.append(characters[i]);
            } else if (!text.isEmpty() && text.charAt(text.length() - 1) != ' ') {
                text.append(' ');
            }
        }
        // A character may take two bytes.
        weigh(2L * (text.length() - before));
        if (text.length() > LONGEST_TEXT) {
            throw tooLarge();
        }
    }

    @Override
    public void endElement(String uri, String name, String written) {
        write(out -> out.end(written));
        Open ended = open.pop();
        ended.element().end(ended.text().toString().trim());
        if (ended.part() == Part.DOCUMENT && taken.test(ended.element())) {
            weight = ended.weightBefore();
        } else if (!open.isEmpty()) {
            open.element().element().add(ended.element());
        }
    }

    private Part part() {
        return open.isEmpty() ? Part.DOCUMENT : open.element().part();
    }

    private void write(Consumer<CanonicalXml> event) {
        switch (part()) {
            case DOCUMENT -> event.accept(unsigned);
            case SIGNED_INFO -> event.accept(signedInfo);
            case SIGNATURE -> {}
        }
        if (signedBytes.size() > LONGEST_TEXT) {
            throw tooLarge();
        }
    }

    private void weigh(long more) {
        weight += more;
        if (weight > MOST_WEIGHT) {
            throw tooLarge();
        }
    }

    private UnreadableException tooLarge() {
        return new UnreadableException(path, Message.of("xml.too-large", MOST_WEIGHT >> 20, LONGEST_TEXT));
    }
}
