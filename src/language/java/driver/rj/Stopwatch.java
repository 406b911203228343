package rj;

import java.io.IOException;
import java.io.RandomAccessFile;

/**
 * The time that passes, less what this thread spends waiting for a core. The process's CPU time
 * would count the compiler's threads, and the thread's own would miss the collector and any worker.
 */
final class Stopwatch {
    private final byte[] text = new byte[96];
    private RandomAccessFile schedule;
    private long queuedBefore;
    private long start;

    Stopwatch() {
        try {
            schedule = new RandomAccessFile("/proc/thread-self/schedstat", "r");
        } catch (IOException onlyLinuxHasIt) {
            schedule = null;
        }
    }

    /** The second number of the file. */
    private long queued() throws IOException {
        if (schedule == null) {
            return 0;
        }
        schedule.seek(0);
        int length = schedule.read(text);
        int spaces = 0;
        long nanos = 0;
        for (int at = 0; at < length && spaces < 2; at++) {
            if (text[at] == ' ') {
                spaces++;
            } else if (spaces == 1) {
                nanos = nanos * 10 + text[at] - '0';
            }
        }
        return nanos;
    }

    void start() throws IOException {
        start = System.nanoTime();
        queuedBefore = queued();
    }

    long stop() throws IOException {
        long waited = queued() - queuedBefore;
        return Math.max(1, System.nanoTime() - start - waited);
    }
}
