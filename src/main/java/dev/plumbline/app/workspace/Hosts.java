package dev.plumbline.app.workspace;

import dev.plumbline.db.Problem;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The servers that a connection tries in turn, each as {@code host} or {@code host:port}. */
record Hosts(List<String> addresses) {

    private static final Pattern ADDRESS =
            Pattern.compile("(?<name>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?");
    private static final Pattern THIS_MACHINE = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

    /** Pairs two lists as psql does: one port serves every host, and an empty item is the default. */
    static Hosts of(String hosts, String ports) {
        List<String> names = List.of(hosts.split(",", -1));
        List<String> numbers = List.of(ports.split(",", -1));
        if (numbers.size() != 1 && numbers.size() != names.size()) {
            throw Problem.badInput("Give one port, or one for each host.");
        }
        return new Hosts(IntStream.range(0, names.size())
                .mapToObj(i -> address(
                        names.get(i).strip(),
                        numbers.get(numbers.size() == 1 ? 0 : i).strip()))
                .toList());
    }

    private static String address(String host, String port) {
        String name = host;
        if (host.isEmpty() || host.startsWith("/")) {
            // A path names the folder of a Unix socket, which the driver cannot use. That server is on this machine.
            name = "localhost";
        } else if (host.indexOf(':') != host.lastIndexOf(':') && !host.startsWith("[")) {
            name = "[" + host + "]";
        }
        return port.isEmpty() ? name : name + ":" + port;
    }

    boolean areValid() {
        return addresses.stream().allMatch(address -> {
            Matcher parts = ADDRESS.matcher(address);
            if (!parts.matches()) {
                return false;
            }
            int port = parts.group("port") == null ? 5432 : Integer.parseInt(parts.group("port"));
            return port >= 1 && port <= 65_535;
        });
    }

    boolean areThisMachine() {
        return addresses.stream().allMatch(THIS_MACHINE.asMatchPredicate());
    }

    @Override
    public String toString() {
        return String.join(",", addresses);
    }
}
