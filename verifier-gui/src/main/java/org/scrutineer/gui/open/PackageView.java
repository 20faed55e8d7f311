package org.scrutineer.gui.open;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.FileListing;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Remarks;
import org.scrutineer.gui.look.View;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.gui.state.Questions;
import org.scrutineer.gui.state.Session;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Missing;
import org.scrutineer.model.Severity;

/** What the chosen files are, and what is missing, before anything is verified. */
public final class PackageView {
    private static final int LISTED = 6;

    private final Context context;
    private final Words words;
    private final OptionsPane options;
    private final Label heading = Widgets.text("", Styles.TITLE_3);
    private final VBox found = new VBox(10, heading);
    private final ObjectProperty<Optional<Inspection>> inspection = new SimpleObjectProperty<>(Optional.empty());

    public PackageView(Context context) {
        this.context = context;
        this.words = context.words();
        this.options = new OptionsPane(context);
    }

    /** Shows other files, or what they turned out to be. The fields beside them stay as they are, with their focus. */
    public void show(Phase.Opened opened) {
        heading.setText(opened.inspection().map(words::identity).orElseGet(() -> words.say("looking")));
        found.getChildren().remove(1, found.getChildren().size());
        found.getChildren().add(chosen(opened));
        opened.inspection()
                .ifPresentOrElse(
                        inspection -> describe(inspection, opened.paths()),
                        () -> found.getChildren().add(new ProgressIndicator()));
        opened.inspection().ifPresent(options::show);
        inspection.set(opened.inspection());
    }

    public View view() {
        Session session = context.session();
        heading.setId("identity");
        heading.setFocusTraversable(true);
        Button verify =
                Widgets.button("verify", words.say("verify"), session::verify, Styles.ACCENT, Styles.LARGE, "main");
        verify.setDefaultButton(true);
        Questions questions = session.questions();
        BooleanBinding ready = Bindings.createBooleanBinding(
                () -> inspection
                        .get()
                        .filter(files -> questions.objection(files).isEmpty())
                        .isPresent(),
                inspection,
                questions.draft());
        verify.disableProperty().bind(ready.not().or(session.options().garbled()));
        HBox actions = Widgets.row(
                10,
                Widgets.button("choose-folder", words.say("add.folder"), context::chooseFolder),
                Widgets.button("choose-files", words.say("add.files"), context::chooseFiles),
                Widgets.button("reset", words.say("reset"), session::reset),
                Widgets.spacer(),
                Widgets.line(words.say("not-verified"), "muted"),
                verify);

        BorderPane page = new BorderPane(Widgets.styled(Widgets.columns(found, 62, options.node()), "page"));
        page.setBottom(Widgets.styled(actions, "bottom"));
        return new View(page, "", heading, Map.of(View.shortcut(KeyCode.O), context::chooseFolder));
    }

    /** Each path is a button that takes it away again. */
    private Node chosen(Phase.Opened opened) {
        FlowPane paths = new FlowPane(6, 6);
        for (Path path : opened.paths().stream().limit(LISTED).toList()) {
            String name = Words.safe(
                    Objects.requireNonNullElse(path.getFileName(), path).toString());
            Button chip = Widgets.button(
                    "remove", name + "  ×", () -> context.session().remove(path), Styles.SMALL, Styles.ROUNDED);
            chip.setAccessibleText(words.say("remove", path.toString()));
            chip.setTooltip(new Tooltip(chip.getAccessibleText()));
            chip.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
            chip.setMinWidth(0);
            chip.setMaxWidth(260);
            paths.getChildren().add(chip);
        }
        if (opened.paths().size() > LISTED) {
            paths.getChildren()
                    .add(Widgets.line(words.say("more", opened.paths().size() - LISTED), "muted"));
        }
        return paths;
    }

    private void describe(Inspection inspection, List<Path> paths) {
        List<Finding> trouble = inspection.findings().stream()
                .filter(finding -> finding.severity().compareTo(Severity.INCOMPLETE) < 0)
                .toList();
        VBox gaps = new VBox(10);
        gaps.setId("gaps");
        if (inspection.needsPassword()) {
            found.getChildren().add(Widgets.styled(new VBox(PasswordBox.of(context)), "panel", "inset"));
        }
        trouble.stream().limit(LISTED).forEach(finding -> gaps.getChildren().add(Remarks.of(words, finding)));
        if (inspection.system().isPresent()) {
            paths.stream()
                    .map(path -> String.valueOf(path.getFileName()))
                    .filter(name -> inspection.ignored().stream().anyMatch(path -> ("/" + path).endsWith("/" + name)))
                    .limit(LISTED)
                    .forEach(name -> gaps.getChildren()
                            .add(Widgets.signed(Icon.WARNING, Widgets.text(words.say("no-role.chosen", name)))));
        } else if (!inspection.needsPassword()) {
            gaps.getChildren().add(Widgets.signed(Icon.NOTE, Widgets.text(words.say("no-election.advice"))));
        }
        if (!inspection.withheldStages().isEmpty()) {
            gaps.getChildren()
                    .add(Widgets.signed(
                            Icon.LOCKED,
                            Widgets.text(words.say("withheld"), "strong"),
                            Widgets.text(
                                    words.say(
                                            "withheld.about",
                                            inspection.withheldStages().stream()
                                                    .map(words::name)
                                                    .collect(Collectors.joining(", "))),
                                    "muted")));
        }
        inspection.missing().stream()
                .filter(missing -> !inspection.withheldStages().contains(missing.stage()))
                .collect(Collectors.groupingBy(
                        missing -> List.of(missing.what(), missing.holder()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(same -> gaps.getChildren().add(missing(same)));
        if (gaps.getChildren().isEmpty()) {
            gaps.getChildren().add(Widgets.signed(Icon.NOTE, Widgets.text(words.say("nothing-missing"))));
        }
        ScrollPane scrolled = Widgets.scrolling(Widgets.styled(gaps, "inset"), words.say("gaps"));
        scrolled.minHeightProperty().bind(gaps.heightProperty().map(height -> Math.min(200, height.doubleValue() + 2)));
        scrolled.maxHeightProperty().bind(scrolled.minHeightProperty());
        found.getChildren()
                .addAll(
                        Widgets.styled(scrolled, "panel"),
                        FileListing.of(words, inspection).node());
    }

    private Node missing(List<Missing> same) {
        String stages = same.stream()
                .map(missing -> words.name(missing.stage()))
                .distinct()
                .collect(Collectors.joining(", "));
        return Widgets.signed(
                Icon.INCOMPLETE,
                Widgets.text(words.say("missing", words.say(same.getFirst().what())), "strong"),
                Widgets.text(
                        words.say("missing.holder", words.say(same.getFirst().holder()), stages), "muted"));
    }
}
