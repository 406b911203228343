package rj;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the function or `main` among the compiled classes, wherever it is, and calls it. protocol.rs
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
            Object[] arguments = {Arrays.copyOfRange(args, 2, args.length)};
            // Since Java 25, `main` need not take the arguments.
            main.invoke(receiver(main), Arrays.copyOf(arguments, Math.min(main.getParameterCount(), 1)));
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

    /** The method of that name, preferring the right parameters, then the usual class, then a public class, then a public method. */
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

    private static int fit(Method method, int arity) {
        Class<?>[] types = method.getParameterTypes();
        if (method.getName().equals("main")) {
            return types.length == 1 && types[0] == String[].class ? 2 : types.length == 0 ? 1 : 0;
        }
        return types.length == arity ? 1 : 0;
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
        Decoder requests = new Decoder(new FileInputStream("/dev/fd/3"));
        Encoder replies = new Encoder(new FileOutputStream("/dev/fd/4"));
        URL[] path = {classes.toURI().toURL()};
        replies.text("ready 1\npause").endLine();
        Stopwatch stopwatch = new Stopwatch();
        Method solution = null;
        while (requests.peek() >= 0) {
            String[] fields = new String[3];
            for (int at = 0; at < fields.length; at++) {
                fields[at] = requests.until('\t', '\t');
                requests.eat('\t');
            }
            boolean isFirst = solution == null;
            if (isFirst || fields[0].equals("reload")) {
                // A new class loader gives new static fields.
                ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
                solution = find(loader, fields[1], "Solution", Integer.parseInt(fields[2].substring(1, fields[2].length() - 1)));
            }
            Type[] types = solution.getGenericParameterTypes();
            for (Type type : types) {
                if (Decoder.unsupported(type) != null) {
                    replies.text("cannot ").text(Decoder.unsupported(type).getTypeName()).endLine();
                    return;
                }
            }
            List<Object[]> calls = new ArrayList<>();
            for (requests.eat('['); requests.more(); ) {
                calls.add(arguments(requests, types));
            }
            requests.eat('\n');
            if (isFirst) {
                replies.text("resume").endLine();
            }
            Class.forName(solution.getDeclaringClass().getName(), true, solution.getDeclaringClass().getClassLoader());
            call(solution, calls, stopwatch, replies, isFirst);
        }
    }

    private static void call(Method solution, List<Object[]> calls, Stopwatch stopwatch, Encoder replies, boolean isFirst)
            throws IOException, ReflectiveOperationException {
        Object[] results = new Object[calls.size()];
        long took = 0;
        stopwatch.start();
        for (int at = 0; at < results.length; at++) {
            Object receiver = receiver(solution);
            Object[] arguments = calls.set(at, null);
            long start = System.nanoTime();
            results[at] = solution.invoke(receiver, arguments);
            took += System.nanoTime() - start;
        }
        // The sum is the finer measure, unless another process had a turn within a call.
        took = Math.min(took, stopwatch.stop());
        System.out.flush();
        if (isFirst) {
            replies.text("pause").endLine();
        }
        replies.value(took).text(" ").value(results).endLine();
    }

    private static Object[] arguments(Decoder requests, Type[] types) throws IOException {
        Object[] arguments = new Object[types.length];
        int count = 0;
        for (requests.eat('['); requests.more(); count++) {
            Object value = requests.value(count < types.length ? types[count] : Object.class);
            if (count < types.length) {
                arguments[count] = value;
            }
        }
        if (count != types.length) {
            throw new IllegalArgumentException("the function takes " + types.length + " arguments, and the case has " + count);
        }
        return arguments;
    }
}
