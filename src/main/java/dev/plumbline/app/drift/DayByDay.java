package dev.plumbline.app.drift;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.internal.Threads;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.ObjDoubleConsumer;

/**
 * Works through days, newest first, two at a time. A day's cells fit the server's caches where a month's do not, and
 * the first answer comes after one day instead of after all.
 */
public final class DayByDay {

    private static final int AT_ONCE = 2;

    private DayByDay() {}

    /** Results come in order on the calling thread, each with the share that is done. No work outlives the call. */
    public static <T> void run(List<LocalDate> days, Function<LocalDate, T> work, ObjDoubleConsumer<T> results) {
        Cancellation cancellation = Cancellation.current();
        var waiting = days.stream().sorted(Comparator.reverseOrder()).iterator();
        var running = new ArrayDeque<CompletableFuture<T>>();
        var threads = Executors.newFixedThreadPool(AT_ONCE, Threads.daemons("day"));
        try {
            for (int done = 1; done <= days.size(); done++) {
                while (waiting.hasNext() && running.size() <= AT_ONCE) {
                    LocalDate day = waiting.next();
                    running.add(CompletableFuture.supplyAsync(() -> cancellation.run(() -> work.apply(day)), threads));
                }
                results.accept(running.remove().join(), (double) done / days.size());
            }
        } catch (CompletionException failure) {
            throw Problem.of(failure);
        } finally {
            CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new))
                    .handle((nothing, alreadyReported) -> true)
                    .join();
            threads.shutdown();
        }
    }
}
