package dev.heddle.pipeline.internal.picture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.heddle.pipeline.internal.data.HostMemory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Carries what a PNG file says beside its pixels into the file that replaces it. */
public final class PngChunks {
  private static final int SIGNATURE_BYTES = 8;

  /** A chunk's length, type and checksum. */
  private static final int FRAME_BYTES = 12;

  /** The signature and the first chunk, which has 13 bytes of its own. */
  private static final int HEADER_BYTES = SIGNATURE_BYTES + FRAME_BYTES + 13;

  /** These stay true whatever the pixels become, as do all whose last letter is small. */
  private static final List<String> COLOUR_SPACE =
      List.of("gAMA", "cHRM", "sRGB", "iCCP", "cICP", "mDCV");

  private PngChunks() {}

  /** Returns what a file holds that {@link #writeWithMetadataOf} would lose. */
  public static List<String> extras(Path file) throws IOException {
    return chunks(file).stream().anyMatch(chunk -> type(chunk).equals("acTL"))
        ? List.of("its animation")
        : List.of();
  }

  /** Writes a picture with the colour space, resolution and texts of an older one. */
  public static void writeWithMetadataOf(Path old, byte[] png, OutputStream out)
      throws IOException {
    out.write(png, 0, HEADER_BYTES);
    for (ByteBuffer chunk : chunks(old)) {
      if (COLOUR_SPACE.contains(type(chunk)) || type(chunk).matches("[a-z]..[a-z]")) {
        HostMemory.write(chunk, out);
      }
    }
    out.write(png, HEADER_BYTES, png.length - HEADER_BYTES);
  }

  private static List<ByteBuffer> chunks(Path file) throws IOException {
    ByteBuffer png = ByteBuffer.wrap(Files.readAllBytes(file));
    List<ByteBuffer> chunks = new ArrayList<>();
    for (int at = SIGNATURE_BYTES; at <= png.limit() - FRAME_BYTES; ) {
      long size = FRAME_BYTES + Integer.toUnsignedLong(png.getInt(at));
      if (size > png.limit() - at) {
        break;
      }
      chunks.add(png.slice(at, (int) size));
      at += (int) size;
    }
    return chunks;
  }

  private static String type(ByteBuffer chunk) {
    return US_ASCII.decode(chunk.slice(Integer.BYTES, Integer.BYTES)).toString();
  }
}
