package org.scrutineer.gui.run;

import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Link;
import org.scrutineer.gui.look.View;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Run;
import org.scrutineer.model.Stage;

/** The chain while it is being verified. It shows how far each stage is, and never how it ended: only the report knows. */
public final class RunningView {
    private static final double LOOK_EVERY_MILLIS = 200;

    private final Context context;
    private final Words words;
    private final Run run;
    private final Label time = Widgets.line("", "section");
    private final List<Runnable> updates = new ArrayList<>();

    public RunningView(Context context, Run run) {
        this.context = context;
        this.words = context.words();
        this.run = run;
    }

    public View view() {
        List<Stage> stages = run.stages();
        VBox chain = new VBox();
        stages.forEach(stage -> chain.getChildren().add(link(stage, stage == stages.getLast())));
        time.setId("time");
        VBox content = new VBox(
                22,
                new VBox(
                        2,
                        Widgets.line(words.say("running"), Styles.TITLE_2),
                        Widgets.line(words.identity(run.inspection()), "muted")),
                chain);
        content.setMaxWidth(980);

        Button cancel = Widgets.button("cancel", words.say("cancel"), context.session()::back, Styles.LARGE);
        cancel.setCancelButton(true);
        ScrollPane scrolled = Widgets.scrolling(Widgets.styled(new StackPane(content), "page"), words.say("running"));
        BorderPane page = new BorderPane(scrolled);
        // Not where Verify was, so that a double click does not cancel what it started.
        page.setBottom(Widgets.styled(Widgets.row(10, cancel, Widgets.spacer(), time), "bottom"));

        Timeline clock = new Timeline(new KeyFrame(javafx.util.Duration.millis(LOOK_EVERY_MILLIS), tick -> update()));
        clock.setCycleCount(Animation.INDEFINITE);
        page.sceneProperty().subscribe(scene -> {
            if (scene == null) {
                clock.stop();
            } else {
                clock.play();
            }
        });
        update();
        return new View(page, words.say("running"), scrolled, Map.of());
    }

    private Node link(Stage stage, boolean last) {
        Link link = new Link(words, stage, words.say(run.inspection().meaning(stage, false)), last);
        ProgressBar bar = new ProgressBar(0);
        bar.setMinWidth(260);
        bar.setAccessibleText(words.name(stage));
        link.append(Widgets.row(0, bar));
        updates.add(() -> {
            double fraction = run.fraction(stage).orElse(0);
            bar.setVisible(!run.isIdle(stage));
            bar.setProgress(fraction);
            if (run.isIdle(stage)) {
                link.show(
                        run.inspection().withheldStages().contains(stage) ? Icon.LOCKED : Icon.SKIPPED,
                        words.say(run.inspection().withheldStages().contains(stage) ? "stage.withheld" : "stage.idle"));
            } else if (run.fraction(stage).isEmpty()) {
                link.show(Icon.WAITING, words.say("stage.waiting"));
            } else if (fraction < 1) {
                link.show(
                        Icon.RUNNING,
                        fraction == 0
                                ? words.say("stage.running")
                                : words.say("stage.percent", (int) (100 * fraction)));
            } else {
                link.show(Icon.DONE, words.say("stage.done"));
            }
        });
        return link.node();
    }

    private void update() {
        updates.forEach(Runnable::run);
        Duration elapsed = run.elapsed();
        String left = run.timeLeft()
                .map(rest -> rest.toSeconds() < 55
                        ? words.say("time.seconds", 5 * (rest.toSeconds() / 5 + 1))
                        : words.say("time.minutes", rest.plusSeconds(30).toMinutes()))
                .orElseGet(() -> words.say("time.unknown"));
        time.setText(words.say(
                "time", String.format(Locale.ROOT, "%d:%02d", elapsed.toMinutes(), elapsed.toSecondsPart()), left));
    }
}
