package dev.plumbline.torture;

import dev.plumbline.ledger.Entry;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the database has acknowledged, remembered outside it. */
record Acknowledged(Map<String, Entry> entries, Set<Sent> envelopes) {

    /** An envelope that a group's inbox has taken. */
    record Sent(String group, String key, String payload) {}

    Acknowledged() {
        this(new ConcurrentHashMap<>(), ConcurrentHashMap.newKeySet());
    }

    void add(Collection<Entry> appended) {
        appended.forEach(entry -> entries.put(entry.id(), entry));
    }
}
