package org.scrutineer.system.verificatum;

import java.nio.ByteBuffer;
import java.util.BitSet;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Cursor;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/**
 * Walks a byte tree by the shape that its caller expects. The data never decides how deep it goes or how much is
 * allocated, and a tree that it accepts has one encoding only.
 */
final class TreeReader {
    private final String path;
    private final Bytes bytes;
    private final Cursor cursor;

    TreeReader(String path, Bytes bytes) {
        this.path = path;
        this.bytes = bytes;
        this.cursor = bytes.cursor();
    }

    long position() {
        return cursor.position();
    }

    /** Enters a node, and gives the number of its children. */
    int node() {
        return header(Tree.NODE, Tree.HEADER_BYTES);
    }

    void node(int children) {
        int found = node();
        if (found != children) {
            throw problem(Message.of("verificatum.tree.children", found, children));
        }
    }

    byte[] leaf() {
        return cursor.take(header(Tree.LEAF, 1));
    }

    /** Enters a leaf of exactly this length and passes over its content. */
    void passLeaf(int length) {
        enterLeaf(length);
        cursor.pass(length);
    }

    byte[] leaf(int length) {
        enterLeaf(length);
        return cursor.take(length);
    }

    BitSet booleans(int count) {
        byte[] flags = leaf(count);
        BitSet set = new BitSet();
        for (int i = 0; i < count; i++) {
            if (flags[i] != 0 && flags[i] != 1) {
                throw problem(Message.of("verificatum.tree.boolean", i));
            }
            set.set(i, flags[i] == 1);
        }
        return set;
    }

    /** Passes over a tree of any shape, which must be all that is left. */
    void passWhole() {
        for (long due = 1; due > 0; due--) {
            if (cursor.remaining() > 0 && bytes.read(position(), 1)[0] == Tree.NODE) {
                due += node();
            } else {
                cursor.pass(header(Tree.LEAF, 1));
            }
        }
        end();
    }

    void end() {
        if (cursor.remaining() > 0) {
            throw problem(Message.of("verificatum.tree.trailing", cursor.remaining()));
        }
    }

    UnreadableException problem(Message what) {
        return new UnreadableException(path, Message.of("verificatum.tree.at", position(), what));
    }

    private void enterLeaf(int length) {
        int found = header(Tree.LEAF, 1);
        if (found != length) {
            throw problem(Message.of("verificatum.tree.width", found, length));
        }
    }

    private int header(int tag, int leastBytesEach) {
        if (cursor.remaining() < Tree.HEADER_BYTES) {
            throw problem(Message.of("verificatum.tree.cut-short"));
        }
        ByteBuffer header = ByteBuffer.wrap(cursor.take(Tree.HEADER_BYTES));
        if (header.get() != tag) {
            throw problem(Message.of(tag == Tree.NODE ? "verificatum.tree.no-node" : "verificatum.tree.no-leaf"));
        }
        long length = Integer.toUnsignedLong(header.getInt());
        if (length > Integer.MAX_VALUE || length * leastBytesEach > cursor.remaining()) {
            throw problem(Message.of("verificatum.tree.too-long", length));
        }
        return (int) length;
    }
}
