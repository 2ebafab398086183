package dev.plumbline.app.tables;

import java.util.function.Consumer;

/** Rows that can be visited in order, which is all that a printed table or an export needs. */
public interface RowStream<T> {

    /** Visits all rows, in bounded memory. */
    void forEach(Consumer<? super T> visitor);
}
