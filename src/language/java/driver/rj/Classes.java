package rj;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The compiled classes of a solution, in a folder or, for Kotlin, in a jar with its library. */
final class Classes {
    private final URL[] path;
    private final List<String> names = new ArrayList<>();
    /** The parameters of the overload that the judge chose, as the source writes their types. Null if it chose none. */
    private final String chosenTypes;

    Classes(File place, String chosenTypes) throws IOException {
        this.chosenTypes = chosenTypes;
        path = new URL[] {place.toURI().toURL()};
        if (place.isDirectory()) {
            list(place, "");
            return;
        }
        try (ZipFile jar = new ZipFile(place)) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                if (name.endsWith(".class") && !name.startsWith("kotlin/") && !name.startsWith("META-INF/")) {
                    names.add(name.substring(0, name.length() - ".class".length()).replace('/', '.'));
                }
            }
        }
    }

    /** A new class loader gives new static fields. */
    ClassLoader loadAfresh() {
        return new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
    }

    Class<?> named(ClassLoader loader, String simpleName) throws ReflectiveOperationException {
        for (String name : names) {
            if (name.equals(simpleName) || name.endsWith(".".concat(simpleName))) {
                return Class.forName(name, true, loader);
            }
        }
        throw new NoSuchMethodException("there is no class `" + simpleName + "`");
    }

    private void list(File folder, String prefix) {
        String[] entries = folder.list();
        Arrays.sort(entries);
        for (String entry : entries) {
            String name = prefix.concat(entry);
            if (name.endsWith(".class")) {
                names.add(name.substring(0, name.length() - ".class".length()));
            } else if (!name.equals("rj") && new File(folder, entry).isDirectory()) {
                list(new File(folder, entry), name.concat("."));
            }
        }
    }

    /** The method of that name, preferring the right parameters, then the usual class, then a public class, then a public method. */
    Method find(ClassLoader loader, String name, String usualClass, int arity) throws ReflectiveOperationException {
        Method best = null;
        int bestRank = -1;
        for (String className : names) {
            Class<?> owner = Class.forName(className, false, loader);
            for (Method method : owner.getDeclaredMethods()) {
                int modifiers = method.getModifiers();
                if (!method.getName().equals(name) || method.isSynthetic() || Modifier.isAbstract(modifiers)) {
                    continue;
                }
                int rank = fit(method, arity) * 8
                        + (owner.getSimpleName().equals(usualClass) ? 4 : 0)
                        + (Modifier.isPublic(owner.getModifiers()) ? 2 : 0)
                        + (Modifier.isPublic(modifiers) ? 1 : 0);
                if (rank > bestRank) {
                    best = method;
                    bestRank = rank;
                }
            }
        }
        if (best == null) {
            throw new NoSuchMethodException("no class has a method named `" + name + "`");
        }
        best.setAccessible(true);
        return best;
    }

    private int fit(Method method, int arity) {
        Class<?>[] types = method.getParameterTypes();
        if (method.getName().equals("main")) {
            return types.length == 1 && types[0] == String[].class ? 2 : types.length == 0 ? 1 : 0;
        }
        return types.length != arity ? 0 : isChosen(types) ? 2 : 1;
    }

    private boolean isChosen(Class<?>[] types) {
        StringBuilder written = new StringBuilder();
        for (Class<?> type : types) {
            written.append(written.length() > 0 ? "," : "").append(type.getSimpleName());
        }
        return written.toString().equals(chosenTypes);
    }

    static Object receiver(Method method) throws ReflectiveOperationException {
        return Modifier.isStatic(method.getModifiers()) ? null : instance(method.getDeclaringClass());
    }

    private static Object instance(Class<?> owner) throws ReflectiveOperationException {
        boolean inner = owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        Constructor<?> constructor = inner ? owner.getDeclaredConstructor(owner.getEnclosingClass()) : owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return inner ? constructor.newInstance(instance(owner.getEnclosingClass())) : constructor.newInstance();
    }
}
