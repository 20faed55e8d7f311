import org.jspecify.annotations.NullMarked;

/** Lets {@code ReportFormat.PDF} work. It exports nothing: it only has to be there. */
@NullMarked
@SuppressWarnings("requires-automatic") // PDFBox has no module descriptors.
module org.scrutineer.pdf {
    requires org.apache.fontbox;
    requires org.apache.pdfbox;
    requires org.apache.pdfbox.io;
    requires org.scrutineer.core;

    provides org.scrutineer.spi.Typesetter with
            org.scrutineer.pdf.PdfTypesetter;
}
