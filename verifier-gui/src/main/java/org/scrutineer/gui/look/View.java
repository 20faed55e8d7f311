package org.scrutineer.gui.look;

import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;

/**
 * What fills the window in one phase.
 *
 * @param title for the window's title bar, where a screen reader and a task bar find it
 * @param first what gets the focus
 * @param tools buttons for the header
 */
public record View(Node node, String title, Node first, Map<KeyCombination, Runnable> shortcuts, List<Node> tools) {
    public View(Node node, String title, Node first, Map<KeyCombination, Runnable> shortcuts) {
        this(node, title, first, shortcuts, List.of());
    }

    /** The key with Ctrl, or with ⌘ on macOS. */
    public static KeyCombination shortcut(KeyCode key) {
        return new KeyCodeCombination(key, KeyCombination.SHORTCUT_DOWN);
    }
}
