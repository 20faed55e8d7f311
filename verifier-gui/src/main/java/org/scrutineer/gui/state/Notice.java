package org.scrutineer.gui.state;

import java.util.function.Function;
import org.scrutineer.gui.look.Words;

/** A sentence about the last action, in whichever language is chosen. */
public record Notice(Function<Words, String> text, boolean isTrouble) {}
