package org.scrutineer.system.ivxv.container;

import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/**
 * A signed vote as the collector holds it.
 *
 * @param voter who the caller says cast it
 * @param list that voter's choice list, by the caller's word
 */
public record ReceivedVote(
        Bytes container,
        Optional<Bytes> timestamp,
        Optional<Bytes> status,
        Optional<String> voter,
        Optional<String> list) {

    /**
     * Reads the response of IVXV's verification service, with or without its JSON-RPC envelope. A caller may add {@code
     * voter} and {@code list}. Empty if the JSON is an object of another kind.
     */
    public static Optional<ReceivedVote> read(String path, Bytes json) {
        Members members = JsonReader.readRoomy(path, json, reader -> new Members(reader).read());
        if (members.isRefusal && !members.hasCiphertext) {
            throw new UnreadableException(path, Message.of("export.response.refusal"));
        }
        if (members.container != null && members.hasCiphertext) {
            throw new UnreadableException(path, Message.of("export.response.two-forms"));
        }
        if (members.container != null && members.unapplied != null) {
            throw new UnreadableException(
                    path, Message.of("export.response.unapplied", JsonReader.shown(members.unapplied)));
        }
        return Optional.ofNullable(members.container)
                .map(container -> new ReceivedVote(
                        container,
                        Optional.ofNullable(members.timestamp),
                        Optional.ofNullable(members.status),
                        Optional.ofNullable(members.voter),
                        Optional.ofNullable(members.list)));
    }

    private static final class Members {
        /** The members that are passed over. Any other may be a caller's slip, which would turn a check off without a word. */
        private static final Set<String> HARMLESS = Set.of(
                "id",
                "jsonrpc",
                "error",
                "SessionID",
                "OS",
                "AuthMethod",
                "AuthToken",
                "DataToken",
                "Type",
                "ChoicesList",
                "tsp",
                "ocsptm");

        /** These may be null, and then count as absent. */
        private static final Set<String> OF_THE_SERVICE = Set.of("result", "Vote", "Qualification", "tspreg", "ocsp");

        private final JsonReader json;
        private @Nullable String unapplied;
        private @Nullable Bytes container;
        private @Nullable Bytes timestamp;
        private @Nullable Bytes status;
        private @Nullable String voter;
        private @Nullable String list;
        private boolean hasCiphertext;
        private boolean isRefusal;

        Members(JsonReader json) {
            this.json = json;
        }

        Members read() {
            eachMember(key -> {
                switch (key) {
                    case "result" -> {
                        if (json.isObject()) {
                            eachMember(this::ofResponse);
                        } else {
                            passOver(key);
                        }
                    }
                    case "voter" -> voter = json.string();
                    case "list" -> list = json.string();
                    default -> {
                        isRefusal |= key.equals("error");
                        hasCiphertext |= key.equals("ciphertext");
                        ofResponse(key);
                    }
                }
            });
            return this;
        }

        private void ofResponse(String key) {
            switch (key) {
                case "Vote" -> container = once(container);
                case "Qualification" -> eachMember(this::ofQualification);
                default -> passOver(key);
            }
        }

        private void ofQualification(String key) {
            switch (key) {
                case "tspreg" -> timestamp = once(timestamp);
                case "ocsp" -> status = once(status);
                default -> passOver(key);
            }
        }

        private void passOver(String key) {
            if (!HARMLESS.contains(key)) {
                unapplied = key;
            }
            json.skip();
        }

        private void eachMember(Consumer<String> reader) {
            json.object(key -> {
                if (!json.isNull()) {
                    reader.accept(key);
                } else if (!OF_THE_SERVICE.contains(key)) {
                    passOver(key);
                }
            });
        }

        private Bytes once(@Nullable Bytes earlier) {
            if (earlier != null) {
                throw new UnreadableException(json.path(), Message.of("export.response.two-forms"));
            }
            return Bytes.of(json.base64());
        }
    }
}
