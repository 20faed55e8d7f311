package org.scrutineer.cli;

import org.scrutineer.Verifier;

/** A group of options that several commands share. A command takes only the groups that apply to it. */
interface Options {
    /** Throws {@link IllegalArgumentException} for a value that cannot be used. */
    void applyTo(Verifier.Builder builder);
}
