package dev.plumbline.ui.kit.loading;

/**
 * How far some work has come.
 *
 * @param fraction from 0 to 1, or negative when that is not known
 */
public record Progress(double fraction, String text) {

    public static Progress of(long done, long total, String text) {
        return new Progress(total > 0 ? (double) done / total : -1, text);
    }

    public static Progress unknown(String text) {
        return new Progress(-1, text);
    }
}
