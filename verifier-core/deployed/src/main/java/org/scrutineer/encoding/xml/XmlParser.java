package org.scrutineer.encoding.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.XMLFilterImpl;

/** The JDK's streaming parser, set up for hostile input: UTF-8, no DOCTYPE, no processing instruction, and a bound on all that it holds in memory. */
final class XmlParser extends XMLFilterImpl {
    /** The parser holds a tag, a comment or an instruction whole. */
    static final int LONGEST_PIECE = 1 << 20;

    /** The parser keeps every name and namespace that it has met. */
    static final int MOST_NAMES = 10_000;

    static final int DEEPEST = 64;

    private final String path;
    private final Set<String> names = new HashSet<>();
    private long sinceEvent;
    private int depth;

    private XmlParser(String path) {
        this.path = path;
    }

    static void parse(String path, Bytes content, DefaultHandler handler) {
        XmlParser parser = new XmlParser(path);
        parser.setParent(parser.reader());
        parser.setContentHandler(handler);
        try {
            InputSource source = new InputSource(parser.metered(content.cursor()));
            source.setEncoding(UTF_8.name());
            parser.parse(source);
        } catch (SAXException | IOException e) {
            int line = e instanceof SAXParseException at ? Math.max(1, at.getLineNumber()) : 1;
            throw new UnreadableException(path, Message.of("encoding.xml.syntax", line));
        }
    }

    private XMLReader reader() {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            SAXParser parser = factory.newSAXParser();
            // With no DOCTYPE the only entities are the likes of &amp;, which the JDK would count up to its limits.
            parser.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
            parser.setProperty("jdk.xml.totalEntitySizeLimit", "0");
            parser.setProperty("http://xml.org/sax/properties/lexical-handler", new DefaultHandler2() {
                @Override
                public void startDTD(String name, String publicId, String systemId) {
                    throw new UnreadableException(path, Message.of("encoding.xml.doctype"));
                }
            });
            return parser.getXMLReader();
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException(e);
        }
    }

    private InputStream metered(InputStream in) {
        return new FilterInputStream(in) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                sinceEvent += count;
                requireLimits();
                return count;
            }
        };
    }

    private void requireLimits() {
        if (sinceEvent > LONGEST_PIECE || names.size() > MOST_NAMES || depth > DEEPEST) {
            throw new UnreadableException(path, Message.of("xml.limit", DEEPEST, MOST_NAMES, LONGEST_PIECE >> 20));
        }
    }

    private void met(String name) {
        sinceEvent = 0;
        names.add(name);
        requireLimits();
    }

    @Override
    public void declaration(String version, @Nullable String encoding, @Nullable String standalone)
            throws SAXException {
        getContentHandler().declaration(version, encoding, standalone);
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) throws SAXException {
        met(prefix);
        met(uri);
        super.startPrefixMapping(prefix, uri);
    }

    @Override
    public void startElement(String uri, String name, String written, Attributes attributes) throws SAXException {
        depth++;
        met(written);
        IntStream.range(0, attributes.getLength()).forEach(i -> met(attributes.getQName(i)));
        super.startElement(uri, name, written, attributes);
    }

    @Override
    public void endElement(String uri, String name, String written) throws SAXException {
        depth--;
        super.endElement(uri, name, written);
    }

    @Override
    public void characters(char[] text, int start, int length) throws SAXException {
        sinceEvent = 0;
        super.characters(text, start, length);
    }

    @Override
    public void processingInstruction(String target, String data) {
        // One can name a style sheet, by which a browser would show anything.
        throw new UnreadableException(path, Message.of("xml.instruction"));
    }

    @Override
    public void fatalError(SAXParseException e) throws SAXException {
        throw e;
    }
}
