package org.scrutineer.gui;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.TableColumnHeader;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.text.Text;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import org.scrutineer.LedgerRows;
import org.scrutineer.Verifier;
import org.scrutineer.gui.answer.AnswerView;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Choosers;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.gui.state.Session;
import org.scrutineer.model.Progress;
import org.scrutineer.model.Report;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.Motion;
import org.testfx.util.WaitForAsyncUtils;

/** The real window, on a screen of 1280×720 in memory, with a robot before it. Only the platform's file dialogs are stood in for. */
final class WindowDriver implements AutoCloseable {
    private static final int PATIENCE_SECONDS = Integer.getInteger("patience", 120);

    /** Whether to take each picture in both themes and languages. */
    private static final boolean EVERY_LOOK = Boolean.getBoolean("everyLook");

    final FxRobot robot = new FxRobot();
    final Session session;
    private final Deque<Path> answers = new ConcurrentLinkedDeque<>();
    private final javafx.stage.Stage window;

    /** The window remembers its settings in that file. */
    WindowDriver(Path settings, Consumer<Progress> watcher) throws Exception {
        FxToolkit.registerPrimaryStage();
        session = new Session(watcher);
        window = onFx(() -> {
            javafx.stage.Stage stage = new javafx.stage.Stage();
            new MainWindow(stage, session, new Answers(), new Remembered(settings), Files.exists(settings) ? "" : "en")
                    .show();
            stage.requestFocus();
            return stage;
        });
        robot.targetWindow(window);
    }

    private final class Answers implements Choosers {
        @Override
        public List<Path> folder(String title) {
            return Stream.ofNullable(answers.poll()).toList();
        }

        @Override
        public List<Path> files(String title) {
            return folder(title);
        }

        @Override
        public List<Path> filesBeside(String title, Path neighbour) {
            return folder(title);
        }

        @Override
        public Optional<Path> save(String title, String name) {
            return Optional.ofNullable(answers.poll());
        }
    }

    static Path sample(String name) {
        return Path.of(System.getProperty("project.root"), "samples/elections", name)
                .normalize();
    }

    static <T> T onFx(Callable<T> work) {
        return WaitForAsyncUtils.waitForAsyncFx(1000L * PATIENCE_SECONDS, work);
    }

    /** Clicks a control that opens a dialog, in which the user then chooses this path. */
    WindowDriver choose(String id, Path path) {
        answers.add(path);
        return click(id).await(id + " to ask", answers::isEmpty);
    }

    WindowDriver chooseByKeys(Path path, KeyCode... keys) {
        answers.add(path);
        return press(keys).await("the shortcut to ask", answers::isEmpty);
    }

    WindowDriver click(String id) {
        Node node = ready(id);
        robot.interact(() -> scrollTo(node));
        robot.clickOn(node, Motion.DIRECT);
        return this;
    }

    private void scrollTo(Node node) {
        for (Parent above = node.getParent(); above != null; above = above.getParent()) {
            if (above instanceof ScrollPane pane) {
                Bounds place = pane.getContent().sceneToLocal(node.localToScene(node.getLayoutBounds()));
                double hidden = pane.getContent().getLayoutBounds().getHeight()
                        - pane.getViewportBounds().getHeight();
                pane.setVvalue(
                        hidden <= 0
                                ? 0
                                : Math.clamp(
                                        (place.getMaxY()
                                                        + 8
                                                        - pane.getViewportBounds()
                                                                .getHeight())
                                                / hidden,
                                        0,
                                        1));
                layOut();
            }
        }
    }

    WindowDriver press(KeyCode... keys) {
        robot.push(keys);
        return this;
    }

    /** As by pasting. */
    WindowDriver fill(String id, String text) {
        TextField field = (TextField) ready(id);
        robot.interact(() -> {
            field.requestFocus();
            field.setText(text);
        });
        return this;
    }

    WindowDriver pick(String id, int index) {
        ComboBox<?> choice = (ComboBox<?>) ready(id);
        robot.interact(() -> choice.getSelectionModel().select(index));
        return this;
    }

    /** As if the platform had delivered a drop. */
    WindowDriver drop(Path path) {
        robot.interact(() -> session.drop(List.of(path)));
        return this;
    }

    Report report() {
        return onFx(() -> ((Phase.Answered) session.phase().get()).report());
    }

    boolean shows(String id) {
        return onFx(() -> descendants(scene().getRoot()).anyMatch(node -> id.equals(node.getId())));
    }

    WindowDriver verify(String verdict) {
        click("verify").ready("verdict");
        assertThat(text("verdict")).isEqualTo(verdict);
        return this;
    }

    /** The control, once it is there, enabled and laid out. */
    Node ready(String id) {
        await(
                id,
                () -> find(id).filter(node -> !node.isDisabled() && node.isVisible())
                        .isPresent());
        return onFx(() -> {
            layOut();
            return robot.lookup("#" + id).query();
        });
    }

    Optional<Node> find(String id) {
        return robot.lookup("#" + id).tryQuery();
    }

    /** All that can be read in it. */
    String text(String id) {
        Node node = ready(id);
        return onFx(() -> words(node));
    }

    WindowDriver reads(String id, String expected) {
        return await(id + " to read " + expected, () -> {
            layOut();
            return find(id).filter(node -> words(node).contains(expected)).isPresent();
        });
    }

    private static String words(Node node) {
        return descendants(node)
                .filter(Text.class::isInstance)
                .map(text -> ((Text) text).getText())
                .filter(text -> text != null && !text.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private static Stream<Node> descendants(Node node) {
        Stream<Node> children =
                node instanceof Parent parent ? parent.getChildrenUnmodifiable().stream() : Stream.empty();
        return node.isVisible()
                ? Stream.concat(Stream.of(node), children.flatMap(WindowDriver::descendants))
                : Stream.empty();
    }

    /** Waits for what must come. The limit is there only so that a broken window fails the test and does not hang it. */
    WindowDriver await(String what, Callable<Boolean> condition) {
        try {
            WaitForAsyncUtils.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS, () -> onFx(condition));
        } catch (TimeoutException e) {
            throw new AssertionError("Waited in vain for " + what + " in:\n" + onFx(() -> words(scene().getRoot())), e);
        }
        return this;
    }

    /** Shows an answer that no run gave. */
    WindowDriver show(Report report, LedgerRows ledger, Words words) {
        Phase.Answered answer = new Phase.Answered(
                new Phase.Opened(List.of(), Optional.of(report)),
                new Phase.Finished(Verifier.builder().build(), report, ledger, List.of()),
                report);
        robot.interact(() -> ((BorderPane) scene().getRoot())
                .setCenter(new AnswerView(new Context(session, new Answers(), words), answer)
                        .view()
                        .node()));
        return this;
    }

    boolean isTicked(String id) {
        CheckBox box = (CheckBox) ready(id);
        return onFx(box::isSelected);
    }

    Scene scene() {
        return window.getScene();
    }

    String title() {
        return onFx(window::getTitle);
    }

    private void layOut() {
        scene().getRoot().applyCss();
        scene().getRoot().layout();
    }

    /** Holds the present state to the window's manners, and leaves a picture of it in the build folder. */
    WindowDriver look(String name) throws IOException {
        picture(name);
        if (EVERY_LOOK) {
            CheckBox dark = (CheckBox) ready("dark");
            robot.interact(dark::fire);
            picture(name + "-other-theme");
            robot.interact(dark::fire);
        }
        return this;
    }

    /** The same for a state that outlasts a change of language. */
    WindowDriver lookInBoth(String name) throws IOException {
        look(name);
        return EVERY_LOOK ? pick("language", 1).look(name + "-et").pick("language", 0) : this;
    }

    private void picture(String name) throws IOException {
        CompletableFuture<Boolean> idle = new CompletableFuture<>();
        session.inBackground(() -> true, idle::complete);
        idle.join();
        WaitForAsyncUtils.waitForFxEvents();
        WritableImage picture = onFx(() -> scene().snapshot(null));
        int width = (int) picture.getWidth();
        int height = (int) picture.getHeight();
        int[] pixels = new int[width * height];
        picture.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, height, pixels, 0, width);
        ImageIO.write(
                image,
                "png",
                Files.createDirectories(Path.of(System.getProperty("screenshots")))
                        .resolve(name + ".png")
                        .toFile());
        assertThat(onFx(this::offences)).as(name).isEmpty();
        assertThat(onFx(this::cutShort)).as(name).isEmpty();
    }

    /** The buttons and the headings of columns whose words do not fit. */
    private List<String> cutShort() {
        return descendants(scene().getRoot())
                .filter(node -> node instanceof ButtonBase || node.getParent() instanceof TableColumnHeader)
                .flatMap(node -> node instanceof Labeled labeled
                        ? Stream.ofNullable(labeled.getText())
                                .filter(text -> !words(node).contains(text))
                        : Stream.empty())
                .toList();
    }

    /** Controls that a screen reader could not name, and buttons that lie outside the window. */
    private List<String> offences() {
        return descendants(scene().getRoot())
                .filter(node -> node.isFocusTraversable() && !(node.getParent() instanceof Control))
                .filter(node -> {
                    boolean named = node.getAccessibleText() != null
                            || (node instanceof Labeled labeled
                                    && !labeled.getText().isBlank());
                    Bounds place = node.localToScene(node.getLayoutBounds());
                    return !named
                            || (node instanceof Button
                                    && !isScrolled(node)
                                    && (place.getMaxX() > scene().getWidth() || place.getMaxY() > scene().getHeight()));
                })
                .map(Node::toString)
                .toList();
    }

    private static boolean isScrolled(@Nullable Node node) {
        return node != null && (node instanceof ScrollPane || isScrolled(node.getParent()));
    }

    @Override
    public void close() {
        robot.interact(window::close);
        session.close();
    }
}
