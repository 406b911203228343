package rj;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds `solution` or `main` among the compiled classes, wherever it is, and calls it. session.rs
 * describes the protocol. Lambdas and string concatenation are avoided on the usual path, since
 * their first use lengthens the start by tens of milliseconds.
 */
public final class Driver {
    private final File classes;
    private final List<String> names = new ArrayList<>();

    private Driver(File classes) {
        this.classes = classes;
        list(classes, "");
    }

    public static void main(String[] args) throws Throwable {
        Driver driver = new Driver(new File(args[0]));
        try {
            if (args[1].equals("function")) {
                driver.serve();
                exit(0);
            }
            Method main = driver.find(Driver.class.getClassLoader(), "main", "Main", 1);
            main.invoke(receiver(main), (Object) Arrays.copyOfRange(args, 2, args.length));
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            fail(wrapper.getCause());
        } catch (IllegalArgumentException | NoSuchMethodException mismatch) {
            System.err.println(mismatch.getMessage());
            exit(1);
        }
    }

    private static void fail(Throwable cause) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : cause.getStackTrace()) {
            if (frames.size() < 20 && !frame.getClassName().matches("(rj|java.lang.reflect|jdk.internal.reflect)\\..*")) {
                frames.add(frame);
            }
        }
        cause.setStackTrace(frames.toArray(new StackTraceElement[0]));
        System.out.flush();
        cause.printStackTrace();
        exit(1);
    }

    private static void exit(int status) {
        System.out.flush();
        Runtime.getRuntime().halt(status);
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

    /** The method of that name, preferring the right arity, then the usual class, then a public class, then a public method. */
    private Method find(ClassLoader loader, String name, String usualClass, int arity) throws ReflectiveOperationException {
        Method best = null;
        int bestRank = -1;
        for (String className : names) {
            Class<?> owner = Class.forName(className, false, loader);
            for (Method method : owner.getDeclaredMethods()) {
                int modifiers = method.getModifiers();
                if (!method.getName().equals(name) || method.isSynthetic() || Modifier.isAbstract(modifiers)) {
                    continue;
                }
                int rank = (method.getParameterCount() == arity ? 8 : 0)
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
        Class.forName(best.getDeclaringClass().getName(), true, loader);
        return best;
    }

    private static Object receiver(Method method) throws ReflectiveOperationException {
        return Modifier.isStatic(method.getModifiers()) ? null : instance(method.getDeclaringClass());
    }

    private static Object instance(Class<?> owner) throws ReflectiveOperationException {
        boolean inner = owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        Constructor<?> constructor = inner ? owner.getDeclaredConstructor(owner.getEnclosingClass()) : owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return inner ? constructor.newInstance(instance(owner.getEnclosingClass())) : constructor.newInstance();
    }

    private void serve() throws IOException, ReflectiveOperationException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(new FileInputStream("/dev/fd/3"), StandardCharsets.UTF_8));
        OutputStream replies = new FileOutputStream("/dev/fd/4");
        URL[] path = {classes.toURI().toURL()};
        replies.write("ready 1\n".getBytes(StandardCharsets.UTF_8));
        Method solution = null;
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            List<?> calls = (List<?>) Json.parse(line, line.lastIndexOf('\t') + 1);
            if (solution == null || line.startsWith("reload")) {
                // A new class loader gives new static fields.
                ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
                solution = find(loader, "solution", "Solution", ((List<?>) calls.get(0)).size());
            }
            StringBuilder results = new StringBuilder(" [");
            long took = 0;
            for (Object call : calls) {
                Object[] arguments = arguments(solution, (List<?>) call);
                Object receiver = receiver(solution);
                long start = System.nanoTime();
                Object result = solution.invoke(receiver, arguments);
                took += System.nanoTime() - start;
                Json.write(result, results);
                results.append(',');
            }
            results.setCharAt(results.length() - 1, ']');
            System.out.flush();
            replies.write(results.insert(0, took).append('\n').toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    private static Object[] arguments(Method solution, List<?> values) {
        Type[] types = solution.getGenericParameterTypes();
        if (types.length != values.size()) {
            throw new IllegalArgumentException("`solution` takes " + types.length + " arguments, and the case has " + values.size());
        }
        Object[] arguments = new Object[types.length];
        for (int at = 0; at < types.length; at++) {
            arguments[at] = Json.convert(values.get(at), types[at]);
        }
        return arguments;
    }
}
