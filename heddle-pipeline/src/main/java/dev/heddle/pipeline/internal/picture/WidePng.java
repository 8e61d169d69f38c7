package dev.heddle.pipeline.internal.picture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * Writes PNG with 16 bits for each channel, which stb cannot. ImageIO can, but it first loads AWT
 * and every plug-in on the class path, which takes longer than writing most pictures.
 */
final class WidePng {
  private static final String SIGNATURE = "\u0089PNG\r\n\u001a\n";
  private static final int HEADER_BYTES = 13;
  private static final int LEVEL = 4;
  private static final int PAETH = 4;

  /** PNG's colour type, by the number of channels. */
  private static final byte[] COLOUR_TYPES = {-1, 0, 4, 2, 6};

  private WidePng() {}

  static void write(int width, int height, int channels, ByteBuffer samples, OutputStream out)
      throws IOException {
    out.write(SIGNATURE.getBytes(ISO_8859_1));
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
    header.putInt(width).putInt(height).put((byte) Short.SIZE).put(COLOUR_TYPES[channels]);
    chunk("IHDR", header.array(), out);
    chunk("IDAT", rows(width, height, channels, samples.asShortBuffer()), out);
    chunk("IEND", new byte[0], out);
  }

  private static byte[] rows(int width, int height, int channels, ShortBuffer samples)
      throws IOException {
    // Each row has a pixel of zeros before it, for the filter to look at.
    int pixel = channels * Short.BYTES;
    int length = width * channels;
    byte[] above = new byte[pixel + length * Short.BYTES];
    byte[] filtered = new byte[1 + length * Short.BYTES];
    filtered[0] = PAETH;
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(LEVEL);
    try (OutputStream out = new DeflaterOutputStream(packed, deflater)) {
      for (int y = 0; y < height; y++) {
        byte[] row = new byte[above.length];
        ByteBuffer.wrap(row).asShortBuffer().put(channels, samples, y * length, length);
        for (int i = pixel; i < row.length; i++) {
          int guess = nearest(row[i - pixel] & 0xff, above[i] & 0xff, above[i - pixel] & 0xff);
          filtered[1 + i - pixel] = (byte) (row[i] - guess);
        }
        out.write(filtered);
        above = row;
      }
    } finally {
      deflater.end();
    }
    return packed.toByteArray();
  }

  /** Returns the neighbour that lies nearest to the plane through all three. */
  private static int nearest(int left, int up, int corner) {
    int toLeft = Math.abs(up - corner);
    int toUp = Math.abs(left - corner);
    int toCorner = Math.abs(left + up - 2 * corner);
    return toLeft <= Math.min(toUp, toCorner) ? left : toUp <= toCorner ? up : corner;
  }

  private static void chunk(String type, byte[] data, OutputStream out) throws IOException {
    CRC32 sum = new CRC32();
    sum.update(type.getBytes(ISO_8859_1));
    sum.update(data);
    DataOutputStream words = new DataOutputStream(out);
    words.writeInt(data.length);
    words.writeBytes(type);
    words.write(data);
    words.writeInt((int) sum.getValue());
  }
}
