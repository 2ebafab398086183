package dev.plumbline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * What {@code mvn -Pbench verify} runs. A wrong result fails a benchmark; a slow one is only reported. To add one, add
 * a line below. Each leaves the shared ledgers with summaries that agree and no open message.
 */
class Benchmarks {
    private interface Work {
        void run(Bench bench) throws Exception;
    }

    private record Benchmark(String name, Work work) {}

    /** Pruning comes last, because it removes claims that the others expect. */
    private static final List<Benchmark> ALL = List.of(
            new Benchmark("storage", StorageBench::run),
            new Benchmark("import", ImportBench::run),
            new Benchmark("paging", PagingBench::run),
            new Benchmark("drift", DriftBench::run),
            new Benchmark("outside", OutsideBench::run),
            new Benchmark("jobs", OutsideJobsBench::run),
            new Benchmark("rebuild", RebuildBench::run),
            new Benchmark("delivery", DeliveryBench::run),
            new Benchmark("appends", AppendsBench::run),
            new Benchmark("kafka", KafkaBench::run),
            new Benchmark("latency", LatencyBench::run),
            new Benchmark("messages", MessagesBench::run),
            new Benchmark("trouble", TroubleBench::run),
            new Benchmark("console", ConsoleBench::run),
            new Benchmark("tickets", TicketsBench::run),
            new Benchmark("close", CloseBench::run),
            new Benchmark("survey", SurveyBench::run),
            new Benchmark("migration", MigrationBench::run),
            new Benchmark("pruning", PruningBench::run));

    @TestFactory
    Stream<DynamicTest> run() {
        List<String> names = ALL.stream().map(Benchmark::name).toList();
        List<String> chosen = List.of(
                System.getProperty("bench.only", String.join(",", names)).split(","));
        assertThat(chosen).as("bench.only").isSubsetOf(names);
        var bench = new Bench();
        return ALL.stream()
                .filter(benchmark -> chosen.contains(benchmark.name()))
                .map(benchmark -> DynamicTest.dynamicTest(
                        benchmark.name(), () -> benchmark.work().run(bench)))
                .onClose(bench::close);
    }
}
