package rj;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** LeetCode's Node, with the members that the problem gives it. linked.rs describes the tables. */
final class Linked {
    /** Null unless the problem has such nodes. */
    static String[] links;
    private static final Set<Object> GIVEN = Collections.newSetFromMap(new IdentityHashMap<>());

    private final List<Object> nodes = new ArrayList<>();
    private final Map<Object, Integer> places = new IdentityHashMap<>();

    static boolean isNode(Type type) {
        return links != null && type instanceof Class && ((Class<?>) type).getSimpleName().equals("Node");
    }

    private static Field field(Object node, String name) throws NoSuchFieldException {
        Field field = node.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    static Object read(Class<?> kind, Decoder json) throws IOException, ReflectiveOperationException {
        Constructor<?> constructor = kind.getDeclaredConstructor(int.class);
        constructor.setAccessible(true);
        List<?> table = (List<?>) json.value(Object.class);
        List<Object> made = new ArrayList<>();
        for (Object row : table) {
            made.add(constructor.newInstance(((Long) ((List<?>) row).get(0)).intValue()));
        }
        GIVEN.addAll(made);
        for (int at = 0; at < made.size(); at++) {
            for (int column = 0; column < links.length; column++) {
                field(made.get(at), links[column]).set(made.get(at), member(((List<?>) table.get(at)).get(column + 1), made));
            }
        }
        return made.isEmpty() ? null : made.get(0);
    }

    private static Object member(Object to, List<Object> made) {
        if (to instanceof Long) {
            return (Long) to < 0 ? null : made.get(((Long) to).intValue());
        }
        List<Object> list = new ArrayList<>();
        for (Object place : (List<?>) to) {
            list.add(member(place, made));
        }
        return list;
    }

    static List<Object> written(Object root) throws ReflectiveOperationException {
        Linked reached = new Linked();
        reached.place(root);
        List<Object> table = new ArrayList<>();
        for (int at = 0; at < reached.nodes.size(); at++) {
            Object node = reached.nodes.get(at);
            List<Object> row = new ArrayList<>(List.of(GIVEN.contains(node), field(node, "val").get(node)));
            for (String link : links) {
                row.add(reached.place(field(node, link).get(node)));
            }
            table.add(row);
        }
        return table;
    }

    /** The row of a node, or those of a list of nodes. */
    private Object place(Object member) {
        if (member instanceof List) {
            List<Object> list = new ArrayList<>();
            for (Object node : (List<?>) member) {
                list.add(place(node));
            }
            return list;
        }
        if (member != null && places.putIfAbsent(member, nodes.size()) == null) {
            nodes.add(member);
        }
        return places.getOrDefault(member, -1);
    }
}
