package rj;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** A solution's class of list or tree nodes, which is known by its fields. */
final class Nodes {
    private static List<Object> last = new ArrayList<>();

    private final Class<?> kind;
    private final List<Field> links = new ArrayList<>();
    private Field value;

    private Nodes(Class<?> kind) {
        this.kind = kind;
    }

    /** Null if it is no such class. */
    static Nodes of(Type type) {
        if (!(type instanceof Class) || !((Class<?>) type).getName().endsWith("Node")) {
            return null;
        }
        Nodes nodes = new Nodes((Class<?>) type);
        nodes.value = nodes.field("val");
        for (String name : nodes.field("left") == null ? new String[] {"next"} : new String[] {"left", "right"}) {
            nodes.links.add(nodes.field(name));
        }
        return nodes.value == null || nodes.links.contains(null) ? null : nodes;
    }

    private Field field(String name) {
        try {
            Field field = kind.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException absent) {
            return null;
        }
    }

    private Object make(Object item) throws ReflectiveOperationException {
        Constructor<?> plainest = null;
        for (Constructor<?> own : kind.getDeclaredConstructors()) {
            plainest = plainest == null || own.getParameterCount() < plainest.getParameterCount() ? own : plainest;
        }
        Object[] arguments = new Object[plainest.getParameterCount()];
        for (int at = 0; at < arguments.length; at++) {
            arguments[at] = plainest.getParameterTypes()[at].isPrimitive() ? item : null;
        }
        plainest.setAccessible(true);
        Object node = plainest.newInstance(arguments);
        value.set(node, item);
        return node;
    }

    /** A lone value is that node of the list or tree that was read last. */
    Object read(Decoder json) throws IOException, ReflectiveOperationException {
        if (!json.eat('[')) {
            Object wanted = json.value(Integer.class);
            for (Object node : last) {
                if (value.get(node).equals(wanted)) {
                    return node;
                }
            }
            return null;
        }
        last = new ArrayList<>();
        for (int slot = -1; json.more(); slot++) {
            Object item = json.value(Integer.class);
            if (item != null) {
                Object node = make(item);
                if (slot >= 0) {
                    links.get(slot % links.size()).set(last.get(slot / links.size()), node);
                }
                last.add(node);
            }
        }
        return last.isEmpty() ? null : last.get(0);
    }

    /** Its values, level by level. */
    Object written(Object root) throws IllegalAccessException {
        List<Object> values = new ArrayList<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        int end = 0;
        List<Object> level = Collections.singletonList(root);
        for (int depth = 0; !level.isEmpty(); depth++) {
            // Trees may share their branches, but no path is longer than the count of nodes.
            if (depth > seen.size()) {
                return "rj cycle";
            }
            List<Object> next = new ArrayList<>();
            for (Object node : level) {
                values.add(node == null ? null : value.get(node));
                if (node != null) {
                    end = values.size();
                    seen.add(node);
                    for (Field link : links) {
                        next.add(link.get(node));
                    }
                }
            }
            level = next;
        }
        return values.subList(0, end);
    }
}
