package org.scrutineer.signed;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.evidence.ZipArchive;

/** An ASiC-E container whose form is right: its data files and its signatures, none of them verified yet. */
public record Container(Map<String, Bytes> files, List<XmlSignature> signatures) {
    /** The limit on a container's size, packed and unpacked. It is more than a container of the usual 32 kB can unpack to. */
    public static final int MOST_BYTES = 40 << 20;

    private static final String MIMETYPE = "mimetype";
    static final String MEDIA_TYPE = "application/vnd.etsi.asic-e+zip";
    static final String MANIFEST = "META-INF/manifest.xml";
    private static final Pattern SIGNATURES = Pattern.compile("META-INF/[^/]*signatures[^/]*\\.xml");
    private static final int MOST_ENTRIES = 256;

    /** Whether a file of this name in an archive marks the archive as a container. */
    public static boolean isMark(String entry) {
        return entry.equals(MANIFEST) || SIGNATURES.matcher(entry).matches();
    }

    /** Reads a container that is no vote. Unlike a {@link Vote}, it must be a ZIP in which every program finds the files that were signed. */
    public static Container read(Bytes file, XmlTools xml) throws Defect {
        byte[] zip = whole(file);
        Container container = of(entries(zip, MOST_BYTES), xml);
        try {
            new ZipArchive("", Bytes.of(zip)).requireOneReading(MOST_BYTES);
        } catch (UnreadableException e) {
            throw new Defect(Defect.Part.FORM, "signed.container.ambiguous");
        }
        return container;
    }

    /** All bytes of a container that is not too large. Its start alone could be another container. */
    public static byte[] whole(Bytes file) throws Defect {
        require(file.size() <= MOST_BYTES, "signed.container.too-large");
        return file.head(MOST_BYTES);
    }

    static Map<String, byte[]> entries(byte[] zip, int mostBytes) throws Defect {
        try {
            return entries(new ZipArchive("", Bytes.of(zip)), mostBytes);
        } catch (UnreadableException e) {
            throw new Defect(Defect.Part.FORM, "signed.container.garbled");
        }
    }

    static Container of(Map<String, byte[]> entries, XmlTools xml) throws Defect {
        Map<String, Bytes> files = new LinkedHashMap<>();
        List<XmlSignature> signatures = new ArrayList<>();
        for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
            if (SIGNATURES.matcher(entry.getKey()).matches()) {
                signatures.add(new XmlSignature(entry.getValue(), xml));
            } else if (!entry.getKey().equals(MIMETYPE) && !entry.getKey().equals(MANIFEST)) {
                require(!entry.getKey().contains("/") && !entry.getKey().contains("\\"), "signed.container.entries");
                files.put(entry.getKey(), Bytes.of(entry.getValue()));
            }
        }
        require(
                !files.isEmpty() && !signatures.isEmpty() && entries.containsKey(MANIFEST),
                "signed.container.incomplete");
        List<String> listed =
                xml.manifest(requireNonNull(entries.get(MANIFEST))).files();
        require(listed.equals(files.keySet().stream().sorted().toList()), "signed.container.manifest");
        return new Container(files, signatures);
    }

    private static Map<String, byte[]> entries(ZipArchive archive, int mostBytes) throws Defect {
        List<ZipArchive.Entry> listed =
                archive.entries().limit(MOST_ENTRIES + 1).toList();
        long size = listed.stream()
                .mapToLong(entry -> Math.min(entry.size(), Integer.MAX_VALUE))
                .sum();
        require(listed.size() <= MOST_ENTRIES && size <= mostBytes, "signed.container.too-large");
        Map<String, byte[]> entries = new LinkedHashMap<>();
        for (ZipArchive.Entry entry : listed) {
            require(entries.put(entry.exactName(), archive.content(entry)) == null, "signed.container.entries");
        }
        require(
                listed.stream().anyMatch(entry -> entry.exactName().equals(MIMETYPE) && entry.isFirstAndStored())
                        && Arrays.equals(entries.get(MIMETYPE), MEDIA_TYPE.getBytes(US_ASCII)),
                "signed.container.garbled");
        return entries;
    }

    private static void require(boolean holds, String key) throws Defect {
        Defect.unless(holds, Defect.Part.FORM, key);
    }

    /** Verifies every signature with the timestamp and the status that it carries. */
    public List<Qualification> verify(TrustRoot trust) throws Defect {
        List<Qualification> qualifications = new ArrayList<>();
        for (XmlSignature signature : signatures) {
            signature.verify(files);
            qualifications.add(Qualification.verifyEmbedded(signature, trust));
        }
        return qualifications;
    }
}
