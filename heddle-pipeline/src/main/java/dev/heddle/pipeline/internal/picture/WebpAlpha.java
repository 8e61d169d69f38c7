package dev.heddle.pipeline.internal.picture;

import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The uncompressed alpha of a lossy WebP picture. An encoder stores alpha so wherever compression
 * would gain nothing, and TwelveMonkeys then makes the picture opaque.
 */
final class WebpAlpha {
  private static final int UNCOMPRESSED = 0;
  private static final int LOSSLESS = 1;
  private static final int NO_FILTER = 0;
  private static final int HORIZONTAL = 1;
  private static final int VERTICAL = 2;

  private WebpAlpha() {}

  /** Puts the values of an {@code ALPH} chunk into a picture, unless the library has done so. */
  static void restore(ByteBuffer chunk, BufferedImage image) throws IOException {
    int compression = chunk.get(0) & 0b11;
    int filter = (chunk.get(0) >> 2) & 0b11;
    int width = image.getWidth();
    if (compression == LOSSLESS) {
      return;
    } else if (compression != UNCOMPRESSED) {
      throw new IOException("its alpha has the unknown compression " + compression);
    } else if (chunk.limit() <= (long) width * image.getHeight()) {
      throw new EOFException();
    }
    WritableRaster alpha = image.getAlphaRaster();
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < width; x++) {
        int stored = chunk.get(1 + y * width + x);
        alpha.setSample(x, y, 0, (stored + predicted(alpha, filter, x, y)) & 0xff);
      }
    }
  }

  /** The first row is predicted from the left and the first column from above, under any filter. */
  private static int predicted(WritableRaster alpha, int filter, int x, int y) {
    if (filter == NO_FILTER || (x == 0 && y == 0)) {
      return 0;
    } else if (y == 0 || (x > 0 && filter == HORIZONTAL)) {
      return alpha.getSample(x - 1, y, 0);
    } else if (x == 0 || filter == VERTICAL) {
      return alpha.getSample(x, y - 1, 0);
    }
    int gradient =
        alpha.getSample(x - 1, y, 0)
            + alpha.getSample(x, y - 1, 0)
            - alpha.getSample(x - 1, y - 1, 0);
    return Math.max(0, Math.min(gradient, 0xff));
  }
}
