package org.scrutineer.gui.answer;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Link;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Page;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.model.Report;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.report.ChainPart;

/** The chain as it ended. Stages that are withheld, or that another vouches for, stand apart in a frame. */
final class ChainPicture {
    private final Context context;
    private final Words words;
    private final Phase.Answered answer;
    private final Report report;

    ChainPicture(Context context, Phase.Answered answer) {
        this.context = context;
        this.words = context.words();
        this.answer = answer;
        this.report = answer.report();
    }

    Node node() {
        VBox chain = new VBox();
        chain.setId("chain");
        ChainPart.of(report).forEach(part -> chain.getChildren().add(part(part)));
        return chain;
    }

    private Node part(ChainPart part) {
        VBox links = new VBox();
        for (StageResult result : part.stages()) {
            boolean here = part.kind() == ChainPart.Kind.HERE;
            String sentence = here ? words.say(report.meaning(result.stage(), result.status() == Status.PASSED)) : "";
            Link link = new Link(
                    words, result.stage(), sentence, result.equals((here ? report.stages() : part.stages()).getLast()));
            Icon icon = switch (part.kind()) {
                case HERE -> Icon.of(result.status());
                case WITHHELD -> Icon.LOCKED;
                case VOUCHED -> Icon.VOUCHED;
            };
            link.show(icon, words.title(words.say(part.word(result))));
            links.getChildren().add(link.node());
        }
        part.note().ifPresent(note -> links.getChildren().add(Widgets.text(words.say(note), "small")));
        if (part.kind() == ChainPart.Kind.WITHHELD) {
            Button add = Widgets.button("add-report", words.say("add.report"), this::chooseReport);
            if (report.isPublicPartVerified()) {
                Widgets.styled(add, Styles.ACCENT);
            }
            VBox.setMargin(add, new Insets(5, 0, 0, 0));
            links.getChildren().add(add);
            Widgets.receiving(links, this::relyOn);
        }
        if (part.note().isPresent()) {
            VBox.setMargin(links, new Insets(0, 0, 5, 0));
        }
        return Widgets.styled(links, "chain-part", part.kind().name().toLowerCase(Locale.ROOT));
    }

    private void chooseReport() {
        relyOn(context.choosers()
                .filesBeside(words.say("options.reports"), answer.from().paths().getFirst()));
    }

    /** They take the place of earlier ones that gave nothing, and never that of the observer's own check of a public stage. */
    private void relyOn(List<Path> reports) {
        if (!reports.isEmpty()) {
            context.session()
                    .verifyAgain(
                            options -> {
                                if (report.reliedOn().isEmpty()) {
                                    options.reports().clear();
                                }
                                options.reports().add(reports);
                                options.recheck(report.chain().stream()
                                        .filter(stage ->
                                                !report.confidentialStages().contains(stage))
                                        .toList());
                            },
                            Page.OVERVIEW);
        }
    }
}
