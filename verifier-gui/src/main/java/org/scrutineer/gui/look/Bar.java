package org.scrutineer.gui.look;

import javafx.scene.layout.Region;

/** A bar that covers its room between two fractions of the width. */
public final class Bar extends Region {
    private static final double THINNEST = 3;

    private final Region paint;
    private final double from;
    private final double to;

    public Bar(double from, double to, double height, String... classes) {
        this.from = Math.clamp(from, 0, 1);
        this.to = Math.clamp(to, this.from, 1);
        this.paint = Widgets.styled(Widgets.styled(new Region(), "paint"), classes);
        getChildren().add(paint);
        setMinSize(0, height);
        setPrefSize(0, height);
        setMaxHeight(height);
    }

    @Override
    protected void layoutChildren() {
        double width = to > from ? Math.max(THINNEST, (to - from) * getWidth()) : 0;
        paint.resizeRelocate(Math.min(from * getWidth(), getWidth() - width), 0, width, getHeight());
    }
}
