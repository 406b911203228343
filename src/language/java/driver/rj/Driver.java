package rj;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the function or `main` among the compiled classes, wherever it is, and calls it. protocol.rs
 * describes the protocol. Lambdas and string concatenation are avoided on the usual path, since
 * their first use lengthens the start by tens of milliseconds.
 */
public final class Driver {
    private final Classes classes;
    private final boolean isClass;
    private final boolean givesBack;
    private Decoder requests;
    private Encoder replies;
    private Stopwatch stopwatch;

    private Driver(String[] args) throws IOException {
        classes = new Classes(new File(args[0]), flag(args, "--types="));
        String links = flag(args, "--links=");
        Linked.links = links == null ? null : links.split(",");
        isClass = Arrays.asList(args).contains("--class");
        givesBack = Arrays.asList(args).contains("--back");
    }

    private static String flag(String[] args, String start) {
        for (String word : args) {
            if (word.startsWith(start)) {
                return word.substring(start.length());
            }
        }
        return null;
    }

    public static void main(String[] args) throws Throwable {
        Driver driver = new Driver(args);
        try {
            if (args[1].equals("function")) {
                driver.serve();
                exit(0);
            }
            Method main = driver.classes.find(Driver.class.getClassLoader(), "main", "Main", 1);
            Object[] arguments = {Arrays.copyOfRange(args, 2, args.length)};
            // Since Java 25, `main` need not take the arguments.
            main.invoke(Classes.receiver(main), Arrays.copyOf(arguments, Math.min(main.getParameterCount(), 1)));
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

    private void serve() throws IOException, ReflectiveOperationException {
        requests = new Decoder(new FileInputStream("/dev/fd/3"));
        replies = new Encoder(new FileOutputStream("/dev/fd/4"));
        replies.text("ready 1\npause").endLine();
        stopwatch = new Stopwatch();
        ClassLoader loader = null;
        Method solution = null;
        while (requests.peek() >= 0) {
            String[] fields = new String[3];
            for (int at = 0; at < fields.length; at++) {
                fields[at] = requests.until('\t', '\t');
                requests.eat('\t');
            }
            boolean isFirst = loader == null;
            if (isFirst || fields[0].equals("reload")) {
                loader = classes.loadAfresh();
                int arity = Integer.parseInt(fields[2].substring(1, fields[2].length() - 1));
                solution = isClass ? null : classes.find(loader, fields[1].substring(fields[1].indexOf('.') + 1), "Solution", arity);
            }
            if (isClass) {
                replies.text("resume").endLine();
                callMethods(classes.named(loader, fields[1]));
            } else {
                call(solution, isFirst);
            }
        }
    }

    private void call(Method solution, boolean isFirst) throws IOException, ReflectiveOperationException {
        List<Object[]> calls = new ArrayList<>();
        for (requests.eat('['); requests.more(); ) {
            calls.add(arguments(solution));
        }
        requests.eat('\n');
        if (isFirst) {
            replies.text("resume").endLine();
        }
        Class.forName(solution.getDeclaringClass().getName(), true, solution.getDeclaringClass().getClassLoader());
        Object[] results = new Object[calls.size()];
        long took = 0;
        stopwatch.start();
        for (int at = 0; at < results.length; at++) {
            Object receiver = Classes.receiver(solution);
            Object[] arguments = calls.set(at, null);
            long start = System.nanoTime();
            results[at] = solution.invoke(receiver, arguments);
            took += System.nanoTime() - start;
            if (givesBack) {
                results[at] = new Object[] {results[at], arguments[0]};
            }
        }
        // The sum is the finer measure, unless another process had a turn within a call.
        took = Math.min(took, stopwatch.stop());
        System.out.flush();
        if (isFirst) {
            replies.text("pause").endLine();
        }
        replies.value(took).text(" ").value(results).endLine();
    }

    /** Each result is written at once, since a later call may change it. */
    private void callMethods(Class<?> kind) throws IOException, ReflectiveOperationException {
        long took = 0;
        String separator = "[[";
        stopwatch.start();
        for (requests.eat('['); requests.more(); separator = ",[") {
            Object object = null;
            for (requests.eat('['); requests.more(); separator = ",") {
                String[] call = ((String) requests.value(String.class)).split("/");
                requests.eat(',');
                Executable[] all = object == null ? kind.getDeclaredConstructors() : kind.getDeclaredMethods();
                Executable member = member(all, object == null ? kind.getName() : call[0], Integer.parseInt(call[1]));
                Object[] arguments = arguments(member);
                Object result = null;
                long start = System.nanoTime();
                if (object == null) {
                    object = ((Constructor<?>) member).newInstance(arguments);
                } else {
                    result = ((Method) member).invoke(object, arguments);
                }
                took += System.nanoTime() - start;
                replies.text(separator).value(result);
            }
            replies.text("]");
        }
        requests.eat('\n');
        System.out.flush();
        replies.text("] ").value(Math.min(took, stopwatch.stop())).endLine();
    }

    private static Executable member(Executable[] all, String name, int arity) throws NoSuchMethodException {
        Executable best = null;
        for (Executable own : all) {
            if (own.getName().equals(name) && own.getParameterCount() == arity && (best == null || Modifier.isPublic(own.getModifiers()))) {
                best = own;
            }
        }
        if (best == null) {
            throw new NoSuchMethodException("the class has no `" + name + "` that takes " + arity + " arguments");
        }
        best.setAccessible(true);
        return best;
    }

    private Object[] arguments(Executable callee) throws IOException, ReflectiveOperationException {
        Type[] types = callee.getGenericParameterTypes();
        for (Type type : types) {
            if (Decoder.unsupported(type) != null) {
                replies.text("cannot ").text(Decoder.unsupported(type).getTypeName()).endLine();
                exit(0);
            }
        }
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
