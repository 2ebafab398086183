package dev.plumbline.app.demo;

import dev.plumbline.ledger.Account;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The demo's accounts, from the busiest to the quietest. */
final class Customers {

    static final Account WORST = new Account(
            Demo.WORST_ACCOUNT,
            "Harbor Analytics",
            "billing@harbor-analytics.example",
            "us-east",
            "USD",
            new BigDecimal("500"),
            false);
    static final Account INTERNAL =
            new Account("acct_qa0001", "Load tests (internal)", "qa@atlas.example", "us-east", "USD", null, true);

    private static final int COUNT = 260;
    private static final List<String> FIRST = List.of(
            "Alder", "Basalt", "Cedar", "Delta", "Ember", "Fjord", "Granite", "Heron", "Indigo", "Juniper", "Kestrel",
            "Lumen", "Maple", "Nimbus", "Onyx", "Prairie", "Quartz", "Rowan", "Sable", "Tundra", "Umber", "Vega",
            "Willow", "Yarrow", "Zephyr", "Marlow", "Solano", "Dubrava");
    private static final List<String> SECOND = List.of(
            "Labs",
            "Health",
            "Legal",
            "Robotics",
            "Media",
            "Logistics",
            "Learning",
            "Studio",
            "Finance",
            "Travel",
            "Games",
            "Research");
    private static final List<String> TENANTS = List.of("us-east", "us-east", "eu-west", "ap-south");

    private Customers() {}

    static String emailOf(String name) {
        return "billing@" + name.toLowerCase(Locale.ROOT).replace(' ', '-') + ".example";
    }

    static List<Account> generate(Random random) {
        var names = new ArrayList<String>();
        FIRST.forEach(first -> SECOND.forEach(second -> names.add(first + " " + second)));
        Collections.shuffle(names, random);
        var accounts = new ArrayList<Account>();
        for (int rank = 0; rank < COUNT; rank++) {
            String name = names.get(rank);
            String tenant = TENANTS.get(random.nextInt(TENANTS.size()));
            accounts.add(new Account(
                    "acct_" + Long.toString(random.nextLong(60_466_176L, 2_176_782_336L), 36),
                    name,
                    rank % 90 == 57 ? null : emailOf(name),
                    tenant,
                    tenant.equals("eu-west") ? "EUR" : "USD",
                    rank % 3 == 0 ? null : BigDecimal.valueOf(rank < 12 ? 2_000 : 250),
                    false));
        }
        return accounts;
    }
}
