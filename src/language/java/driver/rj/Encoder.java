package rj;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.Collection;

/** Writes lines to the judge. They go out in pieces, so that a large result is never held a second time. */
final class Encoder {
    private final OutputStream target;
    private final StringBuilder unsent = new StringBuilder();

    Encoder(OutputStream target) {
        this.target = target;
    }

    Encoder text(String text) throws IOException {
        if (unsent.append(text).length() > 1 << 14) {
            send();
        }
        return this;
    }

    void endLine() throws IOException {
        unsent.append('\n');
        send();
    }

    private void send() throws IOException {
        target.write(unsent.toString().getBytes(StandardCharsets.UTF_8));
        unsent.setLength(0);
    }

    Encoder value(Object value) throws IOException, ReflectiveOperationException {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return text(String.valueOf(value));
        }
        if (value instanceof Collection) {
            return value(((Collection<?>) value).toArray());
        }
        if (Linked.isNode(value.getClass())) {
            return text("{\"rj table\":").value(Linked.written(value)).text("}");
        }
        if (!value.getClass().isArray()) {
            Nodes nodes = Nodes.of(value.getClass());
            return nodes == null ? string(value.toString()) : value(nodes.written(value));
        }
        text("[");
        for (int at = 0; at < Array.getLength(value); at++) {
            text(at > 0 ? "," : "").value(Array.get(value, at));
        }
        return text("]");
    }

    private Encoder string(String text) throws IOException {
        unsent.append('"');
        for (int at = 0; at < text.length(); at++) {
            char letter = text.charAt(at);
            // Half of a surrogate pair has no UTF-8, and must not turn into a question mark.
            if (letter < ' ' || letter == '"' || letter == '\\' || Character.isSurrogate(letter)) {
                unsent.append("\\u").append(Integer.toHexString(0x10000 | letter), 1, 5);
            } else {
                unsent.append(letter);
            }
        }
        return text("\"");
    }
}
