package dev.plumbline.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Prints each result as it comes, and keeps ratios.json and figures.json up to date with this run's. */
final class Results {
    private final Path folder;
    private final Map<String, Double> ratios = new LinkedHashMap<>();
    private final Map<String, String> figures = new LinkedHashMap<>();

    Results(Path folder) {
        this.folder = folder;
        write();
    }

    /** The product's speed over the other's. */
    void ratio(String key, double ratio) {
        ratios.put(key, rounded(ratio).doubleValue());
        figure(key, ratio, "x");
    }

    void figure(String name, double value, String unit) {
        figures.put(name, rounded(value).toPlainString() + " " + unit);
        System.out.printf("%-52s %s%n", name, figures.get(name));
        write();
    }

    /** Records the times that the two sides took for the same work, and returns the ratio of their medians. */
    double race(String name, Timing product, Timing peer) {
        figure(name + ".product", product.median(), "s" + range(product));
        figure(name + ".peer", peer.median(), "s" + range(peer));
        double ratio = peer.median() / product.median();
        figure(name + ".ratio", ratio, "x");
        return ratio;
    }

    private static String range(Timing timing) {
        return " (" + rounded(timing.percentile(1)).toPlainString() + " to "
                + rounded(timing.percentile(100)).toPlainString() + ")";
    }

    private static BigDecimal rounded(double value) {
        return BigDecimal.valueOf(value).round(new MathContext(3));
    }

    private void write() {
        try {
            Files.createDirectories(folder);
            var json = new ObjectMapper().writerWithDefaultPrettyPrinter();
            json.writeValue(folder.resolve("ratios.json").toFile(), ratios);
            json.writeValue(folder.resolve("figures.json").toFile(), figures);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
