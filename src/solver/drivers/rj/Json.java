package rj;

import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/** Reads the compact JSON that the judge sends, fits it to parameter types, and writes results. */
final class Json {
    private final String text;
    private int at;

    private Json(String text, int at) {
        this.text = text;
        this.at = at;
    }

    static Object parse(String text, int from) {
        return new Json(text, from).value();
    }

    private Object value() {
        if (text.charAt(at) == '[') {
            List<Object> items = new ArrayList<>();
            for (at++; text.charAt(at) != ']'; at += text.charAt(at) == ',' ? 1 : 0) {
                items.add(value());
            }
            at++;
            return items;
        }
        if (text.charAt(at) == '"') {
            return string();
        }
        int start = at;
        while (text.charAt(at) != ',' && text.charAt(at) != ']') {
            at++;
        }
        String word = text.substring(start, at);
        if (word.equals("true") || word.equals("false")) {
            return Boolean.valueOf(word);
        }
        return word.indexOf('.') < 0 && word.indexOf('e') < 0 ? (Object) Long.valueOf(word) : (Object) Double.valueOf(word);
    }

    private String string() {
        StringBuilder letters = new StringBuilder();
        for (at++; text.charAt(at) != '"'; at++) {
            char letter = text.charAt(at);
            if (letter == '\\') {
                letter = text.charAt(++at);
                if (letter == 'u') {
                    letter = (char) Integer.parseInt(text.substring(at + 1, at + 5), 16);
                    at += 4;
                } else if ("bfnrt".indexOf(letter) >= 0) {
                    letter = "\b\f\n\r\t".charAt("bfnrt".indexOf(letter));
                }
            }
            letters.append(letter);
        }
        at++;
        return letters.toString();
    }

    static Object convert(Object value, Type type) {
        if (value instanceof List && type instanceof ParameterizedType) {
            List<Object> items = new ArrayList<>();
            for (Object item : (List<?>) value) {
                items.add(convert(item, ((ParameterizedType) type).getActualTypeArguments()[0]));
            }
            return items;
        }
        if (value instanceof List && type instanceof Class && ((Class<?>) type).isArray()) {
            List<?> items = (List<?>) value;
            Class<?> component = ((Class<?>) type).getComponentType();
            Object array = Array.newInstance(component, items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, convert(items.get(index), component));
            }
            return array;
        }
        Object scalar = value instanceof Number ? number((Number) value, type) : other(value, type);
        if (scalar == null) {
            throw new IllegalArgumentException("the case does not fit the parameters of `solution`: it takes " + type.getTypeName() + " where the case has " + value);
        }
        return scalar;
    }

    private static Object number(Number number, Type type) {
        boolean whole = number instanceof Long || number.doubleValue() == number.longValue();
        if (type == int.class || type == Integer.class) {
            return whole && number.intValue() == number.longValue() ? Integer.valueOf(number.intValue()) : null;
        }
        if (type == long.class || type == Long.class) {
            return whole ? Long.valueOf(number.longValue()) : null;
        }
        if (type == float.class || type == Float.class) {
            return number.floatValue();
        }
        return type == double.class || type == Double.class ? Double.valueOf(number.doubleValue()) : null;
    }

    private static Object other(Object value, Type type) {
        if (value instanceof String && (type == char.class || type == Character.class)) {
            return ((String) value).length() == 1 ? Character.valueOf(((String) value).charAt(0)) : null;
        }
        return type == value.getClass() || (type == boolean.class && value instanceof Boolean) ? value : null;
    }

    static void write(Object value, StringBuilder out) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof java.util.Collection) {
            write(((java.util.Collection<?>) value).toArray(), out);
        } else if (value.getClass().isArray()) {
            out.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index), out.append(index > 0 ? "," : ""));
            }
            out.append(']');
        } else {
            out.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter < ' ' || letter == '"' || letter == '\\') {
                    out.append(String.format("\\u%04x", (int) letter));
                } else {
                    out.append(letter);
                }
            }
            out.append('"');
        }
    }
}
