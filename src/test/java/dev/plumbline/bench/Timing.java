package dev.plumbline.bench;

import java.util.ArrayList;
import java.util.List;

/** The measurements of one thing. */
final class Timing {
    private final List<Double> samples = new ArrayList<>();

    static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** The median in milliseconds, after a first run that warms the caches. */
    static double millis(int times, Runnable work) {
        work.run();
        var timing = new Timing();
        for (int i = 0; i < times; i++) {
            timing.add(seconds(work) * 1000);
        }
        return timing.median();
    }

    synchronized void add(double sample) {
        samples.add(sample);
    }

    double median() {
        return percentile(50);
    }

    /** By nearest rank. */
    synchronized double percentile(int percent) {
        return samples.stream().sorted().toList().get((samples.size() * percent + 99) / 100 - 1);
    }
}
