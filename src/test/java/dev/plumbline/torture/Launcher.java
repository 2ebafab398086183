package dev.plumbline.torture;

import dev.plumbline.db.Endpoint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Starts the run's JVMs, each in the next of several awkward time zones and locales, and ends those that are left. */
final class Launcher implements AutoCloseable {

    /** A process and what it printed. */
    record Child(Process process, Path log) {

        /** SIGKILL for the JVM. A wrapper around it then ends by itself, and tidies up. */
        void kill() {
            List<ProcessHandle> wrapped = process.descendants().toList();
            (wrapped.isEmpty() ? List.of(process.toHandle()) : wrapped).forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }

        @Override
        public String toString() {
            return log + ":\n" + Programs.read(log);
        }
    }

    private static final List<String> PLACES = List.of(
            "-Duser.timezone=Pacific/Kiritimati -Duser.language=tr -Duser.country=TR",
            "-Duser.timezone=Pacific/Pago_Pago -Duser.language=ar -Duser.country=EG",
            "-Duser.timezone=Asia/Kathmandu -Duser.language=th -Duser.country=TH -Duser.variant=TH",
            "-Duser.timezone=Europe/Berlin -Duser.language=de -Duser.country=DE");

    private final Path folder;
    private final AtomicInteger count = new AtomicInteger();
    private final Queue<Child> children = new ConcurrentLinkedQueue<>();

    Launcher(Path folder) {
        this.folder = folder;
    }

    Child jar(Endpoint database, String... arguments) {
        var command = new ArrayList<>(
                List.of("-jar", Path.of("target/plumbline.jar").toAbsolutePath().toString()));
        command.addAll(List.of(arguments));
        return start(arguments[0], database, List.of(), command);
    }

    /** A main class on the tests' class path, which also has the display that needs no screen. */
    Child main(Class<?> main, Endpoint database, List<String> wrapper) {
        var command = new ArrayList<>(List.of(
                "-Dglass.platform=Monocle",
                "-Dmonocle.platform=Headless",
                "-Dprism.order=sw",
                "-Dheadless.geometry=1600x1000-32"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return start(main.getSimpleName(), database, wrapper, command);
    }

    private Child start(String name, Endpoint database, List<String> wrapper, List<String> arguments) {
        int number = count.incrementAndGet();
        Path log = Programs.write(folder.resolve(number + "-" + name + ".log"), "");
        var command = new ArrayList<>(wrapper);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx384m"));
        command.addAll(List.of(PLACES.get(number % PLACES.size()).split(" ", -1)));
        command.addAll(arguments);
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        var environment = builder.environment();
        environment.keySet().removeIf(variable -> variable.startsWith("PG") || variable.startsWith("PLUMBLINE_"));
        // The console asks for a display's name. Monocle draws in memory, and never opens it.
        environment.put("DISPLAY", "none");
        environment.put("PLUMBLINE_HOME", folder.resolve("home").toString());
        environment.put("PLUMBLINE_DB", database.url() + "?sslmode=disable");
        environment.put("PGUSER", database.properties().get("user"));
        environment.put("PGPASSWORD", database.properties().get("password"));
        var child = new Child(Programs.start(builder), log);
        children.add(child);
        return child;
    }

    @Override
    public void close() {
        children.stream().filter(child -> child.process().isAlive()).forEach(Child::kill);
    }
}
