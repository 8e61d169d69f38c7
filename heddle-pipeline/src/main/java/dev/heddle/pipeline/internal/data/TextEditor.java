package dev.heddle.pipeline.internal.data;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.compiler.internal.layout.Scalar;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Copies a text file with some of its values replaced, and every other byte as it was. */
public final class TextEditor {
  /** The mark of UTF-32 begins with that of UTF-16, so it comes first. */
  private static final List<Charset> MARKED =
      List.of(UTF_8, Charset.forName("UTF-32LE"), Charset.forName("UTF-32BE"), UTF_16LE, UTF_16BE);

  private final byte[] mark;
  private final Charset charset;
  private final String text;
  private final StringBuilder edited = new StringBuilder();
  private int copied;

  /**
   * Reads a file.
   *
   * @param narrow for a file that no byte-order mark shows to be UTF-16 or UTF-32
   */
  public TextEditor(Path file, Charset narrow) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Optional<Charset> marked =
        MARKED.stream()
            .filter(c -> Arrays.equals(markOf(c), Arrays.copyOf(bytes, markOf(c).length)))
            .findFirst();
    mark = marked.map(TextEditor::markOf).orElse(new byte[0]);
    charset = marked.filter(c -> !c.equals(UTF_8)).orElse(narrow);
    text = new String(bytes, mark.length, bytes.length - mark.length, charset);
  }

  /**
   * Returns the text for a value that differs from what was read. One that does not keeps its text,
   * which may have more digits than its type.
   */
  public static Optional<String> change(
      String old, Scalar type, ByteBuffer read, ByteBuffer now, int at) {
    if (read.slice(at, type.size()).equals(now.slice(at, type.size()))) {
      return Optional.empty();
    }
    boolean isTruth = ScalarText.isTruth(old) && now.getInt(at) >>> 1 == 0;
    return Optional.of(ScalarText.format(isTruth ? Scalar.BOOL : type, now, at));
  }

  /** Returns the file's text, with no byte-order mark. */
  public String text() {
    return text;
  }

  /** Replaces a range of the text, which lies after all that were replaced before. */
  public void replace(int start, int end, String value) {
    edited.append(text, copied, start).append(value);
    copied = end;
  }

  public void writeTo(OutputStream out) throws IOException {
    replace(text.length(), text.length(), "");
    out.write(mark);
    out.write(edited.toString().getBytes(charset));
  }

  private static byte[] markOf(Charset charset) {
    return "\ufeff".getBytes(charset);
  }
}
