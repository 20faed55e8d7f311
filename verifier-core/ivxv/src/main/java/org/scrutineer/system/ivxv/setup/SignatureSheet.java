package org.scrutineer.system.ivxv.setup;

import java.util.function.Consumer;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Message;
import org.scrutineer.signed.SignatureExhibit;

/** Puts the values of a signature on a worksheet, of which the code for signatures knows nothing. */
public record SignatureSheet(Worksheet sheet) implements SignatureExhibit.Sheet {
    @Override
    public Exhibit.Side from(Object value, String origin) {
        return Focus.from(value, origin);
    }

    @Override
    public SignatureSheet read(Message what, Exhibit.Side... values) {
        sheet.read(what, values);
        return this;
    }

    @Override
    public SignatureSheet compare(Message what, Exhibit.Side first, Exhibit.Side second) {
        sheet.compare(what, first, second);
        return this;
    }

    @Override
    public void hash(String name, String algorithm, byte[] input) {
        sheet.hashing(() -> {
            HashTape.label(name);
            return HashTape.hasher(algorithm).digest(input);
        });
    }

    @Override
    public void personal(Consumer<SignatureExhibit.Sheet> values) {
        sheet.personal(own -> values.accept(new SignatureSheet(own)));
    }

    @Override
    public void note(Message note) {
        sheet.note(note);
    }
}
