package org.scrutineer.system.verificatum;

import static java.util.Objects.requireNonNull;

import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.scrutineer.encoding.XmlDeclaration;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;

/** The fields of a protocol file, untrimmed, and how many parties it describes. */
record ProtocolXml(Map<String, String> fields, int parties) {
    private static final Pattern XML_VERSION = Pattern.compile("<\\?xml\\s++version\\s*+=\\s*+[\"']([^\"']*+)");

    private static final List<String> FIELDS = List.of(
            "version",
            "sid",
            "name",
            "descr",
            "nopart",
            "statdist",
            "bullboard",
            "thres",
            "pgroup",
            "keywidth",
            "vbitlen",
            "vbitlenro",
            "ebitlen",
            "ebitlenro",
            "prg",
            "rohash",
            "corr",
            "width",
            "maxciph");

    static ProtocolXml read(EvidenceFile file) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        String text = file.smallText();
        // After a declaration of 1.1 the JDK takes a second one, and tells only that.
        Matcher declared = XML_VERSION.matcher(text);
        XmlDeclaration.requireVersion(file.path(), declared.lookingAt() ? declared.group(1) : null);
        try {
            return read(file, factory.createXMLStreamReader(new StringReader(text)));
        } catch (MissingResourceException e) {
            // The JDK lacks the message for a bad character inside a DOCTYPE, and throws this in its place.
            throw file.unreadable(Message.of("encoding.xml.doctype"));
        } catch (XMLStreamException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNumber();
            throw file.unreadable(Message.of("encoding.xml.syntax", line));
        }
    }

    private static ProtocolXml read(EvidenceFile file, XMLStreamReader xml) throws XMLStreamException {
        XmlDeclaration.requireUtf8(file.path(), xml.getCharacterEncodingScheme());
        while (xml.next() != XMLStreamConstants.START_ELEMENT) {
            // A DOCTYPE could pull in other files or expand without bound.
            if (xml.getEventType() == XMLStreamConstants.DTD) {
                throw file.unreadable(Message.of("encoding.xml.doctype"));
            }
        }
        expect(file, xml, "protocol");
        Map<String, String> fields = new HashMap<>();
        for (String field : FIELDS) {
            xml.nextTag();
            expect(file, xml, field);
            String text = xml.getElementText();
            // The version stands first, and another one has other fields.
            fields.put(field, field.equals("version") ? Protocol.version(file, text) : text);
        }
        int parties = 0;
        while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
            expect(file, xml, "party");
            while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
                xml.getElementText();
            }
            parties++;
        }
        while (xml.hasNext()) {
            xml.next();
        }
        return new ProtocolXml(fields, parties);
    }

    private static void expect(EvidenceFile file, XMLStreamReader xml, String name) {
        if (!xml.isStartElement() || !xml.getLocalName().equals(name)) {
            throw file.unreadable(
                    Message.of("verificatum.protocol.element", xml.getLocation().getLineNumber(), name));
        }
    }

    String get(String field) {
        return requireNonNull(fields.get(field));
    }

    /** False for the stubs that lie beside the real file, which describe no party or one. */
    boolean isWhole() {
        return get("nopart").strip().equals(Integer.toString(parties));
    }
}
