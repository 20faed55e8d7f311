package org.scrutineer.encoding.xml;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.crypto.OctetStreamData;
import javax.xml.crypto.dsig.CanonicalizationMethod;
import javax.xml.crypto.dsig.TransformService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.UnreadableException;

class XmlDocumentTest {
    private static final String SIGNATURE = """
            <s:Signature xmlns:s="http://www.w3.org/2000/09/xmldsig#" xmlns:u="urn:unused"><s:SignedInfo>
            <s:CanonicalizationMethod Algorithm='http://www.w3.org/2001/10/xml-exc-c14n#'/>
            <s:SignatureMethod Algorithm="http://www.w3.org/2007/05/xmldsig-more#rsa-pss"/>
            <Reference xmlns="http://www.w3.org/2000/09/xmldsig#" URI=""><Transforms>
            <s:Transform Algorithm="http://www.w3.org/2000/09/xmldsig#enveloped-signature"/></Transforms>
            <DigestMethod Algorithm="http://www.w3.org/2001/04/xmlenc#sha256"/><DigestValue>AAAA</DigestValue></Reference>
            </s:SignedInfo><s:SignatureValue>AA&#13;
            AA</s:SignatureValue></s:Signature>""";
    private static final List<String> TEXTS =
            List.of(" ", "\r\n", "&#13;", "&amp;&lt;&gt;'\"", "<![CDATA[<&>]]>", "<!-- c -->", "ä😀", "\t");
    private static final List<String> ATTRIBUTES = List.of(
            " z='\"&#9;&#10;&#13;&lt;>&amp;'", " b:k='1'", " a:k='\n2'", " m=''", " xml:lang='de'", " xmlns:c='urn:c'");
    private static final List<String> DECLARATIONS =
            List.of("", " xmlns=''", " xmlns='urn:d'", " xmlns:a='urn:z'", " xmlns:a='urn:a' xmlns='urn:e'");

    @TempDir
    Path folder;

    private XmlDocument read(String xml, Predicate<XmlElement> taken) throws IOException {
        return XmlDocument.read(Evidence.file(Files.writeString(folder.resolve("a.xml"), xml)), taken);
    }

    private XmlDocument read(String xml) throws IOException {
        return read(xml, element -> false);
    }

    private void assertRefused(String xml, String words) {
        assertThatThrownBy(() -> read(xml))
                .isInstanceOfSatisfying(
                        UnreadableException.class,
                        e -> assertThat(e.reason().render(Locale.ENGLISH)).contains(words));
    }

    private static byte[] canonical(String xml, String method) throws Exception {
        TransformService service = TransformService.getInstance(method, "DOM");
        service.init(null);
        return ((OctetStreamData)
                        service.transform(new OctetStreamData(new ByteArrayInputStream(xml.getBytes(UTF_8))), null))
                .getOctetStream()
                .readAllBytes();
    }

    private static String content(Random random, int depth) {
        StringBuilder xml = new StringBuilder();
        for (int i = random.nextInt(5); i > 0; i--) {
            if (depth == 0 || random.nextBoolean()) {
                xml.append(TEXTS.get(random.nextInt(TEXTS.size())));
            } else {
                String name = List.of("e", "a:e", "b:f").get(random.nextInt(3));
                xml.append('<').append(name);
                ATTRIBUTES.stream().filter(attribute -> random.nextInt(3) == 0).forEach(xml::append);
                xml.append(DECLARATIONS.get(random.nextInt(DECLARATIONS.size())));
                xml.append('>')
                        .append(content(random, depth - 1))
                        .append("</")
                        .append(name)
                        .append(" >");
            }
        }
        return xml.toString();
    }

    @Test
    void theDigestIsOfTheJdksCanonicalFormLessTheSignature() throws Exception {
        Random random = new Random(1);
        for (int i = 0; i < 150; i++) {
            String before = "<?xml version='1.0'?>\n<!--c--><r xmlns:b='urn:b' xmlns:a='urn:z'>" + content(random, 4);
            String after = content(random, 4) + "</r>\n";
            assertThat(read(
                                    before + SIGNATURE + after,
                                    element -> element.name().equals("f"))
                            .signature()
                            .orElseThrow()
                            .digest())
                    .as(before + after)
                    .isEqualTo(Digest.of(canonical(before + after, CanonicalizationMethod.INCLUSIVE)));
        }
    }

    @Test
    void whatIsSignedIsTheJdksExclusiveForm() throws Exception {
        String info =
                SIGNATURE.replaceFirst("(?s)<s:Signature(.*?)><s:SignedInfo(.*</s:SignedInfo>).*", "<s:SignedInfo$1$2");
        assertThat(read("<r xmlns='urn:r'>" + SIGNATURE + "</r>")
                        .signature()
                        .orElseThrow()
                        .signedInfo()
                        .head(9_999))
                .isEqualTo(canonical(info, CanonicalizationMethod.EXCLUSIVE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            URI=""               | URI="#a"
            rsa-pss              | rsa-sha1
            </Transforms>        | <Transform/></Transforms>
            </s:SignedInfo>      | </s:SignedInfo><s:KeyInfo/>
            </s:SignedInfo>      | </s:SignedInfo>text
            <s:SignatureValue>   | <s:SignatureValue Id="a">
            <s:Transform         | <u:Transform
            """)
    void aSignatureOfAnotherShapeIsRefused(String part, String changed) {
        assertRefused("<r>" + SIGNATURE.replace(part, changed) + "</r>", "one shape");
    }

    @Test
    void whatCouldHideContentOrExhaustMemoryIsRefused() {
        assertRefused("<r>" + SIGNATURE + SIGNATURE + "</r>", "only one signature");
        assertRefused("<!DOCTYPE r [<!ENTITY e 'x'>]><r>&e;</r>", "DOCTYPE");
        assertRefused("<!DOCTYPE r SYSTEM 'absent.dtd'><r/>", "DOCTYPE");
        assertRefused("<?xml-stylesheet href='a.xsl'?><r/>", "processing instruction");
        assertRefused("<?xml version='1.1'?><r/>", "only XML 1.0");
        assertRefused("<r>\n<a>", "line 2");
        assertRefused("<r>".repeat(65), "nested more than 64");
        assertRefused("<r><!--" + "c".repeat(2 << 20) + "--></r>", "comment of more than 1 MB");
        assertRefused("<r>" + "t".repeat(2 << 20) + "</r>", "a text of more than");
        assertRefused(
                IntStream.range(0, 10_001)
                        .mapToObj(i -> "<a" + i + "/>")
                        .collect(Collectors.joining("", "<r>", "</r>")),
                "different names");
        assertRefused("<r>" + "<a/>".repeat(600_000) + "</r>", "more than 64 MB");
    }

    @Test
    void elementsThatAreTakenMayBeAnyNumber() throws IOException {
        XmlDocument xml =
                read("<r>" + "<a>&amp;</a>\n".repeat(600_000) + "<b> 1<!---->2 </b></r>", element -> element.isAt("a"));
        assertThat(xml.root().children()).hasSize(1);
        assertThat(xml.root().number("b")).isEqualTo(12);
    }

    @ParameterizedTest
    @CsvSource({"'', EUC-JP", "\ufeff, EUC-JP", "'', ISO-2022-JP", "'', ISO-8859-1", "'', UTF-16", "'', none"})
    void noEncodingButUtf8MayBeDeclared(String mark, String encoding) throws IOException {
        String xml = mark + "<?xml version='1.0' encoding='%s'?><r><!--€--><a/><!--><b/><!-->--></r>";

        assertRefused(xml.formatted(encoding), "other than UTF-8");
        assertThat(read(xml.formatted("utf-8")).root().name()).isEqualTo("r");
    }

    @Test
    void noOtherEncodingIsGuessed() throws IOException {
        Path file = Files.writeString(folder.resolve("a.xml"), "<r/>", UTF_16);

        assertThatThrownBy(() -> XmlDocument.read(Evidence.file(file), element -> false))
                .isInstanceOf(UnreadableException.class);
    }
}
