package dev.plumbline.app.imports;

import dev.plumbline.internal.Cancellation;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a file, in any format. */
interface FileRows extends AutoCloseable {

    int LONGEST_ROW = 1_000_000;
    int MOST_COLUMNS = 16_384;

    /** Null at the end of the file. */
    @Nullable
    FileRow read();

    /** From 0 to 1, or negative where the format does not tell. */
    double fractionRead();

    /** The next row that has anything in it. */
    default @Nullable FileRow next() {
        FileRow line;
        do {
            Cancellation.check();
            line = read();
        } while (line != null && line.first().isEmpty());
        return line;
    }

    @Override
    void close();
}
