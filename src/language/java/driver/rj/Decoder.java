package rj;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;

/** Reads the compact JSON that the judge sends straight into parameter types, and holds none of its text. */
final class Decoder {
    private static final List<Class<?>> SCALARS = Arrays.asList(int.class, long.class, double.class, boolean.class, char.class,
        float.class, short.class, byte.class, Integer.class, Long.class, Double.class, Boolean.class, Character.class,
        Float.class, Short.class, Byte.class, String.class, BigInteger.class, BigDecimal.class, Object.class);

    private final InputStream source;
    private final byte[] buffer = new byte[1 << 16];
    private int at;
    private int filled;
    private byte[] word = new byte[64];
    private int length;

    Decoder(InputStream source) {
        this.source = source;
    }

    /** The part of `type` that no value can be read into, or null. */
    static Type unsupported(Type type) {
        Type element = elementOf(type);
        return element != null ? unsupported(element) : SCALARS.contains(type) || Linked.isNode(type) || Nodes.of(type) != null ? null : type;
    }

    private static Type elementOf(Type type) {
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        }
        if (type instanceof Class && ((Class<?>) type).isArray()) {
            return ((Class<?>) type).getComponentType();
        }
        Class<?> raw = rawOf(type);
        if (raw == Object.class || !(raw.isAssignableFrom(ArrayList.class) || raw.isAssignableFrom(LinkedList.class))) {
            return null;
        }
        Type element = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0] : Object.class;
        // Kotlin's `List<T>` is a `List<? extends T>`.
        return element instanceof WildcardType ? ((WildcardType) element).getUpperBounds()[0] : element;
    }

    private static Class<?> rawOf(Type type) {
        if (type instanceof GenericArrayType) {
            return Array.newInstance(rawOf(elementOf(type)), 0).getClass();
        }
        Type raw = type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type;
        return raw instanceof Class ? (Class<?>) raw : Object.class;
    }

    /** The next byte, or -1 at the end. */
    int peek() throws IOException {
        if (at == filled) {
            at = 0;
            filled = Math.max(source.read(buffer), 0);
        }
        return filled == 0 ? -1 : buffer[at] & 0xff;
    }

    boolean eat(char mark) throws IOException {
        boolean found = peek() == mark;
        at += found ? 1 : 0;
        return found;
    }

    /** True if another element follows; otherwise steps past the end of the array. */
    boolean more() throws IOException {
        eat(',');
        return !eat(']');
    }

    /** The text before the next of these two marks. */
    String until(char first, char second) throws IOException {
        length = 0;
        for (int next = peek(); next != first && next != second && next >= 0; next = peek()) {
            keep(buffer[at++]);
        }
        return new String(word, 0, length, StandardCharsets.UTF_8);
    }

    private void keep(byte next) {
        if (length == word.length) {
            word = Arrays.copyOf(word, 2 * length);
        }
        word[length++] = next;
    }

    Object value(Type type) throws IOException, ReflectiveOperationException {
        if (Linked.isNode(type)) {
            return Linked.read((Class<?>) type, this);
        }
        Nodes nodes = type == int.class ? null : Nodes.of(type);
        if (nodes != null) {
            return nodes.read(this);
        }
        if (eat('[')) {
            Type element = type == Object.class ? type : elementOf(type);
            if (element == null) {
                throw mismatch(type, "an array");
            }
            return rawOf(type).isArray() ? array(element) : list(rawOf(type), element);
        }
        if (eat('"')) {
            String text = string();
            if ((type == char.class || type == Character.class) && text.length() == 1) {
                return text.charAt(0);
            }
            if (type != String.class && type != Object.class) {
                throw mismatch(type, '"' + text + '"');
            }
            return text;
        }
        String text = until(',', ']');
        try {
            return scalar(text, type);
        } catch (NumberFormatException | ArithmeticException misfit) {
            throw mismatch(type, text);
        }
    }

    private List<Object> list(Class<?> kind, Type element) throws IOException, ReflectiveOperationException {
        List<Object> items = kind.isAssignableFrom(ArrayList.class) ? new ArrayList<>() : new LinkedList<>();
        while (more()) {
            items.add(value(element));
        }
        return items;
    }

    private Object array(Type element) throws IOException, ReflectiveOperationException {
        Object items = Array.newInstance(rawOf(element), 0);
        int count = 0;
        for (int room = 0; more(); count++) {
            if (count == room) {
                room += room / 2 + 8;
                items = resized(items, count, room);
            }
            if (element == int.class) {
                ((int[]) items)[count] = (Integer) value(element);
            } else {
                Array.set(items, count, value(element));
            }
        }
        return resized(items, count, count);
    }

    private static Object resized(Object items, int count, int room) {
        Object copy = Array.newInstance(items.getClass().getComponentType(), room);
        System.arraycopy(items, 0, copy, 0, count);
        return copy;
    }

    private String string() throws IOException {
        StringBuilder letters = new StringBuilder(until('"', '\\'));
        while (eat('\\')) {
            char letter = next();
            if (letter == 'u') {
                letter = (char) Integer.parseInt(new String(new char[] {next(), next(), next(), next()}), 16);
            } else if ("bfnrt".indexOf(letter) >= 0) {
                letter = "\b\f\n\r\t".charAt("bfnrt".indexOf(letter));
            }
            letters.append(letter).append(until('"', '\\'));
        }
        eat('"');
        return letters.toString();
    }

    private char next() throws IOException {
        char letter = (char) peek();
        at++;
        return letter;
    }

    private static Object scalar(String text, Type type) {
        if (text.equals("null") && !rawOf(type).isPrimitive()) {
            return null;
        }
        if ((text.equals("true") || text.equals("false")) && (type == boolean.class || type == Boolean.class || type == Object.class)) {
            return Boolean.valueOf(text);
        }
        String digits = text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
        if (type == int.class || type == Integer.class) {
            return Integer.valueOf(digits);
        }
        if (type == long.class || type == Long.class) {
            return Long.valueOf(digits);
        }
        if (type == double.class || type == Double.class) {
            return Double.valueOf(text);
        }
        if (type == float.class || type == Float.class) {
            return Float.valueOf(text);
        }
        return rareNumber(text, digits, type);
    }

    private static Object rareNumber(String text, String digits, Type type) {
        if (type == short.class || type == Short.class) {
            return Short.valueOf(digits);
        }
        if (type == byte.class || type == Byte.class) {
            return Byte.valueOf(digits);
        }
        if (type == BigDecimal.class) {
            return new BigDecimal(text);
        }
        if (type == Object.class && (text.contains(".") || text.contains("e"))) {
            return Double.valueOf(text);
        }
        if (type != BigInteger.class && type != Object.class) {
            throw mismatch(type, text);
        }
        BigInteger number = new BigInteger(digits);
        return type == Object.class && number.bitLength() < 64 ? (Object) number.longValue() : number;
    }

    private static IllegalArgumentException mismatch(Type type, String found) {
        return new IllegalArgumentException(
            "the case does not fit the parameters of the function: it takes " + type.getTypeName() + " where the case has " + found);
    }
}
