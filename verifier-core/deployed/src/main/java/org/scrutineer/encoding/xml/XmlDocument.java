package org.scrutineer.encoding.xml;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An XML file as it was read, less the elements that were taken on the way. */
public record XmlDocument(XmlElement root, Optional<EnvelopedSignature> signature) {
    /**
     * Reads the file to its end.
     *
     * @param taken hears of each element once it is whole. One for which it says yes is not kept, so a file may have any
     *     number of those.
     */
    public static XmlDocument read(EvidenceFile file, Predicate<XmlElement> taken) {
        TreeBuilder builder = new TreeBuilder(file.path(), taken);
        XmlParser.parse(file.path(), file.content(), builder);
        return builder.document();
    }

    /** The root element without its content, if these bytes begin as XML does. */
    public static Optional<XmlElement> rootOf(String path, Bytes start) {
        List<XmlElement> root = new ArrayList<>();
        try {
            XmlParser.parse(path, start, new DefaultHandler() {
                @Override
                public void startElement(String uri, String name, String written, Attributes attributes)
                        throws SAXException {
                    root.add(new XmlElement(path, 1, null, uri, name, Map.of()));
                    throw new SAXException("nothing after the root is wanted");
                }
            });
        } catch (UnreadableException e) {
            // What stood before the end still tells. The file's own reader reports any fault.
        }
        return root.stream().findFirst();
    }
}
