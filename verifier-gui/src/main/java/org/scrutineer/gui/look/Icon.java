package org.scrutineer.gui.look;

import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.Image;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.shape.SVGPath;
import org.scrutineer.model.Match;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;

/** The signs of verdicts and stages. Each has an outline of its own, so that none depends on its colour. */
public enum Icon {
    VERIFIED("good", Icon.RING + "M7.5 12.5l3 3l6-6.5"),
    FAILED("bad", "M8 2h8l6 6v8l-6 6h-8l-6-6v-8z M8.5 8.5l7 7 M15.5 8.5l-7 7"),
    INCOMPLETE("open", Icon.RING + "M12 2v20 M10.2 2.6v18.8 M8.4 3v18 M6.6 4v16 M4.8 5.5v13 M3.2 8v8"),
    UNREADABLE("damaged", "M5 2h10l5 5v15h-15z M10 10a2.5 2.5 0 1 1 3.6 2.2c-.8 .5-1.1 1-1.1 2 M12.5 17.7v.1"),
    ERROR("damaged", "M12 2.5l10.5 18.5h-21z M12 9.5v5 M12 17.7v.1"),
    WARNING("damaged", Icon.RING + "M12 7v6 M12 16.6v.1"),
    NOTE("quiet", Icon.RING + "M12 11v6 M12 7.4v.1"),
    SKIPPED("quiet", Icon.RING + "M8 12h8"),
    WAITING("quiet", Icon.RING),
    RUNNING("open", Icon.RING + "M12 6.5v5.5l3.5 2"),
    DONE("quiet", Icon.RING + "M12 9.5a2.5 2.5 0 1 0 .01 0z M12 11a1 1 0 1 0 .01 0z"),
    LOCKED("quiet", "M5 11h14v10h-14z M8 11v-4a4 4 0 0 1 8 0v4 M12 15v2"),
    VOUCHED("open", "M12 2a7 7 0 1 0 .01 0z M8.5 15.2l-1.5 6.8l5-2.5l5 2.5l-1.5-6.8 M9.2 9.2l2 2l3.6-4"),
    LINKED("good", "M10 7h-3a5 5 0 0 0 0 10h3 M14 7h3a5 5 0 0 1 0 10h-3 M8 12h8"),
    UNLINKED(
            "damaged",
            "M9 9h-3a4 4 0 0 0 0 8h3 M15 9h3a4 4 0 0 1 0 8h-3 M6 13h3 M15 13h3 M12 2.5v3 M7.5 3.5l1.5 2 M16.5 3.5l-1.5 2"),
    FOLDER("quiet", "M2 5h7l2 3h11v12h-20z M12 11v6 M9.5 14.5l2.5 2.5l2.5-2.5");

    private static final String RING = "M2 12a10 10 0 1 0 20 0a10 10 0 1 0-20 0z ";
    private static final double DRAWN_SIZE = 24;

    private final String tone;
    private final String outline;

    Icon(String tone, String outline) {
        this.tone = tone;
        this.outline = outline;
    }

    public static Icon of(Verdict verdict) {
        return switch (verdict) {
            case VERIFIED -> VERIFIED;
            case FAILED -> FAILED;
            case INCOMPLETE -> INCOMPLETE;
            case UNREADABLE -> UNREADABLE;
            case ERROR -> ERROR;
        };
    }

    public static Icon of(Status status) {
        return switch (status) {
            case PASSED -> VERIFIED;
            case FAILED -> FAILED;
            case INCOMPLETE -> INCOMPLETE;
            case SKIPPED -> SKIPPED;
        };
    }

    public static Icon of(Severity severity) {
        return switch (severity) {
            case WARNING -> WARNING;
            case NOTE -> NOTE;
            default -> of(severity.bestVerdict());
        };
    }

    public static Icon of(Match.Kind kind) {
        return switch (kind) {
            case FINGERPRINT, ID -> VERIFIED;
            case ASIDE, OPEN -> NOTE;
            case DIFFERS -> FAILED;
            case STRAY, GARBLED -> WARNING;
        };
    }

    /** The style class that gives its colours. */
    public String tone() {
        return tone;
    }

    public Node node(double size) {
        StackPane box = Widgets.styled(new StackPane(new Group(Widgets.styled(path(size), "sign"))), tone);
        box.setMinSize(size, size);
        box.setPrefSize(size, size);
        box.setMaxSize(size, size);
        return box;
    }

    /** For the task bar, where no style sheet reaches. */
    public Image picture() {
        SVGPath path = path(64);
        path.setFill(Color.WHITE);
        path.setStroke(Color.web("#0969da"));
        SnapshotParameters clear = new SnapshotParameters();
        clear.setFill(Color.TRANSPARENT);
        return path.snapshot(clear, null);
    }

    private SVGPath path(double size) {
        SVGPath path = new SVGPath();
        path.setContent(outline);
        path.setStrokeWidth(2);
        path.setScaleX(size / DRAWN_SIZE);
        path.setScaleY(size / DRAWN_SIZE);
        return path;
    }
}
