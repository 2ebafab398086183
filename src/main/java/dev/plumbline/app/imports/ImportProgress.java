package dev.plumbline.app.imports;

/**
 * How far an import is.
 *
 * @param rows read so far
 * @param fraction of the files, from 0 to 1; negative where their format does not tell
 */
public record ImportProgress(Step step, long rows, double fraction) {

    public enum Step {
        READING,
        /** Includes the wait for another import to finish. */
        COMPARING,
        WRITING
    }
}
