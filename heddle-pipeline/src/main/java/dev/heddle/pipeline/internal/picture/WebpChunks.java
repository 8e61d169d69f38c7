package dev.heddle.pipeline.internal.picture;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Divides a WebP file into its RIFF chunks. */
final class WebpChunks {
  private static final int NAME_BYTES = 4;
  private static final int HEADER_BYTES = NAME_BYTES + Integer.BYTES;

  private WebpChunks() {}

  /** Returns the contents of the first chunk of each name, and refuses a file that is cut short. */
  static Map<String, ByteBuffer> of(byte[] file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(file).order(LITTLE_ENDIAN);
    int end = HEADER_BYTES + length(bytes, 0);
    Map<String, ByteBuffer> chunks = new HashMap<>();
    int at = HEADER_BYTES + NAME_BYTES;
    while (at <= end - HEADER_BYTES) {
      int length = length(bytes, at);
      chunks.putIfAbsent(
          new String(file, at, NAME_BYTES, ISO_8859_1), bytes.slice(at + HEADER_BYTES, length));
      at += HEADER_BYTES + length + length % 2;
    }
    return chunks;
  }

  private static int length(ByteBuffer file, int chunk) throws EOFException {
    int length = file.getInt(chunk + NAME_BYTES);
    if (length < 0 || length > file.limit() - chunk - HEADER_BYTES) {
      throw new EOFException();
    }
    return length;
  }
}
