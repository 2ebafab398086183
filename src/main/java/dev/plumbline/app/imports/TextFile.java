package dev.plumbline.app.imports;

import dev.plumbline.app.imports.BadFile.Remedy;
import dev.plumbline.db.Problem;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A file's text: unpacked if it is gzipped, and decoded strictly. */
final class TextFile implements AutoCloseable {

    private final Path path;
    private final FileChannel channel;
    private final BOMInputStream bytes;
    private final Charset encoding;

    /** A byte order mark beats the given encoding. */
    TextFile(Path path, Charset given) {
        this.path = path;
        try {
            channel = FileChannel.open(path);
        } catch (IOException failure) {
            throw unreadable(path, failure);
        }
        try {
            var raw = new BufferedInputStream(Channels.newInputStream(channel));
            bytes = BOMInputStream.builder()
                    // The JDK's own reader ends quietly at a damaged member.
                    .setInputStream(
                            isGzip(raw)
                                    ? GzipCompressorInputStream.builder()
                                            .setInputStream(raw)
                                            .setDecompressConcatenated(true)
                                            .get()
                                    : raw)
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get();
            encoding = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : given;
        } catch (IOException failure) {
            close();
            throw unreadable(path, failure);
        }
    }

    private static boolean isGzip(BufferedInputStream raw) throws IOException {
        raw.mark(2);
        byte[] start = raw.readNBytes(2);
        raw.reset();
        return GzipCompressorInputStream.matches(start, start.length);
    }

    Reader reader() {
        return new InputStreamReader(bytes, encoding.newDecoder());
    }

    /** The first bytes, one to a character, and without the zeros that UTF-16 puts between letters. */
    String start() {
        try {
            return new String(bytes.readNBytes(512), StandardCharsets.ISO_8859_1).replace("\0", "");
        } catch (IOException failure) {
            throw unreadable(path, failure);
        }
    }

    double fractionRead() {
        try {
            return (double) channel.position() / Math.max(1, channel.size());
        } catch (IOException failure) {
            throw unreadable(path, failure);
        }
    }

    /** The decoder reads ahead, so the bad bytes are on this line or a later one. */
    Problem failed(IOException failure, long line) {
        return failure instanceof CharacterCodingException
                ? new BadFile(
                        "The file has bytes that are not " + encoding.name() + " text"
                                + (line > 1 ? ", at or after line " + line + "." : "."),
                        Remedy.ENCODING)
                : unreadable(path, failure);
    }

    static Problem unreadable(Path file, IOException failure) {
        String cause = failure instanceof AccessDeniedException
                ? "permission denied"
                : failure instanceof CharacterCodingException
                        ? "it is not UTF-8 text"
                        : "it is damaged or cut short (" + failure + ")";
        return new Problem(Problem.Kind.BAD_INPUT, "Could not read " + file + ": " + cause + ".", failure);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException failure) {
            throw unreadable(path, failure);
        }
    }
}
