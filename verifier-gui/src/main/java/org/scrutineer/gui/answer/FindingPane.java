package org.scrutineer.gui.answer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.scrutineer.LedgerRows;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.model.CheckResult;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Finding;
import org.scrutineer.report.FindingGroup;

/** One finding in full: where it is, the claim and the equation behind it, and the ways to look closer. */
final class FindingPane {
    /** A longer sentence is a paragraph, and is not set in bold. */
    private static final int HEADLINE = 140;

    private final Context context;
    private final Words words;
    private final LedgerRows ledger;
    private final Consumer<List<Finding>> showBallots;
    private final Consumer<Finding> explain;
    private final Map<String, CheckResult> checks = new HashMap<>();
    private final IdentityHashMap<FindingGroup, Integer> ballots = new IdentityHashMap<>();

    FindingPane(
            Context context, Phase.Answered answer, Consumer<List<Finding>> showBallots, Consumer<Finding> explain) {
        this.context = context;
        this.words = context.words();
        this.ledger = answer.run().ledger();
        this.showBallots = showBallots;
        this.explain = explain;
        // The run knew nothing of the published values, so it could not explain their checks.
        answer.run()
                .unpinned()
                .stages()
                .forEach(stage -> stage.checks().forEach(check -> checks.put(check.id(), check)));
    }

    Node node(FindingGroup group, Finding finding) {
        String sentence = words.say(finding.message());
        List<Label> texts =
                new ArrayList<>(List.of(Widgets.text(sentence, sentence.length() > HEADLINE ? "lead" : "section")));
        if (finding.file().isPresent()) {
            texts.add(Widgets.text(words.place(finding), "muted"));
        }
        Stream<String> remarks = Stream.concat(
                finding.cause().map(cause -> words.say("follows.from", words.say(cause.message()))).stream(),
                group.remarks().stream().map(words::say));
        Optional.of(remarks.collect(Collectors.joining(" ")))
                .filter(text -> !text.isEmpty())
                .ifPresent(text -> texts.add(Widgets.text(text)));
        VBox box = new VBox(5, texts.toArray(Node[]::new));
        box.setId("finding");

        Optional<CheckResult> check = finding.check().map(checks::get);
        Optional<String> rule = check.map(known -> ChecksPage.explain(words, known));
        FlowPane actions = new FlowPane(8, 6);
        finding.remedy()
                .ifPresent(remedy -> actions.getChildren().add(RemedyButton.of("finding-remedy", context, remedy)));
        if (check.isPresent() && !finding.explainArguments().isEmpty()) {
            actions.getChildren().add(Widgets.button("explain", words.say("explain"), () -> explain.accept(finding)));
        }
        int touched = ballots.computeIfAbsent(
                group,
                first -> ledger.matching(Set.of(Fate.values()), "", group.findings())
                        .size());
        if (touched > 0) {
            actions.getChildren()
                    .add(Widgets.button(
                            "show-ballots",
                            words.say("show-ballots", touched),
                            () -> showBallots.accept(group.findings())));
        }
        String whole = Stream.of(
                        texts.stream().map(Label::getText),
                        rule.stream(),
                        FindingGroup.command(finding).map(Words::safe).stream())
                .flatMap(lines -> lines)
                .collect(Collectors.joining("\n"));
        actions.getChildren().add(Widgets.button("copy-finding", words.say("copy"), () -> Widgets.copy(whole)));
        VBox.setMargin(actions, new Insets(3, 0, 3, 0));
        box.getChildren().add(actions);
        rule.ifPresent(text -> box.getChildren().add(Widgets.text(text, "rule", "small")));
        return box;
    }
}
