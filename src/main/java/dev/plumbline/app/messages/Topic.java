package dev.plumbline.app.messages;

import dev.plumbline.app.tables.Column;
import java.time.Instant;
import java.util.List;

/**
 * A Kafka topic that workers read.
 *
 * @param lag the records that were still to be read when it was measured
 */
public record Topic(String topic, long lag, Instant measuredAt, State state) {

    public static final Column<Topic> NAME = Column.text("topic", "Kafka topic", Topic::topic);
    public static final Column<Topic> STATE = Column.constant("state", "State", Topic::state);
    public static final Column<Topic> LAG = Column.count("lag", "Lag", Topic::lag);
    public static final List<Column<Topic>> COLUMNS =
            List.of(NAME, STATE, LAG, Column.time("measuredAt", "Measured (UTC)", Topic::measuredAt));

    /** The view {@code topic_state} decides. */
    public enum State {
        READ,
        BEHIND,
        /** A reader has stopped measuring it, so its lag may be much larger by now. */
        UNREAD
    }
}
